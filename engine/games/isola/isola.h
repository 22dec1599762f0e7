// Isola: step like a king, then remove a tile. Whoever cannot step has lost.
#pragma once

#include "engine/base/variant.h"
#include "engine/game.h"

extern const GameType isola_type;

typedef Game *IsolaCreate(int columns, int rows, bool fixed_starts, Error *error);
BITS_DECLARE(IsolaCreate, isola_create);

// A move is  step | removal << 8.  When no tile can be removed, the removal repeats the step.
static inline Move isola_move(int step, int removal) {
    return (Move)(step | removal << 8);
}

static inline int isola_step(Move move) {
    return (int)(move & 0xff);
}

static inline int isola_removal(Move move) {
    return (int)(move >> 8);
}
