#include "harness/schedule/status.h"

#include <inttypes.h>
#include <math.h>

#include "engine/base/clock.h"
#include "harness/results/stopping.h"

enum { LEADERS = 3 };
// With this many matches timed, their mean will do for the others.
enum { ENOUGH_TIMED_MATCHES = 30 };

// Returns the games that the match is likely to need still.
static double add_match(const Status *status, const Series *series, int index, Work *work) {
    const Ledger *ledger = status->ledger;
    const Tally *tally = &ledger->results[index].tally;
    bool is_begun = ledger->results[index].match.series;
    const OpenMatch *open = is_begun ? ledger_open_match(ledger, index + 1) : NULL;
    uint64_t games = tally->games + (open ? open->ahead : 0);
    Share share = pairing_share(&status->pairings[index], series, ledger->run.key.shard);
    double left =
        is_begun && !open ? 0 : (double)(share_slots(share, series_limit(series)) - games);
    work->games += games;
    work->forfeits += tally->forfeits;
    work->seconds += tally->seconds;
    work->most_left += left;
    if (!stopping_is_sequential(series) || ledger->run.key.shard.count)
        return left;
    work->tests++;
    work->open_tests += left > 0;
    return left > 0 ? fmin(left, stopping_games_left(series, tally)) : 0;
}

// Each match goes at its own pace.
static Work measure(const Status *status) {
    const Plan *plan = status->ledger->run.plan;
    Work work = {0};
    double untimed_games = 0, paces = 0;
    int timed = 0;
    for (const Series *series = plan_series(plan, 0);
         series < plan_series(plan, (int)plan->series->len); series++)
        for (int i = series->matches.first; i < series->matches.first + series->matches.count;
             i++) {
            const Tally *tally = &status->ledger->results[i].tally;
            double left = add_match(status, series, i, &work);
            double pace = tally->games ? tally->seconds / (double)tally->games : 0;
            work.games_left += left;
            work.seconds_left += left * pace;
            untimed_games += tally->games ? 0 : left;
            paces += pace;
            timed += tally->games > 0;
        }
    if (plan_chooses(plan)) {
        work.most_left = work.games_left =
            (double)(plan_search_games(plan) + plan_check_games(plan) - work.games);
        work.seconds_left = work.games_left * work.seconds / (double)work.games;
    } else if (untimed_games > 0)
        work.seconds_left += timed >= ENOUGH_TIMED_MATCHES ? untimed_games * paces / timed : NAN;
    return work;
}

Status status_begin(const Ledger *ledger, const Pairing *pairings, const Steering *steering) {
    Status status = {ledger, pairings, steering, progress_begin()};
    status.earlier = measure(&status);
    return status;
}

static void describe_leaders(const Ledger *ledger, GString *text) {
    const Plan *plan = ledger->run.plan;
    g_autofree Moments *scores = g_new0(Moments, plan->entrants->len);
    for (const Result *result = ledger->results; result < ledger->results + plan->match_count;
         result++)
        for (int i = 0; i < result->tally.players; i++) {
            Moments *own = &scores[result->match.players[i]];
            own->sum +=
                (double)result->tally.by_player[i].parts / parts_of_a_point(result->tally.players);
            own->count += result->tally.games - result->tally.disputed;
        }
    for (int place = 0; place < LEADERS; place++) {
        Moments *best = NULL;
        for (Moments *own = scores; own < scores + plan->entrants->len; own++)
            if (own->count &&
                (!best || own->sum * (double)best->count > best->sum * (double)own->count))
                best = own;
        if (!best)
            return;
        g_string_append_printf(text, "%s%s %.1f%%", place ? ", " : "; leading: ",
                               plan_entrant(plan, (int)(best - scores))->label,
                               100 * best->sum / (double)best->count);
        best->count = 0;
    }
}

static void describe_match(const Result *result, GString *text) {
    const Series *series = result->match.series;
    if (!result->tally.rounds || (series->plan->tournament != TOURNAMENT_NONE && !series->has_sprt))
        return;
    Estimate score = tally_score(&result->tally, 0);
    g_string_append(text, "; ");
    if (series->plan->match_count > 1)
        g_string_append_printf(text, "match %d: ", result->match.number);
    g_string_append_printf(text, "score %.1f%% (%.1f to %.1f)", 100 * score.value,
                           100 * score.interval.low, 100 * score.interval.high);
    if (result->tally.players > 2)
        g_string_append_printf(text, ", place %.2f", tally_place(&result->tally, 0).value);
    if (series->has_sprt && result->tally.judged) {
        Interval bounds = sprt_bounds(&series->sprt);
        g_string_append_printf(text, ", LLR %.2f (%.2f to %.2f)", result->tally.judged->llr,
                               bounds.low, bounds.high);
    }
}

// Each part starts with "; ".
static void describe_standing(const Status *status, const Work *work, GString *text) {
    const Ledger *ledger = status->ledger;
    const Plan *plan = ledger->run.plan;
    if (work->forfeits)
        g_string_append_printf(text, "; %" PRIu64 " forfeit%s", work->forfeits,
                               work->forfeits > 1 ? "s" : "");
    if (status->steering) {
        status->steering->describe(status->steering, g_string_append(text, "; "));
        return;
    }
    if (work->tests > 1)
        g_string_append_printf(text, "; %d of %d matches ended", work->tests - work->open_tests,
                               work->tests);
    if (plan->match_count > 1 && plan->tournament != TOURNAMENT_NONE)
        describe_leaders(ledger, text);
    if (status->latest && !ledger->run.key.shard.count)
        describe_match(&ledger->results[status->latest - 1], text);
}

void status_show(Status *status) {
    if (!progress_is_due(&status->progress))
        return;
    Work work = measure(status);
    double elapsed = clock_seconds() - status->progress.started, done = (double)work.games;
    double rate = fmax(0, done - (double)status->earlier.games) / elapsed;
    double left = work.seconds_left * elapsed / (work.seconds - status->earlier.seconds);
    g_autoptr(GString) counts = g_string_new(NULL);
    g_autoptr(GString) standing = g_string_new(NULL);
    g_string_printf(counts, "%.0f", done);
    if (!work.open_tests)
        g_string_append_printf(counts, "/%.0f", done + work.games_left);
    g_string_append_printf(counts, " games, %.*f/s", rate < 1 ? 2 : rate < 100, rate);
    describe_standing(status, &work, standing);
    progress_show(&status->progress, work.open_tests ? -1 : done / (done + work.games_left),
                  isfinite(left) ? left : -1, counts->str, standing->len ? standing->str + 2 : "");
}
