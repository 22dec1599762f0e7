// Isolation: move the pawn, and the tile that it leaves is gone. Whoever cannot move has lost.
// A move is the cell that the pawn goes to.
#pragma once

#include "engine/base/variant.h"
#include "engine/game.h"

extern const GameType isolation_type;

typedef enum { ISOLATION_KNIGHT, ISOLATION_QUEEN, ISOLATION_KING } IsolationReach;

typedef Game *IsolationCreate(int columns, int rows, IsolationReach reach, Error *error);
BITS_DECLARE(IsolationCreate, isolation_create);
