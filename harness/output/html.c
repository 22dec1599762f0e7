#include "harness/output/html.h"

#include <stdlib.h>
#include <string.h>

#include "engine/base/param.h"
#include "engine/base/text.h"
#include "harness/support/escape.h"

extern const char embedded_page_html[], embedded_page_css[], embedded_dom_js[],
    embedded_charts_js[], embedded_results_js[], embedded_trends_js[], embedded_boards_js[],
    embedded_thoughts_js[], embedded_tuning_js[], embedded_packed_js[], embedded_rankings_js[],
    embedded_openings_js[], embedded_review_js[], embedded_save_js[], embedded_page_js[];

static bool write_plain(const Page *page, FILE *out, Error *error) {
    Text text;
    if (!text_begin(&text, error))
        return false;
    bool written = page->write_text(page->context, text.out, error);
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

static bool fill_slot(const Page *page, const char *at, FILE *out, Error *error) {
    static const char *const scripts[] = {
        embedded_dom_js,      embedded_charts_js,   embedded_results_js, embedded_trends_js,
        embedded_boards_js,   embedded_thoughts_js, embedded_tuning_js,  embedded_packed_js,
        embedded_rankings_js, embedded_openings_js, embedded_review_js,  embedded_save_js,
        embedded_page_js};
    if (is_slot(at, "{{report}}"))
        return page->write_data(page->context, out, error);
    if (is_slot(at, "{{games}}") && page->write_games)
        return page->write_games(page->context, out, error);
    if (is_slot(at, "{{games}}"))
        fputs("[]", out);
    if (is_slot(at, "{{plain}}"))
        return write_plain(page, out, error);
    if (is_slot(at, "{{title}}"))
        escape_print(page->title, FORMAT_HTML, out);
    if (is_slot(at, "{{style}}"))
        fputs(embedded_page_css, out);
    for (size_t i = 0; is_slot(at, "{{script}}") && i < COUNT_OF(scripts); i++)
        fputs(scripts[i], out);
    return true;
}

bool html_write(const Page *page, FILE *out, Error *error) {
    const char *rest = embedded_page_html;
    for (const char *slot; (slot = strstr(rest, "{{")); rest = strstr(slot, "}}") + 2) {
        fwrite(rest, 1, (size_t)(slot - rest), out);
        if (!fill_slot(page, slot, out, error))
            return false;
    }
    fputs(rest, out);
    return true;
}
