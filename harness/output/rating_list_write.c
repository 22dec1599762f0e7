#include "harness/output/csv_writer.h"
#include "harness/output/html.h"
#include "harness/output/json_shapes.h"
#include "harness/output/sections.h"
#include "harness/results/rating_list.h"

static bool write_document(const RatingList *list, Format format, FILE *out, Error *error) {
    Document document = {.format = format, .out = out, .error = error};
    document_title(&document, "Ratings");
    document_paragraph(
        &document, "%s from %s, each counted once%s%s%s", figure_counted(list->games, "game").text,
        figure_counted((uint64_t)(int)list->runs->len, "run").text, list->anchor ? "; " : "",
        list->anchor ? list->anchor : "", list->anchor ? " is held at 0" : "");
    for (int i = 0; i < list->ranking_count; i++)
        if (list->rankings[i].count)
            section_ranking(&document, &list->rankings[i]);
    section_notes(&document, &list->notes);
    return !document.failed;
}

static void write_json(const RatingList *list, bool for_page, FILE *out) {
    Json json = {.out = out};
    json_object(&json, NULL);
    json_array(&json, "runs");
    for (int i = 0; i < (int)list->runs->len; i++)
        json_integer(&json, NULL, g_array_index(list->runs, Run, i).id);
    json_end(&json);
    json_unsigned(&json, "games", list->games);
    json_string(&json, "anchor", list->anchor);
    report_json_rankings(&json, list->rankings, list->ranking_count, for_page);
    report_json_notes(&json, &list->notes);
    json_end(&json);
}

static bool write_page_data(const void *list, FILE *out, __attribute__((unused)) Error *error) {
    write_json(list, true, out);
    return true;
}

static bool write_page_text(const void *list, FILE *out, Error *error) {
    return write_document(list, FORMAT_TEXT, out, error);
}

static void add_csv_row(CsvWriter *csv, const void *context, int row) {
    const Ranking *ranking = ((const RatingList *)context)->rankings;
    for (; row >= ranking->count; ranking++)
        row -= ranking->count;
    const Standing *own = &ranking->standings[row];
    csv_text(csv, "game", ranking->name);
    csv_count(csv, "rank", (uint64_t)row + 1, true);
    csv_text(csv, "player", own->label);
    csv_real(csv, "elo", own->rating.elo, true);
    csv_real(csv, "margin", own->rating.margin, true);
    csv_count(csv, "pool", (uint64_t)own->rating.pool + 1, true);
    csv_count(csv, "unbounded", own->rating.padded, true);
    csv_count(csv, "may_be_best", own->may_be_best, own->contends);
    csv_count(csv, "arrival", (uint64_t)own->arrival + 1, true);
    csv_count(csv, "games", own->games, true);
    csv_estimate(csv, "score", own->score);
    csv_real(csv, "seconds_per_move", think_mean(&own->think).value, true);
    csv_text(csv, "spec", own->spec);
}

bool rating_list_write(const RatingList *list, Format format, FILE *out, Error *error) {
    int players = 0;
    for (int i = 0; i < list->ranking_count; i++)
        players += list->rankings[i].count;
    switch (format) {
    case FORMAT_JSON:
        write_json(list, false, out);
        return true;
    case FORMAT_CSV:
        return csv_write(add_csv_row, list, players, out, error);
    case FORMAT_HTML:
        return html_write(&(Page){"Ratings", list, write_page_data, write_page_text}, out, error);
    default:
        return write_document(list, format, out, error);
    }
}
