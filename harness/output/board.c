#include "harness/output/board.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const Game *game;
    Picture picture;
    const float *values;
    int width; // of a cell, less the blank or bracket on each side
    bool coloured;
    GString *out;
} Canvas;

// A number follows the letter of its cell's piece. Returns the length.
static int cell_text(const Canvas *canvas, int cell, char text[16]) {
    const char *number = canvas->picture.cells[cell].number;
    if (canvas->values && !isnan(canvas->values[cell]))
        return snprintf(text, 16, "%g", round(canvas->values[cell] * 100.0) / 100 + 0.0);
    return snprintf(text, 16, "%.*s%s", !*number || canvas->picture.cells[cell].piece,
                    &canvas->picture.cells[cell].glyph, number);
}

static void draw_cell(const Canvas *canvas, int cell) {
    static const int terminal_colours[] = {31, 34, 32, 33, 36, 35};
    int piece = canvas->picture.cells[cell].piece;
    bool marked = canvas->picture.cells[cell].marked;
    char text[16];
    cell_text(canvas, cell, text);
    g_string_append_c(canvas->out, marked ? '[' : ' ');
    if (canvas->coloured && piece)
        g_string_append_printf(canvas->out, "\033[1;%dm%*s\033[0m",
                               terminal_colours[(piece - 1) % (int)COUNT_OF(terminal_colours)],
                               canvas->width, text);
    else
        g_string_append_printf(canvas->out, "%*s", canvas->width, text);
    if (marked || (cell + 1) % canvas->game->columns)
        g_string_append_c(canvas->out, marked ? ']' : ' ');
}

static void draw_layer(const Canvas *canvas, int layer) {
    const Game *game = canvas->game;
    if (game->layers > 1)
        g_string_append_printf(canvas->out, "layer %d\n", layer + 1);
    for (int row = game->rows - 1; row >= 0; row--) {
        if (game->has_hex_board)
            g_string_append_printf(canvas->out, "%*s", row * (canvas->width + 2) / 2, "");
        if (game->has_lettered_rows)
            g_string_append_printf(canvas->out, "%2c ", 'A' + game->rows - 1 - row);
        else
            g_string_append_printf(canvas->out, "%2d ", row + 1);
        for (int column = 0; column < game->columns; column++)
            draw_cell(canvas, (layer * game->rows + row) * game->columns + column);
        g_string_append_c(canvas->out, '\n');
    }
    g_string_append(canvas->out, "  ");
    for (int column = 0; column < game->columns; column++)
        g_string_append_printf(canvas->out, "%*c", canvas->width + 2, 'a' + column);
    g_string_append_c(canvas->out, '\n');
}

char *board_draw(const Game *game, const State *state, const float *values, bool coloured) {
    Canvas canvas = {.game = game,
                     .values = values,
                     .width = 1,
                     .coloured = coloured,
                     .out = g_string_new(NULL)};
    game->ops->draw(game, state, &canvas.picture);
    for (int cell = 0; cell < game->cells; cell++) {
        char text[16];
        int width = cell_text(&canvas, cell, text);
        canvas.width = width > canvas.width ? width : canvas.width;
    }
    if (game->has_hex_board)
        canvas.width += canvas.width % 2; // so that half a cell is a whole number of blanks
    for (int layer = 0; layer < game->layers; layer++)
        draw_layer(&canvas, layer);
    if (*canvas.picture.note && !values)
        g_string_append_printf(canvas.out, "%s\n", canvas.picture.note);
    return g_string_free(canvas.out, false);
}

bool board_is_coloured(FILE *out) {
    return isatty(fileno(out)) && !getenv("NO_COLOR");
}

void board_print(const Game *game, const State *state, const float *values, FILE *out) {
    g_autofree char *board = board_draw(game, state, values, board_is_coloured(out));
    fputs(board, out);
}

void board_print_status(const Game *game, const State *state, FILE *out) {
    GameResult result = result_of_state(game, state);
    if (game_is_over(state)) {
        fputs("Game over: ", out);
        result_print(game, &result, out);
    } else {
        if (game_is_chance(state))
            fputs("To move: chance", out);
        else
            fprintf(out, "To move: %s (seat %d)", game->seat_names[state->to_move],
                    state->to_move + 1);
        if (game->has_scores)
            result_print_by_seat(game, &result, false, out);
    }
    fputc('\n', out);
}

