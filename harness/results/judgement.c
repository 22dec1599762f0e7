#include "harness/results/judgement.h"

#include <math.h>
#include <stdarg.h>

#include "harness/results/phrases.h"
#include "harness/results/reproduction.h"
#include "harness/results/stopping.h"

Estimate result_elo(const Result *result) {
    Sample sample = tally_ahead(&result->tally, 0, 1);
    return sample_elo(&sample);
}

double result_superiority(const Result *result) {
    Sample sample = tally_ahead(&result->tally, 0, 1);
    return sample_superiority(&sample);
}

static Check *add_check(Result *result, const char *name, Verdict verdict, const char *expected,
                        ...) PRINTF_LIKE(4);
static void add_seen(Check *check, const char *format, ...) PRINTF_LIKE(2);

// An unfinished match is inconclusive. Callers overrule that for a failure that no game can undo.
static Check *add_check(Result *result, const char *name, Verdict verdict, const char *expected,
                        ...) {
    Check *check = &result->judgement->checks[result->judgement->check_count++];
    *check = (Check){name, result_is_whole(result) ? verdict : VERDICT_INCONCLUSIVE};
    va_list arguments;
    va_start(arguments, expected);
    vsnprintf(check->expected, sizeof check->expected, expected, arguments);
    va_end(arguments);
    return check;
}

static void add_seen(Check *check, const char *format, ...) {
    size_t length = strlen(check->seen);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(check->seen + length, sizeof check->seen - length, format, arguments);
    va_end(arguments);
}

// Points at a game that pulled the score the wrong way.
static void blame(Check *check, const Tally *tally, bool too_low) {
    uint64_t decided = too_low ? tally->first_loss : tally->first_win;
    check->game = decided ? decided : tally->first_draw;
    check->game_kind = !decided ? "a drawn game" : too_low ? "a lost game" : "a won game";
}

static void add_sample(Check *check, const Result *result) {
    add_seen(check, " over %s", phrase_rounds(&result->tally, result->tally.rounds).text);
    if (tally_repeated_games(&result->tally))
        add_seen(check, ", of which %s only repeated earlier ones",
                 figure_count(result->tally.repeats).text);
}

static void check_published(Result *result) {
    const Published *published = &result->match.series->published;
    const Tally *tally = &result->tally;
    bool enough =
        tally->rounds * (uint64_t)tally->round_games - tally_repeated_games(&result->tally) >=
        published->games;
    Verdict verdict =
        significance_is_clear(&result->judgement->reproduction) ? VERDICT_FAIL : VERDICT_PASS;
    Check *check = add_check(result, "published", enough ? verdict : VERDICT_INCONCLUSIVE,
                             "a %s consistent with the published %s of %s (%s)",
                             published->kind == PUBLISHED_WINS ? "win rate" : "score",
                             phrase_published(published).text, figure_count(published->games).text,
                             phrase_interval(result->judgement->published_rate).text);
    add_seen(check, "%s", figure_counted(tally->by_player[0].wins, "win").text);
    if (published->kind != PUBLISHED_WINS && (tally->draws || published->draws))
        add_seen(check, " and %s", figure_counted(tally->draws, "draw").text);
    add_sample(check, result);
    if (enough)
        add_seen(check, " (%s); p is %s, and %s after Holm's correction",
                 phrase_interval(result->judgement->win_rate).text,
                 figure_p(result->judgement->reproduction.p).text,
                 figure_p(result->judgement->reproduction.adjusted).text);
    else if (result_is_whole(result))
        add_seen(check, ": fewer games than were published");
    blame(check, &result->tally,
          !(result->judgement->win_rate.value > result->judgement->published_rate.value));
}

