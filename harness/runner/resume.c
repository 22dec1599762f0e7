#include "harness/runner/resume.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "harness/experiment/changes.h"
#include "harness/runner/engines.h"
#include "harness/store/runs.h"
#include "harness/version.h"

enum { OWN_DESCRIPTORS = 16 };

static bool check_descriptors(const Experiment *experiment, int threads, Error *error) {
    int most_engines = most_engines_in_a_match(experiment);
    rlim_t needed = OWN_DESCRIPTORS + (rlim_t)threads * (rlim_t)most_engines * ENGINE_DESCRIPTORS;
    struct rlimit limit;
    if (most_engines == 0 || getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed)
        return true;
    uintmax_t allowed = limit.rlim_max;
    limit.rlim_cur = needed;
    return setrlimit(RLIMIT_NOFILE, &limit) == 0 ||
           error_input(error,
                       "%d threads with outside engines need %ju open files, but the limit is "
                       "%ju; raise it with `ulimit -n %ju`, or lower --threads",
                       threads, (uintmax_t)needed, allowed, (uintmax_t)needed);
}

bool runner_check(const Experiment *experiment, const RunOptions *options, Error *error) {
    for (int i = 0; options->shard.count && i < experiment->match_count; i++)
        if (experiment->matches[i].games == 0)
            return error_input(error,
                               "match %d: shards cannot see an SPRT stop, so it needs a game "
                               "limit; give that match a games_per_match, or use --games",
                               i + 1);
    return check_descriptors(experiment, options->threads, error);
}

typedef struct {
    int64_t claimed, busy, finished; // the latest run of each kind, or 0
} Earlier;

// Looks back for an unfinished run to claim. Only --resume looks past a finished one.
static bool look_back(Store *store, const RunKey *key, Resume resume, Earlier *earlier,
                      Error *error) {
    for (int64_t id = INT64_MAX;
         !earlier->claimed && (!earlier->finished || resume == RESUME_ONLY);) {
        bool finished, claimed = false;
        if (!store_find_run(store, key, id, &id, &finished, error) ||
            (id && !finished && !store_claim_run(store, id, &claimed, error)))
            return false;
        if (!id)
            break;
        int64_t *kind = finished  ? &earlier->finished
                        : claimed ? &earlier->claimed
                                  : &earlier->busy;
        *kind = *kind ? *kind : id;
    }
    return true;
}

// Says why the latest run of this name, if it is unfinished, is not the one to go on with.
static bool explain_change(Store *store, const RunKey *key, const Experiment *experiment,
                           Error *change, Error *error) {
    UnfinishedRun run;
    bool ok = store_find_unfinished(store, key, experiment->name, &run, error);
    if (ok && run.id) {
        if (!run.same_build)
            error_input(change, "another build of winrate played it");
        else if (!changes_describe(experiment, run.config, run.files, change))
            error_input(change, "it is of another experiment");
        error_write_before(change, "the unfinished run %" PRId64 " cannot be resumed", run.id);
    }
    free(run.config);
    free(run.files);
    return ok;
}

static bool choose_run(Store *store, const RunKey *key, const Experiment *experiment,
                       const RunOptions *options, int64_t *run, bool *finished, Error *error) {
    Resume resume = options->resume;
    Earlier earlier = {0};
    if (resume != RESUME_NEVER && !look_back(store, key, resume, &earlier, error))
        return false;
    // A second run of one shard would only confuse the merge.
    bool may_start_another = resume != RESUME_ONLY && key->shard.count == 0, claimed;
    if (earlier.busy && !earlier.claimed && !may_start_another)
        return error_input(error,
                           "%s: another process is playing run %" PRId64 "; wait for it to "
                           "end, or start a run of your own with --fresh",
                           store_path(store), earlier.busy);
    *finished = earlier.finished && !earlier.claimed && !may_start_another;
    *run = *finished ? earlier.finished : earlier.claimed;
    if (*run)
        return true;
    Error change = {0};
    if (resume != RESUME_NEVER && !earlier.busy && !earlier.finished &&
        !explain_change(store, key, experiment, &change, error))
        return false;
    if (resume == RESUME_ONLY && *change.message)
        return error_input(error, "%s: %s; undo that, or leave out --resume to start anew",
                           store_path(store), change.message);
    if (*change.message && !options->quiet)
        fprintf(stderr, "winrate: %s; starting anew\n", change.message);
    if (resume == RESUME_ONLY)
        return error_input(error,
                           "%s: no run to resume has this experiment, these files and this "
                           "build of winrate (%s); leave out --resume to start one",
                           store_path(store), key->build);
    return store_add_run(store, key, experiment, run, error) &&
           store_claim_run(store, *run, &claimed, error);
}

bool resume_or_start_run(Store *store, const Experiment *experiment, const RunOptions *options,
                         int64_t *run, bool *finished, Error *error) {
    RunKey key = {.version = winrate_version, .build = winrate_build, .shard = options->shard};
    if (!runner_check(experiment, options, error) ||
        !experiment_identity(experiment, &key.identity, error))
        return false;
    bool ok = store_begin(store, error) &&
              choose_run(store, &key, experiment, options, run, finished, error);
    return store_end(store, ok, error);
}
