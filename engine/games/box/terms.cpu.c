// A colour that is secret shows on no cell.
#include "engine/games/box/board.h"

static BoxCells cells_of(const Game *game, const State *state, int seat) {
    const BoxState *now = (const BoxState *)state;
    return box_colour_cells((const Box *)game, now, now->plies, now->colours[seat]);
}

int VARIANT(box_ply)(const Game *game, const State *state) {
    (void)game;
    return ((const BoxState *)state)->plies;
}

int VARIANT(box_holder)(const Game *game, const State *state, int cell) {
    int place = cell % BOX_COLUMNS * BOX_ROWS + BOX_ROWS - 1 - cell / BOX_COLUMNS;
    for (int seat = 0; seat < 2; seat++) {
        BoxCells cells = cells_of(game, state, seat);
        if (box_has(&cells, place))
            return seat;
    }
    return NOBODY;
}

static double prepared(const Game *game, const State *state, int seat, int index) {
    (void)index;
    BoxCells cells = cells_of(game, state, seat);
    return box_squares(&cells, 3).points;
}

static double filled(const Game *game, const State *state, int seat, int index) {
    (void)game, (void)seat, (void)index;
    return box_count(&((const BoxState *)state)->filled);
}

const Term VARIANT(box_terms)[] = {
    TERM_PAIR("own_prepared", "opp_prepared", "the points of squares that lack one corner",
              prepared, 0),
    {"filled", "the cells that tiles cover", filled},
    {0},
};
