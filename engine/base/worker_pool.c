#include "engine/base/worker_pool.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "engine/base/clock.h"

// A search keeps a list of moves on the stack for each of 512 plies, or a state for each of 10,000.
#ifdef __SANITIZE_ADDRESS__
enum { STACK_BYTES = 96 << 20 }; // for its red zones
#else
enum { STACK_BYTES = 48 << 20 };
#endif

struct WorkerPool {
    WorkerJob *job;
    void *context;
    pthread_mutex_t lock; // held while the threads are started
    pthread_cond_t all_returned;
    int next_index, started, running;
    bool cancelled;
    pthread_t threads[];
};

static void *call_job(void *argument) {
    WorkerPool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    int index = pool->next_index++;
    bool cancelled = pool->cancelled;
    pthread_mutex_unlock(&pool->lock);
    if (!cancelled)
        pool->job(pool->context, index);
    pthread_mutex_lock(&pool->lock);
    if (--pool->running == 0)
        pthread_cond_signal(&pool->all_returned);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static int start_threads(WorkerPool *pool, int threads) {
    pthread_attr_t attributes;
    int status = pthread_attr_init(&attributes);
    if (status != 0)
        return status;
    status = pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_mutex_lock(&pool->lock);
    while (status == 0 && pool->started < threads) {
        status = pthread_create(&pool->threads[pool->started], &attributes, call_job, pool);
        pool->started += status == 0;
    }
    pool->running = pool->started;
    pool->cancelled = status != 0;
    pthread_mutex_unlock(&pool->lock);
    pthread_attr_destroy(&attributes);
    return status;
}

static WorkerPool *start_from(int first, int threads, WorkerJob *job, void *context, Error *error) {
    WorkerPool *pool = allocate(1, sizeof *pool + (size_t)threads * sizeof(pthread_t), error);
    if (!pool)
        return NULL;
    *pool = (WorkerPool){job, context, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, first};
    int status = start_threads(pool, threads - first);
    if (status == 0)
        return pool;
    error_broken(error, "cannot start thread %d of %d (%s); lower --threads",
                 first + pool->started + 1, threads, strerror(status));
    worker_pool_finish(pool);
    return NULL;
}

WorkerPool *worker_pool_start(int threads, WorkerJob *job, void *context, Error *error) {
    return start_from(0, threads, job, context, error);
}

bool worker_pool_wait(WorkerPool *pool, double seconds) {
    int64_t due = clock_nanoseconds() + (int64_t)(seconds * 1e9);
    struct timespec deadline = {due / 1000000000, due % 1000000000};
    pthread_mutex_lock(&pool->lock);
    while (pool->running > 0 && pthread_cond_clockwait(&pool->all_returned, &pool->lock,
                                                       CLOCK_MONOTONIC, &deadline) == 0)
        ;
    bool returned = pool->running == 0;
    pthread_mutex_unlock(&pool->lock);
    return returned;
}

void worker_pool_finish(WorkerPool *pool) {
    for (int i = 0; i < pool->started; i++)
        pthread_join(pool->threads[i], NULL);
    free(pool);
}

void worker_pool_widen_main_stack(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur >= STACK_BYTES)
        return;
    limit.rlim_cur = limit.rlim_max < STACK_BYTES ? limit.rlim_max : STACK_BYTES;
    setrlimit(RLIMIT_STACK, &limit);
}

void worker_pool_run(int threads, WorkerJob *job, void *context) {
    Error unused;
    WorkerPool *others = threads > 1 ? start_from(1, threads, job, context, &unused) : NULL;
    job(context, 0);
    if (others)
        worker_pool_finish(others);
}
