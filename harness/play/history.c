#include "harness/play/history.h"

#include <pthread.h>

enum { OFTEN_SEEDS = 5, OFTEN_ONE_IN = 5 };
// Listening costs games that are not stored, so it waits for this many games like the first.
enum { FIRST_LISTENING = 3, LAST_LISTENING = 5 };

typedef struct {
    int number;
    pthread_mutex_t lock;   // held while listening, so that no thread's game slips by unjudged
    Look firsts[MAX_SEATS]; // by the order of the seats
    int alike;
    bool has_varied;   // in its scores, or in what its bots were told
    bool log_is_noise; // it changed where the game did not, as a time does
    bool log_is_blind; // it stayed the same where the game did not
} MatchHistory;

struct History {
    pthread_mutex_t lock;
    GHashTable *matches, *bad_seeds;
    uint64_t games, failures;
    uint32_t good_seed;
};

History *history_new(void) {
    History history = {PTHREAD_MUTEX_INITIALIZER,
                       g_hash_table_new_full(g_int_hash, g_int_equal, g_free, NULL),
                       g_hash_table_new_full(g_int_hash, g_int_equal, g_free, NULL)};
    return g_memdup2(&history, sizeof history);
}

void history_free(History *history) {
    g_hash_table_unref(history->matches);
    g_hash_table_unref(history->bad_seeds);
    g_free(history);
}

// All matches get the same seeds, so one bad map may be a large share of a tournament's games.
bool history_count(History *history, uint32_t seed, bool has_failed) {
    pthread_mutex_lock(&history->lock);
    history->games++;
    history->failures += has_failed;
    if (has_failed)
        g_hash_table_add(history->bad_seeds, g_memdup2(&seed, sizeof seed));
    else
        history->good_seed = seed;
    bool is_often = has_failed && g_hash_table_size(history->bad_seeds) >= OFTEN_SEEDS &&
                    history->failures * OFTEN_ONE_IN > history->games;
    pthread_mutex_unlock(&history->lock);
    return !is_often;
}

uint32_t history_good_seed(History *history) {
    pthread_mutex_lock(&history->lock);
    uint32_t seed = history->good_seed ? history->good_seed : g_random_int() >> 1;
    pthread_mutex_unlock(&history->lock);
    return seed;
}

static MatchHistory *find_match(History *history, int number) {
    pthread_mutex_lock(&history->lock);
    MatchHistory *own = g_hash_table_lookup(history->matches, &number);
    if (!own) {
        own = g_memdup2(&(MatchHistory){number, PTHREAD_MUTEX_INITIALIZER}, sizeof *own);
        g_hash_table_add(history->matches, own);
    }
    pthread_mutex_unlock(&history->lock);
    return own;
}

static void compare(MatchHistory *own, Look first, Look look, Listener *listen, void *context) {
    bool has_same_log = look.log == first.log, differs = look.scores != first.scores;
    if (!differs && (has_same_log || !own->has_varied) && own->alike < LAST_LISTENING &&
        ++own->alike >= FIRST_LISTENING) {
        Heard heard = listen(context, first, look);
        differs = heard == HEARD_A_DIFFERENCE;
        own->log_is_noise |= heard == HEARD_THE_SAME && !has_same_log;
    }
    own->has_varied |= differs;
    own->log_is_blind = differs && has_same_log;
}

void history_judge(History *history, const Match *match, Look look, Listener *listen, void *context,
                   GameRecord *record) {
    MatchHistory *own = find_match(history, match->number);
    uint64_t order = (record->number - 1) % (uint64_t)match->series->round_games;
    pthread_mutex_lock(&own->lock);
    Look *first = &own->firsts[order];
    // A bot that times out now and then is no sign of other maps.
    if (record->termination == TERMINATION_NORMAL && !first->scores)
        *first = look;
    else if (record->termination == TERMINATION_NORMAL && !own->log_is_blind)
        compare(own, *first, look, listen, context);
    look.log = own->log_is_noise && !own->has_varied ? first->log : look.log;
    record->randomised = own->log_is_blind;
    uint64_t course = hash_add(hash_add(order, look.scores), look.log) & ~(uint64_t)COURSE_HAS_LOG;
    record->course = own->log_is_blind ? 0 : course | (look.log ? COURSE_HAS_LOG : 0);
    pthread_mutex_unlock(&own->lock);
}
