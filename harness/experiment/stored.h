// Writes experiments as configs.
#pragma once

#include "harness/experiment/experiment.h"

// experiment_to_json, but a bare config has no description and does not say what its players are.
char *stored_format(const Experiment *experiment, bool bare, Error *error);
// The config that a request stands for.
char *stored_format_request(const MatchRequest *request, Error *error);
