// What can be told of a player, a game or a plan before it plays. Equal identities are enough for
// built-in players; outside programs must also agree in their manifests.
#pragma once

#include "harness/identity/likeness.h"

// Gives each player and game an identity: a hash of its settings, and of the content of its
// program, its weights and its `files`, but not of a label, a default or a folder. Sets *identity
// to that of the plan, and returns the manifests, which have those files so far.
GPtrArray *plan_identify(Plan *plan, uint64_t *identity, Error *error);

// For a plan that is not played, and so not watched: adds each file that an argument names, or else
// the program's folder.
uint64_t identity_with_arguments(uint64_t identity, const GPtrArray *manifests);

// Why a plan is not the one that a stored run played, for g_free: a file's content, or a setting.
char *changes_describe(const GPtrArray *before, const GPtrArray *now);
// The same for files alone; NULL if there is none to name.
char *changes_name_file(const GPtrArray *before, const GPtrArray *now);
