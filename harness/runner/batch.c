#include "harness/runner/batch.h"

enum { LONGEST_RECORD_TEXT = POSITION_TEXT + MAX_PLIES * MOVE_TEXT + sizeof(Error) };

bool batch_is_full(const Batch *batch) {
    return batch->game_count == BATCH_GAMES ||
           batch->text_length > BATCH_TEXT - LONGEST_RECORD_TEXT;
}

static const char *keep_text(Batch *batch, const char *text) {
    if (!text)
        return NULL;
    size_t size = strlen(text) + 1;
    const char *copy = memcpy(batch->text + batch->text_length, text, size);
    batch->text_length += size;
    return copy;
}

void batch_add(Batch *batch, int match, const GameRecord *record) {
    batch->games[batch->game_count].match = match;
    GameRecord *copy = &batch->games[batch->game_count++].record;
    *copy = *record;
    copy->start = keep_text(batch, record->start);
    copy->moves = keep_text(batch, record->moves);
    copy->reason = keep_text(batch, record->reason);
}
