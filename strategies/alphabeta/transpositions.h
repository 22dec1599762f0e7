// The transposition table. It forgets a game without being cleared: each entry carries the number
// of the search that wrote it, and those from before this game count as empty.
#pragma once

#include "engine/game.h"

typedef enum { BOUND_LOWER = 1, BOUND_UPPER = 2, BOUND_EXACT = 3 } Bound;

typedef struct {
    uint64_t check : 48; // the hash's low bits; its high bits pick the bucket
    uint64_t search : 16;
    Move move;
    int16_t value;
    uint8_t depth;
    uint8_t bound : 2;  // a Bound: what the value says at this depth
    uint8_t proven : 2; // a Bound: what it says about perfect play
    uint8_t is_exhaustive : 1;
} Entry;

enum { BUCKET_ENTRIES = 4, BUCKET_BYTES = BUCKET_ENTRIES * sizeof(Entry) }; // one cache line

typedef struct {
    Entry *entries;
    uint64_t bucket_count;
    uint16_t search, first_search; // the current one, and this game's first
} Transpositions;

// `memory` is zeroed, and holds more than one bucket.
void transpositions_init(Transpositions *table, void *memory, size_t bytes);
void transpositions_begin_game(Transpositions *table);
void transpositions_begin_search(Transpositions *table);
// NULL if this game has not stored the position.
const Entry *transpositions_find(const Transpositions *table, uint64_t hash);
// Fills in the entry's `check` and `search`.
void transpositions_store(Transpositions *table, uint64_t hash, Entry entry);
