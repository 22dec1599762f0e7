// The verdicts: of each expectation, of each match, and of the run.
#include <stdarg.h>
#include <stdlib.h>

#include "harness/report/phrases.h"

enum { MAX_CHECKS = 7 };

static Check *add_check(Result *result, const char *name, Verdict verdict, const char *expected,
                        ...) PRINTF_LIKE(4);
static void add_seen(Check *check, const char *format, ...) PRINTF_LIKE(2);

// An unfinished match is inconclusive. Callers overrule that for a failure that no game can undo.
static Check *add_check(Result *result, const char *name, Verdict verdict, const char *expected,
                        ...) {
    Check *check = &result->checks[result->check_count++];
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
    add_seen(check, " over %s", phrase_rounds(result->tally, result->tally->rounds).text);
    if (result->repeats)
        add_seen(check, ", of which %s only repeated earlier ones",
                 figure_count(result->tally->repeats).text);
}

static void check_published(Result *result) {
    const Published *published = &result->match->published;
    const Tally *tally = result->tally;
    bool enough =
        tally->rounds * (uint64_t)tally->round_games - result->repeats >= published->games;
    Verdict verdict = significance_is_clear(&result->reproduction) ? VERDICT_FAIL : VERDICT_PASS;
    Check *check = add_check(result, "published", enough ? verdict : VERDICT_INCONCLUSIVE,
                             "a %s consistent with the published %s of %s (%s)",
                             published->kind == PUBLISHED_WINS ? "win rate" : "score",
                             phrase_published(published).text, figure_count(published->games).text,
                             phrase_interval(result->published_rate).text);
    add_seen(check, "%s", figure_counted(tally->wins[0], "win").text);
    if (published->kind != PUBLISHED_WINS && (tally->draws || published->draws))
        add_seen(check, " and %s", figure_counted(tally->draws, "draw").text);
    add_sample(check, result);
    if (enough)
        add_seen(check, " (%s); p is %s, and %s after Holm's correction",
                 phrase_interval(result->win_rate).text, figure_p(result->reproduction.p).text,
                 figure_p(result->reproduction.adjusted).text);
    else if (result_is_whole(result))
        add_seen(check, ": fewer games than were published");
    blame(check, result->tally, !(result->win_rate.value > result->published_rate.value));
}

