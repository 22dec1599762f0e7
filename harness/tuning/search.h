// Feeds a tuning's games to the tuner: in any order in, batch by batch out.
#pragma once

#include "harness/store/store.h"
#include "harness/tuning/tuner.h"
#include "harness/tuning/window.h"

typedef struct TuningSearch TuningSearch;

struct TuningSearch {
    const Experiment *experiment;
    Tuner *tuner;
    uint64_t round_games;
    uint64_t games, forfeits; // counted so far
    double best[MAX_TUNED];   // so far, rounded as a spec has them
    bool no_winner_is_half;   // how the search was scored when it was played
    // The batches that are being played, by their number modulo WINDOW_DELAY.
    double *scores[WINDOW_DELAY];
    uint64_t counted[WINDOW_DELAY];
    // Optional: is told of each batch that the tuner has learnt from.
    void (*observe)(void *context, const TuningSearch *search, const double *scores);
    void *context;
};

// Destroy the search whatever this returns.
bool tuning_search_init(TuningSearch *search, const Experiment *experiment, Error *error);
void tuning_search_destroy(TuningSearch *search);

// Counts the games that the run has stored.
bool tuning_search_load(TuningSearch *search, Store *store, int64_t run, Error *error);
// Counts one more, unless it is the check's. Here and below, a match is an index in the experiment.
void tuning_search_count(TuningSearch *search, int match, const GameRecord *record);
// Learns from each batch that is complete.
void tuning_search_advance(TuningSearch *search);
bool tuning_search_is_over(const TuningSearch *search);
// A round's score, as `observe` is told it, as the share of the point that a seat of the first or
// the second candidate got.
double tuning_search_share(const TuningSearch *search, double score, int candidate);

// How many of a match's games have their players decided.
uint64_t tuning_search_decided(const TuningSearch *search, int match);
// The values that a player has in such a game, rounded as its spec has them; false for an opponent.
// Any thread may ask.
bool tuning_search_values(const TuningSearch *search, int match, uint64_t number, int player,
                          double values[MAX_TUNED]);