enum { GRAPH_COLUMNS = 80, GRAPH_HALF = 5, OUTLIER = 30 };

void move_log_write(Sink *sink, const MoveLog *log) {
    sink_list(sink, "move_log");
    for (int ply = 0; ply < log->count; ply++) {
        const LoggedMove *move = &log->moves[ply];
        if (move->seat == NOBODY)
            continue;
        sink_object(sink, NULL, NULL);
        sink_ordinal(sink, "ply", NULL, ply + 1);
        sink_ordinal(sink, "seat", NULL, move->seat + 1);
        sink_text(sink, "move", NULL, move->move);
        sink_real(sink, "seconds", NULL, move->seconds, NULL);
        sink_real(sink, "score", NULL, move->info.has_score ? move->info.score : NAN, NULL);
        sink_ordinal(sink, "depth", NULL, move->info.depth);
        sink_count_if(sink, "nodes", NULL, move->info.nodes, move->info.nodes);
        sink_text(sink, "line", NULL, move->line);
        sink_end(sink);
    }
    sink_end(sink);
}

void move_log_print_thought(const LoggedMove *move, FILE *out) {
    const SearchInfo *info = &move->info;
    if (move->seat == NOBODY)
        return;
    fprintf(out, "  (%s", figure_seconds(move->seconds).text);
    if (info->has_score && score_is_mate(info->score))
        fprintf(out, ", %s in %.0f", info->score > 0 ? "wins" : "loses",
                MATE_SCORE - fabs(info->score));
    else if (info->has_score)
        fprintf(out, ", score %+g", info->score);
    if (info->depth)
        fprintf(out, ", depth %d", info->depth);
    if (info->nodes)
        fprintf(out, ", %s", figure_counted(info->nodes, "node").text);
    if (move->line) {
        fputs(", line ", out);
        escape_print(move->line, FORMAT_TEXT, out);
    }
    fputc(')', out);
}

// The largest score, leaving out those that dwarf the rest, as an engine's own value for a win
// does. 0 if there is no score at all.
static double graph_scale(const MoveLog *log) {
    double logarithms = 0, largest = 0;
    int count = 0, scores = 0;
    for (const LoggedMove *move = log->moves; move < log->moves + log->count; move++) {
        scores += move->info.has_score;
        if (move->info.score != 0 && !score_is_mate(move->info.score)) {
            logarithms += log2(fabs(move->info.score));
            count++;
        }
    }
    for (const LoggedMove *move = log->moves; count && move < log->moves + log->count; move++)
        if (!score_is_mate(move->info.score) &&
            fabs(move->info.score) <= OUTLIER * exp2(logarithms / count))
            largest = fmax(largest, fabs(move->info.score));
    return largest > 0 ? largest : scores > 0;
}

void move_log_print_graph(const MoveLog *log, int players, FILE *out) {
    double scale = graph_scale(log);
    if (scale == 0)
        return;
    int columns = log->count < GRAPH_COLUMNS ? log->count : GRAPH_COLUMNS;
    char marks[2 * GRAPH_HALF + 1][GRAPH_COLUMNS] = {{0}};
    for (int ply = 0; ply < log->count; ply++) {
        const LoggedMove *move = &log->moves[ply];
        if (!move->info.has_score)
            continue;
        double share =
            fmax(-1, fmin(1, move->info.score / scale)) * (players == 2 && move->seat ? -1 : 1);
        char *mark =
            &marks[GRAPH_HALF - lround(share * GRAPH_HALF)][(int64_t)ply * columns / log->count];
        *mark = (char)(*mark && *mark != '1' + move->seat ? '*' : '1' + move->seat);
    }
    fprintf(out, "\nScores by seat, %s, from ply 1 to %d\n",
            players == 2 ? "both as for seat 1" : "each as for itself", log->count);
    for (int row = 0; row <= 2 * GRAPH_HALF; row++) {
        int end = columns;
        while (row != GRAPH_HALF && end && !marks[row][end - 1])
            end--;
        Figure label = figure_printf(row == GRAPH_HALF ? "%g" : "%+g",
                                     scale * (GRAPH_HALF - row) / GRAPH_HALF);
        fprintf(out, "%10s |", row % GRAPH_HALF ? "" : label.text);
        for (int column = 0; column < end; column++)
            fputc(marks[row][column] ? marks[row][column] : row == GRAPH_HALF ? '-' : ' ', out);
        fputc('\n', out);
    }
}
