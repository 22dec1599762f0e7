// Goes through games on one thread, with a solver and a judge of its own.
#pragma once

#include <math.h>

#include "harness/plan/plan.h"
#include "strategies/live_game.h"
#include "strategies/solver/solver.h"

typedef struct {
    const Catalog *players;
    const char *judge;
    double seconds;             // for the solver in each position; 0 for no solver
    uint64_t first, last, seed; // the games' numbers
    int threads;
    bool quiet;
} ReviewOptions;

typedef enum { MOVE_UNJUDGED, MOVE_PROVEN, MOVE_ESTIMATED } MoveBasis;

// What a move leads to, as the mean over some samples of the dice if the game has any.
typedef struct {
    double settled; // the mover's points from the samples whose result is known
    double open;    // the share of the others
    double score;   // and their mean, in the judge's unit
} Prospect;

// Chances are the mover's, from 0 for a loss to 1 for a win. A proven mistake has the least that
// `better` gets and the most that the move played does, since a solver may run out of time between.
typedef struct {
    MoveBasis basis; // the opening and the turns of chance are not judged
    int seat;
    Move played, better;
    double chance_before, chance_after; // after `better`, and after the move played
    double score;                       // an estimate's, in the judge's unit; or NAN
    Prospect after_better, after_played;
} ReviewedMove;

typedef struct {
    uint64_t number;
    int winner;
    State start;
    int opening_plies, plies;
    ReviewedMove *moves;
} ReviewedGame;

// The game before one of its plies.
LiveGame reviewed_game_at(const Game *game, const ReviewedGame *reviewed, int ply);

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
