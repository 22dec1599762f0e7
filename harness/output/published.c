// Our rates beside published ones.
#include "harness/output/sections.h"

// The number of games if all the rows have the same, or else 0.
static uint64_t common_games(const Report *report, int *rows, bool *timed) {
    uint64_t common = 0;
    for (int i = 0; i < report->result_count; i++) {
        const Result *result = &report->results[i];
        if (!result->match.series->published.given)
            continue;
        uint64_t games = result->tally.games;
        common = (*rows)++ == 0 || games == common ? games : 0;
        *timed |= result->match.series->published.seconds > 0;
    }
    return common;
}

static void add_columns(Table *table, bool only_wins) {
    table_column(table, "#", COLUMN_NUMBER);
    table_column(table, "game", COLUMN_SECTION);
    table_column(table, "first", COLUMN_TEXT);
    table_column(table, "second", COLUMN_TEXT);
    table_numbers(table,
                  (const char *[]){"our\ngames", "our\nrate", "our\ninterval", "our\ntime", NULL});
    table_column(table, "verdict", COLUMN_TEXT);
    table_numbers(table, (const char *[]){only_wins ? "published\nwins" : "published\nresult",
                                          "published\nrate", "published\nrange", "published\ntime",
                                          "p", "Holm p", NULL});
}

static void add_row(Table *table, const Result *result, uint64_t common) {
    static const char *const verdicts[] = {"", "consistent with", "TOO FEW GAMES", "DIFFERS FROM"};
    const Match *match = &result->match;
    const Published *published = &match->series->published;
    const Tally *tally = &result->tally;
    Interval range = result->judgement->published_rate.interval;
    table_cell(table, "%d", result->match.number);
    table_cell(table, "%s", match->game->spec);
    table_cell(table, "%s", match_label(match, 0));
    table_cell(table, "%s", match_label(match, 1));
    table_cell(table, "%s", common ? "" : figure_count(tally->games).text);
    table_cell(table, "%s", phrase_score(result->judgement->win_rate).text);
    table_cell(table, "%s", phrase_interval(result->judgement->win_rate).text);
    table_cell(table, "%s",
               tally->games ? figure_seconds(tally->seconds / (double)tally->games).text : "");
    // The published check is always the first.
    table_cell(table, "%s",
               !result_check_count(result) ? ""
               : !tally->complete          ? "UNFINISHED"
               : !result_is_whole(result)  ? "FORFEITED"
                                           : verdicts[result->judgement->checks[0].verdict]);
    table_cell(table, "%s%s%s", phrase_published(published).text,
               published->kind == PUBLISHED_SCORE ? " of " : "/",
               figure_count(published->games).text);
    int decimals = range.high - range.low < 0.1;
    table_cell(table, "%s", figure_percent(result->judgement->published_rate.value, decimals).text);
    table_cell(table, "%s", figure_percent_range(range.low, range.high, decimals).text);
    table_cell(table, "%s",
               published->seconds > 0
                   ? figure_seconds(published->seconds / (double)published->games).text
                   : "");
    table_cell(table, "%s", figure_p(result->judgement->reproduction.p).text);
    table_cell(table, "%s", figure_p(result->judgement->reproduction.adjusted).text);
}

static bool has_row(const Report *report, bool (*is_such)(const Result *)) {
    for (int i = 0; i < report->result_count; i++)
        if (report->results[i].match.series->published.given && is_such(&report->results[i]))
            return true;
    return false;
}

static bool is_paired(const Result *result) {
    return result->match.series->rotate;
}

static bool is_scored(const Result *result) {
    return result->match.series->published.kind != PUBLISHED_WINS;
}

static bool counts_draws(const Result *result) {
    return is_scored(result) && (result->match.series->published.draws || result->tally.draws);
}

const Result *published_closest_to_failing(const Report *report) {
    const Result *closest = NULL;
    int passed = 0;
    for (const Result *own = report->results; own < report->results + report->result_count; own++) {
        if (!own->match.series->published.given || !result_check_count(own) ||
            own->judgement->checks[0].verdict != VERDICT_PASS)
            continue;
        if (passed++ == 0 || own->judgement->reproduction.p < closest->judgement->reproduction.p)
            closest = own;
    }
    return passed > 1 ? closest : NULL;
}

void section_published(Document *document, const Report *report) {
    int rows = 0;
    bool timed = false;
    uint64_t common = common_games(report, &rows, &timed);
    if (rows == 0)
        return;
    bool paired = has_row(report, is_paired), drawn = has_row(report, counts_draws);
    document_heading(
        document, "%s the first player %s%s%s", drawn ? "What" : "How often",
        paired ? "named " : "", drawn ? "scores" : "wins",
        common ? figure_printf(", in %s a row", figure_counted(common, "game").text).text : "");
    Table table = {0};
    add_columns(&table, !has_row(report, is_scored));
    for (int i = 0; i < report->result_count; i++)
        if (report->results[i].match.series->published.given)
            add_row(&table, &report->results[i], common);
    document_table(document, &table);
    const Result *closest = published_closest_to_failing(report);
    if (closest)
        document_paragraph(
            document, "Of the consistent rows, row %d is the closest to failing: its Holm p is %s.",
            closest->match.number, figure_p(closest->judgement->reproduction.adjusted).text);
    if (drawn)
        document_item(document, "rate",
                      "a draw (d) counts half a win, unless the source gives only wins");
    document_item(document, "range",
                  "the rates that the published count cannot exclude: its 95%% interval");
    document_item(
        document, "time", "per game%s",
        timed ? ", since the game counts differ; the published time is from another machine" : "");
    document_item(document, "p", "Fisher's exact test of the two counts%s",
                  paired ? ", allowing for pairs" : "");
    document_item(document, "Holm p",
                  "p after Holm's correction for %s; a row differs at 0.05 or less",
                  figure_counted((uint64_t)rows, "row").text);
}
