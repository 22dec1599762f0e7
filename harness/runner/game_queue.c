// A worker stays with a match for a stint, and then moves on to the next one in a ring. Stints grow
// with the match, so that all matches advance together and yet engines are seldom started.
#include "harness/runner/game_queue.h"

#include <pthread.h>
#include <stdlib.h>

#include "engine/base/clock.h"

enum { FIRST_STINT_GAMES = 4, DOUBLING_STINT_GAMES = 64, LEAST_STINT_NANOSECONDS = 10000000 };

// Missing slots: `next` and those after it, but not `end`.
typedef struct {
    uint64_t next, end;
} Gap;

// What one match has left.
typedef struct {
    MatchRows rows;
    int following;                   // in the ring
    size_t gap;                      // its first one that is left; its last one has no end
    uint64_t stored, allowed, total; // in slots
} Missing;

typedef struct {
    int match;           // or -1
    uint64_t end, first; // the slot that ends the stint, and the first one being played
    int64_t began;
    atomic_bool abandoned;
    char own_cache_line[64];
} Stint;

struct GameQueue {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    const Experiment *experiment;
    int64_t run;
    Missing *matches; // for each match
    Gap *gaps;
    size_t gap_count, gap_capacity;
    int latest, open; // the match that was last begun, and the length of the ring
    int workers;
    Stint stints[];
};

static uint64_t least(uint64_t one, uint64_t other) {
    return one < other ? one : other;
}

static bool add_gap(GameQueue *queue, Gap gap, Error *error) {
    if (queue->gap_count == queue->gap_capacity) {
        size_t capacity = 2 * queue->gap_capacity + 16;
        Gap *gaps = reallocarray(queue->gaps, capacity, sizeof *gaps);
        if (!gaps)
            return error_memory(error);
        queue->gaps = gaps;
        queue->gap_capacity = capacity;
    }
    queue->gaps[queue->gap_count++] = gap;
    return true;
}

typedef struct {
    GameQueue *queue;
    Missing *missing;
} Loading;

static bool skip_stored(void *context, const GameRecord *record, Error *error) {
    Loading *loading = context;
    uint64_t slot = share_slots(loading->missing->rows.share, record->number - 1);
    loading->missing->stored++;
    Gap *last = &loading->queue->gaps[loading->queue->gap_count - 1];
    if (last->next == slot) {
        last->next++;
        return true;
    }
    last->end = slot;
    return add_gap(loading->queue, (Gap){slot + 1, UINT64_MAX}, error);
}

static bool load_matches(GameQueue *queue, Store *store, Error *error) {
    const Experiment *experiment = queue->experiment;
    int count = experiment->match_count, step = pairings_step(experiment) % count;
    for (int i = 0; i < count; i++) {
        Missing *missing = &queue->matches[i];
        *missing = (Missing){.following = (i + step) % count, .gap = queue->gap_count};
        if (!store_match_rows(store, queue->run, experiment, i + 1, &missing->rows, error) ||
            !add_gap(queue, (Gap){0, UINT64_MAX}, error) ||
            !match_rows_visit(&missing->rows, 1, MAX_GAMES, skip_stored, &(Loading){queue, missing},
                              error))
            return false;
        missing->total = share_slots(missing->rows.share, missing->rows.last);
    }
    queue->open = count;
    queue->latest = (count - step) % count;
    return true;
}

GameQueue *game_queue_load(Store *store, int64_t run, const Experiment *experiment, int workers,
                           Error *error) {
    GameQueue *queue = allocate(1, sizeof *queue + (size_t)workers * sizeof(Stint), error);
    if (!queue)
        return NULL;
    *queue = (GameQueue){PTHREAD_MUTEX_INITIALIZER,
                         PTHREAD_COND_INITIALIZER,
                         experiment,
                         run,
                         allocate((size_t)experiment->match_count, sizeof(Missing), error),
                         .workers = workers};
    for (int i = 0; i < workers; i++)
        queue->stints[i].match = -1;
    if (queue->matches && load_matches(queue, store, error))
        return queue;
    game_queue_destroy(queue);
    return NULL;
}

void game_queue_destroy(GameQueue *queue) {
    if (!queue)
        return;
    free(queue->matches);
    free(queue->gaps);
    free(queue);
}

void game_queue_allow(GameQueue *queue, int match, uint64_t games) {
    Missing *missing = &queue->matches[match];
    pthread_mutex_lock(&queue->lock);
    missing->allowed = least(share_slots(missing->rows.share, games), missing->total);
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}

bool game_queue_stop(GameQueue *queue, int match, uint64_t games, Error *error) {
    Missing *missing = &queue->matches[match];
    pthread_mutex_lock(&queue->lock);
    missing->allowed = missing->total =
        least(share_slots(missing->rows.share, games), missing->total);
    for (Stint *stint = queue->stints; stint < queue->stints + queue->workers; stint++)
        if (stint->match == match && stint->first >= missing->total)
            atomic_store(&stint->abandoned, true);
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    return games >= missing->rows.last ||
           match_rows_end_at(&missing->rows, queue->run, games, error);
}

