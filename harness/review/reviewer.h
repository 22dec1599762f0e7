// Goes through games on one thread, with a solver and a judge of its own.
#pragma once

#include "harness/plan/plan.h"
#include "harness/review/reviewed_game.h"
#include "strategies/solver/solver.h"

typedef struct {
    const Match *match;
    const ReviewOptions *options;
    const atomic_bool *stop;
    Solver *solver; // NULL if the game cannot be solved
    Player *judge;
} Reviewer;

// Destroy the reviewer whatever this returns.
bool reviewer_init(Reviewer *reviewer, const Match *match, const ReviewOptions *options,
                   const atomic_bool *stop, Error *error);
void reviewer_destroy(Reviewer *reviewer);

// Fills in the game's moves: the chances of the proven ones, and the judge's scores of the others.
bool reviewer_review(Reviewer *reviewer, ReviewedGame *game, Error *error);
