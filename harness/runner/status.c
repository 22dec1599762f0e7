#include "harness/runner/status.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "engine/base/clock.h"
#include "harness/experiment/match_stopping.h"
#include "harness/experiment/seating.h"

enum { STANDING_SLOTS = 2 * MAX_ENTRANTS + 1, LEADERS = 3 };
// With this many matches timed, their mean will do for the others.
enum { ENOUGH_TIMED_MATCHES = 30 };

typedef struct {
    const char *label; // NULL for a free slot
    double points, games;
} Standing;

typedef struct {
    uint64_t games;
    double seconds;
} Work;

struct Status {
    const GameQueue *queue;
    const StoppingScheduler *stopping;
    const Scheduler *scheduler;
    double began;
    Work done, earlier;
    uint64_t forfeits;
    int latest; // the match of the last game
    Standing standings[STANDING_SLOTS];
    Work matches[];
};

// A player's matches share its label.
static Standing *find_standing(Status *status, const char *label) {
    size_t slot = hash_scramble((uintptr_t)label) % STANDING_SLOTS;
    while (status->standings[slot].label && status->standings[slot].label != label)
        slot = (slot + 1) % STANDING_SLOTS;
    status->standings[slot].label = label;
    return &status->standings[slot];
}

static void add_work(Work *work, const GameRecord *record) {
    work->games++;
    work->seconds += (double)record->nanoseconds * 1e-9;
}

void status_count(Status *status, int match, const GameRecord *record) {
    add_work(&status->matches[match], record);
    add_work(&status->done, record);
    status->forfeits += record->termination != TERMINATION_NORMAL;
    status->latest = match;
    const Experiment *experiment = status->stopping->experiment;
    const Match *played = &experiment->matches[match];
    int seats = played->game->players, parts[MAX_PLAYERS] = {0};
    if (experiment->tournament == TOURNAMENT_NONE ||
        (record->termination != TERMINATION_NORMAL && record->forfeiter == NOBODY))
        return;
    split_point(seats, &record->outcome, record->forfeiter, parts);
    for (int seat = 0; seat < seats; seat++) {
        int player = seating_player(played, record->number, seat);
        Standing *standing = find_standing(status, played->players[player].label);
        standing->points += (double)parts[seat] / parts_of_a_point(seats);
        standing->games++;
    }
}

static bool count_stored(void *context, const GameRecord *record, Error *error) {
    (void)error;
    Status *status = context;
    status_count(status, status->latest, record);
    return true;
}

Status *status_begin(const GameQueue *queue, const StoppingScheduler *stopping,
                     const Scheduler *scheduler, Error *error) {
    int count = stopping->experiment->match_count;
    Status *status = allocate(1, sizeof *status + (size_t)count * sizeof(Work), error);
    if (!status)
        return NULL;
    *status = (Status){queue, stopping, scheduler};
    for (int i = count - 1; i >= 0; i--) {
        status->latest = i;
        if (game_queue_stored(queue, i) &&
            !match_rows_visit(game_queue_rows(queue, i), 1, MAX_GAMES, count_stored, status,
                              error)) {
            free(status);
            return NULL;
        }
    }
    status->earlier = status->done;
    status->began = clock_seconds();
    return status;
}

typedef struct {
    double games, seconds; // the seconds are summed over the threads, and NAN if unknown
    bool is_exact;         // no test can still stop early
    int tests, open_tests;
} Rest;

static double games_left(const Status *status, int match, Rest *rest) {
    double left = fmax(0, (double)game_queue_total(status->queue, match) -
                              (double)status->matches[match].games);
    const Tally *tally = stopping_scheduler_tally(status->stopping, match);
    if (!tally)
        return left;
    StoppingRule rule = match_stopping(&status->stopping->experiment->matches[match]);
    if (!stopping_is_sequential(&rule))
        return left;
    rest->tests++;
    if (left == 0 || tally->stop != STOP_NONE)
        return 0;
    rest->open_tests++;
    rest->is_exact = false;
    return fmin(left, stopping_games_left(&rule, tally));
}

