// The root of the proof search, which finds the highest threshold that a position reaches. For
// .bits.c files. No move may win at once, and the depth is at least 2.
#pragma once

#include "strategies/games/isola/mobility_thresholds.h"

// What one search of a game leaves to the next.
typedef struct {
    int level; // where the next search starts; negative for the middle
    bool has_tied;
} RootMemory;

#define ROOT_MEMORY_AT_START ((RootMemory){.level = -1})

// Uniform among the best moves.
Move VARIANT(mobility_root_choose)(RootMemory *memory, const Isola *isola,
                                   const Thresholds *thresholds, const Turn *turn, int depth);
void VARIANT(mobility_root_analyze)(const Isola *isola, const Thresholds *thresholds,
                                    const Turn *turn,
                                    Analysis *analysis); // to analysis->depth
