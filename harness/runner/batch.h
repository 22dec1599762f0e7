// Finished games on their way from a worker to the writer.
#pragma once

#include "harness/store/store.h"

typedef struct {
    int match;  // an index, from 0
    int64_t id; // in the database
    GameRecord record;
} BatchGame;

// Start from a zeroed Batch. It grows as needed.
typedef struct {
    BatchGame *games;
    char *text; // the records' strings
    size_t game_count, game_capacity, text_length, text_capacity;
} Batch;

// Copies the record and its strings.
bool batch_add(Batch *batch, const BatchGame *game, Error *error);
void batch_free(Batch *batch);

static inline size_t batch_bytes(const Batch *batch) {
    return batch->game_count * sizeof(BatchGame) + batch->text_length;
}

static inline void batch_clear(Batch *batch) {
    batch->game_count = batch->text_length = 0;
}
