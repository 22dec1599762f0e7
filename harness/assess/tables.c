// An assessment for people: a few tables with the variants side by side.
#include <inttypes.h>
#include <math.h>

#include "harness/assess/assessment.h"
#include "harness/format/document.h"
#include "harness/format/escape.h"
#include "harness/format/figure.h"
#include "harness/format/table.h"

static void share_cell(Table *table, Estimate share) {
    table_cell(table, "%s (%s)", figure_percent(share.value, 1).text,
               figure_percent_range(share.interval.low, share.interval.high, 0).text);
}

static void mean_cell(Table *table, Estimate mean) {
    double margin = mean.interval.high - mean.value;
    int decimals = margin < 0.05 ? 2 : 1;
    if (isfinite(margin))
        table_cell(table, "%.*f ± %.*f", decimals, mean.value, decimals, margin);
    else
        table_cell(table, "%s", isfinite(mean.value) ? figure_printf("%.1f", mean.value).text : "");
}

static void elo_cell(Table *table, Estimate elo) {
    Figure low = figure_signed(elo.interval.low, 0), high = figure_signed(elo.interval.high, 0);
    if (*low.text && *high.text)
        table_cell(table, "%s (%s, %s)", figure_signed(elo.value, 0).text, low.text, high.text);
    else
        table_cell(table, "%s%s%s", *low.text ? "≥ " : *high.text ? "≤ " : "", low.text, high.text);
}

static void balance_row(Table *table, const Game *game, const Play *play) {
    table_cell(table, "%s", game->spec);
    for (int seat = 0; seat < MAX_PLAYERS; seat++)
        if (seat < game->players)
            share_cell(table, play->seat_wins[seat]);
        else
            table_cell(table, "%s", "");
    share_cell(table, play->draws);
    if (play->favoured == NOBODY)
        table_cell(table, "unclear");
    else
        table_cell(table, "seat %d", play->favoured + 1);
}

static Table balance(const Assessment *assessment, bool thinking) {
    Table table = {0};
    table_column(&table, "Game", COLUMN_TEXT);
    for (int seat = 0; seat < MAX_PLAYERS; seat++)
        table_column(&table, figure_printf("Seat %d wins", seat + 1).text, COLUMN_NUMBER);
    table_column(&table, "Draws", COLUMN_NUMBER);
    table_column(&table, "Favours", COLUMN_TEXT);
    for (int i = 0; i < assessment->variant_count; i++) {
        const Variant *variant = &assessment->variants[i];
        balance_row(&table, variant->game, thinking ? &variant->thinking : &variant->random);
    }
    return table;
}

static Table thinking_balance(const Assessment *assessment) {
    return balance(assessment, true);
}

static Table random_balance(const Assessment *assessment) {
    return balance(assessment, false);
}

static Table shape(const Assessment *assessment) {
    static const char *const headings[] = {"Thinking\nplies", "Thinking\nbranching",
                                           "Random\nplies", "Random\nbranching"};
    Table table = {0};
    table_column(&table, "Game", COLUMN_TEXT);
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_column(&table, headings[i], COLUMN_NUMBER);
    for (int i = 0; i < assessment->variant_count; i++) {
        const Variant *variant = &assessment->variants[i];
        table_cell(&table, "%s", variant->game->spec);
        mean_cell(&table, variant->thinking.plies);
        mean_cell(&table, variant->thinking.branching);
        mean_cell(&table, variant->random.plies);
        mean_cell(&table, variant->random.branching);
    }
    return table;
}

static Table skill(const Assessment *assessment) {
    Table table = {0};
    table_column(&table, "Game", COLUMN_TEXT);
    table_column(&table, "Random beats the thinker", COLUMN_NUMBER);
    table_column(&table, "Random draws", COLUMN_NUMBER);
    table_column(&table, "Elo a doubling", COLUMN_NUMBER);
    for (int i = 0; i < assessment->variant_count; i++) {
        const Variant *variant = &assessment->variants[i];
        table_cell(&table, "%s", variant->game->spec);
        share_cell(&table, variant->random_wins);
        share_cell(&table, variant->random_draws);
        elo_cell(&table, variant->pooled_gain.elo);
    }
    return table;
}

static Table ladder(const Assessment *assessment) {
    Table table = {0};
    table_column(&table, "Game", COLUMN_TEXT);
    for (const Effort *from = assessment->efforts;
         from < assessment->efforts + assessment->doublings; from++)
        table_column(
            &table,
            figure_printf("%.15g to %.15g %s", from->amount, from[1].amount, from->unit).text,
            COLUMN_NUMBER);
    for (int i = 0; i < assessment->variant_count; i++) {
        table_cell(&table, "%s", assessment->variants[i].game->spec);
        for (int rung = 0; rung < assessment->doublings; rung++)
            elo_cell(&table, assessment->variants[i].gains[rung].elo);
    }
    return table;
}

bool assessment_write_tables(const Assessment *assessment, Format format, FILE *out, Error *error) {
    static const struct {
        const char *title;
        Table (*build)(const Assessment *assessment);
    } sections[] = {{"Balance among thinkers", thinking_balance},
                    {"Balance in random play", random_balance},
                    {"Length and choice", shape},
                    {"Reward for skill", skill},
                    {"Elo gained by each doubling of search", ladder}};
    fprintf(out, "Run %" PRId64 ": %s a match, seed %" PRIu64 ", 95%s intervals. The thinker is ",
            assessment->run.id, figure_counted(assessment->variants->thinking.games, "game").text,
            assessment->run.experiment.seed, format == FORMAT_LATEX ? "\\%" : "%");
    escape_print(assessment->thinker, format, out);
    fputs(".\n", out);
    int plies = assessment->run.experiment.matches->opening_plies;
    if (plies)
        fprintf(out, "Each game opens with %d random %s.\n", plies, plies == 1 ? "ply" : "plies");
    if (assessment->repeats)
        fprintf(out,
                "The intervals leave out %s that the thinker only repeated; raise "
                "--opening-plies to vary them.\n",
                figure_counted(assessment->repeats, "game").text);
    Document document = {.format = format, .out = out, .error = error, .last = BLOCK_OTHER};
    for (size_t i = 0; i < COUNT_OF(sections) - !assessment->doublings; i++) {
        document_heading(&document, "%s", sections[i].title);
        Table table = sections[i].build(assessment);
        document_table(&document, &table);
    }
    return !document.failed;
}
