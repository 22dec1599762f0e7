// Runs, with their plans and the decisions of their schedulers.
#pragma once

#include "harness/plan/plan.h"
#include "harness/plan/seating.h"

typedef struct Store Store;

// What two runs must share for one to go on from the other.
typedef struct {
    uint64_t identity;
    char version[32], build[32];
    Shard shard;
} RunKey;

typedef struct {
    int64_t id;
    RunKey key;
    char started[32];
    char verdict[16]; // as it was last stored, or ""
    bool merged, finished;
    double seconds; // on the wall clock, over all its processes
    int threads;    // of the last process
    Plan *plan;     // if it has been loaded
} Run;

static inline void run_clear(Run *run) {
    g_clear_pointer(&run->plan, plan_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

// Run 0 is the latest. Its games have rules as far as they are built in or `loaded` has them, which
// may be NULL.
bool store_load_run(Store *store, int64_t id, const Plugins *loaded, Run *run, Error *error);
// All but the plan.
bool store_read_run(Store *store, int64_t id, Run *run, Error *error);

// These find the latest run that fits, without its plan. Its id is 0 if there is none.
bool store_find_run(Store *store, const RunKey *key, int64_t before, Run *run, Error *error);
bool store_find_merged(Store *store, const RunKey *key, Run *run, Error *error);
bool store_find_named(Store *store, const char *name, Shard shard, Run *run, Error *error);
bool store_find_shard(Store *store, Run *run, Error *error);

// Stores the key, `merged` and the plan, and fills in the rest.
bool store_add_run(Store *store, Run *run, Error *error);
bool store_add_plan(Store *store, int64_t run, const Plan *plan, Error *error);
// With one of the same identity, whose paths and manifests may differ.
bool store_replace_plan(Store *store, int64_t run, const Plan *plan, Error *error);
// The rows that its manifests have gained since the last call.
bool store_add_files(Store *store, int64_t run, Plan *plan, Error *error);
// Stores `finished`, `seconds` and `threads`.
bool store_update_run(Store *store, const Run *run, Error *error);
// In a transaction of its own. `verdict` may be NULL.
bool store_set_verdict(Store *store, int64_t id, const char *verdict, Error *error);
// Its games that were stored before it began.
bool store_count_reused(Store *store, int64_t id, uint64_t *games, Error *error);

typedef struct {
    Run run;
    const char *name;
    int matches;
    uint64_t games;
} RunSummary;

typedef bool RunVisitor(void *context, const RunSummary *summary, Error *error);
bool store_visit_runs(Store *store, RunVisitor *visit, void *context, Error *error);
// Adds the id of every run, as int64_t.
bool store_list_runs(Store *store, GArray *ids, Error *error);

// A scheduler that adapts stores what it decides at each step, from 0, as numbers.
bool store_add_decision(Store *store, int64_t run, int step, const double *numbers, int count,
                        Error *error);
// Adds the numbers of all the steps in turn, as doubles.
bool store_load_decisions(Store *store, int64_t run, GArray *numbers, Error *error);
// A batch of a race or a league: the plan's grants from `first` on.
bool store_add_grants(Store *store, const Run *run, guint first, Error *error);
// Gives a plan without grants those that its run has stored.
bool store_load_grants(Store *store, const Run *run, Error *error);
