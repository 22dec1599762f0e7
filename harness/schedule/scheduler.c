// A worker stays with a match for a stint, and then moves on to the next one in a ring. Stints grow
// with the match, so that all matches advance together and yet engines are seldom started. A run
// that is steered plays what it is allowed, in that order, since each batch waits for an earlier
// one.
#include "harness/schedule/scheduler.h"

#include <pthread.h>

#include "engine/base/clock.h"

enum { FIRST_STINT_GAMES = 4, DOUBLING_STINT_GAMES = 64, LEAST_STINT_NANOSECONDS = 10000000 };

// What one match has left, in slots.
typedef struct {
    GList in_ring;
    Match match;
    Share share;
    Gap gap;         // the missing games that come next
    GArray *gaps;    // and all of them, if there are several
    guint gap_index; // of `gap` among those
    uint64_t allowed, total;
} Missing;

typedef struct {
    int match;
    uint64_t end; // a slot
} Allowance;

typedef struct {
    int match;           // or 0
    uint64_t end, first; // the slot that ends the stint, and the first game being played
    int64_t began;
    atomic_bool abandoned;
    char own_cache_line[64];
} Stint;

struct Scheduler {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    const Plan *plan;
    const Pairing *pairings;
    Shard shard;
    bool *is_begun; // by match, from 0
    int cursor, step, unvisited;
    GHashTable *missing; // by the match's number
    GQueue ring;         // the same
    GQueue allowances;
    guint few_allowances; // the writer should decide more by then
    bool is_steered, is_closed;
    int workers;
    Stint stints[];
};

static void free_missing(void *missing) {
    g_clear_pointer(&((Missing *)missing)->gaps, g_array_unref);
    g_free(missing);
}

static void drop_if_done(Scheduler *scheduler, Missing *missing) {
    if (missing->gap.first < missing->total)
        return;
    g_queue_unlink(&scheduler->ring, &missing->in_ring);
    g_hash_table_remove(scheduler->missing, &missing->match.number);
    pthread_cond_broadcast(&scheduler->changed);
}

// It joins the ring as the next in turn. `open` is NULL for a match without a game.
static void begin_match(Scheduler *scheduler, int number, const OpenMatch *open) {
    Missing *missing = g_new(Missing, 1);
    Match match = plan_match(scheduler->plan, number);
    Share share =
        open ? open->rows.share
             : pairing_share(&scheduler->pairings[number - 1], match.series, scheduler->shard);
    uint64_t total = share_slots(share, open ? open->rows.last : series_limit(match.series));
    *missing =
        (Missing){{missing}, match, share, {open ? open->slot : 0, UINT64_MAX}, .total = total};
    if (open && open->gaps) {
        missing->gaps = g_array_ref(open->gaps);
        missing->gap = g_array_index(open->gaps, Gap, 0);
    }
    scheduler->is_begun[number - 1] = true;
    g_hash_table_insert(scheduler->missing, &missing->match.number, missing);
    g_queue_push_head_link(&scheduler->ring, &missing->in_ring);
    drop_if_done(scheduler, missing);
}

static int common_divisor(int one, int other) {
    return other ? common_divisor(other, one % other) : one;
}

// A round-robin lists all of one player's matches first. Steps of the golden ratio spread them out.
static int choose_step(const Plan *plan) {
    if (plan->match_count > MOST_MATCHES_IN_ONE_LANE)
        return LANES;
    int step =
        plan->tournament == TOURNAMENT_ROUND_ROBIN ? (int)(plan->match_count * 0.618) + 1 : 1;
    while (common_divisor(step, plan->match_count) != 1)
        step++;
    return step;
}

// Whether there was a match to begin, or to pass over.
static bool visit_next_match(Scheduler *scheduler) {
    int index = scheduler->cursor, count = scheduler->plan->match_count;
    if (scheduler->unvisited == 0)
        return false;
    scheduler->unvisited--;
    scheduler->cursor = count <= MOST_MATCHES_IN_ONE_LANE ? (index + scheduler->step) % count
                        : index + LANES < count           ? index + LANES
                                                          : index % LANES + 1;
    if (!scheduler->is_begun[index])
        begin_match(scheduler, index + 1, NULL);
    return true;
}

Scheduler *scheduler_new(const Ledger *ledger, const Pairing *pairings, int workers) {
    const Plan *plan = ledger->run.plan;
    Scheduler *scheduler = g_malloc0(sizeof *scheduler + (size_t)workers * sizeof(Stint));
    *scheduler =
        (Scheduler){PTHREAD_MUTEX_INITIALIZER,
                    PTHREAD_COND_INITIALIZER,
                    plan,
                    pairings,
                    ledger->run.key.shard,
                    g_new0(bool, plan_most_matches(plan)),
                    .step = choose_step(plan),
                    .unvisited = plan->match_count,
                    .missing = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, free_missing),
                    .is_steered = plan->tuning.player || plan_chooses(plan),
                    .workers = workers};
    for (int i = plan->match_count - 1; i >= 0; i--) {
        const OpenMatch *open = ledger_open_match(ledger, i + 1);
        if (open)
            begin_match(scheduler, i + 1, open);
        scheduler->is_begun[i] = ledger->results[i].match.series != NULL;
    }
    return scheduler;
}

void scheduler_free(Scheduler *scheduler) {
    if (!scheduler)
        return;
    g_hash_table_unref(scheduler->missing);
    g_queue_clear_full(&scheduler->allowances, g_free);
    g_free(scheduler->is_begun);
    g_free(scheduler);
}