// A limit at the very end of the scale is about every game, since no interval can get there.
static void check_score(Result *result, bool is_minimum, double limit) {
    const Tally *tally = &result->tally;
    const char *name = is_minimum ? "min_score" : "max_score";
    Estimate score = result_score(result, 0);
    Check *check;
    if (limit == (is_minimum ? 1 : 0)) {
        uint64_t kept = is_minimum ? tally->by_player[0].wins : tally->by_player[0].losses;
        check = add_check(result, name, VERDICT_PASS, "every game %s", is_minimum ? "won" : "lost");
        add_seen(check, "%s of %s %s", figure_count(kept).text, figure_count(tally->games).text,
                 is_minimum ? "won" : "lost");
        if (tally->disputed)
            check->verdict = VERDICT_INCONCLUSIVE;
        if (kept < tally->games - tally->disputed)
            check->verdict = VERDICT_FAIL;
    } else {
        check =
            add_check(result, name,
                      (is_minimum ? interval_at_least : interval_at_most)(score.interval, limit),
                      "a score of at %s %g%%", is_minimum ? "least" : "most", 100 * limit);
        add_seen(check, "%s",
                 isnan(score.value) ? "no score" : phrase_score_with_interval(score).text);
        add_sample(check, result);
    }
    blame(check, tally, is_minimum);
}

static void check_points(Result *result, double least) {
    Estimate points = tally_points(&result->tally, 0);
    Check *check = add_check(result, "min_points", interval_at_least(points.interval, least),
                             "a mean of at least %g competition points", least);
    add_seen(check, "%s points", isnan(points.value) ? "no" : phrase_mean(points).text);
    add_sample(check, result);
    blame(check, &result->tally, true);
}

static void check_signature(Result *result, const char *version) {
    const Expect *expect = &result->match.series->expect;
    bool same = expect->signature == result->tally.signature;
    Check *check = add_check(result, "signature", same ? VERDICT_PASS : VERDICT_FAIL,
                             "the games with signature %s",
                             phrase_signature(expect->signature_version, expect->signature).text);
    add_seen(check, "%s over %s", phrase_signature(version, result->tally.signature).text,
             figure_counted(result->tally.games, "game").text);
    if (!same && expect->signature_version && strcmp(expect->signature_version, version) != 0)
        add_seen(check, "; the version changed from %s to %s, and games repeat only within one",
                 expect->signature_version, version);
    blame(check, &result->tally, result->tally.first_loss != 0);
}

static void check_sprt(Result *result) {
    const Sprt *sprt = &result->match.series->sprt;
    const Tally *tally = &result->tally;
    Interval bounds = sprt_bounds(sprt);
    Verdict verdict = sprt_decide(sprt, tally_judged(tally).llr);
    Check *check =
        add_check(result, "sprt", verdict ? verdict : VERDICT_INCONCLUSIVE,
                  "the SPRT to favour %g Elo over %g%s (%s model, alpha %g, beta %g)", sprt->elo1,
                  sprt->elo0, tally->players > 2 ? " for the first player against the second" : "",
                  sprt_model_name(sprt->model), sprt->alpha, sprt->beta);
    add_seen(check, "an LLR of %.2f", tally_judged(tally).llr);
    if (tally_judged(tally).rounds == tally->rounds)
        add_sample(check, result);
    else
        add_seen(check, " over the first %s, with %s more beyond a missing game",
                 phrase_rounds(tally, tally_judged(tally).rounds).text,
                 figure_count(tally->rounds - tally_judged(tally).rounds).text);
    if (verdict == VERDICT_PASS)
        add_seen(check, ": above the bound %.2f", bounds.high);
    else if (verdict == VERDICT_FAIL)
        add_seen(check, ": below the bound %.2f", bounds.low);
    else if (tally->stop == STOP_NEITHER_BOUND)
        add_seen(check,
                 ": the games rule out both %g and %g Elo, so the test ended; the truth "
                 "lies between them",
                 sprt->elo0, sprt->elo1);
    else
        add_seen(check, ": still between the bounds %.2f and %.2f", bounds.low, bounds.high);
    blame(check, tally, true);
}

char *result_culprits(const Result *result) {
    const Tally *tally = &result->tally;
    if (!result->judgement || tally->forfeits <= result->match.series->expect.max_forfeits)
        return NULL;
    GString *text = g_string_new(NULL);
    for (int player = 0; player < tally->players; player++)
        for (Termination kind = TERMINATION_ILLEGAL; kind < TERMINATION_DISPUTED; kind++)
            if (tally_forfeits(tally, player, kind))
                g_string_append_printf(
                    text, "%s%s forfeited %s (%s)", text->len ? ", " : "",
                    match_label(&result->match, player),
                    figure_counted(tally_forfeits(tally, player, kind), "game").text,
                    termination_names[kind]);
    if (tally->disputed)
        g_string_append_printf(text, "%s%s %s", text->len ? ", " : "",
                               tally->failed == tally->disputed ? "the referee failed in"
                                                                : "a dispute ended",
                               figure_counted(tally->disputed, "game").text);
    return g_string_free(text, false);
}

