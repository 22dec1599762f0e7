// What decides whether two players, games or plans are the same. Each file counts by its content
// and not by its path.
#pragma once

#include "harness/identity/inputs.h"
#include "harness/plan/plan.h"

static inline bool entrant_is_engine(const Entrant *entrant) {
    return g_str_has_prefix(entrant->spec, "engine:");
}

// Gives each player and game its manifest, and an identity: a hash of all in its spec that can
// alter games, and of nothing else, such as its label or a default. Their files join the inputs.
// Sets *identity to that of the plan.
bool plan_identify(Plan *plan, Inputs *inputs, uint64_t *identity, Error *error);

// Why a plan is not the one that a stored run played, for g_free: a file's content, a setting, or a
// file that came or went.
char *changes_describe(const Plan *before, const Plan *now);