// Each match goes at its own pace.
static Rest estimate_rest(const Status *status) {
    Rest rest = {.is_exact = true};
    double untimed_games = 0, paces = 0;
    int timed = 0;
    for (int i = 0; i < status->stopping->experiment->match_count; i++) {
        const Work *work = &status->matches[i];
        double left = games_left(status, i, &rest);
        double pace = work->games ? work->seconds / (double)work->games : 0;
        rest.games += left;
        rest.seconds += left * pace;
        untimed_games += work->games ? 0 : left;
        paces += pace;
        timed += work->games > 0;
    }
    if (untimed_games > 0)
        rest.seconds += timed >= ENOUGH_TIMED_MATCHES ? untimed_games * paces / timed : NAN;
    return rest;
}

static void print_leaders(const Status *status, FILE *out) {
    const Standing *leaders[LEADERS + 1] = {0};
    for (const Standing *next = status->standings; next < status->standings + STANDING_SLOTS;
         next++) {
        int place = LEADERS;
        for (; next->label && place > 0 &&
               (!leaders[place - 1] || leaders[place - 1]->points * next->games <
                                           next->points * leaders[place - 1]->games);
             place--)
            leaders[place] = leaders[place - 1];
        leaders[place] = next;
    }
    for (int i = 0; i < LEADERS && leaders[i]; i++)
        fprintf(out, "%s%s %.1f%%", i ? ", " : "; leading: ", leaders[i]->label,
                100 * leaders[i]->points / leaders[i]->games);
}

static void print_match(const Status *status, FILE *out) {
    const Experiment *experiment = status->stopping->experiment;
    const Match *match = &experiment->matches[status->latest];
    const Tally *tally = stopping_scheduler_tally(status->stopping, status->latest);
    if (!tally || !tally->rounds || (experiment->tournament != TOURNAMENT_NONE && !match->has_sprt))
        return;
    Estimate score = tally_score(tally, 0);
    fputs("; ", out);
    if (experiment->match_count > 1)
        fprintf(out, "match %d: ", status->latest + 1);
    fprintf(out, "score %.1f%% (%.1f to %.1f)", 100 * score.value, 100 * score.interval.low,
            100 * score.interval.high);
    if (match->has_sprt) {
        Interval bounds = sprt_bounds(&match->sprt);
        fprintf(out, ", LLR %.2f (%.2f to %.2f)", tally->llr, bounds.low, bounds.high);
    }
}

// Each part starts with "; ".
static void print_standing(const Status *status, const Rest *rest, FILE *out) {
    if (status->forfeits)
        fprintf(out, "; %" PRIu64 " forfeit%s", status->forfeits, status->forfeits > 1 ? "s" : "");
    if (status->scheduler->status) {
        char text[PROGRESS_TEXT] = "";
        status->scheduler->status(status->scheduler, text, sizeof text);
        fprintf(out, "; %s", text);
        return;
    }
    if (rest->tests > 1)
        fprintf(out, "; %d of %d matches ended", rest->tests - rest->open_tests, rest->tests);
    if (status->stopping->experiment->match_count > 1)
        print_leaders(status, out);
    print_match(status, out);
}

void status_show(const Status *status, Progress *progress) {
    Rest rest = estimate_rest(status);
    double elapsed = clock_seconds() - status->began, done = (double)status->done.games;
    double rate = (done - (double)status->earlier.games) / elapsed;
    double left = rest.seconds * elapsed / (status->done.seconds - status->earlier.seconds);
    char total[32] = "", counts[96], standing[PROGRESS_TEXT] = "";
    if (rest.is_exact)
        snprintf(total, sizeof total, "/%.0f", done + rest.games);
    snprintf(counts, sizeof counts, "%.0f%s games, %.*f/s", done, total, rate < 1 ? 2 : rate < 100,
             rate);
    FILE *out = fmemopen(standing, sizeof standing - 1, "w");
    if (out) {
        print_standing(status, &rest, out);
        fclose(out);
    }
    progress_show_more(progress, rest.is_exact ? done / (done + rest.games) : -1,
                       isfinite(left) ? left : -1, counts, *standing ? standing + 2 : "");
}
