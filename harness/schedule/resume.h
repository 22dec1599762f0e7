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

// Fills in a run that has its key and its plan. Claims it, unless it is finished.
bool resume_or_start_run(Store *store, const Resumption *how, const Pairing *pairings, Run *run,
                         Error *error);
