// Which opening, seats and shard a game's number stands for. Numbers count from 1.
#pragma once

#include "harness/plan/plan.h"
#include <stdint.h>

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

typedef struct {
    int index, count; // the index counts from 1; both are 0 for a whole run
} Shard;

// The rounds of a match that are a shard's: every stride-th, which for a whole run is all. It
// counts its own games from 0, as slots.
typedef struct {
    uint32_t round_games, stride;
    uint32_t phase; // its first round
} Share;

static inline uint64_t share_number(Share share, uint64_t slot) {
    uint64_t size = share.round_games;
    return share.stride == 1 ? slot + 1
                             : (slot / size * share.stride + share.phase) * size + slot % size + 1;
}

// How many of the games numbered 1 to `games` are in the share.
static inline uint64_t share_slots(Share share, uint64_t games) {
    uint64_t size = share.round_games, deal = MAX(size * share.stride, 1);
    uint64_t rest = games % deal, before = share.phase * size;
    return games / deal * size + (rest <= before ? 0 : rest - before < size ? rest - before : size);
}
