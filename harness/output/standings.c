// A ranking's ratings and its cross-table.
#include <math.h>

#include "harness/output/sections.h"

// Up to the first, a cell is a percentage; up to the second, one digit.
enum { MAX_FULL_CROSS = 18, MAX_COMPACT_CROSS = 120 };

static void print_ratings(Document *document, const Ranking *ranking) {
    Table table = {0};
    table_column(&table, "rank", COLUMN_NUMBER);
    table_column(&table, "player", COLUMN_TEXT);
    table_numbers(&table, (const char *[]){"pool", "Elo", "margin", "games", "score",
                                           "95% interval", "time a move", NULL});
    table_column(&table, "may be best", COLUMN_TEXT);
    table_column(&table, "also called", COLUMN_TEXT);
    bool compared = ranking->contenders > 1;
    for (int i = 0; i < ranking->count; i++) {
        const Standing *standing = &ranking->standings[i];
        const Rating *rating = &standing->rating;
        bool rated = !isnan(rating->elo);
        table_cell(&table, "%d", i + 1);
        table_cell(&table, "%s", standing->label);
        table_cell(&table, "%s",
                   standing_has_pool(standing) && ranking->pool_count > 1
                       ? figure_printf("%d", rating->pool + 1).text
                       : "");
        table_cell(&table, "%s%s", rating->padded ? "≈ " : "", figure_signed(rating->elo, 0).text);
        table_cell(&table, "%s", rated ? figure_printf("±%.0f", ceil(rating->margin)).text : "");
        table_cell(&table, "%s", figure_count(standing->games).text);
        table_cell(&table, "%s", phrase_score(standing->score).text);
        table_cell(&table, "%s", phrase_interval(standing->score).text);
        table_cell(&table, "%s", phrase_think(&standing->think).text);
        table_cell(&table, "%s", compared && standing->may_be_best ? "yes" : "");
        g_autofree char *others =
            standing->other_labels ? g_strjoinv(", ", (char **)standing->other_labels) : NULL;
        table_cell(&table, "%s", others ? others : "");
    }
    document_table(document, &table);
}

// NAN where the two have not met.
static double score_against(const Ranking *ranking, int player, int opponent) {
    const HeadToHead *met = ranking_head_to_head(ranking, player, opponent);
    return !met ? NAN : player < opponent ? met->score.value : 1 - met->score.value;
}

static void print_full_cross(Document *document, const Ranking *ranking) {
    Table table = {0};
    table_column(&table, "rank", COLUMN_NUMBER);
    table_column(&table, "player", COLUMN_TEXT);
    for (int i = 0; i < ranking->count; i++)
        table_column(&table, figure_printf("%d", i + 1).text, COLUMN_NUMBER);
    for (int player = 0; player < ranking->count; player++) {
        table_cell(&table, "%d", player + 1);
        table_cell(&table, "%s", ranking->standings[player].label);
        for (int opponent = 0; opponent < ranking->count; opponent++) {
            double score = score_against(ranking, player, opponent);
            // Only a clean sweep reads as 0 or 100.
            double percent = score > 0 && score < 1 ? fmin(99, fmax(1, 100 * score)) : 100 * score;
            table_cell(&table, "%s", isnan(score) ? "·" : figure_printf("%.0f", percent).text);
        }
    }
    document_table(document, &table);
}

static void print_compact_cross(Document *document, const Ranking *ranking) {
    FILE *out = document->out;
    document_begin_code(document, NULL);
    fputs("    1", out);
    for (int rank = 11; rank <= ranking->count; rank += 10)
        fprintf(out, "%*s%d", rank == 11 ? 10 : rank <= 101 ? 9 : 8, "", rank);
    for (int player = 0; player < ranking->count; player++) {
        fprintf(out, "\n%3d", player + 1);
        for (int opponent = 0; opponent < ranking->count; opponent++) {
            double score = score_against(ranking, player, opponent);
            fputs(opponent % 10 ? "" : " ", out);
            fputc(isnan(score) ? '.' : '0' + (int)fmin(9, 10 * score + 1e-9), out);
        }
    }
    fputc('\n', out);
    document_end_code(document);
}

void section_ranking(Document *document, const Ranking *ranking) {
    document_heading(document, "%s on %s", ranking->game->players == 2 ? "Ratings" : "Standings",
                     ranking->name);
    print_ratings(document, ranking);
    if (ranking->head_to_head_count == 0)
        return;
    double widest = 0;
    for (int i = 0; i < ranking->head_to_head_count; i++) {
        Estimate score = ranking->head_to_heads[i].score;
        widest =
            fmax(widest, fmax(score.value - score.interval.low, score.interval.high - score.value));
    }
    if (ranking->count > MAX_COMPACT_CROSS) {
        document_paragraph(document, "The cross-table is too wide for text; --format json has it.");
        return;
    }
    bool full = ranking->count <= MAX_FULL_CROSS;
    document_paragraph(
        document, "Cross-table: each row's score against each column's rank, in %s.",
        full ? figure_printf("percent (±%.0f at most)", ceil(100 * widest)).text
             : figure_printf("tenths (9 is 90%% or more; ±%.0f%% at most)", ceil(100 * widest))
                   .text);
    (full ? print_full_cross : print_compact_cross)(document, ranking);
}
