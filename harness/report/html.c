// One self-contained page: the report's JSON, a few games, and the script that draws them.
#include <stdlib.h>

#include "engine/base/text.h"
#include "harness/format/escape.h"
#include "harness/report/samples.h"

extern const char embedded_page_html[], embedded_page_css[], embedded_dom_js[],
    embedded_charts_js[], embedded_results_js[], embedded_trends_js[], embedded_boards_js[],
    embedded_thoughts_js[], embedded_tuning_js[], embedded_page_js[];

// For a reader without scripts.
static bool write_plain(const Report *report, FILE *out, Error *error) {
    Text text;
    if (!text_begin(&text, error))
        return false;
    bool written = report_write_document(report, FORMAT_TEXT, text.out, error);
    char *bytes = text_finish(&text, error), *rest = bytes;
    written = written && bytes;
    for (char *line; written && (line = strsep(&rest, "\n"));) {
        escape_print(line, FORMAT_HTML, out);
        fputc('\n', out);
    }
    free(bytes);
    return written;
}

static bool is_slot(const char *at, const char *slot) {
    return strncmp(at, slot, strlen(slot)) == 0;
}

static bool fill_slot(const Report *report, const char *at, FILE *out, Error *error) {
    static const char *const scripts[] = {
        embedded_dom_js,    embedded_charts_js,   embedded_results_js, embedded_trends_js,
        embedded_boards_js, embedded_thoughts_js, embedded_tuning_js,  embedded_page_js};
    if (is_slot(at, "{{report}}"))
        return report_write_json(report, out, error);
    if (is_slot(at, "{{games}}"))
        return samples_write_json(report, out, error);
    if (is_slot(at, "{{plain}}"))
        return write_plain(report, out, error);
    if (is_slot(at, "{{title}}"))
        escape_print(report->run.experiment.name, FORMAT_HTML, out);
    if (is_slot(at, "{{style}}"))
        fputs(embedded_page_css, out);
    for (size_t i = 0; is_slot(at, "{{script}}") && i < COUNT_OF(scripts); i++)
        fputs(scripts[i], out);
    return true;
}

bool report_write_html(const Report *report, FILE *out, Error *error) {
    const char *rest = embedded_page_html;
    for (const char *slot; (slot = strstr(rest, "{{")); rest = strstr(slot, "}}") + 2) {
        fwrite(rest, 1, (size_t)(slot - rest), out);
        if (!fill_slot(report, slot, out, error))
            return false;
    }
    fputs(rest, out);
    return true;
}
