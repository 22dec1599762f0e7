// A generation's rating match: an ordinary run of the weights file against a fixed opponent.
#pragma once

#include "harness/training/training.h"

// Refuses an opponent that could not play the match.
bool rating_check(const TrainingOptions *options, Error *error);
// Sets the generation's run, score and Elo.
bool rating_play(const TrainingOptions *options, Store *store, Generation *generation,
                 Error *error);
