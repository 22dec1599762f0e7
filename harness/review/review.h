// The moves that threw the stored games of a match away.
#pragma once

#include "harness/review/reviewer.h"
#include "harness/store/games.h"

// A third of a game's plies each.
typedef enum { STAGE_OPENING, STAGE_MIDDLE, STAGE_END, STAGES } Stage;

typedef struct {
    const ReviewedGame *game;
    const ReviewedMove *move;
    int ply;    // from 0
    int player; // in the match's order
    Stage stage;
} Mistake;

typedef struct {
    uint64_t moves, proven_moves, mistakes, proven_mistakes;
} StageCounts;

// Start from one with the first four set.
typedef struct {
    Store *store;
    int64_t run;
    Match match;
    ReviewOptions options;
    GArray *games;    // of ReviewedGame
    GArray *mistakes; // in the order of play
    // The same, by what they cost; then the proven first, and those that the player did not
    // survive.
    GArray *worst;
    StageCounts stages[MAX_SEATS][STAGES];
} Review;

bool review_match(Review *review, Error *error);
void review_clear(Review *review);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Review, review_clear)

static inline ReviewedGame *review_game(const Review *review, guint index) {
    return &g_array_index(review->games, ReviewedGame, index);
}
