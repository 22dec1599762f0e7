// How many more games an open question takes, and the length of a run that would have them.
#include <math.h>

#include "harness/output/model.h"
#include "harness/results/stopping.h"

// The standard errors between a true value and a limit at which the 95% interval clears the limit
// nine times in ten.
#define Z_SETTLED (Z_95 + 1.2816)

// Two digits are all that the estimate is good for. The result is a number of whole rounds, or 0
// for more than a match can have.
static uint64_t round_up(double games, const Tally *tally) {
    if (!(games + (double)tally->games < (double)MAX_GAMES / 10))
        return 0;
    double unit = pow(10, fmax(0, floor(log10(fmax(1, games))) - 1));
    double rounds = ceil(ceil(fmax(1, games) / unit) * unit / tally->round_games);
    return (uint64_t)rounds * (uint64_t)tally->round_games;
}

// An interval shrinks with the root of the games.
static double games_to_clear(Estimate estimate, double limit, const Tally *tally) {
    double bound = limit < estimate.value ? estimate.interval.low : estimate.interval.high;
    if (!isfinite(bound) || tally->rounds == 0)
        return 100;
    double ratio = (estimate.value - bound) / (estimate.value - limit) * Z_SETTLED / Z_95;
    return (double)tally->games * (ratio * ratio - 1);
}

static double games_to_settle(const Result *result, const Check *check) {
    const Match *match = &result->match;
    const Tally *tally = &result->tally;
    if (strcmp(check->name, "sprt") == 0)
        return stopping_games_needed(match->series, tally);
    if (strcmp(check->name, "published") == 0)
        return (double)match->series->published.games / tally_weight(tally) - (double)tally->games;
    if (strcmp(check->name, "min_points") == 0)
        return games_to_clear(tally_points(tally, 0), match->series->expect.min_points, tally);
    bool is_minimum = strcmp(check->name, "min_score") == 0;
    return games_to_clear(
        result_score(result, 0),
        is_minimum ? match->series->expect.min_score : match->series->expect.max_score, tally);
}

// A higher limit is of no use to a match that ended by itself, or whose players only repeat.
static bool can_go_on(const Result *result) {
    const Tally *tally = &result->tally;
    return tally->complete && !tally->stop && !tally->disputed &&
           2 * tally->repeats_in_a_row < tally->rounds + 1;
}

// The games that the match should be allowed in all, or 0 if it needs no more. One that stops by
// itself gets room to spare.
static uint64_t extend(Result *result) {
    const Tally *tally = &result->tally;
    const Series *rule = result->match.series;
    uint64_t most = rule->precision > 0 ? round_up(stopping_games_needed(rule, tally), tally) : 0;
    for (int i = 0; i < result_check_count(result); i++) {
        Check *check = &result->judgement->checks[i];
        if (check->verdict != VERDICT_INCONCLUSIVE)
            continue;
        check->more_games = round_up(games_to_settle(result, check), tally);
        most = check->more_games > most ? check->more_games : most;
    }
    double room = stopping_is_sequential(rule) ? 4 : 1;
    return most ? round_up((double)tally->games + room * (double)most, tally) : 0;
}

void report_plan_extension(Report *report) {
    uint64_t longest = 0, wanted = 0;
    for (int i = 0; report->run.finished && !report->findings && i < report->result_count; i++) {
        Result *result = &report->results[i];
        uint64_t games = can_go_on(result) ? extend(result) : 0;
        wanted = games > wanted ? games : wanted;
        longest = result->tally.games > longest ? result->tally.games : longest;
    }
    // --games is for every match, and none may lose any.
    report->extended_games = wanted == 0 || wanted > longest ? wanted : longest;
}
