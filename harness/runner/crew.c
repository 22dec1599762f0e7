#include "harness/runner/crew.h"

#include <pthread.h>
#include <stdlib.h>

#include "engine/base/clock.h"
#include "harness/runner/interrupt.h"
#include "harness/runner/referee.h"

// Collections come quickly at first, so that a short SPRT does not play far past its stop.
enum { FIRST_WAIT_NANOSECONDS = 4000000, LONGEST_WAIT_NANOSECONDS = 100000000 };
enum { STACK_BYTES = 32 << 20 };

typedef struct {
    Crew *crew;
    pthread_t thread;
    int match; // of the game that it is playing, or -1
    atomic_bool stop;
    char own_cache_line[64];
} Worker;

// All is guarded by `lock`, but the batch that the writer has collected.
struct Crew {
    pthread_mutex_t lock;
    pthread_cond_t wake_writer, has_room;
    Schedule *schedule;
    Batch batches[2], *filling;
    bool stopping, failed;
    Error failure;
    int started, running;
    int64_t wait; // the writer's own
    Worker workers[];
};

static void stop_all(Crew *crew) {
    crew->stopping = true;
    for (int i = 0; i < crew->started; i++)
        atomic_store(&crew->workers[i].stop, true);
}

static void fail(Crew *crew, const Error *error) {
    if (!crew->failed)
        crew->failure = *error;
    crew->failed = true;
    stop_all(crew);
}

static void deliver(Crew *crew, int match, const GameRecord *record) {
    while (batch_is_full(crew->filling))
        pthread_cond_wait(&crew->has_room, &crew->lock);
    batch_add(crew->filling, match, record);
    if (batch_is_full(crew->filling))
        pthread_cond_signal(&crew->wake_writer);
}

static void *work(void *context) {
    Worker *worker = context;
    Crew *crew = worker->crew;
    Referee referee = {0};
    pthread_mutex_lock(&crew->lock);
    const Experiment *experiment = crew->schedule->experiment;
    for (Fixture next; !crew->stopping && schedule_next(crew->schedule, &next);) {
        worker->match = next.match;
        atomic_store_explicit(&worker->stop, false, memory_order_relaxed);
        pthread_mutex_unlock(&crew->lock);
        GameRecord record;
        Error error;
        bool played = referee_play(&referee, &experiment->matches[next.match], experiment->seed,
                                   next.number, &worker->stop, &record, &error);
        pthread_mutex_lock(&crew->lock);
        if (!played && error.kind != ERROR_INTERRUPTED)
            fail(crew, &error);
        // A job scheduler signals the engines too, and dying of that is no forfeit.
        if (played && (record.termination == TERMINATION_NORMAL || !atomic_load(interrupt_flag())))
            deliver(crew, next.match, &record);
    }
    worker->match = -1;
    if (--crew->running == 0)
        pthread_cond_signal(&crew->wake_writer);
    pthread_mutex_unlock(&crew->lock);
    referee_destroy(&referee);
    return NULL;
}

static int start_worker(Crew *crew) {
    Worker *worker = &crew->workers[crew->started];
    worker->crew = crew;
    worker->match = -1;
    pthread_attr_t attributes;
    int status = pthread_attr_init(&attributes);
    if (status != 0)
        return status;
    status = pthread_attr_setstacksize(&attributes, STACK_BYTES);
    if (status == 0)
        status = pthread_create(&worker->thread, &attributes, work, worker);
    pthread_attr_destroy(&attributes);
    crew->started += status == 0;
    return status;
}

Crew *crew_start(Schedule *schedule, int threads, Error *error) {
    Crew *crew = allocate(1, sizeof *crew + (size_t)threads * sizeof(Worker), error);
    if (!crew)
        return NULL;
    // The lock is held for nanoseconds, so a short spin beats sleeping.
    crew->lock = (pthread_mutex_t)PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
    crew->wake_writer = crew->has_room = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    crew->schedule = schedule;
    crew->wait = FIRST_WAIT_NANOSECONDS;
    crew->filling = crew->batches;
    pthread_mutex_lock(&crew->lock);
    while (crew->started < threads && !crew->failed) {
        int status = start_worker(crew);
        if (status != 0) {
            error_broken(error, "cannot start thread %d of %d (%s); lower --threads",
                         crew->started + 1, threads, strerror(status));
            fail(crew, error);
        }
    }
    crew->running = crew->started;
    pthread_mutex_unlock(&crew->lock);
    return crew;
}

Collection crew_collect(Crew *crew) {
    int64_t due = clock_nanoseconds() + crew->wait;
    if (crew->wait < LONGEST_WAIT_NANOSECONDS)
        crew->wait += crew->wait / 4;
    struct timespec deadline = {due / 1000000000, due % 1000000000};
    pthread_mutex_lock(&crew->lock);
    while (crew->running > 0 && !batch_is_full(crew->filling) &&
           pthread_cond_clockwait(&crew->wake_writer, &crew->lock, CLOCK_MONOTONIC, &deadline) == 0)
        ;
    Collection collection = {crew->filling, crew->running == 0,
                             crew->schedule->missing + (uint64_t)crew->running,
                             crew->schedule->endless};
    crew->filling = &crew->batches[crew->filling == crew->batches];
    crew->filling->game_count = crew->filling->text_length = 0;
    pthread_cond_broadcast(&crew->has_room);
    pthread_mutex_unlock(&crew->lock);
    return collection;
}

void crew_drop(Crew *crew, int match) {
    pthread_mutex_lock(&crew->lock);
    schedule_drop(crew->schedule, match);
    for (int i = 0; i < crew->started; i++)
        if (crew->workers[i].match == match)
            atomic_store(&crew->workers[i].stop, true);
    pthread_mutex_unlock(&crew->lock);
}

void crew_stop(Crew *crew) {
    pthread_mutex_lock(&crew->lock);
    stop_all(crew);
    pthread_mutex_unlock(&crew->lock);
}

bool crew_finish(Crew *crew, Error *error) {
    for (int i = 0; i < crew->started; i++)
        pthread_join(crew->workers[i].thread, NULL);
    bool ok = !crew->failed;
    if (!ok)
        *error = crew->failure;
    free(crew);
    return ok;
}
