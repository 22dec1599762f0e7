// Which rounds of a match are a shard's. A whole run has a stride of 1.
#pragma once

#include <stdint.h>

typedef struct {
    int index, count; // the index counts from 1; both are 0 for a whole run
} Shard;

// Every stride-th round. It counts its own games from 0, as slots.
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
    uint64_t size = share.round_games, deal = size * share.stride;
    uint64_t rest = games % deal, before = share.phase * size;
    return games / deal * size + (rest <= before ? 0 : rest - before < size ? rest - before : size);
}
