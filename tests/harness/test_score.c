#include "tests/support/testing.h"

#include <math.h>

#include "harness/stats/significance.h"
#include "tests/harness/chance.h"

static Sample draw_sample(Odds odds, int rounds, Rng *rng) {
    Sample sample = odds_sample(odds);
    while (rounds-- > 0)
        sample.counts[odds_half_points(odds, rng)]++;
    return sample;
}

TEST(wilson_gives_the_textbook_bounds) {
    assert_near(score_wilson(8, 20).interval.low, 0.21881, 1e-5);
    assert_near(score_wilson(8, 20).interval.high, 0.61342, 1e-5);
    assert_near(score_wilson(20, 20).interval.low, 0.83887, 1e-5);
    assert_true(score_wilson(20, 20).interval.high == 1 && score_wilson(0, 20).interval.low == 0);
    assert_near(sample_score(&(Sample){3, {77, 0, 923}}).interval.low, 0.90482, 1e-5);
}

TEST(intervals_cover_the_true_score) {
    static const double scores[] = {0.5, 0.95, 0.99};
    Rng rng = {1};
    int trials = SAMPLES(1500);
    for (int kind = 0; kind < 24; kind++) {
        bool draws = kind & 1, pairs = kind & 2;
        int rounds = (kind & 4 ? 1000 : 100) / (1 + pairs), covered = 0;
        double score = scores[kind / 8];
        for (int trial = 0; trial < trials; trial++) {
            Sample sample = draw_sample(odds_of(score, draws, 1 + pairs), rounds, &rng);
            Interval interval = sample_score(&sample).interval;
            covered += interval.low <= score && score <= interval.high;
        }
        double coverage = (double)covered / trials, noise = 3.5 * sqrt(0.05 * 0.95 / trials);
        print_message("score %g, %d %s%s: %.1f%% covered\n", score, rounds,
                      pairs ? "pairs" : "games", draws ? " with draws" : "", 100 * coverage);
        // With one loss expected, counts are so coarse that Wilson's exact coverage is 92.1%.
        bool coarse = score == 0.99 && rounds == 100 && !draws;
        require(coverage > (coarse ? 0.92 : 0.945) - noise, "the intervals are too narrow");
        require(rounds < 500 || coverage < 0.965 + noise, "the intervals are too wide");
    }
}

TEST(a_rout_has_a_finite_elo_and_a_sweep_has_one_bound) {
    Estimate rout = sample_elo(&(Sample){3, {726, 1, 1}});
    assert_near(rout.value, -1074.1, 0.1);
    assert_true(isfinite(rout.interval.low) && rout.interval.low < rout.value);
    assert_true(isfinite(rout.interval.high) && rout.interval.high > rout.value);
    Estimate sweep = sample_elo(&(Sample){5, {0, 0, 0, 0, 50}});
    assert_near(sweep.interval.low, 562, 1);
    assert_true(isinf(sweep.interval.high));
}

TEST(a_mean_has_students_interval) {
    Estimate five = moments_mean(&(Moments){15, 55, 5}); // of 1 to 5
    assert_near(five.interval.high, 3 + 2.776445 * sqrt(0.5), 1e-5);
    Estimate eleven = moments_mean(&(Moments){66, 506, 11});
    assert_near(eleven.interval.low, 6 - 2.228139, 1e-4);
    assert_near(moments_mean(&(Moments){-15, 55, 5}).interval.low, -five.interval.high, 1e-12);
    assert_true(estimate_not_negative(moments_mean(&(Moments){10, 100, 2})).interval.low == 0);
    Estimate equal = moments_mean(&(Moments){-30, 90, 10});
    assert_true(equal.interval.low < -3 && equal.interval.high > -3);
    // Two equal values prove little.
    assert_true(moments_mean(&(Moments){300, 45000, 2}).interval.low < 100);
    assert_int_equal(interval_at_least(moments_mean(&(Moments){200, 40000, 1}).interval, 1),
                     VERDICT_INCONCLUSIVE);
}

