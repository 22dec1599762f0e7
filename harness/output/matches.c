// The tables with a row for each match, or for each generation of a training.
#include <math.h>

#include "harness/output/sections.h"

static const char *const roles[MAX_SEATS] = {"player", "opponent", "third",   "fourth",
                                             "fifth",  "sixth",    "seventh", "eighth"};

void section_add_match_columns(Table *table) {
    table_column(table, "#", COLUMN_NUMBER);
    table_column(table, "game", COLUMN_SECTION);
    for (int player = 0; player < MAX_SEATS; player++)
        table_column(table, roles[player], COLUMN_TEXT);
}

void section_add_match(Table *table, const Result *result) {
    const Match *match = &result->match;
    table_cell(table, "%d", result->match.number);
    table_cell(table, "%s%s", match->game->spec, match->series->rotate ? "" : ", fixed seats");
    for (int player = 0; player < MAX_SEATS; player++)
        table_cell(table, "%s", player < match->game->players ? match_label(match, player) : "");
}

void section_unlisted(Document *document, int count) {
    if (count > 0)
        document_paragraph(document, "Not listed here: %s; see --format csv or json.",
                           figure_counted((uint64_t)count, "match").text);
}

static void add_result(Table *table, const Result *result) {
    const Tally *tally = &result->tally;
    if (!table->columns) {
        section_add_match_columns(table);
        table_numbers(
            table, (const char *[]){"won", "drawn", "lost", "score", "95% interval", "Elo", NULL});
        table_column(table, "verdict", COLUMN_TEXT);
    }
    section_add_match(table, result);
    table_cell(table, "%s", figure_count(tally->by_player[0].wins).text);
    table_cell(table, "%s", figure_count(tally_draws(tally, 0)).text);
    table_cell(table, "%s", figure_count(tally->by_player[0].losses).text);
    table_cell(table, "%s", phrase_score(result_score(result, 0)).text);
    table_cell(table, "%s", phrase_interval(result_score(result, 0)).text);
    table_cell(table, "%s", phrase_elo(result_elo(result)).text);
    table_cell(table, "%s", phrase_verdict_aloud(result_verdict(result)));
}

static void add_player_columns(Table *table, const char *group) {
    for (int player = 0; player < MAX_SEATS; player++)
        table_column(table, figure_printf("%s\n%s", group, roles[player]).text, COLUMN_NUMBER);
}

static void add_means(Table *table, const Tally *tally, Estimate (*mean)(const Tally *, int),
                      bool known) {
    for (int player = 0; player < MAX_SEATS; player++)
        table_cell(table, "%s", known ? phrase_mean(mean(tally, player)).text : "");
}

static void add_points(Table *table, const Result *result) {
    const Game *game = result->match.game;
    if (!game->has_scores && !game->has_points)
        return;
    if (!table->columns) {
        section_add_match_columns(table);
        add_player_columns(table, "game score");
        add_player_columns(table, "points");
    }
    section_add_match(table, result);
    add_means(table, &result->tally, tally_game_score, game->has_scores);
    add_means(table, &result->tally, tally_points, game->has_points);
}

static void add_play(Table *table, const Result *result) {
    if (!table->columns) {
        section_add_match_columns(table);
        table_numbers(table, (const char *[]){"first seat scores", "plies", NULL});
        add_player_columns(table, "time a move");
    }
    section_add_match(table, result);
    table_cell(table, "%s", phrase_score_with_interval(result_score(result, FIRST_SEAT)).text);
    table_cell(table, "%s", phrase_mean(tally_plies(&result->tally)).text);
    for (int player = 0; player < MAX_SEATS; player++)
        table_cell(table, "%s", phrase_think(&result->tally.by_player[player].think).text);
}

