#pragma once

#include <stdatomic.h>

#include "harness/training/examples.h"
#include "strategies/learner/puct.h"

enum { MAX_SELFPLAY_PLAYOUTS = 50000 }; // an example counts visits in 16 bits

// Plays the search against itself for one game, and replaces `examples`, which has room for
// MAX_PLIES, with one for each move searched. Returns false if it was stopped first.
bool selfplay_game(Puct *puct, int playouts, Rng *rng, const atomic_bool *stop, Examples *examples);
