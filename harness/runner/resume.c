#include "harness/runner/resume.h"

#include <inttypes.h>
#include <stdlib.h>

#include "harness/experiment/changes.h"
#include "harness/store/pairings.h"
#include "harness/store/runs.h"
#include "harness/version.h"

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

static void tell_of_earlier_games(const Placement *placement) {
    if (placement->earlier == EARLIER_COUNTED && placement->found)
        fprintf(stderr,
                "winrate: the database already holds %" PRIu64 " games of these pairings; "
                "--reuse takes those that it needs, and plays only the rest\n",
                placement->found);
}

static bool start_run(Store *store, const RunKey *key, const Experiment *experiment,
                      const RunOptions *options, int64_t *run, Error *error) {
    bool varies = options->scheduler && options->scheduler->player_spec, claimed;
    Placement placement = {.experiment = experiment,
                           .pairings = pairings_identify(experiment, error),
                           .shard = options->shard,
                           .earlier = options->reuse   ? EARLIER_REUSED
                                      : options->quiet ? EARLIER_IGNORED
                                                       : EARLIER_COUNTED};
    for (int i = 0; placement.pairings && varies && i < experiment->match_count; i++) {
        placement.pairings[i].varies = true;
        placement.pairings[i].code = 0;
    }
    char *files = placement.pairings ? inputs_format(experiment_inputs(experiment), error) : NULL;
    bool ok = files && store_add_run(store, key, experiment, files, &placement.run, error) &&
              store_add_matches(store, &placement, error) &&
              store_claim_run(store, placement.run, &claimed, error);
    if (ok)
        tell_of_earlier_games(&placement);
    *run = placement.run;
    free(files);
    free(placement.pairings);
    return ok;
}

static bool choose_run(Store *store, const RunKey *key, const Experiment *experiment,
                       const RunOptions *options, int64_t *run, bool *finished, Error *error) {
    Resume resume = options->resume;
    Earlier earlier = {0};
    if (resume != RESUME_NEVER && !look_back(store, key, resume, &earlier, error))
        return false;
    // A second run of one shard would only confuse the merge.
    bool may_start_another = resume != RESUME_ONLY && key->shard.count == 0;
    if (earlier.busy && !earlier.claimed && !may_start_another)
        return error_input(error,
                           "%s: another process is playing run %" PRId64 "; wait for it to "
                           "end, or start a run of your own with --fresh",
                           store_path(store), earlier.busy);
    *finished = earlier.finished && !earlier.claimed && !may_start_another;
    *run = *finished ? earlier.finished : earlier.claimed;
    if (*run)
        return *finished || !options->reuse || store_reuse_games(store, *run, experiment, error);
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
    return start_run(store, key, experiment, options, run, error);
}

bool resume_or_start_run(Store *store, const Experiment *experiment, const RunOptions *options,
                         int64_t *run, bool *finished, Error *error) {
    RunKey key = {.version = winrate_version, .build = winrate_build, .shard = options->shard};
    if (!experiment_identity(experiment, &key.identity, error))
        return false;
    bool ok = store_begin(store, error) &&
              choose_run(store, &key, experiment, options, run, finished, error);
    return store_end(store, ok, error);
}
