// The calling thread is the one writer: it collects the workers' games and commits them in batches.
#include "harness/schedule/runner.h"

#include <inttypes.h>
#include <sys/resource.h>

#include "engine/base/clock.h"
#include "harness/engines/players.h"
#include "harness/identity/identity.h"
#include "harness/identity/observer.h"
#include "harness/process/pinning.h"
#include "harness/schedule/choosing.h"
#include "harness/schedule/status.h"
#include "harness/schedule/tuning.h"
#include "harness/store/journal.h"
#include "harness/store/store.h"
#include "harness/support/files.h"
#include "harness/support/interrupt.h"
#include "harness/support/version.h"

#define SECONDS_BETWEEN_STATES 1.0
enum { OWN_DESCRIPTORS = 16 };

static int most_engines_in_a_match(const Plan *plan) {
    int engines = 0, most = 0;
    for (guint i = 0; i < plan->entrants->len; i++)
        engines += entrant_is_engine(plan_entrant(plan, (int)i));
    if (plan_chooses(plan))
        return MIN(engines, plan_variant(plan, 0)->game->players);
    for (int number = 1; number <= plan->match_count && engines; number++) {
        Match match = plan_match(plan, number);
        int own = 0;
        for (int player = 0; player < match.game->players; player++)
            own += entrant_is_engine(match_player(&match, player));
        most = MAX(most, own);
    }
    return most;
}

