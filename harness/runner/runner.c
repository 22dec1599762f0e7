// The calling thread is the one writer: it collects the crew's games and commits them in batches.
#include "harness/runner/runner.h"

#include <inttypes.h>

#include "engine/base/clock.h"
#include "harness/runner/crew.h"
#include "harness/runner/interrupt.h"
#include "harness/runner/progress.h"
#include "harness/runner/resume.h"
#include "harness/runner/writer.h"
#include "harness/store/runs.h"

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
} RunProgress;

static void drop_match(void *context, int match) {
    RunProgress *playing = context;
    if (playing->crew)
        crew_drop(playing->crew, match);
    else
        schedule_drop(&playing->schedule, match);
}

static bool save_state(const RunProgress *playing, bool finished, Error *error) {
    double seconds = playing->earlier.seconds + clock_seconds() - playing->progress.started;
    return store_set_state(playing->store, playing->run,
                           (RunState){seconds, playing->threads, finished}, error);
}

static bool commit_batch(RunProgress *playing, const Batch *batch, Error *error) {
    if (batch->game_count == 0)
        return true;
    bool ok = store_begin(playing->store, error);
    for (size_t i = 0; ok && i < batch->game_count; i++)
        ok = writer_add(&playing->writer, batch->games[i].match, &batch->games[i].record, error);
    ok = ok && writer_follow(&playing->writer, drop_match, playing, error) &&
         save_state(playing, false, error);
    if (!store_end(playing->store, ok, error))
        return false;
    playing->games += batch->game_count;
    playing->match = batch->games[batch->game_count - 1].match;
    return true;
}

static void show_progress(RunProgress *playing, const Collection *collection) {
    uint64_t done = playing->earlier_games + playing->games, total = done + collection->games_left;
    double rate = (double)playing->games / (clock_seconds() - playing->progress.started);
    const TallyBuilder *test = playing->writer.matches[playing->match].test;
    char of_total[32] = "", llr[32] = "", status[160];
    if (!collection->endless)
        snprintf(of_total, sizeof of_total, "/%" PRIu64, total);
    if (test)
        snprintf(llr, sizeof llr, ", LLR %.2f", test->tally.llr);
    snprintf(status, sizeof status, "%" PRIu64 "%s games, %.*f/s%s", done, of_total,
             rate < 1 ? 2 : rate < 100, rate, llr);
    progress_show(&playing->progress, collection->endless ? -1 : (double)done / (double)total,
                  collection->endless || rate <= 0 ? -1 : (double)collection->games_left / rate,
                  status);
}

static bool play_missing(RunProgress *playing, Error *error) {
    const Schedule *schedule = &playing->schedule;
    if (!schedule->endless && schedule->missing > 0 &&
        schedule->missing < (uint64_t)playing->threads)
        playing->threads = (int)schedule->missing;
    playing->crew = crew_start(&playing->schedule, playing->threads, error);
    if (!playing->crew)
        return false;
    const RunOptions *options = playing->options;
    bool stored = true, wanted = true;
    for (Collection collection = {0}; !collection.is_last;) {
        wanted = wanted && (!options->watch || options->watch(options->watcher));
        if (atomic_load(interrupt_flag()) || !stored || !wanted)
            crew_stop(playing->crew);
        collection = crew_collect(playing->crew);
        stored = stored && commit_batch(playing, collection.batch, error);
        if (!playing->options->quiet && !collection.is_last && progress_is_due(&playing->progress))
            show_progress(playing, &collection);
    }
    progress_clear(&playing->progress);
    Error unused;
    return crew_finish(playing->crew, stored ? error : &unused) && stored &&
           ((wanted && !atomic_load(interrupt_flag())) || error_interrupted(error));
}

static bool prepare(RunProgress *playing, const Experiment *experiment, Error *error) {
    Store *store = playing->store;
    Shard shard = playing->options->shard;
    if (!schedule_load(&playing->schedule, store, playing->run, experiment, shard, error))
        return false;
    playing->earlier_games = playing->schedule.stored;
    bool ok = store_begin(store, error) &&
              store_get_state(store, playing->run, &playing->earlier, error) &&
              writer_open(&playing->writer, store, playing->run, experiment, shard, error) &&
              writer_follow(&playing->writer, drop_match, playing, error);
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
    store_expect_writes(store);
    RunProgress playing = {store, *run, options, .progress = progress_begin(),
                           .threads = options->threads};
    bool ok = prepare(&playing, experiment, error);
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
    schedule_destroy(&playing.schedule);
    return ok;
}
