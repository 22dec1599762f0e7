// Writes experiments as configs.
#pragma once

#include "harness/experiment/model.h"

// A config that gives this experiment again: every default filled in, the openings included.
char *experiment_to_json(const Experiment *experiment, Error *error);
// experiment_to_json, but a bare config has no description and does not say what its players are.
char *stored_format(const Experiment *experiment, bool bare, Error *error);
// The config that a request stands for.
char *stored_format_request(const MatchRequest *request, Error *error);
