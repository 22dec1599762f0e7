// What self-play teaches, and the replay buffer that holds the latest of it.
#pragma once

#include "engine/game.h"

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
    uint8_t *bytes;
    size_t stride, capacity;
    uint64_t added;
} Examples;

static inline size_t example_size(const Game *game) {
    return offsetof(Example, state) + game->state_size;
}

static inline size_t examples_held(const Examples *examples) {
    return examples->added < examples->capacity ? examples->added : examples->capacity;
}

bool examples_create(Examples *examples, const Game *game, size_t capacity, Error *error);
void examples_destroy(Examples *examples);

void examples_add(Examples *examples, const Example *example);
// Examples are numbered from 0 in the order in which they were added.
void examples_get(const Examples *examples, uint64_t number, Example *example);
void examples_set_value(Examples *examples, uint64_t number, float value);
// One of the newer examples, under a random symmetry of the game. There must be one.
void examples_draw(const Examples *examples, const Game *game, Rng *rng, Example *example);
