#include "tests/support/testing.h"

#include <math.h>

#include "harness/stats/likelihood.h"
#include "harness/stats/sprt.h"
#include "tests/harness/chance.h"

static Sample read_counts(const char *text) {
    Sample sample = {0};
    for (char *end; *text; text = end)
        sample.counts[sample.steps++] = strtoull(text, &end, 10);
    return sample;
}

TEST(figures_match_the_reference) {
    int checked = 0;
    for (DataRows rows = rows_open("sprt.tsv"); rows_next(&rows); checked++) {
        Sprt sprt = {rows_number(&rows, 1), rows_number(&rows, 2), 0.05, 0.05,
                     strcmp(rows.fields[0], "logistic") == 0 ? SPRT_LOGISTIC : SPRT_NORMALIZED};
        Sample sample = read_counts(rows.fields[3]);
        Interval interval = score_likelihood(&sample, 1).interval;
        assert_near(sprt_test(&sprt, &sample).llr, rows_number(&rows, 4), 1e-6);
        assert_near(interval.low, rows_number(&rows, 7), 1e-5);
        assert_near(interval.high, rows_number(&rows, 8), 1e-5);
        if (strcmp(rows.fields[5], "-") == 0)
            continue;
        assert_near(sample_elo(&sample).value, rows_number(&rows, 5), 1e-4);
        assert_near(sample_superiority(&sample), rows_number(&rows, 6), 1e-4);
    }
    assert_int_equal(checked, 26);
}

// The slow twin of the fit: plain bisection, in long doubles.
static double slow_log_likelihood(const Observed *observed, double score) {
    long double low = -1 / (1.0L - score), high = 1.0L / score, sum = 0;
    for (int round = 0; round < 90; round++) {
        long double x = (low + high) / 2, value = 0;
        for (int i = 0; i < observed->steps; i++) {
            long double gap = (long double)likelihood_step_score(observed->steps, i) - score;
            value += observed->shares[i] * gap / (1 + x * gap);
        }
        *(value > 0 ? &low : &high) = x;
    }
    for (int i = 0; i < observed->steps; i++)
        sum -= observed->shares[i] *
               log1pl(low * ((long double)likelihood_step_score(observed->steps, i) - score));
    return (double)sum * observed->total;
}

static Sample lopsided_sample(Rng *rng, double most_digits) {
    Sample sample = {.steps = rng_below(rng, 2) ? 3 : 5};
    sample.counts[rng_below(rng, sample.steps)] = 1;
    for (int i = 0; i < sample.steps; i++)
        if (rng_below(rng, 2))
            sample.counts[i] = (uint64_t)pow(10, most_digits * rng_unit(rng));
    return sample;
}

TEST(the_fast_fit_agrees_with_bisection) {
    Rng rng = {1};
    for (int trial = 0; trial < SAMPLES(5000); trial++) {
        Sample sample = lopsided_sample(&rng, 7);
        Observed observed = likelihood_observe(&sample);
        double elo0 = 1600 * rng_unit(&rng) - 800;
        Sprt sprt = {elo0, elo0 + 1 + 200 * rng_unit(&rng), 0.05, 0.05};
        double wanted = slow_log_likelihood(&observed, elo_to_score(sprt.elo1)) -
                        slow_log_likelihood(&observed, elo_to_score(sprt.elo0));
        assert_near(sprt_test(&sprt, &sample).llr, wanted, 1e-5 + 1e-6 * fabs(wanted));
    }
}

TEST(interval_bounds_lie_where_the_slow_test_turns) {
    Rng rng = {4};
    for (int trial = 0; trial < SAMPLES(5000); trial++) {
        Sample sample = lopsided_sample(&rng, 7);
        Observed observed = likelihood_observe(&sample);
        Estimate score = score_likelihood(&sample, 1);
        assert_true(score.interval.low <= score.value && score.value <= score.interval.high);
        for (int side = 0; side < 2; side++) {
            double bound = side ? score.interval.high : score.interval.low;
            if (score.value != side)
                assert_near(-2 * slow_log_likelihood(&observed, bound), 3.841459, 1e-4);
        }
    }
}

