#include "engine/games/isolation/board.h"
#include "engine/grid.h"

static const char side_signs[] = "rb";

static char sign_at(const IsolationState *now, int cell) {
    return (char)(cell == now->pawns[0]       ? 'R'
                  : cell == now->pawns[1]     ? 'B'
                  : bits_has(now->free, cell) ? 'x'
                                              : '.');
}

bool VARIANT(isolation_parse_position)(const Game *game, const char *text, State *state,
                                       Error *error) {
    char cells[MAX_CELLS];
    int seat, placed = 0;
    if (!grid_parse_position(game, text, "x.RB", side_signs, cells, &seat, error))
        return false;
    IsolationState *now = memset(state, 0, sizeof *now);
    now->pawns[0] = now->pawns[1] = NOBODY;
    for (int cell = 0; cell < game->cells; cell++) {
        if (cells[cell] == 'x') {
            now->free |= bits_cell(cell);
        } else if (cells[cell] != '.') {
            int16_t *pawn = &now->pawns[cells[cell] == 'B'];
            if (*pawn != NOBODY)
                return error_input(error, "found a second %c; allowed: one pawn of each",
                                   cells[cell]);
            *pawn = (int16_t)cell;
            placed++;
        }
    }
    if (placed == 1 && now->pawns[0] == NOBODY)
        return error_input(error, "found B but no R; red places its pawn first");
    if (placed < 2 && seat != placed)
        return error_input(error, "%s must place its pawn next; write %c as the side to move",
                           game->seat_names[placed], side_signs[placed]);
    isolation_set_turn((const Isolation *)game, now, seat);
    return true;
}

void VARIANT(isolation_format_position)(const Game *game, const State *state,
                                        char text[POSITION_TEXT]) {
    const IsolationState *now = (const IsolationState *)state;
    char cells[MAX_CELLS];
    for (int cell = 0; cell < game->cells; cell++)
        cells[cell] = sign_at(now, cell);
    grid_format_position(game, cells, side_signs[now->turn], text);
}

bool VARIANT(isolation_parse_move)(const Game *game, const State *state, const char *text,
                                   Move *move, Error *error) {
    static const char *const allowed[] = {
        [ISOLATION_KNIGHT] = "a knight's move away",
        [ISOLATION_QUEEN] = "in a straight or diagonal line, with only free tiles between",
        [ISOLATION_KING] = "next to the pawn"};
    const Isolation *isolation = (const Isolation *)game;
    const IsolationState *now = (const IsolationState *)state;
    int cell;
    if (!grid_parse_last_cell(game, text, &cell, error))
        return false;
    *move = (Move)cell;
    if (bits_has(isolation_steps(isolation, now, now->turn), cell))
        return true;
    if (!bits_has(now->free, cell))
        return error_input(error, "that cell %s; go to a free tile",
                           sign_at(now, cell) == '.' ? "is a hole" : "has a pawn on it");
    char from[MOVE_TEXT];
    grid_format_cell(game, now->pawns[now->turn], from);
    return error_input(error, "%s cannot get there from %s; go to a free tile %s",
                       game->seat_names[now->turn], from, allowed[isolation->reach]);
}

void VARIANT(isolation_draw)(const Game *game, const State *state, Picture *picture) {
    const IsolationState *now = (const IsolationState *)state;
    for (int cell = 0; cell < game->cells; cell++) {
        char sign = sign_at(now, cell);
        picture->cells[cell].glyph = sign;
        picture->cells[cell].piece = sign == 'R' ? 1 : sign == 'B' ? 2 : 0;
        picture->cells[cell].ground = sign == '.' ? GROUND_HOLE : GROUND_LIGHT;
        picture->cells[cell].marked = game_is_over(state) && cell == now->pawns[now->turn];
    }
}
