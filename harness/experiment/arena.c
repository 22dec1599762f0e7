#include "harness/experiment/arena.h"

#include <stdlib.h>

void *arena_keep(ExperimentArena *arena, void *block, Error *error) {
    if (block && arena->block_count == arena->block_capacity) {
        size_t capacity = 2 * arena->block_capacity + 64;
        void **blocks = reallocarray(arena->blocks, capacity, sizeof *blocks);
        if (!blocks) {
            free(block);
            error_memory(error);
            return NULL;
        }
        arena->blocks = blocks;
        arena->block_capacity = capacity;
    }
    if (block)
        arena->blocks[arena->block_count++] = block;
    return block;
}

GameVariant *arena_game_variant(ExperimentArena *arena, const Spec *spec, Error *error) {
    char *text = spec_format(spec, SPEC_FULL, error);
    if (!text)
        return NULL;
    for (int i = 0; i < arena->variant_count; i++)
        if (strcmp(arena->variants[i].spec, text) == 0) {
            free(text);
            return &arena->variants[i];
        }
    if (!arena_keep(arena, text, error))
        return NULL;
    if (arena->variant_count == MAX_GAME_VARIANTS) {
        error_input(error, "too many variants of games; allowed: %d", MAX_GAME_VARIANTS);
        return NULL;
    }
    GameVariant *variant = &arena->variants[arena->variant_count];
    *variant = (GameVariant){.game = game_create(spec, error), .spec = text};
    arena->variant_count += variant->game != NULL;
    return variant->game ? variant : NULL;
}

const char *arena_game_spec(const ExperimentArena *arena, const Game *game) {
    const GameVariant *variant = arena->variants;
    while (variant->game != game)
        variant++;
    return variant->spec;
}

void arena_close(ExperimentArena *arena) {
    if (!arena)
        return;
    for (int i = 0; i < arena->variant_count; i++)
        game_close(arena->variants[i].game);
    for (size_t i = 0; i < arena->block_count; i++)
        free(arena->blocks[i]);
    plugins_destroy(arena->own_plugins);
    inputs_destroy(&arena->inputs);
    free(arena->blocks);
    free(arena);
}
