// The moves that threw the stored games of a match away.
#pragma once

#include "harness/review/reviewed_game.h"
#include "harness/store/games.h"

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
bool review_match(Review *review, Store *store, int64_t run, const Match *match,
                  const ReviewOptions *options, Error *error);
void review_destroy(Review *review);

static inline const ReviewedMove *mistake_move(const Mistake *mistake) {
    return &mistake->game->moves[mistake->ply];
}

static inline Stage review_stage(const ReviewedGame *game, int ply) {
    return (Stage)(ply * STAGES / game->line.count);
}
