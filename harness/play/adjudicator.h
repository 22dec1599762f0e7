// Ends a game early when both engines' scores agree on how it will end.
#pragma once

#include "harness/engines/ugi_game.h"
#include "strategies/strategy.h"

// Start each game from a zeroed one.
typedef struct {
    int winner; // whom the last scores favour; NOBODY if they say draw
    int plies;  // in a row that said so
    bool agrees[2];
} Adjudicator;

// Takes in the search behind move number `ply`. True if the game ends, with that `winner`.
bool adjudicator_decides(Adjudicator *adjudicator, const UgiGame *game, int ply, int seat,
                         const SearchInfo *info);