static bool check_descriptors(const Plan *plan, int threads, Error *error) {
    int most_engines = most_engines_in_a_match(plan);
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

bool runner_check(const Plan *plan, const RunOptions *options, Error *error) {
    const WorkerOptions *workers = &options->workers;
    if ((plan->tuning.player || plan_chooses(plan)) && options->resumption.shard.count)
        return error_input(error,
                           "--shard: each batch of a %s depends on the earlier ones, so it cannot "
                           "be split; leave the flag out",
                           plan->tuning.player ? "tuning" : "race or a league");
    if (plan->tournament == TOURNAMENT_RACE && options->resumption.reuse)
        return error_input(error, "--reuse: a race plays its own games; to go on from those in the "
                                  "database, play a league");
    for (guint i = 0; options->resumption.shard.count && i < plan->series->len; i++)
        if (plan_series(plan, (int)i)->games == 0)
            return error_input(
                error,
                "match %d: shards cannot see it stop, so an SPRT or a precision needs a game "
                "limit; give that match a games_per_match, or use --games",
                plan_series(plan, (int)i)->matches.first + 1);
    return (!workers->pin || pinning_check(workers->threads, error)) &&
           check_descriptors(plan, workers->threads, error);
}

// One process's share of a run.
typedef struct {
    Store *store;
    RunOptions options;
    Observer *observer;
    Pairing *pairings;
    Ledger *ledger;
    Scheduler *scheduler;
    Steering *steering; // or NULL
    Status status;
    double state_saved; // when
    uint64_t games;     // saved
} Writer;

static bool save_state(Writer *writer, Error *error) {
    Run *run = &writer->ledger->run;
    double now = clock_seconds();
    run->seconds += now - writer->state_saved;
    run->threads = writer->options.workers.threads;
    writer->state_saved = now;
    return store_update_run(writer->store, run, error);
}

// Between collecting games and storing them, so that none played after a change is kept.
static bool check_inputs(Writer *writer, Error *error) {
    if (observer_check(writer->observer, error))
        return true;
    error_append(error,
                 "; run %" PRId64 " keeps only the %" PRIu64 " games from before; the same "
                 "command starts a new run, or resumes this one if the file is put back",
                 writer->ledger->run.id, writer->games);
    return false;
}

// Stores the match with its first game. The span keeps no pairing if its match has stopped.
static bool find_pairing(Writer *writer, GameSpan *span, Error *error) {
    Ledger *ledger = writer->ledger;
    const OpenMatch *open = ledger_open_match(ledger, span->match);
    if (!open && !ledger->results[span->match - 1].match.series) {
        Match match = plan_match(ledger->run.plan, span->match);
        const Pairing *pairing = &writer->pairings[span->match - 1];
        MatchRows rows = {.last = series_limit(match.series),
                          .share = pairing_share(pairing, match.series, ledger->run.key.shard)};
        PairingKey key = {pairing_identity(&match), pairing_code(&match), pairing->copy};
        if (!store_add_pairing(writer->store, key, &rows.pairing, error) ||
            !store_set_match(writer->store, ledger->run.id, &match, &rows, 0, error))
            return false;
        open = ledger_begin_match(ledger, &match, &rows);
    }
    span->pairing = open ? open->rows.pairing : 0;
    return true;
}

static int compare_spans(const void *left, const void *right) {
    const GameSpan *a = left, *b = right;
    return a->pairing != b->pairing ? (a->pairing > b->pairing) * 2 - 1
                                    : (a->records[0]->number > b->records[0]->number) * 2 - 1;
}

static bool store_and_count(Writer *writer, GArray *collected, size_t *games, Error *error) {
    GameSpan *spans = &g_array_index(collected, GameSpan, 0);
    size_t count = 0, added;
    for (guint i = 0; i < collected->len; i++) {
        if (!find_pairing(writer, &spans[i], error))
            return false;
        if (spans[i].pairing)
            *games += (spans[count++] = spans[i]).count;
    }
    if (count == 0)
        return true;
    qsort(spans, count, sizeof *spans, compare_spans);
    if (!store_add_games(writer->store, spans, count, false, &added, error))
        return false;
    for (const GameSpan *span = spans; span < spans + count; span++) {
        if (!ledger_add(writer->ledger, span, added != *games, error))
            return false;
        const Tally *tally = &writer->ledger->results[span->match - 1].tally;
        if (tally->stop)
            scheduler_stop(writer->scheduler, span->match, tally->games);
        writer->status.latest = span->match;
    }
    return true;
}

static bool steer(Writer *writer, Error *error) {
    return !writer->steering ||
           writer->steering->decide(writer->steering, writer->ledger, writer->scheduler, error);
}

static bool commit_games(Writer *writer, GArray *spans, bool is_last, Error *error) {
    if (!check_inputs(writer, error))
        return false;
    if (spans->len == 0 && !is_last)
        return store_is_in_place(writer->store, error);
    size_t games = 0;
    bool ok =
        store_begin(writer->store, error) && store_and_count(writer, spans, &games, error) &&
        store_add_files(writer->store, writer->ledger->run.id, writer->ledger->run.plan, error) &&
        steer(writer, error) &&
        ((!is_last && clock_seconds() < writer->state_saved + SECONDS_BETWEEN_STATES) ||
         save_state(writer, error));
    if (!store_end(writer->store, ok, error))
        return false;
    writer->games += games;
    return true;
}

// Engines write files as they leave, and a change that stopped the run may have added a row.
static bool save_last_files(Writer *writer, Error *error) {
    Run *run = &writer->ledger->run;
    observer_check(writer->observer, &(Error){0});
    return run->plan->stored_files == run->plan->files->len ||
           store_end(writer->store,
                     store_begin(writer->store, error) &&
                         store_add_files(writer->store, run->id, run->plan, error),
                     error);
}

static bool play_missing(Writer *writer, Error *error) {
    const RunOptions *options = &writer->options;
    Workers *workers = workers_start(writer->scheduler, writer->steering, writer->ledger->run.id,
                                     &options->workers, error);
    if (!workers)
        return false;
    g_autoptr(GArray) spans = g_array_new(false, false, sizeof(GameSpan));
    bool stored = true, wanted = true;
    for (bool goes_on = true; goes_on;) {
        wanted = wanted && (!options->watch || options->watch(options->watcher));
        if (atomic_load(interrupt_flag()) || !stored || !wanted)
            scheduler_close(writer->scheduler);
        goes_on = workers_collect(workers, spans);
        stored = stored && commit_games(writer, spans, !goes_on, error);
        if (goes_on && stored && !options->resumption.quiet)
            status_show(&writer->status);
    }
    progress_clear(&writer->status.progress);
    bool ok = workers_finish(workers, stored ? error : &(Error){0}) && stored;
    return save_last_files(writer, ok ? error : &(Error){0}) && ok &&
           ((wanted && !atomic_load(interrupt_flag())) || error_interrupted(error));
}

static bool prepare(Writer *writer, const Run *run, Error *error) {
    if (!store_load_grants(writer->store, run, error) ||
        !(writer->ledger = ledger_open(writer->store, run, error)))
        return false;
    if (run->plan->tuning.player)
        writer->steering = tuning_steering_new(run->plan);
    writer->status = status_begin(writer->ledger, writer->pairings, writer->steering);
    writer->games = writer->status.earlier.games;
    int *threads = &writer->options.workers.threads;
    if (writer->status.earlier.most_left > 0 && writer->status.earlier.most_left < *threads)
        *threads = (int)writer->status.earlier.most_left;
    writer->scheduler = scheduler_new(writer->ledger, writer->pairings, *threads);
    return steer(writer, error);
}

static bool play_run(Writer *writer, const Run *run, Error *error) {
    Store *store = writer->store;
    const Resumption *how = &writer->options.resumption;
    writer->state_saved = clock_seconds();
    bool ok = (!plan_chooses(run->plan) || (writer->steering = choosing_new(store, run, error))) &&
              store_expect_writes(store, error) &&
              store_end(store, store_begin(store, error) && prepare(writer, run, error), error) &&
              writer->ledger;
    if (ok && writer->games && !how->quiet)
        fprintf(stderr,
                how->reuse ? "winrate: run %" PRId64 " reuses %" PRIu64 " games\n"
                           : "winrate: resuming run %" PRId64 " after %" PRIu64 " games\n",
                run->id, writer->games);
    if (ok && (ok = play_missing(writer, error))) {
        writer->ledger->run.finished = true;
        ok = store_end(store, store_begin(store, error) && save_state(writer, error), error);
    }
    if (!ok && error->kind == ERROR_INTERRUPTED) {
        error_interrupted(error);
        error_append(error,
                     "; run %" PRId64 " has %" PRIu64
                     " games saved, and the same command%s resumes it",
                     run->id, writer->games, how->resume == RESUME_NEVER ? " without --fresh" : "");
    }
    store_settle(store);
    return ok;
}

Ledger *runner_play(Store *store, Plan *plan, const RunOptions *options, int64_t *id,
                    Error *error) {
    interrupt_catch();
    store_watch(store, interrupt_flag());
    Writer writer = {store, *options};
    Run run = {.key.shard = options->resumption.shard, .plan = plan};
    g_strlcpy(run.key.version, winrate_version, sizeof run.key.version);
    g_strlcpy(run.key.build, winrate_build, sizeof run.key.build);
    plan->database = plan_keep(plan, real_path(store_path(store)));
    g_autoptr(GPtrArray) manifests = NULL;
    bool ok =
        runner_check(plan, options, error) &&
        (manifests = plan_identify(plan, &run.key.identity, error)) &&
        (writer.observer = observer_start(manifests, error)) &&
        (writer.pairings = pairings_list(plan, run.key.shard.count)) &&
        resume_or_start_run(store, &options->resumption, writer.pairings, manifests, &run, error) &&
        (run.finished || play_run(&writer, &run, error));
    *id = run.id;
    scheduler_free(writer.scheduler);
    if (writer.steering)
        writer.steering->free(writer.steering);
    g_free(writer.pairings);
    g_clear_pointer(&writer.observer, observer_free);
    if (ok && run.finished) {
        if (!options->resumption.quiet)
            fprintf(stderr, "winrate: run %" PRId64 " is already finished\n", run.id);
        return ledger_read(store, run.id, plan->plugins, error);
    }
    if (ok)
        ledger_finish(writer.ledger);
    else
        g_clear_pointer(&writer.ledger, ledger_free);
    return writer.ledger;
}