void scheduler_allow(Scheduler *scheduler, int match, uint64_t games) {
    pthread_mutex_lock(&scheduler->lock);
    if (!scheduler->is_begun[match - 1])
        begin_match(scheduler, match, NULL);
    Missing *missing = g_hash_table_lookup(scheduler->missing, &match);
    if (missing && games > MAX(missing->allowed, missing->gap.first)) {
        missing->allowed = games;
        g_queue_push_tail(
            &scheduler->allowances,
            g_memdup2(&(Allowance){match, MIN(games, missing->total)}, sizeof(Allowance)));
        scheduler->few_allowances = scheduler->allowances.length / 4;
    }
    pthread_cond_broadcast(&scheduler->changed);
    pthread_mutex_unlock(&scheduler->lock);
}

void scheduler_stop(Scheduler *scheduler, int match, uint64_t games) {
    pthread_mutex_lock(&scheduler->lock);
    Missing *missing = g_hash_table_lookup(scheduler->missing, &match);
    if (missing) {
        missing->total = 0;
        drop_if_done(scheduler, missing);
    }
    for (Stint *stint = scheduler->stints; stint < scheduler->stints + scheduler->workers; stint++)
        if (stint->match == match && stint->first > games)
            atomic_store(&stint->abandoned, true);
    pthread_mutex_unlock(&scheduler->lock);
}

void scheduler_close(Scheduler *scheduler) {
    pthread_mutex_lock(&scheduler->lock);
    scheduler->is_closed = true;
    for (int i = 0; i < scheduler->workers; i++)
        atomic_store(&scheduler->stints[i].abandoned, true);
    pthread_cond_broadcast(&scheduler->changed);
    pthread_mutex_unlock(&scheduler->lock);
}

// A stint ends with a round, and takes a short rest of the match along.
static uint64_t stint_end(const Missing *missing) {
    uint64_t slot = missing->gap.first, size = missing->share.round_games;
    uint64_t games = slot / 4 > DOUBLING_STINT_GAMES ? slot / 4 : MIN(slot, DOUBLING_STINT_GAMES);
    games = MAX(games, FIRST_STINT_GAMES);
    uint64_t end = (slot + games + size - 1) / size * size;
    return end + games / 2 >= missing->total ? missing->total : end;
}

static Missing *continue_stint(const Scheduler *scheduler, Stint *stint) {
    Missing *missing = g_hash_table_lookup(scheduler->missing, &stint->match);
    if (!missing)
        return NULL;
    if (missing->gap.first >= stint->end &&
        clock_nanoseconds() - stint->began < LEAST_STINT_NANOSECONDS)
        stint->end = stint_end(missing);
    return missing->gap.first < stint->end ? missing : NULL;
}

// Matches without a game come first, and then the ring.
static Missing *begin_stint(Scheduler *scheduler, Stint *stint) {
    for (guint before = scheduler->ring.length;
         scheduler->ring.length == before && visit_next_match(scheduler);)
        continue;
    GList *link = g_queue_pop_head_link(&scheduler->ring);
    if (!link)
        return NULL;
    g_queue_push_tail_link(&scheduler->ring, link);
    Missing *missing = link->data;
    stint->match = missing->match.number;
    stint->end = stint_end(missing);
    stint->began = clock_nanoseconds();
    return missing;
}

static Missing *find_games(Scheduler *scheduler, Stint *stint) {
    if (!scheduler->is_steered) {
        Missing *missing = continue_stint(scheduler, stint);
        return missing ? missing : begin_stint(scheduler, stint);
    }
    for (Allowance *first; (first = g_queue_peek_head(&scheduler->allowances));
         g_free(g_queue_pop_head(&scheduler->allowances))) {
        Missing *missing = g_hash_table_lookup(scheduler->missing, &first->match);
        if (missing && missing->gap.first < first->end) {
            stint->match = first->match;
            stint->end = first->end;
            return missing;
        }
    }
    return NULL;
}

static bool has_more(const Scheduler *scheduler) {
    return !scheduler->is_closed && (scheduler->ring.length || plan_chooses(scheduler->plan));
}

static Assignment take_games(Scheduler *scheduler, Missing *missing, Stint *stint, uint64_t most) {
    Gap *gap = &missing->gap;
    Share share = missing->share;
    uint64_t count = MIN(MIN(gap->end, stint->end) - gap->first, most);
    if (share.stride > 1)
        count = MIN(count, share.round_games - gap->first % share.round_games);
    stint->first = share_number(share, gap->first);
    atomic_store_explicit(&stint->abandoned, false, memory_order_relaxed);
    Assignment next = {missing->match, stint->first, count, &stint->abandoned,
                       scheduler->allowances.length < scheduler->few_allowances};
    scheduler->few_allowances *= !next.runs_low;
    gap->first += count;
    if (gap->first == gap->end)
        *gap = g_array_index(missing->gaps, Gap, ++missing->gap_index);
    drop_if_done(scheduler, missing);
    return next;
}

Next scheduler_next(Scheduler *scheduler, int worker, uint64_t most, bool wait, Assignment *next) {
    Stint *stint = &scheduler->stints[worker];
    pthread_mutex_lock(&scheduler->lock);
    int last = stint->match;
    Missing *missing = NULL;
    while (!scheduler->is_closed && !(missing = find_games(scheduler, stint)) && wait &&
           has_more(scheduler))
        pthread_cond_wait(&scheduler->changed, &scheduler->lock);
    Next kind = missing ? NEXT_PLAY : has_more(scheduler) ? NEXT_WAIT : NEXT_END;
    if (missing && stint->match != last)
        most = scheduler->is_steered ? MIN(most, missing->share.round_games) : 1;
    if (missing)
        *next = take_games(scheduler, missing, stint, most);
    pthread_mutex_unlock(&scheduler->lock);
    return kind;
}
