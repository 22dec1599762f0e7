// Finished games on their way from the workers to the writer, in a fixed amount of memory.
#pragma once

#include "harness/store/store.h"

enum { BATCH_GAMES = 8192, BATCH_TEXT = 2 << 20 };

typedef struct {
    struct {
        int match; // an index, from 0
        GameRecord record;
    } games[BATCH_GAMES];
    char text[BATCH_TEXT];
    size_t game_count, text_length;
} Batch;

bool batch_is_full(const Batch *batch);
// Copies the record and its strings into a batch that is not full.
void batch_add(Batch *batch, int match, const GameRecord *record);
