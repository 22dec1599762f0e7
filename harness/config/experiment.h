// Makes a plan from a config, from flags or from a stored run. `plugins` get the config's too, and
// outlive the plan; with NULL none is loaded.
#pragma once

#include "harness/plan/plan.h"

Plan *plan_from_file(const char *path, Plugins *plugins, const Overrides *overrides, Error *error);
// A config in memory, with paths relative to the working folder; `source` names it in errors.
Plan *plan_from_text(const char *source, const char *text, Plugins *plugins,
                     const Overrides *overrides, Error *error);

// One match as the `match` command gives it. Paths are relative to the working folder.
typedef struct {
    const char *game;
    const char *const *players;
    int player_count;
    bool fixed_seats;
    int opening_plies;
    const char *openings_file; // or NULL
    bool shuffled;
    const Sprt *sprt; // or NULL
} MatchRequest;

Plan *plan_from_match(const MatchRequest *request, Plugins *plugins, const Overrides *overrides,
                      Error *error);
// One that can be played, from a stored one: its plug-ins are added and its files checked.
Plan *plan_from_stored(const Plan *stored, Plugins *plugins, const Overrides *overrides,
                       Error *error);
