// A tuning's search: which values each of its games has. It decides them by learning from scores,
// or takes them from the decisions that a run has stored. Matches count from 1.
#pragma once

#include "harness/plan/plan.h"
#include "harness/tuning/tuner.h"

typedef struct {
    const Plan *plan;
    const TunedRange *ranges;
    int count, matches; // of ranges; of the check, and of the search
    uint64_t round_games;
    Tuner *tuner;
} TuningSearch;

TuningSearch *tuning_search_new(const Plan *plan);
void tuning_search_free(TuningSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuningSearch, tuning_search_free)

// The first player's score in a round of a match, on a scale where equal players get 1/2, or NAN to
// leave the round out. False if the round has not been played.
typedef bool RoundScorer(const void *context, int match, uint64_t round, double *score);

// Fills in the score of each round of a batch, if there is that batch and all have been played.
bool tuning_search_scores(const TuningSearch *search, int batch, RoundScorer *score,
                          const void *context, GArray *scores);

// A run stores a step for each batch that is decided. This copies one, and counts its numbers.
int tuning_search_step(const TuningSearch *search, int step,
                       double numbers[MAX_TUNED * STORED_NUMBERS]);
// In place of learning: takes the steps of a stored run.
void tuning_search_restore(TuningSearch *search, const GArray *decisions);

// How many of a match's games have their players decided.
uint64_t tuning_search_decided(const TuningSearch *search, int match);
// The values that a player has in such a game, rounded as its spec has them; false for an opponent.
// Any thread may ask.
bool tuning_search_values(const TuningSearch *search, int match, uint64_t number, int player,
                          double values[MAX_TUNED]);
