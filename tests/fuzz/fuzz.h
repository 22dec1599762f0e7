// What every fuzz target includes. Beyond memory faults, each checks what its parser promises.
#pragma once

#include <stdlib.h>

#include "engine/game.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define promise(condition, ...)           \
    do {                                  \
        if (!(condition)) {               \
            fprintf(stderr, __VA_ARGS__); \
            fputc('\n', stderr);          \
            abort();                      \
        }                                 \
    } while (0)

// Bad input is the user's fault, and is explained.
static inline void promise_refusal(const Error *error) {
    promise(error->kind == ERROR_INPUT && *error->message, "refused as kind %d: %s", error->kind,
            error->message);
}

// The input up to its first zero byte, for free().
static inline char *fuzz_text(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    promise(text, "out of memory");
    return text;
}

static inline Game *fuzz_game(const char *spec, State *start) {
    Error error;
    Game *game = game_open(spec, NULL, &error);
    promise(game, "%s", error.message);
    game->ops->start(game, start, &(Rng){0});
    return game;
}