// A limit at the very end of the scale is about every game, since no interval can get there.
static void check_score(Result *result, bool is_minimum, double limit) {
    const Tally *tally = result->tally;
    const char *name = is_minimum ? "min_score" : "max_score";
    Estimate score = result_score(result, 0);
    Check *check;
    if (limit == (is_minimum ? 1 : 0)) {
        uint64_t kept = is_minimum ? tally->wins[0] : tally->losses[0];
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
    Estimate points = tally_mean(result->tally, &result->tally->points[0]);
    Check *check = add_check(result, "min_points", interval_at_least(points.interval, least),
                             "a mean of at least %g competition points", least);
    add_seen(check, "%s points", isnan(points.value) ? "no" : phrase_mean(points).text);
    add_sample(check, result);
    blame(check, result->tally, true);
}

static void check_signature(Result *result, const char *version) {
    const Expect *expect = &result->match->expect;
    bool same = expect->signature == result->tally->signature;
    Check *check = add_check(result, "signature", same ? VERDICT_PASS : VERDICT_FAIL,
                             "the games with signature %s",
                             phrase_signature(expect->signature_version, expect->signature).text);
    add_seen(check, "%s over %s", phrase_signature(version, result->tally->signature).text,
             figure_counted(result->tally->games, "game").text);
    if (!same && *expect->signature_version && strcmp(expect->signature_version, version) != 0)
        add_seen(check, "; the version changed from %s to %s, and games repeat only within one",
                 expect->signature_version, version);
    blame(check, result->tally, result->tally->first_loss != 0);
}

static void check_sprt(Result *result) {
    const Sprt *sprt = &result->match->sprt;
    const Tally *tally = result->tally;
    Interval bounds = sprt_bounds(sprt);
    Verdict verdict = sprt_decide(sprt, tally->llr);
    Check *check =
        add_check(result, "sprt", verdict ? verdict : VERDICT_INCONCLUSIVE,
                  "the SPRT to favour %g Elo over %g (%s model, alpha %g, beta %g)", sprt->elo1,
                  sprt->elo0, sprt_model_name(sprt->model), sprt->alpha, sprt->beta);
    add_seen(check, "an LLR of %.2f", tally->llr);
    if (tally->judged_rounds == tally->rounds)
        add_sample(check, result);
    else
        add_seen(check, " over the first %s, with %s more beyond a missing game",
                 phrase_rounds(tally, tally->judged_rounds).text,
                 figure_count(tally->rounds - tally->judged_rounds).text);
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

static void check_forfeits(Result *result) {
    uint64_t most = result->match->expect.max_forfeits;
    Check *check = add_check(result, "max_forfeits", VERDICT_PASS, "at most %s (max_forfeits)",
                             figure_counted(most, "forfeit").text);
    add_seen(check, "%s in %s", figure_counted(result->forfeits, "forfeit").text,
             figure_counted(result->tally->games, "game").text);
    if (result->forfeits > most)
        check->verdict = VERDICT_FAIL;
    if (result->tally->disputed)
        add_seen(check, ", counting %s", figure_counted(result->tally->disputed, "dispute").text);
    check->game = result->tally->first_forfeit;
    check->game_kind =
        result->tally->disputed ? "a disputed or forfeited game" : "a forfeited game";
}

static bool judge_match(Result *result, const char *version, Error *error) {
    const Match *match = result->match;
    const Expect *expect = &match->expect;
    if (!match->published.given && !match->has_sprt && !expect_is_given(expect))
        return true;
    if (!(result->checks = allocate(MAX_CHECKS, sizeof(Check), error)))
        return false;
    if (match->published.given)
        check_published(result);
    if (expect->has_min_score)
        check_score(result, true, expect->min_score);
    if (expect->has_max_score)
        check_score(result, false, expect->max_score);
    if (expect->has_min_points)
        check_points(result, expect->min_points);
    if (expect->has_signature)
        check_signature(result, version);
    if (match->has_sprt)
        check_sprt(result);
    if (result->forfeits || expect->has_max_forfeits)
        check_forfeits(result);
    for (Check *check = result->checks; check < result->checks + result->check_count; check++) {
        if (!result->tally->complete)
            add_seen(check, "; the match is unfinished");
        else if (!result_is_whole(result))
            add_seen(check, "; the match stopped there, since forfeits had failed it");
        if (check->verdict == VERDICT_PASS)
            check->game = 0;
        if (check->verdict > result->verdict)
            result->verdict = check->verdict;
    }
    return true;
}

static bool test_published_rows(Report *report, Error *error) {
    Significance **tests = allocate((size_t)report->result_count, sizeof *tests, error);
    if (!tests)
        return false;
    size_t count = 0;
    for (Result *result = report->results; result < report->results + report->result_count;
         result++) {
        const Published *published = &result->match->published;
        if (!published->given)
            continue;
        Reproduction found = reproduction_test(published, result->tally);
        result->published_rate = found.published;
        result->win_rate = found.ours;
        result->reproduction.p = found.p;
        tests[count++] = &result->reproduction;
    }
    significance_adjust(tests, count);
    free(tests);
    return true;
}

bool report_judge(Report *report, Error *error) {
    if (!test_published_rows(report, error))
        return false;
    for (int i = 0; i < report->result_count && report->run.shard.count == 0; i++) {
        if (!judge_match(&report->results[i], report->run.version, error))
            return false;
        if (report->results[i].verdict > report->verdict)
            report->verdict = report->results[i].verdict;
    }
    if (report->verdict == VERDICT_PASS && !report->run.finished)
        report->verdict = VERDICT_INCONCLUSIVE;
    if (report->run.shard.count == 0)
        report_plan_extension(report);
    return true;
}
