// The calling thread is the one writer: it collects the workers' games and commits them in batches.
#include "harness/runner/runner.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "engine/base/clock.h"
#include "harness/runner/engines.h"
#include "harness/runner/interrupt.h"
#include "harness/runner/pinning.h"
#include "harness/runner/resume.h"
#include "harness/runner/status.h"
#include "harness/runner/workers.h"
#include "harness/store/runs.h"

// Rewriting a run's row copies its config, which may be large.
#define SECONDS_BETWEEN_STATES 1.0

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
            return error_input(
                error,
                "match %d: shards cannot see it stop, so an SPRT or a precision needs a game "
                "limit; give that match a games_per_match, or use --games",
                i + 1);
    return (!options->pin || pinning_check(options->threads, error)) &&
           check_descriptors(experiment, options->threads, error);
}

// One process's share of a run.
typedef struct {
    Store *store;
    int64_t run;
    const Experiment *experiment;
    RunOptions options;
    GameQueue *queue;
    StoppingScheduler stopping;
    Status *status; // NULL if quiet
    Progress progress;
    RunState earlier;
    double state_saved;
    uint64_t earlier_games, games;
} RunProgress;

static bool save_state(RunProgress *playing, bool finished, Error *error) {
    playing->state_saved = clock_seconds();
    double seconds = playing->earlier.seconds + playing->state_saved - playing->progress.started;
    return store_set_state(playing->store, playing->run,
                           (RunState){seconds, playing->options.threads, finished}, error);
}

// Between collecting games and storing them, so that none played after a change is kept.
static bool check_inputs(const RunProgress *playing, Error *error) {
    if (inputs_unchanged(experiment_inputs(playing->experiment), error))
        return true;
    error_append(error,
                 "; run %" PRId64 " keeps only the %" PRIu64 " games from before; the same "
                 "command starts a new run, or resumes this one if the file is put back",
                 playing->run, playing->earlier_games + playing->games);
    return false;
}

static bool commit_games(RunProgress *playing, const Collection *collection, Error *error) {
    if (!check_inputs(playing, error))
        return false;
    if (collection->count == 0)
        return store_is_in_place(playing->store, error);
    Scheduler *scheduler = playing->options.scheduler;
    size_t added = 0;
    for (size_t i = 0; i < collection->count; i++) {
        const NewGame *game = collection->games[i];
        if (game->record.number <= game_queue_rows(playing->queue, game->match)->last)
            collection->games[added++] = game;
    }
    bool ok = store_begin(playing->store, error) &&
              store_add_games(playing->store, collection->games, added, false, error);
    for (size_t i = 0; ok && i < added; i++) {
        const NewGame *game = collection->games[i];
        ok = !scheduler->count || scheduler->count(scheduler, game->match, &game->record, error);
        if (playing->status)
            status_count(playing->status, game->match, &game->record);
    }
    ok = ok && scheduler->decide(scheduler, playing->queue, error) &&
         ((!collection->is_last &&
           clock_seconds() < playing->state_saved + SECONDS_BETWEEN_STATES) ||
          save_state(playing, false, error));
    if (!store_end(playing->store, ok, error))
        return false;
    playing->games += added;
    return true;
}

static bool play_missing(RunProgress *playing, Error *error) {
    Workers *workers =
        workers_start(playing->queue, playing->run, playing->experiment, &playing->options, error);
    if (!workers)
        return false;
    const RunOptions *options = &playing->options;
    bool stored = true, wanted = true;
    for (Collection collection = {0}; !collection.is_last;) {
        wanted = wanted && (!options->watch || options->watch(options->watcher));
        if (atomic_load(interrupt_flag()) || !stored || !wanted)
            game_queue_close(playing->queue);
        collection = workers_collect(workers);
        stored = stored && commit_games(playing, &collection, error);
        if (playing->status && !collection.is_last && progress_is_due(&playing->progress))
            status_show(playing->status, &playing->progress);
    }
    progress_clear(&playing->progress);
    Error unused;
    return workers_finish(workers, stored ? error : &unused) && stored &&
           ((wanted && !atomic_load(interrupt_flag())) || error_interrupted(error));
}

static bool prepare(RunProgress *playing, Error *error) {
    Store *store = playing->store;
    const Experiment *experiment = playing->experiment;
    RunOptions *options = &playing->options;
    playing->stopping = stopping_scheduler_make(experiment, options->shard);
    Scheduler *scheduler = options->scheduler ? options->scheduler : &playing->stopping.base;
    options->scheduler = scheduler;
    bool ok = store_begin(store, error) &&
              store_get_state(store, playing->run, &playing->earlier, error) &&
              (playing->queue =
                   game_queue_load(store, playing->run, experiment, options->threads, error)) &&
              (!scheduler->begin || scheduler->begin(scheduler, store, playing->run, error)) &&
              scheduler->decide(scheduler, playing->queue, error) &&
              (options->quiet || (playing->status = status_begin(playing->queue, &playing->stopping,
                                                                 scheduler, error)));
    uint64_t missing = 0;
    for (int i = 0; ok && i < experiment->match_count; i++) {
        uint64_t total = game_queue_total(playing->queue, i);
        uint64_t stored = game_queue_stored(playing->queue, i);
        playing->earlier_games += stored < total ? stored : total;
        missing += stored < total ? total - stored : 0;
    }
    if (missing > 0 && missing < (uint64_t)options->threads)
        options->threads = (int)missing;
    return store_end(store, ok, error);
}

bool runner_play(Store *store, const Experiment *experiment, const RunOptions *options,
                 int64_t *run, Error *error) {
    interrupt_catch();
    store_watch(store, interrupt_flag());
    bool finished;
    if (!runner_check(experiment, options, error) ||
        !resume_or_start_run(store, experiment, options, run, &finished, error))
        return false;
    if (finished) {
        if (!options->quiet)
            fprintf(stderr, "winrate: run %" PRId64 " is already finished\n", *run);
        return true;
    }
    RunProgress playing = {store, *run, experiment, *options, .progress = progress_begin()};
    bool ok = store_expect_writes(store, error) && prepare(&playing, error);
    if (ok && playing.earlier_games && !options->quiet)
        fprintf(stderr,
                options->reuse ? "winrate: run %" PRId64 " reuses %" PRIu64 " games\n"
                               : "winrate: resuming run %" PRId64 " after %" PRIu64 " games\n",
                *run, playing.earlier_games);
    ok = ok && play_missing(&playing, error) && save_state(&playing, true, error);
    if (!ok && error->kind == ERROR_INTERRUPTED) {
        error_interrupted(error);
        error_append(error,
                     "; run %" PRId64 " has %" PRIu64
                     " games saved, and the same command%s resumes it",
                     *run, playing.earlier_games + playing.games,
                     options->resume == RESUME_NEVER ? " without --fresh" : "");
    }
    store_settle(store);
    free(playing.status);
    if (ok)
        stopping_scheduler_hand_over(&playing.stopping, store, *run);
    stopping_scheduler_destroy(&playing.stopping);
    game_queue_destroy(playing.queue);
    return ok;
}
