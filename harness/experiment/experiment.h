// Makes an experiment from a config, from flags or from a stored run.
#pragma once

#include "harness/experiment/identity.h"
#include "harness/experiment/stored.h"

// These leave nothing to destroy when they fail.
bool experiment_from_file(Experiment *experiment, const char *path, const Overrides *overrides,
                          Error *error);
// A config in memory, with paths relative to the working folder; `source` names it in errors.
bool experiment_from_text(Experiment *experiment, const char *source, const char *text,
                          const Overrides *overrides, Error *error);
bool experiment_from_match(Experiment *experiment, const MatchRequest *request, Error *error);
// Reads experiment_to_json's text and touches no file, so a run can be reported after its weights
// and engines are gone.
bool experiment_from_stored(Experiment *experiment, const char *text, Error *error);
// One that can be played, from a stored one: its plug-ins are added and its files checked.
bool experiment_read_again(Experiment *experiment, const Experiment *stored,
                           const Overrides *overrides, Error *error);
// Gives a stored experiment the rules of those of its games that these plug-ins have.
bool experiment_take_rules(Experiment *experiment, const Plugins *plugins, Error *error);
void experiment_destroy(Experiment *experiment);
