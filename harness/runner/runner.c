// The calling thread is the one writer: it collects the crew's games and commits them in batches.
#include "harness/runner/runner.h"

#include <inttypes.h>

#include "harness/runner/admit.h"
#include "harness/runner/crew.h"
#include "harness/runner/interrupt.h"
#include "harness/runner/progress.h"
#include "harness/runner/writer.h"
#include "harness/store/runs.h"
#include "strategies/clock.h"

// One process's share of a run.
typedef struct {
    Store *store;
    int64_t run;
    const RunOptions *options;
    Schedule schedule;
    Writer writer;
    Crew *crew;
    Progress progress;
    RunState earlier;
    uint64_t earlier_games, games;
    int threads, match;
} Sitting;

static void drop_match(void *context, int match) {
    Sitting *sitting = context;
    if (sitting->crew)
        crew_drop(sitting->crew, match);
    else
        schedule_drop(&sitting->schedule, match);
}

static bool save_state(const Sitting *sitting, bool finished, Error *error) {
    double seconds = sitting->earlier.seconds + clock_seconds() - sitting->progress.started;
    return store_set_state(sitting->store, sitting->run,
                           (RunState){seconds, sitting->threads, finished}, error);
}

static bool commit_batch(Sitting *sitting, const Batch *batch, Error *error) {
    if (batch->game_count == 0)
        return true;
    bool ok = store_begin(sitting->store, error);
    for (size_t i = 0; ok && i < batch->game_count; i++)
        ok = writer_add(&sitting->writer, batch->games[i].match, &batch->games[i].record, error);
    ok = ok && writer_follow(&sitting->writer, drop_match, sitting, error) &&
         save_state(sitting, false, error);
    if (!store_end(sitting->store, ok, error))
        return false;
    sitting->games += batch->game_count;
    sitting->match = batch->games[batch->game_count - 1].match;
    return true;
}

static void show_progress(Sitting *sitting, const Collection *collection) {
    uint64_t done = sitting->earlier_games + sitting->games, total = done + collection->games_left;
    double rate = (double)sitting->games / (clock_seconds() - sitting->progress.started);
    const Ledger *test = sitting->writer.matches[sitting->match].test;
    char of_total[32] = "", llr[32] = "", status[160];
    if (!collection->endless)
        snprintf(of_total, sizeof of_total, "/%" PRIu64, total);
    if (test)
        snprintf(llr, sizeof llr, ", LLR %.2f", test->tally.llr);
    snprintf(status, sizeof status, "%" PRIu64 "%s games, %.*f/s%s", done, of_total,
             rate < 1 ? 2 : rate < 100, rate, llr);
    progress_show(&sitting->progress, collection->endless ? -1 : (double)done / (double)total,
                  collection->endless || rate <= 0 ? -1 : (double)collection->games_left / rate,
                  status);
}

static bool play_missing(Sitting *sitting, Error *error) {
    const Schedule *schedule = &sitting->schedule;
    if (!schedule->endless && schedule->missing > 0 &&
        schedule->missing < (uint64_t)sitting->threads)
        sitting->threads = (int)schedule->missing;
    sitting->crew = crew_start(&sitting->schedule, sitting->threads, error);
    if (!sitting->crew)
        return false;
    bool stored = true;
    for (Collection collection = {0}; !collection.is_last;) {
        if (atomic_load(interrupt_flag()) || !stored)
            crew_stop(sitting->crew);
        collection = crew_collect(sitting->crew);
        stored = stored && commit_batch(sitting, collection.batch, error);
        if (!sitting->options->quiet && !collection.is_last && progress_is_due(&sitting->progress))
            show_progress(sitting, &collection);
    }
    progress_clear(&sitting->progress);
    Error unused;
    return crew_finish(sitting->crew, stored ? error : &unused) && stored &&
           (!atomic_load(interrupt_flag()) || error_interrupted(error));
}

static bool prepare(Sitting *sitting, const Experiment *experiment, Error *error) {
    Store *store = sitting->store;
    Shard shard = sitting->options->shard;
    if (!schedule_load(&sitting->schedule, store, sitting->run, experiment, shard, error))
        return false;
    sitting->earlier_games = sitting->schedule.stored;
    bool ok = store_begin(store, error) &&
              store_get_state(store, sitting->run, &sitting->earlier, error) &&
              writer_open(&sitting->writer, store, sitting->run, experiment, shard, error) &&
              writer_follow(&sitting->writer, drop_match, sitting, error);
    return store_end(store, ok, error);
}

bool runner_play(Store *store, const Experiment *experiment, const RunOptions *options,
                 int64_t *run, Error *error) {
    interrupt_catch();
    store_watch(store, interrupt_flag());
    bool finished;
    if (!admit_run(store, experiment, options, run, &finished, error))
        return false;
    if (finished) {
        if (!options->quiet)
            fprintf(stderr, "winrate: run %" PRId64 " is already finished\n", *run);
        return true;
    }
    store_expect_writes(store);
    Sitting sitting = {store, *run, options, .progress = progress_begin(),
                       .threads = options->threads};
    bool ok = prepare(&sitting, experiment, error);
    if (ok && sitting.earlier_games && !options->quiet)
        fprintf(stderr, "winrate: resuming run %" PRId64 " after %" PRIu64 " games\n", *run,
                sitting.earlier_games);
    ok = ok && play_missing(&sitting, error) && save_state(&sitting, true, error);
    if (!ok && error->kind == ERROR_INTERRUPTED) {
        error_interrupted(error);
        error_append(error,
                     "; run %" PRId64 " has %" PRIu64
                     " games saved, and the same command%s resumes it",
                     *run, sitting.earlier_games + sitting.games,
                     options->resume == RESUME_NEVER ? " without --fresh" : "");
    }
    store_settle(store);
    writer_destroy(&sitting.writer);
    schedule_destroy(&sitting.schedule);
    return ok;
}
