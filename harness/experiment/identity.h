// What decides whether two players, games or experiments are the same. Each file counts by its
// content and not by its path, and is from then on among the experiment's inputs.
#pragma once

#include "harness/experiment/inputs.h"
#include "harness/experiment/model.h"

// Of all in a spec that can alter games, and of nothing else: not its label, nor a default.
bool player_identity(const Experiment *experiment, const char *spec, uint64_t *identity,
                     Error *error);
bool game_identity(const Experiment *experiment, const Game *game, uint64_t *identity,
                   Error *error);
// Of its games and players, and of all else that experiment_to_json says but the description.
bool experiment_identity(const Experiment *experiment, uint64_t *identity, Error *error);

// The files that the identities so far have read.
Inputs *experiment_inputs(const Experiment *experiment);
