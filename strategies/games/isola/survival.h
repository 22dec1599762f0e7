// Isola once the pawns are separated, for .bits.c files. Each pawn then runs in a region of its
// own while the other player removes its tiles, and whoever lasts longer wins.
#pragma once

#include "engine/games/isola/board.h"

// The plies until the game ends with perfect play, which are odd if the mover wins; or 0 if that
// takes more than *effort positions to find. Every tile of both regions must be removable.
int VARIANT(isola_separated_plies)(const Isola *isola, const IsolaState *state,
                                   const Bits regions[2], int *effort);
