// Whether two manifests are of the same player or game, wherever its files lie, and what differs.
#pragma once

#include "harness/identity/manifest.h"

// Start from a zeroed one. The rows have no path unless a file or a variable differs.
typedef struct {
    PlanFile before, now;
    int count;
    const Manifest *unseen; // one that could not be watched and lists no files, or NULL
} Difference;

// `now` is held against the disk, if it has one. `difference` may be NULL.
bool manifest_differs(const Manifest *before, const Manifest *now, Difference *difference);
// For g_free: "/path changed and 2 more files differ". NULL if it is the specs that differ.
char *difference_describe(const Difference *difference);
// Adds what the same player read in another run; with `listings`, also what it could have found.
void manifest_adopt(Manifest *manifest, const Manifest *same, bool listings);

// For two runs of one plan: why they are not the same, for g_free, or else NULL.
char *manifests_compare(const GPtrArray *before, const GPtrArray *now);
void manifests_adopt(GPtrArray *manifests, const GPtrArray *same);

// Everybody in some stored runs.
typedef struct Cast Cast;
Cast *cast_new(void);
void cast_free(Cast *cast);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cast, cast_free)
// Changes the identities in the plan, so that across the cast equal ones mean the same player.
void cast_add(Cast *cast, Plan *plan, const char *started);
// What tells one from another, for g_free: its commit, or a file and its date. NULL if neither
// does.
char *cast_tell_apart(const Cast *cast, uint64_t identity, uint64_t other);
