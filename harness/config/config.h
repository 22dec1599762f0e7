// Makes a plan from a config, from flags or from a stored run. `plugins` get the config's too, and
// outlive the plan; with NULL none is loaded.
#pragma once

#include "harness/config/keys.h"

Plan *plan_from_file(const char *path, Plugins *plugins, const Overrides *overrides, Error *error);
// The paths of these two are relative to the working folder. `name` is the text's, for errors.
Plan *plan_from_text(const char *name, const char *text, Plugins *plugins,
                     const Overrides *overrides, Error *error);
Plan *plan_from_config(const cJSON *config, Plugins *plugins, const Overrides *overrides,
                       Error *error);
// One that can be played, from a stored one: its plug-ins are added and its files checked.
Plan *plan_from_stored(const Plan *stored, Plugins *plugins, const Overrides *overrides,
                       Error *error);

// A config to fill with key_set and key_add.
cJSON *config_new(const char *name);
// Returns the match, for further keys.
cJSON *config_add_match(cJSON *config, const char *game, const char *const *players, int count);
