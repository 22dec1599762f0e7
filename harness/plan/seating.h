// Which opening and which seats a game's number stands for. Numbers count from 1.
#pragma once

#include "harness/plan/plan.h"

// The games of a round. Three players take every order, and any other number its rotations.
static inline int seating_orders(int players, bool rotate) {
    return !rotate ? 1 : players == 3 ? 6 : players;
}

// From 0. The games of a round share their opening and their deals.
static inline uint64_t seating_round(const Match *match, uint64_t number) {
    return (number - 1) / (uint64_t)match->series->round_games;
}

// Who has that seat in a round's game `order`: first the rotations, then their mirror images.
static inline int seating_in_order(int players, int order, int seat) {
    int player = order < players ? order + seat : order - seat;
    return player < players ? player : player - players;
}

// The index in match->players of whoever has that seat.
static inline int seating_player(const Match *match, uint64_t number, int seat) {
    int order = (int)((number - 1) % (uint64_t)match->series->round_games);
    return seating_in_order(match->game->players, order, seat);
}
