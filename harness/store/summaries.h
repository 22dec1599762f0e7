// What a report reads beside the tallies: what the engines used, a referee's facts, and a
// training's learning curve.
#pragma once

#include <glib.h>
#include <stdint.h>

#include "harness/stats/sample.h"

typedef struct Store Store;

typedef struct {
    char *label;
    uint64_t moves, overruns, peak_memory; // the last in bytes
    double slowest_move, cpu_seconds;
} EngineUse;

typedef struct {
    GArray *engines;                        // of EngineUse, by label; the caller's to unref
    uint64_t resigned, adjudicated, capped; // games
} EngineUses;

bool store_load_engine_uses(Store *store, int64_t run, EngineUses *uses, Error *error);

typedef struct {
    char *key, *game, *player; // the player is NULL for a fact of the game
    uint64_t games;            // in which it is a number
    double mean;
    Moments rounds; // the mean of each round, over all matches, since they share their seeds
} Fact;

// Ordered by key, with a game's facts before its players'.
GArray *store_load_facts(Store *store, int64_t run, Error *error);

// Each generation's rating match is an ordinary run.
typedef struct {
    int generation;
    int64_t run;
    uint64_t games, positions; // of self-play, so far
    double seconds;            // so far
    double policy_loss, value_loss;
    double score, score_low, score_high; // in the rating match
    double elo, elo_low, elo_high;       // likewise; NAN where unbounded
} Generation;

// `training` is an id that a training keeps when it resumes. A generation stored again is replaced.
bool store_add_generation(Store *store, uint64_t training, const Generation *generation,
                          Error *error);
// Adds each Generation of the training that `run` rated; none for any other run.
bool store_load_generations(Store *store, int64_t run, GArray *generations, Error *error);
