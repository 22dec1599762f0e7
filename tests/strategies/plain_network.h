// The network's slow twin: the formulas of network.h in doubles, with libm.
#pragma once

#include "strategies/learner/network.h"

// Every weight is random, the biases and the head included.
Network plain_random_network(const Game *game, int width, int layers, Rng *rng);
// Returns the value, and sets the priors in the order of the game's moves.
double plain_evaluate(const Network *network, const Game *game, const State *state,
                      double priors[MAX_MOVES]);
