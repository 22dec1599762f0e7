// An assessment for people: a few tables with the variants side by side.
#include <inttypes.h>

#include "harness/assess/assessment.h"
#include "harness/output/document.h"
#include "harness/results/phrases.h"

static void share_cell(Table *table, Estimate share) {
    table_cell(table, "%s (%s)", figure_percent(share.value, 1).text,
               figure_percent_range(share.interval.low, share.interval.high, 0).text);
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
    Table table = {0};
    table_column(&table, "Game", COLUMN_TEXT);
    table_numbers(&table, (const char *[]){"Thinking\nplies", "Thinking\nbranching",
                                           "Random\nplies", "Random\nbranching", NULL});
    for (int i = 0; i < assessment->variant_count; i++) {
        const Variant *variant = &assessment->variants[i];
        table_cell(&table, "%s", variant->game->spec);
        table_cell(&table, "%s", phrase_mean(variant->thinking.plies).text);
        table_cell(&table, "%s", phrase_mean(variant->thinking.branching).text);
        table_cell(&table, "%s", phrase_mean(variant->random.plies).text);
        table_cell(&table, "%s", phrase_mean(variant->random.branching).text);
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
        table_cell(&table, "%s", phrase_elo(variant->pooled_gain.elo).text);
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
            table_cell(&table, "%s", phrase_elo(assessment->variants[i].gains[rung].elo).text);
    }
    return table;
}

static void print_introduction(Document *document, const Assessment *assessment) {
    const Run *run = &assessment->run;
    int plies = plan_series(run->plan, 0)->opening_plies;
    document_paragraph(document,
                       "Run %" PRId64 ": %s a match, seed %" PRIu64
                       ", 95%% intervals. The thinker is %s.",
                       run->id, figure_counted(assessment->variants->thinking.games, "game").text,
                       run->plan->seed, assessment->thinker);
    if (plies)
        document_paragraph(document, "Each game opens with %d random %s.", plies,
                           plies == 1 ? "ply" : "plies");
    if (assessment->repeats)
        document_paragraph(document,
                           "The intervals leave out %s that the thinker only repeated; raise "
                           "--opening-plies to vary them.",
                           figure_counted(assessment->repeats, "game").text);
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
    Document document = {.format = format, .out = out, .error = error};
    print_introduction(&document, assessment);
    for (size_t i = 0; i < COUNT_OF(sections) - !assessment->doublings; i++) {
        document_heading(&document, "%s", sections[i].title);
        Table table = sections[i].build(assessment);
        document_table(&document, &table);
    }
    return !document.failed;
}
