// Is it a good game? The figures of a stored assessment, each with its 95% interval.
#pragma once

#include "harness/assess/plan.h"
#include "harness/results/ledger.h"

// Games among equal players.
typedef struct {
    uint64_t games;
    Estimate seat_wins[MAX_SEATS], draws; // shares of the games
    int favoured;                         // the seat that wins most beyond chance, or NOBODY
    Estimate plies, branching;            // means over the games
} Play;

// A player against others who search half as much.
typedef struct {
    uint64_t games;
    Estimate score, elo;
} Gain;

typedef struct {
    const Game *game;
    Play random, thinking;
    uint64_t games_against_random;
    Estimate random_wins, random_draws; // against the thinker
    Gain gains[MAX_DOUBLINGS], pooled_gain;
} Variant;

typedef struct {
    Run run;
    const char *thinker;
    int doublings;
    Effort efforts[MAX_DOUBLINGS + 1]; // gains[i] is from efforts[i] to efforts[i + 1]
    Variant *variants;
    int variant_count;
    uint64_t repeats; // games that the intervals leave out
} Assessment;

// The ledger must outlive it. A game of a plug-in that is not loaded has no branching.
bool assessment_measure(Assessment *assessment, const Ledger *ledger, Error *error);

static inline void assessment_clear(Assessment *assessment) {
    g_free(assessment->variants);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Assessment, assessment_clear)
