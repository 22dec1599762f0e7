// Finding, starting and finishing runs.
#pragma once

#include "harness/store/store.h"

// What two runs must share for one to go on from the other.
typedef struct {
    uint64_t identity;
    const char *version, *build;
    Shard shard;
    bool merged; // when finding: only a run that `merge` made
} RunKey;

// The latest run with this key and an id below `before`; *id is 0 if there is none.
bool store_find_run(Store *store, const RunKey *key, int64_t before, int64_t *id, bool *finished,
                    Error *error);
// What an unfinished run was of, for changes_describe. The caller frees the texts.
typedef struct {
    int64_t id;
    bool same_build;
    char *config, *files;
} UnfinishedRun;

// The latest run of this name and shard; run->id is 0 if there is none, or if it is finished.
bool store_find_unfinished(Store *store, const RunKey *key, const char *name, UnfinishedRun *run,
                           Error *error);
// The latest run that is a shard; *id is 0 if there is none.
bool store_find_shard(Store *store, int64_t *id, Error *error);
// store_add_matches completes it. `files` is from inputs_format, or NULL.
bool store_add_run(Store *store, const RunKey *key, const Experiment *experiment, const char *files,
                   int64_t *id, Error *error);
// Makes the run ours until the store is closed or the process ends, unless another process has it.
bool store_claim_run(Store *store, int64_t id, bool *claimed, Error *error);

typedef struct {
    double seconds;
    int threads;
    bool finished;
} RunState;

bool store_get_state(Store *store, int64_t id, RunState *state, Error *error);
bool store_set_state(Store *store, int64_t id, RunState state, Error *error);
// `verdict` may be NULL.
bool store_set_verdict(Store *store, int64_t id, const char *verdict, Error *error);

typedef struct {
    int64_t id;
    const char *name, *started, *version, *build, *verdict; // the verdict may be NULL
    Shard shard;
    int matches;
    uint64_t games;
    RunState state;
} RunSummary;

typedef bool RunVisitor(void *context, const RunSummary *run, Error *error);

bool store_visit_runs(Store *store, RunVisitor *visit, void *context, Error *error);
