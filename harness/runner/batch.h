// Finished games on their way from a worker to the writer.
#pragma once

#include "harness/store/store.h"

// Start from a zeroed Batch. It grows as needed.
typedef struct {
    NewGame *games;
    char *text; // the records' strings
    size_t game_count, game_capacity, text_length, text_capacity;
} Batch;

// Copies the record and its strings.
bool batch_add(Batch *batch, const NewGame *game, Error *error);
void batch_free(Batch *batch);

static inline size_t batch_bytes(const Batch *batch) {
    return batch->game_count * sizeof(NewGame) + batch->text_length;
}

static inline void batch_clear(Batch *batch) {
    batch->game_count = batch->text_length = 0;
}
