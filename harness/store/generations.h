// The learning curve of a training. Each generation's rating match is an ordinary run.
#pragma once

#include "harness/store/store.h"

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
// The curve of the training that `run` rated, for free(); no generations for any other run.
bool store_load_generations(Store *store, int64_t run, Generation **generations, int *count,
                            Error *error);