TEST(every_allowed_test_gives_a_finite_ratio) {
    Rng rng = {2};
    for (int trial = 0; trial < SAMPLES(20000); trial++) {
        Sample sample = lopsided_sample(&rng, 12);
        double reach = trial % 2 ? 230 : 3000;
        Sprt sprt = {-reach * rng_unit(&rng), reach * rng_unit(&rng), 0.05, 0.05, trial % 2};
        Error error;
        assert_true(sprt_check(&sprt, sample.steps, &error));
        require(isfinite(sprt_test(&sprt, &sample).llr), "trial %d", trial);
        Interval interval = sample_score(&sample).interval;
        require(interval.low >= 0 && interval.low < interval.high && interval.high <= 1, "trial %d",
                trial);
    }
}

TEST(bounds_without_a_solution_are_refused) {
    static const struct {
        Sprt sprt;
        int steps;
        const char *saying;
    } cases[] = {{{5, 5, 0.05, 0.05}, 5, "elo0 must be the lower"},
                 {{0, 5, 0.5, 0.5}, 5, "together below 1"},
                 {{0, 5, 0, 0.05}, 5, "each above 0"},
                 {{0, 1e6, 0.05, 0.05}, 3, "-3000 to 3000"},
                 {{0, 232, 0.05, 0.05, SPRT_NORMALIZED}, 5, "-231 to 231"},
                 {{-341, 0, 0.05, 0.05, SPRT_NORMALIZED}, 3, "-340 to 340"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        assert_false(sprt_check(&cases[i].sprt, cases[i].steps, &error));
        assert_contains(error.message, cases[i].saying);
    }
}

// The share of simulated tests that end in `wrong`.
static double error_rate(const Sprt *sprt, Odds odds, Verdict wrong, int tests, Rng *rng) {
    int errors = 0;
    for (int test = 0; test < tests; test++) {
        Sample sample = odds_sample(odds);
        Verdict verdict = VERDICT_NONE;
        while (verdict == VERDICT_NONE) {
            sample.counts[odds_half_points(odds, rng)]++;
            verdict = sprt_decide(sprt, sprt_test(sprt, &sample).llr);
        }
        errors += verdict == wrong;
    }
    return (double)errors / tests;
}

// With the truth at either bound, the wrong verdict comes 5% of the time, or less where a single
// game can carry the ratio well past a bound.
static void check_error_rates(SprtModel model, double score, double width, Rng *rng) {
    const int tests = 500;
    double sum = 0;
    for (int kind = 0; kind < 8; kind++) {
        bool draws = kind & 1, pairs = kind & 2, truth_is_elo1 = kind & 4;
        Odds odds = odds_of(score, draws, 1 + pairs);
        double elo = elo_from_score(score); // at a half, 0 in both models
        Sprt sprt = {elo - truth_is_elo1 * width, elo + !truth_is_elo1 * width, 0.05, 0.05, model};
        double rate =
            error_rate(&sprt, odds, truth_is_elo1 ? VERDICT_FAIL : VERDICT_PASS, tests, rng);
        print_message("%s, score %g, %s%s, truth at elo%d: %.1f%% wrong\n", sprt_model_name(model),
                      score, pairs ? "pairs" : "games", draws ? " with draws" : "", truth_is_elo1,
                      100 * rate);
        require(rate < 0.05 + 3.5 * sqrt(0.05 * 0.95 / tests), "too many errors");
        sum += rate;
    }
    require(sum / 8 < 0.05 + 3 * sqrt(0.05 * 0.95 / (8 * tests)), "too many errors overall");
    require(sum / 8 > 0.015, "far fewer errors than claimed: the test wastes games");
}

TEST(error_rates_are_what_they_claim) {
    Rng rng = {3};
    check_error_rates(SPRT_LOGISTIC, 0.5, 50, &rng);
    check_error_rates(SPRT_LOGISTIC, 0.95, 120, &rng);
    check_error_rates(SPRT_LOGISTIC, 0.99, 200, &rng);
    check_error_rates(SPRT_NORMALIZED, 0.5, 60, &rng);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_match_the_reference),
        cmocka_unit_test(the_fast_fit_agrees_with_bisection),
        cmocka_unit_test(interval_bounds_lie_where_the_slow_test_turns),
        cmocka_unit_test(every_allowed_test_gives_a_finite_ratio),
        cmocka_unit_test(bounds_without_a_solution_are_refused),
        cmocka_unit_test(error_rates_are_what_they_claim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
