// A worker stays with a match for a stint, and then moves on to the next one in a ring. Stints grow
// with the match, so that all matches advance together and yet engines are seldom started.
#include "harness/runner/schedule.h"

#include <pthread.h>
#include <stdlib.h>

#include "engine/base/clock.h"

enum { FIRST_STINT_GAMES = 4, DOUBLING_STINT_GAMES = 64, LEAST_STINT_NANOSECONDS = 10000000 };

// Missing slots: `next` and those after it, but not `end`.
typedef struct {
    uint64_t next, end;
} Gap;

typedef struct {
    MatchRows rows;
    int following;                   // in the ring
    size_t gap;                      // its first one that is left; its last one has no end
    uint64_t stored, allowed, total; // in slots
} Queue;

typedef struct {
    int match;           // or -1
    uint64_t end, first; // the slot that ends the stint, and the first one being played
    int64_t began;
    atomic_bool abandoned;
    char own_cache_line[64];
} Stint;

struct Schedule {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    const Experiment *experiment;
    int64_t run;
    Queue *queues; // for each match
    Gap *gaps;
    size_t gap_count, gap_capacity;
    int latest, open; // the match that was last begun, and the length of the ring
    int workers;
    Stint stints[];
};

static uint64_t least(uint64_t one, uint64_t other) {
    return one < other ? one : other;
}

static bool add_gap(Schedule *schedule, Gap gap, Error *error) {
    if (schedule->gap_count == schedule->gap_capacity) {
        size_t capacity = 2 * schedule->gap_capacity + 16;
        Gap *gaps = reallocarray(schedule->gaps, capacity, sizeof *gaps);
        if (!gaps)
            return error_memory(error);
        schedule->gaps = gaps;
        schedule->gap_capacity = capacity;
    }
    schedule->gaps[schedule->gap_count++] = gap;
    return true;
}

typedef struct {
    Schedule *schedule;
    Queue *queue;
} Search;

static bool skip_stored(void *context, const GameRecord *record, Error *error) {
    Search *search = context;
    uint64_t slot = share_slots(search->queue->rows.share, record->number - 1);
    search->queue->stored++;
    Gap *last = &search->schedule->gaps[search->schedule->gap_count - 1];
    if (last->next == slot) {
        last->next++;
        return true;
    }
    last->end = slot;
    return add_gap(search->schedule, (Gap){slot + 1, UINT64_MAX}, error);
}

static bool load_queues(Schedule *schedule, Store *store, Error *error) {
    const Experiment *experiment = schedule->experiment;
    int count = experiment->match_count, step = pairings_step(experiment) % count;
    for (int i = 0; i < count; i++) {
        Queue *queue = &schedule->queues[i];
        *queue = (Queue){.following = (i + step) % count, .gap = schedule->gap_count};
        if (!store_match_rows(store, schedule->run, experiment, i + 1, &queue->rows, error) ||
            !add_gap(schedule, (Gap){0, UINT64_MAX}, error) ||
            !match_rows_visit(&queue->rows, 1, MAX_GAMES, skip_stored, &(Search){schedule, queue},
                              error))
            return false;
        queue->total = share_slots(queue->rows.share, queue->rows.last);
    }
    schedule->open = count;
    schedule->latest = (count - step) % count;
    return true;
}

Schedule *schedule_load(Store *store, int64_t run, const Experiment *experiment, int workers,
                        Error *error) {
    Schedule *schedule = allocate(1, sizeof *schedule + (size_t)workers * sizeof(Stint), error);
    if (!schedule)
        return NULL;
    *schedule = (Schedule){PTHREAD_MUTEX_INITIALIZER,
                           PTHREAD_COND_INITIALIZER,
                           experiment,
                           run,
                           allocate((size_t)experiment->match_count, sizeof(Queue), error),
                           .workers = workers};
    for (int i = 0; i < workers; i++)
        schedule->stints[i].match = -1;
    if (schedule->queues && load_queues(schedule, store, error))
        return schedule;
    schedule_destroy(schedule);
    return NULL;
}

void schedule_destroy(Schedule *schedule) {
    if (!schedule)
        return;
    free(schedule->queues);
    free(schedule->gaps);
    free(schedule);
}

void schedule_allow(Schedule *schedule, int match, uint64_t games) {
    Queue *queue = &schedule->queues[match];
    pthread_mutex_lock(&schedule->lock);
    queue->allowed = least(share_slots(queue->rows.share, games), queue->total);
    pthread_cond_broadcast(&schedule->changed);
    pthread_mutex_unlock(&schedule->lock);
}

bool schedule_stop(Schedule *schedule, int match, uint64_t games, Error *error) {
    Queue *queue = &schedule->queues[match];
    pthread_mutex_lock(&schedule->lock);
    queue->allowed = queue->total = least(share_slots(queue->rows.share, games), queue->total);
    for (Stint *stint = schedule->stints; stint < schedule->stints + schedule->workers; stint++)
        if (stint->match == match && stint->first >= queue->total)
            atomic_store(&stint->abandoned, true);
    pthread_cond_broadcast(&schedule->changed);
    pthread_mutex_unlock(&schedule->lock);
    return games >= queue->rows.last ||
           match_rows_end_at(&queue->rows, schedule->run, games, error);
}

