// Writes experiments as configs.
#pragma once

#include "harness/experiment/experiment.h"

// experiment_to_json. With `stand_ins`, one for each of the pool's members, they replace the
// players' specs and the description is left out.
char *stored_format(const Experiment *experiment, const uint64_t *stand_ins, Error *error);
// The config that a request stands for.
char *stored_format_request(const MatchRequest *request, Error *error);
