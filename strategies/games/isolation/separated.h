// Once no tile is left that both pawns can reach, the one with the longer path wins.
#pragma once

#include "engine/games/isolation/board.h"

// The most moves that a pawn can make on `tiles`, up to `enough`. Each tile tried costs effort, and
// once that is below 0 the answer is meaningless.
static inline int longest_path(const Isolation *isolation, Bits tiles, int pawn, int enough,
                               int *effort) {
    int longest = 0;
    for (Bits steps = isolation_steps_from(isolation, tiles, pawn);
         longest < enough && bits_any(steps) && --*effort >= 0;) {
        int step = bits_pop(&steps);
        int length = 1 + longest_path(isolation, tiles ^ bits_cell(step), step, enough - 1, effort);
        longest = length > longest ? length : longest;
    }
    return longest;
}

// How long the game lasts under best play, which is odd if the mover wins; or 0 if the pawns are
// not separated or the effort runs out. `areas` are those of isolation_area, by seat.
static inline int separated_plies(const Isolation *isolation, const IsolationState *now,
                                  const Bits areas[2], int *effort) {
    if (bits_any(areas[0] & areas[1]))
        return 0;
    int cramped = bits_count(areas[1]) < bits_count(areas[0]), paths[2];
    paths[cramped] = longest_path(isolation, areas[cramped], now->pawns[cramped],
                                  bits_count(areas[cramped]), effort);
    paths[!cramped] =
        longest_path(isolation, areas[!cramped], now->pawns[!cramped], paths[cramped] + 1, effort);
    int own = paths[now->turn], other = paths[!now->turn];
    return *effort < 0 ? 0 : own > other ? 2 * other + 1 : 2 * own;
}
