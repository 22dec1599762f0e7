// The calling thread is the one writer: it collects the workers' games and commits them in batches.
#include "harness/runner/runner.h"

#include <inttypes.h>

#include "engine/base/clock.h"
#include "harness/runner/interrupt.h"
#include "harness/runner/progress.h"
#include "harness/runner/resume.h"
#include "harness/runner/workers.h"
#include "harness/runner/writer.h"
#include "harness/store/runs.h"

// One process's share of a run.
typedef struct {
    Store *store;
    int64_t run;
    const Experiment *experiment;
    RunOptions options;
    Schedule *schedule;
    Writer writer;
    Progress progress;
    RunState earlier;
    uint64_t earlier_games, games;
    int match;
} RunProgress;

static void drop_match(void *context, int match) {
    RunProgress *playing = context;
    Error unused;
    schedule_stop(playing->schedule, match, 0, &unused);
}

static bool save_state(const RunProgress *playing, bool finished, Error *error) {
    double seconds = playing->earlier.seconds + clock_seconds() - playing->progress.started;
    return store_set_state(playing->store, playing->run,
                           (RunState){seconds, playing->options.threads, finished}, error);
}

static bool decide(RunProgress *playing, Error *error) {
    Scheduler *scheduler = playing->options.scheduler;
    return scheduler ? scheduler->decide(scheduler, playing->schedule, error)
                     : writer_follow(&playing->writer, drop_match, playing, error);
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
    bool ok = store_begin(playing->store, error);
    for (size_t i = 0; ok && i < collection->count; i++) {
        const BatchGame *game = collection->games[i];
        ok = writer_add(&playing->writer, game->match, &game->record, error) &&
             (!scheduler || !scheduler->count ||
              scheduler->count(scheduler, game->match, &game->record, error));
        playing->match = game->match;
    }
    ok = ok && decide(playing, error) && save_state(playing, false, error);
    if (!store_end(playing->store, ok, error))
        return false;
    playing->games += collection->count;
    return true;
}

static uint64_t games_in_all(const RunProgress *playing) {
    uint64_t total = 0;
    for (int i = 0; i < playing->experiment->match_count; i++)
        total += schedule_total(playing->schedule, i);
    return total;
}

static void show_progress(RunProgress *playing) {
    uint64_t done = playing->earlier_games + playing->games, total = games_in_all(playing);
    bool endless = total >= MAX_GAMES || total < done;
    double rate = (double)playing->games / (clock_seconds() - playing->progress.started);
    const TallyBuilder *test = playing->writer.matches[playing->match].test;
    const Scheduler *scheduler = playing->options.scheduler;
    char of_total[32] = "", more[128] = "", status[224];
    if (!endless)
        snprintf(of_total, sizeof of_total, "/%" PRIu64, total);
    if (scheduler && scheduler->status)
        scheduler->status(scheduler, more, sizeof more);
    else if (test)
        snprintf(more, sizeof more, "LLR %.2f", test->tally.llr);
    snprintf(status, sizeof status, "%" PRIu64 "%s games, %.*f/s%s%s", done, of_total,
             rate < 1 ? 2 : rate < 100, rate, *more ? ", " : "", more);
    progress_show(&playing->progress, endless ? -1 : (double)done / (double)total,
                  endless || rate <= 0 ? -1 : (double)(total - done) / rate, status);
}

static bool play_missing(RunProgress *playing, Error *error) {
    uint64_t missing = games_in_all(playing) - playing->earlier_games;
    if (missing > 0 && missing < (uint64_t)playing->options.threads)
        playing->options.threads = (int)missing;
    Workers *workers =
        workers_start(playing->schedule, playing->experiment, &playing->options, error);
    if (!workers)
        return false;
    const RunOptions *options = &playing->options;
    bool stored = true, wanted = true;
    for (Collection collection = {0}; !collection.is_last;) {
        wanted = wanted && (!options->watch || options->watch(options->watcher));
        if (atomic_load(interrupt_flag()) || !stored || !wanted)
            schedule_close(playing->schedule);
        collection = workers_collect(workers);
        stored = stored && commit_games(playing, &collection, error);
        if (!playing->options.quiet && !collection.is_last && progress_is_due(&playing->progress))
            show_progress(playing);
    }
    progress_clear(&playing->progress);
    Error unused;
    return workers_finish(workers, stored ? error : &unused) && stored &&
           ((wanted && !atomic_load(interrupt_flag())) || error_interrupted(error));
}

static bool prepare(RunProgress *playing, Error *error) {
    Store *store = playing->store;
    const Experiment *experiment = playing->experiment;
    Shard shard = playing->options.shard;
    Scheduler *scheduler = playing->options.scheduler;
    playing->schedule =
        schedule_load(store, playing->run, experiment, shard, playing->options.threads, error);
    if (!playing->schedule)
        return false;
    for (int i = 0; i < experiment->match_count; i++) {
        playing->earlier_games += schedule_stored(playing->schedule, i);
        if (!scheduler)
            schedule_allow(playing->schedule, i, MAX_GAMES);
    }
    bool ok = store_begin(store, error) &&
              store_get_state(store, playing->run, &playing->earlier, error) &&
              writer_open(&playing->writer, store, playing->run, experiment, shard, error) &&
              (!scheduler || !scheduler->begin ||
               scheduler->begin(scheduler, store, playing->run, error)) &&
              decide(playing, error);
    return store_end(store, ok, error);
}

bool runner_play(Store *store, const Experiment *experiment, const RunOptions *options,
                 int64_t *run, Error *error) {
    interrupt_catch();
    store_watch(store, interrupt_flag());
    bool finished;
    if (!resume_or_start_run(store, experiment, options, run, &finished, error))
        return false;
    if (finished) {
        if (!options->quiet)
            fprintf(stderr, "winrate: run %" PRId64 " is already finished\n", *run);
        return true;
    }
    RunProgress playing = {store, *run, experiment, *options, .progress = progress_begin()};
    bool ok = store_expect_writes(store, error) && prepare(&playing, error);
    if (ok && playing.earlier_games && !options->quiet)
        fprintf(stderr, "winrate: resuming run %" PRId64 " after %" PRIu64 " games\n", *run,
                playing.earlier_games);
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
    writer_destroy(&playing.writer);
    schedule_destroy(playing.schedule);
    return ok;
}
