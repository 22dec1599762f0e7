#include "harness/runner/workers.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

#include "engine/base/clock.h"
#include "engine/base/worker_pool.h"
#include "harness/runner/game_logs.h"
#include "harness/runner/interrupt.h"
#include "harness/runner/pinning.h"

// Collections come quickly at first, so that a short SPRT does not play far past its stop.
enum { FIRST_WAIT_NANOSECONDS = 4000000, LONGEST_WAIT_NANOSECONDS = 100000000 };
enum { COLLECTION_BYTES = 8 << 20 }; // shared out among the workers
// The writer is woken early, so that the workers have room to go on while it waits for the disk.
enum { WAKE_AT_ONE_IN = 4 };
// Quick games are taken several at a time, so that the workers seldom meet at the queue.
enum { MOST_GAMES_AT_A_TIME = 128, NANOSECONDS_AT_A_TIME = 200000 };

typedef struct {
    pthread_mutex_t lock; // for `filling`
    pthread_cond_t has_room;
    Batch filling, collected;
    // The worker's own.
    Referee referee;
    Match varied; // what the referee is shown when a scheduler chooses the players
    char own_cache_line[64];
} Worker;

// Games that follow each other both in a batch and in the database.
typedef struct {
    const NewGame *first, *end;
} Span;

struct Workers {
    GameQueue *queue;
    int64_t run;
    const Experiment *experiment;
    const RunOptions *options;
    WorkerPool *pool;
    size_t full_bytes; // of one batch
    sem_t wake_writer;
    atomic_int running;
    atomic_bool failed;
    Error failure; // the first
    // The writer's own.
    int64_t wait;
    const NewGame **sorted;
    Span *spans;
    Worker each[];
};

static bool deliver(Workers *workers, Worker *worker, const NewGame *game, Error *error) {
    pthread_mutex_lock(&worker->lock);
    while (batch_bytes(&worker->filling) >= workers->full_bytes)
        pthread_cond_wait(&worker->has_room, &worker->lock);
    size_t before = batch_bytes(&worker->filling), enough = workers->full_bytes / WAKE_AT_ONE_IN;
    bool ok = batch_add(&worker->filling, game, error);
    if (before < enough && batch_bytes(&worker->filling) >= enough)
        sem_post(&workers->wake_writer);
    pthread_mutex_unlock(&worker->lock);
    return ok;
}

static void forget_specs(Match *match) {
    for (int i = 0; i < MAX_PLAYERS; i++) {
        free(match->players[i].spec);
        match->players[i].spec = NULL;
    }
}

static const Match *choose_match(const Workers *workers, Worker *worker, int index, uint64_t number,
                                 Error *error) {
    const Scheduler *scheduler = workers->options->scheduler;
    const Match *match = &workers->experiment->matches[index];
    if (!scheduler->player_spec)
        return match;
    Match *varied = &worker->varied;
    worker->referee.match = NULL;
    worker->referee.reconfigures = true;
    forget_specs(varied);
    *varied = *match;
    bool ok = true;
    for (int i = 0; i < MAX_PLAYERS; i++) {
        bool plays = ok && i < match->game->players;
        varied->players[i].spec =
            plays ? scheduler->player_spec(scheduler, index, number, i, error) : NULL;
        ok = ok && (!plays || varied->players[i].spec);
    }
    return ok ? varied : NULL;
}

static bool play_game(const Workers *workers, Referee *referee, const Match *match,
                      const GameRange *range, uint64_t number, GameRecord *record, Error *error) {
    uint64_t seed = workers->experiment->seed;
    if (!workers->options->logs)
        return referee_play(referee, match, seed, number, range->abandoned, record, error);
    LogPlace place = {workers->options->logs, workers->run, range->match + 1};
    return game_log_play_into(&place, referee, match, seed, number, range->abandoned, record,
                              error);
}

// A label does not say who played when a scheduler chooses the players. A third is the second.
static void name_players(const Match *match, Error *message) {
    error_write_before(message, "with %s as %s and %s as %s", match->players[0].spec,
                       match->players[0].label, match->players[1].spec, match->players[1].label);
}

// Sets *most to the number of games to take next.
static bool play(Workers *workers, Worker *worker, const GameRange *range, uint64_t *most,
                 Error *error) {
    const MatchRows *rows = game_queue_rows(workers->queue, range->match);
    int64_t spent = 0;
    for (uint64_t number = range->first; number < range->first + range->count; number++) {
        const Match *match = choose_match(workers, worker, range->match, number, error);
        NewGame game = {range->match, rows->base + (int64_t)number, rows->match->game};
        if (!match)
            return false;
        bool ok = play_game(workers, &worker->referee, match, range, number, &game.record, error);
        if (match == &worker->varied && (!ok || game.record.reason))
            name_players(match, ok ? &worker->referee.reason : error);
        if (!ok)
            return error->kind == ERROR_INTERRUPTED;
        // A job scheduler signals the engines too, and dying of that is no forfeit.
        if ((game.record.termination == TERMINATION_NORMAL || !atomic_load(interrupt_flag())) &&
            !deliver(workers, worker, &game, error))
            return false;
        spent += game.record.nanoseconds;
    }
    *most = spent < NANOSECONDS_AT_A_TIME / 2 ? 2 * range->count
            : spent < NANOSECONDS_AT_A_TIME   ? range->count
                                              : (range->count + 1) / 2;
    *most = *most < MOST_GAMES_AT_A_TIME ? *most : MOST_GAMES_AT_A_TIME;
    return true;
}

