#include "harness/review/review_write.h"

#include <inttypes.h>
#include <stdlib.h>

#include "harness/output/board.h"
#include "harness/output/document.h"
#include "harness/support/figure.h"

static const char *const stage_names[STAGES] = {"opening", "middle", "end"};

// A mistake in words.
typedef struct {
    const char *player;
    char position[POSITION_TEXT], move[MOVE_TEXT], better[MOVE_TEXT];
    bool is_proven;
    State state;
} MistakeText;

static MistakeText mistake_text(const Review *review, const Mistake *mistake) {
    const Game *game = review->match->game;
    MistakeText text = {match_label(review->match, mistake->player),
                        .is_proven = mistake_move(mistake)->basis == MOVE_PROVEN,
                        .state = reviewed_game_at(game, mistake->game, mistake->ply).state};
    game->ops->format_position(game, &text.state, text.position);
    game->ops->format_move(game, mistake->game->line.moves[mistake->ply], text.move);
    game->ops->format_move(game, mistake_move(mistake)->better, text.better);
    return text;
}

static double severity(const Mistake *mistake) {
    const ReviewedMove *move = mistake_move(mistake);
    return move->chance_before - move->chance_after + 1e-3 * (move->basis == MOVE_PROVEN) +
           1e-6 * (mistake->game->winner != move->seat);
}

static int by_severity(const void *a, const void *b) {
    const Mistake *left = *(const Mistake *const *)a, *right = *(const Mistake *const *)b;
    double gap = severity(right) - severity(left);
    // Of equal ones the later in its game, whose reason is nearer to see.
    int left_rest = left->game->line.count - left->ply,
        right_rest = right->game->line.count - right->ply;
    return gap != 0                  ? (gap > 0) - (gap < 0)
           : left_rest != right_rest ? left_rest - right_rest
                                     : (left > right) - (left < right);
}

const Mistake **review_rank(const Review *review, Error *error) {
    const Mistake **ranked = allocate((size_t)review->mistake_count, sizeof *ranked, error);
    for (int i = 0; ranked && i < review->mistake_count; i++)
        ranked[i] = &review->mistakes[i];
    if (ranked)
        qsort(ranked, (size_t)review->mistake_count, sizeof *ranked, by_severity);
    return ranked;
}

static void print_stages(Document *document, const Review *review) {
    Table table = {0};
    table_column(&table, "player", COLUMN_TEXT);
    table_column(&table, "stage", COLUMN_TEXT);
    table_numbers(&table, (const char *const[]){"moves", "mistakes", "a move", "proven\nmoves",
                                                "proven\nmistakes", NULL});
    for (int player = 0; player < review->match->game->players; player++)
        for (int stage = 0; stage < STAGES; stage++) {
            const StageCounts *counts = &review->stages[player][stage];
            table_cell(&table, "%s", stage ? "" : match_label(review->match, player));
            table_cell(&table, "%s", stage_names[stage]);
            table_cell(&table, "%s", figure_count(counts->moves).text);
            table_cell(&table, "%s", figure_count(counts->mistakes).text);
            table_cell(&table, "%s",
                       figure_percent((double)counts->mistakes / (double)counts->moves, 1).text);
            table_cell(&table, "%s", figure_count(counts->proven_moves).text);
            table_cell(&table, "%s", figure_count(counts->proven_mistakes).text);
        }
    document_table(document, &table);
}

static Figure describe_cost(const ReviewedMove *move) {
    if (move->basis == MOVE_PROVEN)
        return figure_printf("Proven: it turned %s into %s.",
                             move->chance_before == 1 ? "a win" : "at least a draw",
                             move->chance_after == 0 ? "a loss" : "at best a draw");
    return figure_printf("Estimated: the judge's chances fell from about %.0f%% to %.0f%%.",
                         100 * move->chance_before, 100 * move->chance_after);
}

static void print_mistake(Document *document, const Review *review, const Mistake *mistake) {
    const Game *game = review->match->game;
    MistakeText text = mistake_text(review, mistake);
    document_paragraph(document,
                       "Game %" PRIu64 ", ply %d: %s (%s) played %s, and %s was better. %s",
                       mistake->game->number, mistake->ply + 1, text.player,
                       game->seat_names[mistake_move(mistake)->seat], text.move, text.better,
                       describe_cost(mistake_move(mistake)).text);
    document_begin_code(document, NULL);
    board_print(game, &text.state, NULL, document->out);
    fprintf(document->out, "Position: %s\n", text.position);
    document_end_code(document);
}

