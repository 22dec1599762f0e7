#include "harness/runner/batch.h"

#include <stdlib.h>

#define TEXTS_OF(record)                                                          \
    {                                                                             \
        &(record)->start, &(record)->moves, &(record)->reason, &(record)->ending, \
            &(record)->thoughts, &(record)->usage                                 \
    }
enum { TEXTS = 6 };

static bool grow_games(Batch *batch, Error *error) {
    size_t capacity = 2 * batch->game_capacity + 16;
    NewGame *games = reallocarray(batch->games, capacity, sizeof *games);
    if (!games)
        return error_memory(error);
    batch->games = games;
    batch->game_capacity = capacity;
    return true;
}

static bool grow_text(Batch *batch, size_t more, Error *error) {
    size_t capacity = 2 * batch->text_capacity + more;
    char *text = allocate(capacity, 1, error);
    if (!text)
        return false;
    if (batch->text_length)
        memcpy(text, batch->text, batch->text_length);
    for (size_t game = 0; game < batch->game_count; game++) {
        const char **texts[TEXTS] = TEXTS_OF(&batch->games[game].record);
        for (int i = 0; i < TEXTS; i++)
            if (*texts[i])
                *texts[i] = text + (*texts[i] - batch->text);
    }
    free(batch->text);
    batch->text = text;
    batch->text_capacity = capacity;
    return true;
}

bool batch_add(Batch *batch, const NewGame *original, Error *error) {
    if (batch->game_count == batch->game_capacity && !grow_games(batch, error))
        return false;
    NewGame *game = &batch->games[batch->game_count];
    *game = *original;
    const char **texts[TEXTS] = TEXTS_OF(&game->record);
    size_t sizes[TEXTS], total = 0;
    for (int i = 0; i < TEXTS; i++)
        total += sizes[i] = *texts[i] ? strlen(*texts[i]) + 1 : 0;
    if (batch->text_length + total > batch->text_capacity && !grow_text(batch, total, error))
        return false;
    for (int i = 0; i < TEXTS; i++)
        if (sizes[i]) {
            *texts[i] = memcpy(batch->text + batch->text_length, *texts[i], sizes[i]);
            batch->text_length += sizes[i];
        }
    batch->game_count++;
    return true;
}

void batch_free(Batch *batch) {
    free(batch->games);
    free(batch->text);
}
