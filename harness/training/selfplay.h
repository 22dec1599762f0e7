// Self-play, what it teaches, and the replay buffer that holds the latest of that.
#pragma once

#include <stdatomic.h>

#include "strategies/learner/puct.h"

enum { MAX_SELFPLAY_PLAYOUTS = 50000 }; // an example counts visits in 16 bits
enum { EXAMPLE_MOVES = 16 };

typedef struct {
    float value; // for the mover, from -1 to 1
    int count;
    Move moves[EXAMPLE_MOVES];      // the search's favourites
    uint16_t visits[EXAMPLE_MOVES]; // their policy, once divided by their sum
    State state;                    // in a buffer, only its first state_size bytes are there
} Example;

// A ring: once it is full, a new example replaces the oldest.
typedef struct {
    uint8_t *bytes; // for g_free
    size_t stride, capacity;
    uint64_t added;
} Examples;

static inline size_t example_size(const Game *game) {
    return offsetof(Example, state) + game->state_size;
}

static inline size_t examples_held(const Examples *examples) {
    return examples->added < examples->capacity ? examples->added : examples->capacity;
}

Examples examples_new(const Game *game, size_t capacity);
// Reads only the bytes that a buffer holds of it.
void examples_add(Examples *examples, const void *example);
// One of the newer examples, under a random symmetry of the game. There must be one.
void examples_draw(const Examples *examples, const Game *game, Rng *rng, Example *example);

// Plays the search against itself for one game, and replaces `examples`, which has room for
// MAX_PLIES, with one for each move searched. Returns false if it was stopped first.
bool selfplay_game(Puct *puct, int playouts, Rng *rng, const atomic_bool *stop, Examples *examples);