static bool write_csv(const Review *review, FILE *out, Error *error) {
    static const char *const headings[] = {"number", "ply",    "player", "position",
                                           "move",   "better", "proven", "stage"};
    Table table = {0};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_column(&table, headings[i], i < 2 ? COLUMN_NUMBER : COLUMN_TEXT);
    table_numbers(&table, (const char *[]){"chance_before", "chance_after", NULL});
    for (const Mistake *at = review->mistakes; at < review->mistakes + review->mistake_count;
         at++) {
        MistakeText text = mistake_text(review, at);
        const char *texts[] = {text.player,
                               text.position,
                               text.move,
                               text.better,
                               text.is_proven ? "true" : "false",
                               stage_names[review_stage(at->game, at->ply)]};
        table_cell(&table, "%" PRIu64, at->game->number);
        table_cell(&table, "%d", at->ply + 1);
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            table_cell(&table, "%s", texts[i]);
        table_cell(&table, "%.9g", mistake_move(at)->chance_before);
        table_cell(&table, "%.9g", mistake_move(at)->chance_after);
    }
    return table_finish(&table, FORMAT_CSV, out, error);
}

bool review_write(const Review *review, int shown, Format format, FILE *out, Error *error) {
    if (format == FORMAT_CSV)
        return write_csv(review, out, error);
    const Mistake **ranked = review_rank(review, error);
    if (!ranked)
        return false;
    Document document = {.format = format, .out = out, .error = error};
    uint64_t first = review->games[0].number, last = review->games[review->game_count - 1].number;
    document_title(&document, "Review of run %" PRId64 ", match %d, on %s", review->run,
                   review->match_number, review->match->game->spec);
    document_paragraph(
        &document,
        "%s in %s. What the solver did not prove is an estimate by %s. Each stage is "
        "a third of a game's plies.",
        figure_counted((uint64_t)review->mistake_count, "mistake").text,
        (first == last ? figure_printf("game %" PRIu64, first)
                       : figure_printf("games %" PRIu64 " to %" PRIu64, first, last))
            .text,
        review->options.judge);
    print_stages(&document, review);
    shown = shown < review->mistake_count ? shown : review->mistake_count;
    if (shown)
        document_heading(&document, shown < review->mistake_count ? "The worst" : "The mistakes");
    for (int i = 0; i < shown; i++) // all of them read best in the order of play
        print_mistake(&document, review,
                      shown < review->mistake_count ? ranked[i] : &review->mistakes[i]);
    free(ranked);
    return !document.failed;
}

static void write_player(Json *json, const Review *review, int player) {
    json_object(json, NULL);
    json_string(json, "player", match_label(review->match, player));
    for (int stage = 0; stage < STAGES; stage++) {
        const StageCounts *counts = &review->stages[player][stage];
        json_object(json, stage_names[stage]);
        json_unsigned(json, "moves", counts->moves);
        json_unsigned(json, "mistakes", counts->mistakes);
        json_unsigned(json, "proven_moves", counts->proven_moves);
        json_unsigned(json, "proven_mistakes", counts->proven_mistakes);
        json_end(json);
    }
    json_end(json);
}

void review_write_json(const Review *review, FILE *out) {
    Json json = {.out = out};
    json_object(&json, NULL);
    json_integer(&json, "run", review->run);
    json_integer(&json, "match", review->match_number);
    json_string(&json, "game", review->match->game->spec);
    json_string(&json, "judge", review->options.judge);
    json_integer(&json, "games", review->game_count);
    json_array(&json, "by_player");
    for (int player = 0; player < review->match->game->players; player++)
        write_player(&json, review, player);
    json_end(&json);
    json_array(&json, "mistakes");
    for (const Mistake *at = review->mistakes; at < review->mistakes + review->mistake_count;
         at++) {
        MistakeText text = mistake_text(review, at);
        json_object(&json, NULL);
        json_unsigned(&json, "number", at->game->number);
        json_integer(&json, "ply", at->ply + 1);
        json_string(&json, "player", text.player);
        json_string(&json, "position", text.position);
        json_string(&json, "move", text.move);
        json_string(&json, "better", text.better);
        json_boolean(&json, "proven", text.is_proven);
        json_string(&json, "stage", stage_names[review_stage(at->game, at->ply)]);
        json_real(&json, "chance_before", mistake_move(at)->chance_before);
        json_real(&json, "chance_after", mistake_move(at)->chance_after);
        json_end(&json);
    }
    json_end(&json);
    json_end(&json);
}

bool review_write_openings(const Review *review, FILE *out, Error *error) {
    const Mistake **ranked = review_rank(review, error);
    uint64_t *seen = allocate((size_t)review->mistake_count, sizeof *seen, error);
    bool ok = ranked && seen;
    for (int i = 0; ok && i < review->mistake_count; i++) {
        MistakeText text = mistake_text(review, ranked[i]);
        seen[i] = hash_bytes(0, text.position, strlen(text.position));
        int first = 0;
        while (seen[first] != seen[i])
            first++;
        if (first == i)
            fprintf(out, "%s # game %" PRIu64 ", ply %d: %s, not %s\n", text.position,
                    ranked[i]->game->number, ranked[i]->ply + 1, text.better, text.move);
    }
    free(seen);
    free(ranked);
    return ok;
}