void schedule_close(Schedule *schedule) {
    pthread_mutex_lock(&schedule->lock);
    schedule->open = 0;
    for (int i = 0; i < schedule->workers; i++)
        atomic_store(&schedule->stints[i].abandoned, true);
    pthread_cond_broadcast(&schedule->changed);
    pthread_mutex_unlock(&schedule->lock);
}

static uint64_t next_slot(const Schedule *schedule, const Queue *queue) {
    return schedule->gaps[queue->gap].next;
}

// A stint ends with a round, and takes a short rest of the match along.
static uint64_t stint_end(const Schedule *schedule, const Queue *queue) {
    uint64_t slot = next_slot(schedule, queue), size = queue->rows.share.round_games;
    uint64_t games = slot / 4 > DOUBLING_STINT_GAMES ? slot / 4 : least(slot, DOUBLING_STINT_GAMES);
    games = games < FIRST_STINT_GAMES ? FIRST_STINT_GAMES : games;
    uint64_t end = (slot + games + size - 1) / size * size;
    return end + games / 2 >= queue->total ? queue->total : end;
}

static bool continue_stint(const Schedule *schedule, Stint *stint) {
    if (stint->match < 0 || schedule->open == 0)
        return false;
    const Queue *queue = &schedule->queues[stint->match];
    uint64_t slot = next_slot(schedule, queue);
    if (slot >= stint->end && slot < queue->allowed &&
        clock_nanoseconds() - stint->began < LEAST_STINT_NANOSECONDS)
        stint->end = stint_end(schedule, queue);
    return slot < least(stint->end, queue->allowed);
}

// Goes on around the ring, and takes out the matches that have no more games.
static bool begin_stint(Schedule *schedule, Stint *stint) {
    for (int left = schedule->open; left > 0; left--) {
        Queue *latest = &schedule->queues[schedule->latest];
        const Queue *queue = &schedule->queues[latest->following];
        if (next_slot(schedule, queue) >= queue->total) {
            latest->following = queue->following;
            schedule->open--;
            continue;
        }
        schedule->latest = latest->following;
        if (next_slot(schedule, queue) < queue->allowed) {
            stint->match = schedule->latest;
            stint->end = stint_end(schedule, queue);
            stint->began = clock_nanoseconds();
            return true;
        }
    }
    return false;
}

static Fixtures take_games(Schedule *schedule, Stint *stint, uint64_t most) {
    Queue *queue = &schedule->queues[stint->match];
    Gap *gap = &schedule->gaps[queue->gap];
    uint64_t count = least(least(gap->end, least(stint->end, queue->allowed)) - gap->next, most);
    if (queue->rows.share.stride > 1)
        count =
            least(count, queue->rows.share.round_games - gap->next % queue->rows.share.round_games);
    stint->first = gap->next;
    gap->next += count;
    queue->gap += gap->next == gap->end;
    atomic_store_explicit(&stint->abandoned, false, memory_order_relaxed);
    return (Fixtures){stint->match, share_number(queue->rows.share, stint->first), count,
                      &stint->abandoned};
}

Next schedule_next(Schedule *schedule, int worker, uint64_t most, bool wait, Fixtures *fixtures) {
    Stint *stint = &schedule->stints[worker];
    pthread_mutex_lock(&schedule->lock);
    int last = stint->match;
    bool found;
    while (!(found = continue_stint(schedule, stint) || begin_stint(schedule, stint)) && wait &&
           schedule->open > 0)
        pthread_cond_wait(&schedule->changed, &schedule->lock);
    if (found)
        *fixtures = take_games(schedule, stint, stint->match == last ? most : 1);
    Next next = found ? NEXT_PLAY : schedule->open > 0 ? NEXT_WAIT : NEXT_END;
    pthread_mutex_unlock(&schedule->lock);
    return next;
}

const MatchRows *schedule_rows(const Schedule *schedule, int match) {
    return &schedule->queues[match].rows;
}

uint64_t schedule_stored(const Schedule *schedule, int match) {
    return schedule->queues[match].stored;
}

uint64_t schedule_total(const Schedule *schedule, int match) {
    return schedule->queues[match].total;
}

void schedule_mark_shards(const Schedule *schedule, const Pairing *pairings, int shards,
                          bool *owes) {
    for (int i = 0; i < schedule->experiment->match_count; i++) {
        const Queue *queue = &schedule->queues[i];
        uint64_t size = queue->rows.share.round_games;
        for (const Gap *gap = &schedule->gaps[queue->gap]; gap->next < queue->total; gap++) {
            uint64_t first = gap->next / size, end = least(gap->end, queue->total);
            for (uint64_t round = first; round * size < end && round - first < (uint64_t)shards;
                 round++)
                owes[((uint64_t)pairings[i].first_shard + round) % (uint64_t)shards] = true;
            if (gap->end == UINT64_MAX)
                break;
        }
    }
}
