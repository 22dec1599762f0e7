// Goes through games on one thread, with a solver and a judge of its own.
#pragma once

#include "harness/experiment/model.h"
#include "harness/review/reviewed_game.h"
#include "strategies/solver/solver.h"

typedef struct {
    const Match *match;
    const ReviewOptions *options;
    const atomic_bool *stop;
    Solver *solver; // NULL if the game cannot be solved
    Player *judge;
} Examiner;

// Destroy the examiner whatever this returns.
bool examiner_init(Examiner *examiner, const Match *match, const ReviewOptions *options,
                   const atomic_bool *stop, Error *error);
void examiner_destroy(Examiner *examiner);

// Fills in the game's moves: the chances of the proven ones, and the judge's scores of the others.
bool examiner_examine(Examiner *examiner, ReviewedGame *game, Error *error);