static void work(void *context, int index) {
    Workers *workers = context;
    Worker *worker = &workers->each[index];
    worker->referee.records_moves = workers->options->record_moves;
    Error error = {0};
    bool ok = !workers->options->pin || pin_worker(index, &error);
    uint64_t most = 1;
    for (Next next = NEXT_PLAY; ok && next != NEXT_END;) {
        GameRange range;
        next = game_queue_next(workers->queue, index, most, next == NEXT_WAIT, &range);
        if (next == NEXT_PLAY)
            ok = play(workers, worker, &range, &most, &error);
        else if (next == NEXT_WAIT)
            sem_post(&workers->wake_writer);
    }
    if (!ok && !atomic_exchange(&workers->failed, true)) {
        workers->failure = error;
        game_queue_close(workers->queue);
    }
    atomic_fetch_sub(&workers->running, 1);
    sem_post(&workers->wake_writer);
    referee_destroy(&worker->referee);
    forget_specs(&worker->varied);
}

static void destroy(Workers *workers) {
    for (int i = 0; i < workers->options->threads; i++) {
        batch_free(&workers->each[i].filling);
        batch_free(&workers->each[i].collected);
    }
    sem_destroy(&workers->wake_writer);
    free(workers->sorted);
    free(workers->spans);
    free(workers);
}

Workers *workers_start(GameQueue *queue, int64_t run, const Experiment *experiment,
                       const RunOptions *options, Error *error) {
    size_t threads = (size_t)options->threads;
    Workers *workers = allocate(1, sizeof *workers + threads * sizeof(Worker), error);
    if (!workers)
        return NULL;
    *workers = (Workers){queue,
                         run,
                         experiment,
                         options,
                         .full_bytes = COLLECTION_BYTES / threads,
                         .running = options->threads,
                         .wait = FIRST_WAIT_NANOSECONDS};
    sem_init(&workers->wake_writer, 0, 0);
    for (size_t i = 0; i < threads; i++)
        workers->each[i] = (Worker){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    size_t most = COLLECTION_BYTES / sizeof(NewGame) + threads;
    if ((workers->sorted = allocate(most, sizeof(NewGame *), error)) &&
        (workers->spans = allocate(most, sizeof(Span), error)) &&
        (workers->pool = worker_pool_start(options->threads, work, workers, error)))
        return workers;
    destroy(workers);
    return NULL;
}

static int compare_spans(const void *left, const void *right) {
    int64_t one = ((const Span *)left)->first->id, other = ((const Span *)right)->first->id;
    return (one > other) - (one < other);
}

// SQLite stores rows much faster in order.
static size_t sort_collected(Workers *workers) {
    size_t spans = 0, count = 0;
    for (int i = 0; i < workers->options->threads; i++) {
        Batch batch = workers->each[i].collected;
        for (size_t at = 0; at < batch.game_count; at++) {
            const NewGame *game = &batch.games[at];
            if (at == 0 || game->id != game[-1].id + 1)
                workers->spans[spans++].first = game;
            workers->spans[spans - 1].end = game + 1;
        }
    }
    qsort(workers->spans, spans, sizeof(Span), compare_spans);
    for (const Span *span = workers->spans; span < workers->spans + spans; span++)
        for (const NewGame *game = span->first; game < span->end; game++)
            workers->sorted[count++] = game;
    return count;
}

Collection workers_collect(Workers *workers) {
    int64_t due = clock_nanoseconds() + workers->wait;
    if (workers->wait < LONGEST_WAIT_NANOSECONDS)
        workers->wait += workers->wait / 4;
    sem_clockwait(&workers->wake_writer, CLOCK_MONOTONIC,
                  &(struct timespec){due / 1000000000, due % 1000000000});
    while (sem_trywait(&workers->wake_writer) == 0)
        ;
    Collection collection = {workers->sorted, .is_last = atomic_load(&workers->running) == 0};
    for (int i = 0; i < workers->options->threads; i++) {
        Worker *worker = &workers->each[i];
        Batch empty = worker->collected;
        batch_clear(&empty);
        pthread_mutex_lock(&worker->lock);
        worker->collected = worker->filling;
        worker->filling = empty;
        pthread_cond_signal(&worker->has_room);
        pthread_mutex_unlock(&worker->lock);
    }
    collection.count = sort_collected(workers);
    return collection;
}

bool workers_finish(Workers *workers, Error *error) {
    worker_pool_finish(workers->pool);
    bool ok = !atomic_load(&workers->failed);
    if (!ok)
        *error = workers->failure;
    destroy(workers);
    return ok;
}
