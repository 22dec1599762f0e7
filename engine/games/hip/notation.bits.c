#include "engine/games/hip/board.h"
#include "engine/grid.h"

static const char stone_signs[] = ".XO", side_signs[] = "xo";

// 0 for an empty cell, else the seat from 1.
static int stone_at(const HipState *now, int cell) {
    return bits_has(now->stones[0], cell) + 2 * bits_has(now->stones[1], cell);
}

bool VARIANT(hip_parse_position)(const Game *game, const char *text, State *state, Error *error) {
    char cells[MAX_CELLS];
    int seat;
    if (!grid_parse_position(game, text, stone_signs, side_signs, cells, &seat, error))
        return false;
    Bits stones[2] = {BITS_NONE, BITS_NONE};
    for (int cell = 0; cell < game->cells; cell++)
        if (cells[cell] != '.')
            stones[cells[cell] == 'O'] |= bits_cell(cell);
    HipState *now = (HipState *)state;
    VARIANT(hip_set_up)((const Hip *)game, stones, seat, now);
    return game->has_scores || !now->scores[0] || !now->scores[1] ||
           error_input(error, "X and O both have a losing pattern, but the first one ends the "
                              "game; take a stone out of one of them");
}

void VARIANT(hip_format_position)(const Game *game, const State *state, char text[POSITION_TEXT]) {
    const HipState *now = (const HipState *)state;
    char cells[MAX_CELLS];
    for (int cell = 0; cell < game->cells; cell++)
        cells[cell] = stone_signs[stone_at(now, cell)];
    grid_format_position(game, cells, side_signs[now->turn], text);
}

bool VARIANT(hip_parse_move)(const Game *game, const State *state, const char *text, Move *move,
                             Error *error) {
    int cell;
    if (!grid_parse_last_cell(game, text, &cell, error))
        return false;
    *move = (Move)cell;
    return !stone_at((const HipState *)state, cell) ||
           error_input(error, "%s is taken; use an empty cell", text);
}

// Marks and names one pattern: the last stone may have made several, which would blur each other.
static void draw_fatal_pattern(const Hip *hip, const HipState *now, int loser, Picture *picture) {
    const Bits *pattern = hip->patterns;
    while (bits_any(*pattern & ~now->stones[loser]))
        pattern++;
    char *end = picture->note;
    end += sprintf(end, "%s made the %s", hip->base.seat_names[loser],
                   hip->kind == HIP_HIP ? "square" : "line");
    for (Bits rest = *pattern; bits_any(rest);) {
        int cell = bits_pop(&rest);
        picture->cells[cell].marked = true;
        *end++ = ' ';
        end += grid_format_cell(&hip->base, cell, end);
    }
    if (now->scores[loser] > 1)
        sprintf(end, ", and %d more", now->scores[loser] - 1);
}

void VARIANT(hip_draw)(const Game *game, const State *state, Picture *picture) {
    const HipState *now = (const HipState *)state;
    for (int cell = 0; cell < game->cells; cell++) {
        picture->cells[cell].glyph = stone_signs[stone_at(now, cell)];
        picture->cells[cell].piece = (uint8_t)stone_at(now, cell);
    }
    for (int seat = 0; seat < 2; seat++)
        if (!game->has_scores && now->scores[seat])
            draw_fatal_pattern((const Hip *)game, now, seat, picture);
}
