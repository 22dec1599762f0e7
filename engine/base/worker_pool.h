// Threads that each make one call of the same job.
#pragma once

#include "engine/base/error.h"

typedef struct WorkerPool WorkerPool;
typedef void WorkerJob(void *context, int index);

// Starts the job on all the threads, with indexes from 0, or on none.
WorkerPool *worker_pool_start(int threads, WorkerJob *job, void *context, Error *error);
// Waits for at most this long, and tells whether every call has returned.
bool worker_pool_wait(WorkerPool *pool, double seconds);
// Waits for every call, and frees the pool.
void worker_pool_finish(WorkerPool *pool);

// Makes the call with index 0 on this thread, and waits for the others. If their threads cannot be
// started, that call alone must finish the job.
void worker_pool_run(int threads, WorkerJob *job, void *context);
// Lets the main thread search as deeply as a worker. Programs that it starts inherit the limit.
void worker_pool_widen_main_stack(void);
