#include "harness/experiment/pool.h"

#include <stdlib.h>

void *pool_keep(Pool *pool, void *block, Error *error) {
    if (block && pool->block_count == pool->block_capacity) {
        size_t capacity = 2 * pool->block_capacity + 64;
        void **blocks = reallocarray(pool->blocks, capacity, sizeof *blocks);
        if (!blocks) {
            free(block);
            error_memory(error);
            return NULL;
        }
        pool->blocks = blocks;
        pool->block_capacity = capacity;
    }
    if (block)
        pool->blocks[pool->block_count++] = block;
    return block;
}

Venue *pool_venue(Pool *pool, const Spec *spec, Error *error) {
    char *text = spec_format(spec, SPEC_FULL, error);
    if (!text)
        return NULL;
    for (int i = 0; i < pool->venue_count; i++)
        if (strcmp(pool->venues[i].spec, text) == 0) {
            free(text);
            return &pool->venues[i];
        }
    if (!pool_keep(pool, text, error))
        return NULL;
    if (pool->venue_count == MAX_GAME_VARIANTS) {
        error_input(error, "too many variants of games; allowed: %d", MAX_GAME_VARIANTS);
        return NULL;
    }
    Venue *venue = &pool->venues[pool->venue_count];
    *venue = (Venue){.game = game_create(spec, error), .spec = text};
    pool->venue_count += venue->game != NULL;
    return venue->game ? venue : NULL;
}

void pool_close(Pool *pool) {
    if (!pool)
        return;
    for (int i = 0; i < pool->venue_count; i++)
        game_close(pool->venues[i].game);
    for (size_t i = 0; i < pool->block_count; i++)
        free(pool->blocks[i]);
    free(pool->blocks);
    free(pool);
}
