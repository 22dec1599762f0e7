// The moves that threw the stored games of a match away.
#pragma once

#include <math.h>

#include "harness/review/situation.h"
#include "harness/store/store.h"

typedef struct {
    const Catalog *players;
    const char *judge;
    double seconds;             // for the solver in each position; 0 for no solver
    uint64_t first, last, seed; // the games' numbers
    int threads;
    bool quiet;
} ReviewOptions;

typedef enum { MOVE_UNJUDGED, MOVE_PROVEN, MOVE_ESTIMATED } MoveBasis;

// Among a judge's scores, that of a finished game that is drawn.
#define REVIEW_DRAW_SCORE INFINITY

// Chances are the mover's, from 0 for a loss to 1 for a win.
typedef struct {
    MoveBasis basis; // a random opening move is not judged
    int seat;
    Move better;
    double chance_before, chance_after;       // after `better`, and after the move played
    double score, better_score, played_score; // the judge's, in its own unit; or NAN
} ReviewedMove;

typedef struct {
    uint64_t number;
    int winner;
    State start;
    Line line;
    ReviewedMove moves[MAX_PLIES];
} ReviewedGame;

// A third of a game's plies each.
typedef enum { STAGE_OPENING, STAGE_MIDDLE, STAGE_END, STAGES } Stage;

typedef struct {
    const ReviewedGame *game;
    int ply;    // from 0
    int player; // in the match's order
} Mistake;

typedef struct {
    uint64_t moves, proven_moves, mistakes, proven_mistakes;
} StageCounts;

typedef struct {
    const Match *match;
    int64_t run;
    int match_number;
    ReviewOptions options;
    ReviewedGame *games;
    int game_count;
    Mistake *mistakes; // in the order of play
    int mistake_count;
    StageCounts stages[MAX_PLAYERS][STAGES];
} Review;

// Destroy the review whatever this returns.
bool review_match(Review *review, Store *store, const Run *run, int match,
                  const ReviewOptions *options, Error *error);
void review_destroy(Review *review);

// The game before one of its plies.
Situation review_situation(const Game *game, const ReviewedGame *reviewed, int ply);

static inline const ReviewedMove *mistake_move(const Mistake *mistake) {
    return &mistake->game->moves[mistake->ply];
}

static inline Stage review_stage(const ReviewedGame *game, int ply) {
    return (Stage)(ply * STAGES / game->line.count);
}
