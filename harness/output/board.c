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

static int format_value(float value, char text[16]) {
    return snprintf(text, 16, "%g", round(value * 100.0) / 100 + 0.0);
}

static void draw_cell(const Canvas *canvas, int cell) {
    static const int terminal_colours[] = {31, 34, 32, 33, 36, 35};
    int piece = canvas->picture.cells[cell].piece;
    bool marked = canvas->picture.cells[cell].marked;
    char text[16] = {canvas->picture.cells[cell].glyph};
    if (canvas->values && !isnan(canvas->values[cell]))
        format_value(canvas->values[cell], text);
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
    for (int cell = 0; values && cell < game->cells; cell++) {
        char text[16];
        int width = isnan(values[cell]) ? 1 : format_value(values[cell], text);
        canvas.width = width > canvas.width ? width : canvas.width;
    }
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
        fprintf(out, "To move: %s (seat %d)", game->seat_names[state->to_move], state->to_move + 1);
        if (game->has_scores)
            result_print_by_seat(game, &result, false, out);
    }
    fputc('\n', out);
}
