// Which opening and which seats a game's number stands for. Numbers count from 1.
#pragma once

#include "harness/experiment/model.h"

static inline int seating_round_games(const Match *match) {
    return !match->rotate ? 1 : match->game->players == 2 ? 2 : 6;
}

// From 0. The games of a round share their opening and their deals.
static inline uint64_t seating_round(const Match *match, uint64_t number) {
    return (number - 1) / (uint64_t)seating_round_games(match);
}

// The index in match->players of whoever has that seat.
static inline int seating_player(const Match *match, uint64_t number, int seat) {
    int players = match->game->players;
    int order = (int)((number - 1) % (uint64_t)seating_round_games(match));
    // First the rotations, then their mirror images.
    return (order + (order < players ? seat : players - seat)) % players;
}