void game_queue_close(GameQueue *queue) {
    pthread_mutex_lock(&queue->lock);
    queue->open = 0;
    for (int i = 0; i < queue->workers; i++)
        atomic_store(&queue->stints[i].abandoned, true);
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}

static uint64_t next_slot(const GameQueue *queue, const Missing *missing) {
    return queue->gaps[missing->gap].next;
}

// A stint ends with a round, and takes a short rest of the match along.
static uint64_t stint_end(const GameQueue *queue, const Missing *missing) {
    uint64_t slot = next_slot(queue, missing), size = missing->rows.share.round_games;
    uint64_t games = slot / 4 > DOUBLING_STINT_GAMES ? slot / 4 : least(slot, DOUBLING_STINT_GAMES);
    games = games < FIRST_STINT_GAMES ? FIRST_STINT_GAMES : games;
    uint64_t end = (slot + games + size - 1) / size * size;
    return end + games / 2 >= missing->total ? missing->total : end;
}

static bool continue_stint(const GameQueue *queue, Stint *stint) {
    if (stint->match < 0 || queue->open == 0)
        return false;
    const Missing *missing = &queue->matches[stint->match];
    uint64_t slot = next_slot(queue, missing);
    if (slot >= stint->end && slot < missing->allowed &&
        clock_nanoseconds() - stint->began < LEAST_STINT_NANOSECONDS)
        stint->end = stint_end(queue, missing);
    return slot < least(stint->end, missing->allowed);
}

// Goes on around the ring, and takes out the matches that have no more games.
static bool begin_stint(GameQueue *queue, Stint *stint) {
    for (int left = queue->open; left > 0; left--) {
        Missing *latest = &queue->matches[queue->latest];
        const Missing *missing = &queue->matches[latest->following];
        if (next_slot(queue, missing) >= missing->total) {
            latest->following = missing->following;
            queue->open--;
            continue;
        }
        queue->latest = latest->following;
        if (next_slot(queue, missing) < missing->allowed) {
            stint->match = queue->latest;
            stint->end = stint_end(queue, missing);
            stint->began = clock_nanoseconds();
            return true;
        }
    }
    return false;
}

static GameRange take_games(GameQueue *queue, Stint *stint, uint64_t most) {
    Missing *missing = &queue->matches[stint->match];
    Gap *gap = &queue->gaps[missing->gap];
    uint64_t count = least(least(gap->end, least(stint->end, missing->allowed)) - gap->next, most);
    if (missing->rows.share.stride > 1)
        count = least(count, missing->rows.share.round_games -
                                 gap->next % missing->rows.share.round_games);
    stint->first = gap->next;
    gap->next += count;
    missing->gap += gap->next == gap->end;
    atomic_store_explicit(&stint->abandoned, false, memory_order_relaxed);
    return (GameRange){stint->match, share_number(missing->rows.share, stint->first), count,
                       &stint->abandoned};
}

Next game_queue_next(GameQueue *queue, int worker, uint64_t most, bool wait, GameRange *range) {
    Stint *stint = &queue->stints[worker];
    pthread_mutex_lock(&queue->lock);
    int last = stint->match;
    bool found;
    while (!(found = continue_stint(queue, stint) || begin_stint(queue, stint)) && wait &&
           queue->open > 0)
        pthread_cond_wait(&queue->changed, &queue->lock);
    if (found)
        *range = take_games(queue, stint, stint->match == last ? most : 1);
    Next next = found ? NEXT_PLAY : queue->open > 0 ? NEXT_WAIT : NEXT_END;
    pthread_mutex_unlock(&queue->lock);
    return next;
}

const MatchRows *game_queue_rows(const GameQueue *queue, int match) {
    return &queue->matches[match].rows;
}

uint64_t game_queue_stored(const GameQueue *queue, int match) {
    return queue->matches[match].stored;
}

uint64_t game_queue_total(const GameQueue *queue, int match) {
    return queue->matches[match].total;
}

void game_queue_mark_shards(const GameQueue *queue, const Pairing *pairings, int shards,
                            bool *owes) {
    for (int i = 0; i < queue->experiment->match_count; i++) {
        const Missing *missing = &queue->matches[i];
        uint64_t size = missing->rows.share.round_games;
        for (const Gap *gap = &queue->gaps[missing->gap]; gap->next < missing->total; gap++) {
            uint64_t first = gap->next / size, end = least(gap->end, missing->total);
            for (uint64_t round = first; round * size < end && round - first < (uint64_t)shards;
                 round++)
                owes[((uint64_t)pairings[i].first_shard + round) % (uint64_t)shards] = true;
            if (gap->end == UINT64_MAX)
                break;
        }
    }
}
