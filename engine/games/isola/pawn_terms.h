// The terms of a game of two pawns on tiles. A .bits.c file includes this, defines the three
// functions that follow, and puts PAWN_TERMS in its table.
#pragma once

#include <math.h>

#include "engine/base/bits.h"
#include "engine/terms.h"

// NOBODY until the pawn is placed.
static int pawn_cell(const State *state, int seat);
static Bits pawn_steps(const Game *game, const State *state, int seat);
// The free tiles one step from any of `cells`. It may add those cells too.
static Bits pawn_spread(const Game *game, const State *state, Bits cells);

static int pawn_safe_moves(const Game *game, const State *state, int seat) {
    return bits_count(pawn_steps(game, state, seat));
}

static int pawn_holder(const Game *game, const State *state, int cell) {
    (void)game;
    return cell == pawn_cell(state, 0) ? 0 : cell == pawn_cell(state, 1) ? 1 : NOBODY;
}

static void pawn_held(const Game *game, const State *state, Held *held) {
    (void)game;
    for (int seat = 0; seat < 2; seat++) {
        int cell = pawn_cell(state, seat);
        if (cell != NOBODY)
            held->by_seat[seat][cell / 64] = UINT64_C(1) << cell % 64;
    }
}

static double pawn_within(const Game *game, const State *state, int seat, int steps) {
    Bits seen = pawn_steps(game, state, seat);
    for (Bits edge = seen; bits_any(edge) && --steps; seen |= edge)
        edge = pawn_spread(game, state, edge) & ~seen;
    return bits_count(seen);
}

static double pawn_territory(const Game *game, const State *state, int seat, int index) {
    (void)index;
    Bits own = pawn_steps(game, state, seat), other = pawn_steps(game, state, !seat);
    Bits won = own & ~other;
    // Beyond a tile that the other pawn reaches first, there is nothing to win.
    for (Bits seen = own | other; bits_any(own); seen |= own | other) {
        own = pawn_spread(game, state, own) & ~seen;
        other = pawn_spread(game, state, other) & ~seen;
        won |= own & ~other;
    }
    return bits_count(won);
}

// The column on axis 0, and the row on axis 1.
static double pawn_place(const Game *game, const State *state, int seat, int axis) {
    int cell = pawn_cell(state, seat);
    if (cell == NOBODY)
        return ((axis ? game->rows : game->columns) - 1) / 2.0;
    return axis ? cell / game->columns : cell % game->columns;
}

static double pawn_from_centre(const Game *game, const State *state, int seat, int index) {
    (void)index;
    double x = pawn_place(game, state, seat, 0) - (game->columns - 1) / 2.0;
    double y = pawn_place(game, state, seat, 1) - (game->rows - 1) / 2.0;
    return sqrt(x * x + y * y);
}

static double pawn_distance(const Game *game, const State *state, int seat, int index) {
    (void)seat, (void)index;
    return fmax(fabs(pawn_place(game, state, 0, 0) - pawn_place(game, state, 1, 0)),
                fabs(pawn_place(game, state, 0, 1) - pawn_place(game, state, 1, 1)));
}

static double pawn_shared(const Game *game, const State *state, int seat, int index) {
    (void)seat, (void)index;
    return bits_count(pawn_steps(game, state, 0) & pawn_steps(game, state, 1));
}

// clang-format off
#define PAWN_TERMS                                                                                \
    TERM_PAIR("own", "opp", "free tiles that the pawn can step to", pawn_within, 1),              \
    TERM_PAIR("own2", "opp2", "free tiles within two steps", pawn_within, 2),                     \
    TERM_PAIR("own_area", "opp_area", "free tiles within any number of steps", pawn_within,       \
              MAX_CELLS),                                                                         \
    TERM_PAIR("own_territory", "opp_territory",                                                   \
              "free tiles that the pawn reaches in fewer steps than the other", pawn_territory, 0), \
    TERM_PAIR("own_x", "opp_x", "the pawn's column, from 0 at a1", pawn_place, 0),                \
    TERM_PAIR("own_y", "opp_y", "the pawn's row, from 0 at a1", pawn_place, 1),                   \
    TERM_PAIR("own_centre", "opp_centre", "the straight-line distance from the board's middle",   \
              pawn_from_centre, 0),                                                               \
    {"distance", "king steps between the pawns on an empty board", pawn_distance},                \
    {"shared", "tiles that both pawns can step to", pawn_shared}
// clang-format on
