// A generation's rating match: an ordinary run of the weights file against a fixed opponent.
#pragma once

#include "harness/store/summaries.h"
#include "harness/training/options.h"

// Refuses an opponent that could not play the match.
bool rating_check(const TrainingOptions *options, Error *error);
// Sets the generation's run, score and Elo. Once `watch` returns false, the match is left
// unfinished and the games so far give the rating.
bool rating_play(const TrainingOptions *options, Store *store, bool (*watch)(void *context),
                 void *watcher, Generation *generation, Error *error);
