#include "harness/schedule/workers.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdalign.h>

#include "engine/base/clock.h"
#include "engine/base/worker_pool.h"
#include "harness/play/arbiter.h"
#include "harness/process/pinning.h"
#include "harness/support/interrupt.h"

// Collections come quickly at first, so that a short SPRT does not play far past its stop.
enum { FIRST_WAIT_NANOSECONDS = 4000000, LONGEST_WAIT_NANOSECONDS = 100000000 };
enum { COLLECTION_BYTES = 8 << 20 }; // shared out among the workers
// The writer is woken early, so that the workers have room to go on while it waits for the disk.
enum { WAKE_AT_ONE_IN = 2 };
// Quick games are taken several at a time, so that the workers seldom meet at the scheduler.
enum { MOST_GAMES_AT_A_TIME = 128, NANOSECONDS_AT_A_TIME = 200000 };

// Finished games on their way to the writer. Nothing in it moves while it holds any.
typedef struct {
    char *bytes; // each record, and then its strings
    size_t used, size;
    const GameRecord **records;
    size_t count;
    GArray *spans;
} Batch;

typedef struct {
    pthread_mutex_t lock; // for `filling`
    pthread_cond_t has_room;
    Batch filling, collected;
    Arbiter arbiter; // the worker's own
    char own_cache_line[64];
} Worker;

struct Workers {
    Scheduler *scheduler;
    const Steering *steering;
    int64_t run;
    const WorkerOptions *options;
    History *history;
    WorkerPool *pool;
    sem_t wake_writer;
    atomic_int running;
    atomic_bool failed;
    Error failure; // the first
    int64_t wait;  // the writer's own
    Worker each[];
};

static bool resize(Batch *batch, size_t size, Error *error) {
    g_free(batch->bytes);
    g_free(batch->records);
    *batch = (Batch){g_try_malloc(size), 0, size,
                     g_try_new(const GameRecord *, size / record_size(0)), .spans = batch->spans};
    return (batch->bytes && batch->records) || error_memory(error);
}

static void add_to_span(Batch *batch, const Match *match, const GameRecord *record) {
    GameSpan *span =
        batch->count ? &g_array_index(batch->spans, GameSpan, batch->spans->len - 1) : NULL;
    const GameRecord **place = &batch->records[batch->count++];
    *place = record;
    if (!span || span->match != match->number || place[-1]->number + 1 != record->number) {
        g_array_append_vals(batch->spans,
                            &(GameSpan){match->game, match->number, 0, place, 0, true}, 1);
        span = &g_array_index(batch->spans, GameSpan, batch->spans->len - 1);
    }
    span->count++;
    span->is_plain &= game_is_plain(match->game, record);
}

// Copies the record, whose strings then are those of the copy.
static bool deliver(Workers *workers, Worker *worker, const Match *match, GameRecord *record,
                    Error *error) {
    const char **texts[] = {&record->start,    &record->moves, &record->reason, &record->ending,
                            &record->thoughts, &record->usage, &record->facts,  &record->command};
    size_t sizes[COUNT_OF(texts)], head = record_size(match->game->players), total = head;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        total += sizes[i] = *texts[i] ? strlen(*texts[i]) + 1 : 0;
    total += -total % alignof(GameRecord);
    size_t usual = COLLECTION_BYTES / (size_t)workers->options->threads;
    Batch *batch = &worker->filling;
    pthread_mutex_lock(&worker->lock);
    while (batch->used && batch->used + total > batch->size) {
        sem_post(&workers->wake_writer);
        pthread_cond_wait(&worker->has_room, &worker->lock);
    }
    bool ok = total <= batch->size || resize(batch, MAX(usual, total), error);
    if (ok) {
        char *copy = batch->bytes + batch->used, *end = copy + head;
        for (size_t i = 0; i < COUNT_OF(texts); end += sizes[i++])
            if (sizes[i])
                *texts[i] = memcpy(end, *texts[i], sizes[i]);
        add_to_span(batch, match, memcpy(copy, record, head));
        if (batch->used < usual / WAKE_AT_ONE_IN && batch->used + total >= usual / WAKE_AT_ONE_IN)
            sem_post(&workers->wake_writer);
        batch->used += total;
        // The writer's core had these lines last.
        for (size_t ahead = 0; ahead < total; ahead += 64)
            __builtin_prefetch(copy + total + ahead, 1);
    }
    pthread_mutex_unlock(&worker->lock);
    return ok;
}

static bool play_game(const Workers *workers, Arbiter *arbiter, const Assignment *next,
                      uint64_t number, GameRecord *record, Error *error) {
    const Match *match = &next->match;
    const Steering *steering = workers->steering;
    char *specs[MAX_SEATS] = {0};
    for (int i = 0; steering && i < match->game->players; i++)
        specs[i] = steering->player_spec(steering, match, number, i);
    GameOrder order = {match, number, steering ? specs : NULL, next->abandoned};
    const char *logs = workers->options->logs;
    bool ok = logs ? game_log_play_into(logs, workers->run, arbiter, &order, record, error)
                   : arbiter_play(arbiter, &order, record, error);
    // A label does not say who played when the players are chosen. Any further one is the second.
    if (steering && (!ok || record->reason))
        error_write_before(ok ? &arbiter->reason : error, "with %s as %s and %s as %s", specs[0],
                           match_label(match, 0), specs[1], match_label(match, 1));
    for (int i = 0; steering && i < match->game->players; i++)
        g_free(specs[i]);
    return ok;
}

