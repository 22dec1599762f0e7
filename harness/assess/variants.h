// The games that specs with lists stand for: `dujoku:size=5/6,reach=queen/rook` is four.
#pragma once

#include "engine/game.h"

enum { MAX_VARIANTS = 1000 };

// Start from a zeroed one with `catalog` set.
typedef struct {
    const Catalog *catalog;
    Game *games[MAX_VARIANTS];
    int count;
} Variants;

// Adds each combination that is not there yet; the last list changes fastest.
bool variants_add(Variants *variants, const char *spec, Error *error);
void variants_destroy(Variants *variants);