static void print_rows(Document *document, const Report *report, int limit, const char *title,
                       void (*add_row)(Table *, const Result *)) {
    Table table = {0};
    for (int i = 0; i < report->result_count; i++)
        if (!report->results[i].match.series->published.given && limit-- > 0)
            add_row(&table, &report->results[i]);
    if (!table.columns)
        return;
    document_heading(document, "%s", title);
    document_table(document, &table);
}

void section_matches(Document *document, const Report *report) {
    int count = 0;
    for (int i = 0; i < report->result_count; i++)
        count += !report->results[i].match.series->published.given;
    // Where ratings sum up a long list, its first rows would add nothing.
    int limit = count > MAX_LISTED_MATCHES && report->ranking_count ? 0 : MAX_LISTED_MATCHES;
    print_rows(document, report, limit, "Matches", add_result);
    print_rows(document, report, limit, "Mean scores within the game", add_points);
    print_rows(document, report, limit, "Seats, length and cost", add_play);
    section_unlisted(document, count - limit);
}

void section_forfeits(Document *document, const Report *report) {
    Table table = {0};
    int rows = 0;
    for (int i = 0; i < report->result_count && rows < MAX_LISTED_MATCHES; i++) {
        const Result *result = &report->results[i];
        for (int player = 0; result->tally.forfeits && player < result->match.game->players;
             player++) {
            uint64_t counts[TERMINATION_KINDS], all = 0;
            for (int kind = TERMINATION_ILLEGAL; kind < TERMINATION_DISPUTED; kind++)
                all += counts[kind] = tally_forfeits(&result->tally, player, (Termination)kind);
            if (!all)
                continue;
            if (rows++ == 0) {
                table_column(&table, "#", COLUMN_NUMBER);
                table_column(&table, "player", COLUMN_TEXT);
                for (int kind = TERMINATION_ILLEGAL; kind < TERMINATION_DISPUTED; kind++)
                    table_column(&table, termination_names[kind], COLUMN_NUMBER);
            }
            table_cell(&table, "%d", result->match.number);
            table_cell(&table, "%s", match_label(&result->match, player));
            for (int kind = TERMINATION_ILLEGAL; kind < TERMINATION_DISPUTED; kind++)
                table_cell(&table, "%s",
                           counts[kind] || kind <= TERMINATION_CRASH
                               ? figure_count(counts[kind]).text
                               : "");
        }
    }
    if (rows == 0)
        return;
    document_heading(document, "Forfeits");
    document_table(document, &table);
    const Result *first = report->results;
    while (!first->tally.forfeits)
        first++;
    document_begin_code(document, "The first");
    phrase_print_replay(report, first->match.number, first->tally.first_forfeit, FORMAT_TEXT,
                        document->out);
    document_end_code(document);
}

void section_generations(Document *document, const Report *report) {
    enum { MAX_ROWS = 40 };
    if ((int)report->generations->len == 0)
        return;
    Table table = {0};
    table_numbers(&table, (const char *[]){"generation", "games", "time", "policy loss",
                                           "value loss", "score", "Elo", NULL});
    int last = (int)report->generations->len - 1, stride = last / MAX_ROWS + 1;
    for (int i = 0; i <= last; i++) {
        const Generation *own = &g_array_index(report->generations, Generation, i);
        if (i % stride && i < last)
            continue;
        Estimate score = {own->score, {own->score_low, own->score_high}};
        table_cell(&table, "%d", own->generation);
        table_cell(&table, "%s", figure_count(own->games).text);
        table_cell(&table, "%s", figure_seconds(own->seconds).text);
        for (int head = 0; head < 2; head++) {
            double loss = head ? own->value_loss : own->policy_loss;
            table_cell(&table, "%s", isfinite(loss) ? figure_printf("%.3f", loss).text : "");
        }
        table_cell(&table, "%s", phrase_score_with_interval(score).text);
        table_cell(&table, "%s",
                   phrase_elo((Estimate){own->elo, {own->elo_low, own->elo_high}}).text);
    }
    document_heading(document, "Learning curve");
    document_table(document, &table);
}