// Sets *most to the number of games to take next.
static bool play(Workers *workers, Worker *worker, const Assignment *next, uint64_t *most,
                 Error *error) {
    int64_t spent = 0;
    for (uint64_t number = next->first; number < next->first + next->count; number++) {
        GameRecord record;
        if (!play_game(workers, &worker->arbiter, next, number, &record, error))
            return error->kind == ERROR_INTERRUPTED;
        // A job scheduler signals the engines too, and dying of that is no forfeit.
        if ((record.termination == TERMINATION_NORMAL || !atomic_load(interrupt_flag())) &&
            !deliver(workers, worker, &next->match, &record, error))
            return false;
        spent += record.nanoseconds;
    }
    *most = spent < NANOSECONDS_AT_A_TIME / 2 ? 2 * next->count
            : spent < NANOSECONDS_AT_A_TIME   ? next->count
                                              : (next->count + 1) / 2;
    *most = MIN(*most, MOST_GAMES_AT_A_TIME);
    return true;
}

static void work(void *context, int index) {
    Workers *workers = context;
    Worker *worker = &workers->each[index];
    worker->arbiter = (Arbiter){workers->options->record_moves, workers->history};
    Error error = {0};
    bool ok = !workers->options->pin || pin_worker(index, &error);
    uint64_t most = 1;
    for (Next kind = NEXT_PLAY; ok && kind != NEXT_END;) {
        Assignment next;
        kind = scheduler_next(workers->scheduler, index, most, kind == NEXT_WAIT, &next);
        if (kind == NEXT_WAIT || (kind == NEXT_PLAY && next.runs_low))
            sem_post(&workers->wake_writer);
        if (kind == NEXT_PLAY)
            ok = play(workers, worker, &next, &most, &error);
    }
    if (!ok && !atomic_exchange(&workers->failed, true)) {
        workers->failure = error;
        scheduler_close(workers->scheduler);
    }
    atomic_fetch_sub(&workers->running, 1);
    sem_post(&workers->wake_writer);
    arbiter_destroy(&worker->arbiter);
}

static void destroy(Workers *workers) {
    for (int i = 0; i < 2 * workers->options->threads; i++) {
        Batch *batch = i % 2 ? &workers->each[i / 2].filling : &workers->each[i / 2].collected;
        g_free(batch->bytes);
        g_free(batch->records);
        g_array_unref(batch->spans);
    }
    history_free(workers->history);
    sem_destroy(&workers->wake_writer);
    g_free(workers);
}

Workers *workers_start(Scheduler *scheduler, const Steering *steering, int64_t run,
                       const WorkerOptions *options, Error *error) {
    Workers *workers = g_malloc(sizeof *workers + (size_t)options->threads * sizeof(Worker));
    *workers = (Workers){scheduler,
                         steering && steering->player_spec ? steering : NULL,
                         run,
                         options,
                         history_new(),
                         .running = options->threads,
                         .wait = FIRST_WAIT_NANOSECONDS};
    sem_init(&workers->wake_writer, 0, 0);
    for (int i = 0; i < options->threads; i++)
        workers->each[i] = (Worker){PTHREAD_MUTEX_INITIALIZER,
                                    PTHREAD_COND_INITIALIZER,
                                    {.spans = g_array_new(false, false, sizeof(GameSpan))},
                                    {.spans = g_array_new(false, false, sizeof(GameSpan))}};
    if ((workers->pool = worker_pool_start(options->threads, work, workers, error)))
        return workers;
    destroy(workers);
    return NULL;
}

bool workers_collect(Workers *workers, GArray *spans) {
    int64_t due = clock_nanoseconds() + workers->wait;
    if (workers->wait < LONGEST_WAIT_NANOSECONDS)
        workers->wait += workers->wait / 4;
    sem_clockwait(&workers->wake_writer, CLOCK_MONOTONIC,
                  &(struct timespec){due / 1000000000, due % 1000000000});
    while (sem_trywait(&workers->wake_writer) == 0)
        ;
    bool are_running = atomic_load(&workers->running) > 0;
    g_array_set_size(spans, 0);
    for (int i = 0; i < workers->options->threads; i++) {
        Worker *worker = &workers->each[i];
        Batch empty = worker->collected;
        empty.used = empty.count = 0;
        g_array_set_size(empty.spans, 0);
        pthread_mutex_lock(&worker->lock);
        worker->collected = worker->filling;
        worker->filling = empty;
        pthread_cond_signal(&worker->has_room);
        pthread_mutex_unlock(&worker->lock);
        g_array_append_vals(spans, worker->collected.spans->data, worker->collected.spans->len);
    }
    return are_running;
}

bool workers_finish(Workers *workers, Error *error) {
    worker_pool_finish(workers->pool);
    bool ok = !atomic_load(&workers->failed);
    if (!ok)
        *error = workers->failure;
    destroy(workers);
    return ok;
}