TEST(a_verdict_needs_the_whole_interval) {
    Interval interval = {0.4, 0.6};
    assert_int_equal(interval_at_least(interval, 0.4), VERDICT_PASS);
    assert_int_equal(interval_at_least(interval, 0.6), VERDICT_INCONCLUSIVE);
    assert_int_equal(interval_at_least(interval, 0.61), VERDICT_FAIL);
    assert_int_equal(interval_at_most(interval, 0.6), VERDICT_PASS);
    assert_int_equal(interval_at_most(interval, 0.4), VERDICT_INCONCLUSIVE);
    assert_int_equal(interval_at_most(interval, 0.39), VERDICT_FAIL);
}

static double log_choose(int all, int some) {
    return lgamma(all + 1) - lgamma(some + 1) - lgamma(all - some + 1);
}

static double slow_fisher(int wins_a, int games_a, int wins_b, int games_b) {
    int wins = wins_a + wins_b;
    double seen = log_choose(games_a, wins_a) + log_choose(games_b, wins_b), p = 0;
    for (int a = wins > games_b ? wins - games_b : 0; a <= wins && a <= games_a; a++) {
        double own = log_choose(games_a, a) + log_choose(games_b, wins - a);
        p += own <= seen + 1e-9 ? exp(own - log_choose(games_a + games_b, wins)) : 0;
    }
    return p;
}

TEST(fishers_test_agrees_with_summing_every_table) {
    assert_near(significance_fisher(3, 4, 1, 4), 34.0 / 70, 1e-12); // the lady tasting tea
    assert_near(significance_fisher(0, 0, 5, 9), 1, 1e-12);
    // For large counts it nears the normal test: here z is 2.
    assert_near(significance_fisher(100000000, 200000000, 100020000, 200000000), 0.0455, 1e-4);
    Rng rng = {2};
    for (int trial = 0; trial < SAMPLES(3000); trial++) {
        int games_a = 1 + rng_below(&rng, 60), games_b = 1 + rng_below(&rng, trial % 2 ? 60 : 2000);
        int wins_a = rng_below(&rng, games_a + 1), wins_b = rng_below(&rng, games_b + 1);
        double wanted = slow_fisher(wins_a, games_a, wins_b, games_b);
        assert_near(significance_fisher(wins_a, games_a, wins_b, games_b), wanted, 1e-8 * wanted);
    }
}

TEST(holm_steps_down_and_never_goes_back) {
    Significance all[] = {{0.04}, {0.005}, {0.03}, {0.01}, {0.9}};
    const double wanted[] = {0.09, 0.025, 0.09, 0.04, 0.9};
    significance_adjust((Significance *[]){all, all + 1, all + 2, all + 3, all + 4}, 5);
    for (int i = 0; i < 5; i++) {
        assert_near(all[i].adjusted, wanted[i], 1e-12);
        assert_int_equal(significance_is_clear(&all[i]), i == 1 || i == 3);
    }
}

TEST(equal_players_seldom_differ_and_unequal_ones_do) {
    Rng rng = {3};
    int trials = SAMPLES(1000), alarms = 0, found = 0;
    for (int trial = 0; trial < trials; trial++) {
        Odds odds = odds_of(trial % 2 ? 0.6 : 0.95, true, 2);
        Sample a = draw_sample(odds, 200, &rng), b = draw_sample(odds, 100, &rng);
        Sample weaker = draw_sample(odds_of(trial % 2 ? 0.4 : 0.8, true, 2), 100, &rng);
        alarms += significance_of_difference(&a, &b) <= 0.05;
        found += significance_of_difference(&a, &weaker) <= 0.05;
    }
    assert_near((double)alarms / trials, 0.05, 3.5 * sqrt(0.05 * 0.95 / trials));
    assert_true(found > 0.98 * trials);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wilson_gives_the_textbook_bounds),
        cmocka_unit_test(intervals_cover_the_true_score),
        cmocka_unit_test(a_rout_has_a_finite_elo_and_a_sweep_has_one_bound),
        cmocka_unit_test(a_mean_has_students_interval),
        cmocka_unit_test(a_verdict_needs_the_whole_interval),
        cmocka_unit_test(fishers_test_agrees_with_summing_every_table),
        cmocka_unit_test(holm_steps_down_and_never_goes_back),
        cmocka_unit_test(equal_players_seldom_differ_and_unequal_ones_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