static void check_forfeits(Result *result) {
    uint64_t most = result->match.series->expect.max_forfeits;
    Check *check = add_check(result, "max_forfeits", VERDICT_PASS, "at most %s (max_forfeits)",
                             figure_counted(most, "forfeit").text);
    add_seen(check, "%s in %s", figure_counted(result->tally.forfeits, "forfeit").text,
             figure_counted(result->tally.games, "game").text);
    if (result->tally.forfeits > most)
        check->verdict = VERDICT_FAIL;
    if (result->tally.disputed)
        add_seen(check, ", counting %s", figure_counted(result->tally.disputed, "dispute").text);
    g_autofree char *culprits = result_culprits(result);
    if (culprits)
        add_seen(check, ": %s", culprits);
    check->game = result->tally.first_forfeit;
    check->game_kind = result->tally.disputed ? "a disputed or forfeited game" : "a forfeited game";
}

static void judge_match(Result *result, const char *version) {
    const Match *match = &result->match;
    const Expect *expect = &match->series->expect;
    if (match->series->published.given)
        check_published(result);
    if (expect->has_min_score)
        check_score(result, true, expect->min_score);
    if (expect->has_max_score)
        check_score(result, false, expect->max_score);
    if (expect->has_min_points)
        check_points(result, expect->min_points);
    if (expect->has_signature)
        check_signature(result, version);
    if (match->series->has_sprt)
        check_sprt(result);
    if (result->tally.forfeits || expect->has_max_forfeits)
        check_forfeits(result);
    for (Check *check = result->judgement->checks;
         check < result->judgement->checks + result->judgement->check_count; check++) {
        if (!result->tally.complete)
            add_seen(check, "; the match is unfinished");
        else if (!result_is_whole(result))
            add_seen(check, "; the match stopped there, since forfeits had failed it");
        if (check->verdict == VERDICT_PASS)
            check->game = 0;
        if (check->verdict > result->judgement->verdict)
            result->judgement->verdict = check->verdict;
    }
}

Verdict judge_results(Ledger *ledger, int count) {
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    for (Result *result = ledger->results; result < ledger->results + count; result++) {
        const Series *series = result->match.series;
        if (stopping_is_gate(series))
            result->judgement = g_malloc0(sizeof(Judgement) + MAX_CHECKS * sizeof(Check));
        if (!series->published.given)
            continue;
        Reproduction found = reproduction_test(&series->published, &result->tally);
        *result->judgement = (Judgement){VERDICT_NONE, found.published, found.ours, {found.p}};
        g_ptr_array_add(tests, &result->judgement->reproduction);
    }
    if (tests->len)
        significance_adjust((Significance **)tests->pdata, tests->len);
    Verdict verdict = VERDICT_NONE;
    for (int i = 0; i < count && ledger->run.key.shard.count == 0; i++) {
        if (ledger->results[i].judgement)
            judge_match(&ledger->results[i], ledger->run.key.version);
        verdict = MAX(verdict, result_verdict(&ledger->results[i]));
    }
    return verdict == VERDICT_PASS && !ledger->run.finished ? VERDICT_INCONCLUSIVE : verdict;
}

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
        most = MAX(most, check->more_games);
    }
    double room = stopping_is_sequential(rule) ? 4 : 1;
    return most ? round_up((double)tally->games + room * (double)most, tally) : 0;
}

uint64_t judge_games_wanted(Result *results, int count) {
    uint64_t longest = 0, wanted = 0;
    for (int i = 0; i < count; i++) {
        uint64_t games = can_go_on(&results[i]) ? extend(&results[i]) : 0;
        wanted = MAX(wanted, games);
        longest = MAX(longest, results[i].tally.games);
    }
    return wanted ? MAX(wanted, longest) : 0; // --games is for every match, and none may lose any
}
