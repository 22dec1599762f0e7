// Decides which stored run a command plays, an unfinished one or a new one, and gives it the games
// that it may reuse.
#pragma once

#include "harness/plan/pairing.h"
#include "harness/store/runs.h"

typedef enum { RESUME_IF_UNFINISHED, RESUME_NEVER, RESUME_ONLY } Resume;

typedef struct {
    Shard shard;
    Resume resume;
    bool reuse; // take the games that other runs have stored for the same pairings
    bool quiet; // no progress and no notices
} Resumption;

// Fills in a run that has its key and its plan. Claims it, unless it is finished. The manifests
// gain what was read in the games that it takes over.
bool resume_or_start_run(Store *store, const Resumption *how, const Pairing *pairings,
                         GPtrArray *manifests, Run *run, Error *error);

// Says on standard error if a stored run's games may not come out of `again`, a copy of its plan.
void run_warn_of_changes(const Run *run, Plan *again);
