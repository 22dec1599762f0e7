#include <math.h>
#include <string.h>

#include "harness/plan/plan.h"
#include "tests/support/testing.h"
#include "tests/tuning/rivals.h"

enum { ROUNDS = 10000 }; // the default budget of 20,000 games

static double mean_loss(const ProblemKind *kind, int problems) {
    double loss = 0, best[MAX_TUNED];
    for (int seed = 1; seed <= problems; seed++) {
        Problem problem;
        problem_init(&problem, kind, (uint64_t)seed);
        problem_tune(&problem, ROUNDS, best);
        loss += problem_loss(&problem, best) / problems;
    }
    return loss;
}

TEST(loses_little_on_the_usual_problems) {
    double mean = 0;
    for (int kind = 0; kind < USUAL_PROBLEMS; kind++) {
        double loss = mean_loss(&problem_kinds[kind], 40);
        assert_true(loss <= 3);
        mean += loss / USUAL_PROBLEMS;
    }
    assert_true(mean <= 2);
}

// With the setting that suits these problems best, which no user knows beforehand.
static double least_spsa_loss(const ProblemKind *kind, int problems) {
    double least = INFINITY, best[MAX_TUNED];
    for (int setting = 0; setting < SPSA_SETTINGS; setting++) {
        double loss = 0;
        for (int seed = 1; seed <= problems; seed++) {
            Problem problem;
            problem_init(&problem, kind, (uint64_t)seed);
            rival_spsa(&problem, ROUNDS, setting, best);
            loss += problem_loss(&problem, best) / problems;
        }
        least = fmin(least, loss);
    }
    return least;
}

// The 95% margin of a match between equals, in Elo.
static double margin_of(double games) {
    return 1.96 * (800 / M_LN10) / sqrt(games);
}

// Choosing SPSA's steps by hand must gain less than the whole budget could measure. And what the
// tuner leaves must be less than its check, with a fifth of the games, could.
TEST(copes_with_the_hard_problems) {
    for (int kind = USUAL_PROBLEMS; kind < problem_kind_count; kind++) {
        double loss = mean_loss(&problem_kinds[kind], 8);
        assert_true(loss <= least_spsa_loss(&problem_kinds[kind], 8) + margin_of(2 * ROUNDS));
        assert_true(loss <= margin_of(2 * ROUNDS / 5.0));
    }
}

// The Elo lost where one parameter alone is off by a quarter of its range: the widest window's
// edge.
static double loss_at_edge(const Problem *problem, int parameter) {
    double values[MAX_TUNED];
    memcpy(values, problem->best, sizeof values);
    values[parameter] += 0.25;
    return problem_loss(problem, values);
}

// False alarms stay within the 5% of every other test here. A loss of 40 Elo at the edge is a bend
// of four standard errors, which a test at 1% finds nine times in ten even if there is no slope.
TEST(tells_the_parameters_that_do_nothing) {
    enum { IDLE, WEAK, STRONG, KINDS };
    const ProblemKind *kind = &problem_kinds[USUAL_PROBLEMS];
    int all[KINDS] = {0}, found[KINDS] = {0};
    double drift = 0;
    for (uint64_t seed = 1; seed <= 200; seed++) {
        Problem problem;
        double best[MAX_TUNED];
        problem_init(&problem, kind, seed);
        problem_tune(&problem, ROUNDS, best);
        for (int i = 0; i < problem.count; i++) {
            int own = i >= kind->count ? IDLE : loss_at_edge(&problem, i) < 40 ? WEAK : STRONG;
            all[own]++;
            found[own] += problem.matters[i];
            drift += own == IDLE ? fabs(best[i] - 0.5) : 0;
        }
    }
    assert_true(all[STRONG] >= 100);
    assert_true(found[IDLE] <= 0.05 * all[IDLE]);
    assert_true(drift <= 0.04 * all[IDLE]);
    assert_true(found[STRONG] >= 0.9 * all[STRONG]);
    assert_true(found[WEAK] >= 2.0 / 3 * all[WEAK]);
}

TEST(finds_a_lopsided_hill_in_a_wide_range) {
    for (int kind = 0; kind < problem_kind_count; kind++)
        if (problem_kinds[kind].hill == HILL_LOPSIDED)
            assert_true(mean_loss(&problem_kinds[kind], 30) < 10);
}

static const TunedRange ranges[] = {{-1, 3, 3}, {0, 1, 0, true}, {-5, 1000, 7, true}};

static void check_values(const double *values) {
    for (int i = 0; i < 3; i++) {
        assert_true(values[i] >= ranges[i].low && values[i] <= ranges[i].high);
        assert_true(!ranges[i].whole || values[i] == floor(values[i]));
    }
}

// Returns a hash of every value tried. The first candidate wins with a low first value and a high
// second.
static uint64_t run(uint64_t rounds, bool self_play, bool all_tied, double best[3]) {
    Tuner *tuner = tuner_create(&(TunerSetup){ranges, 3, rounds, 5, self_play, 2});
    uint64_t hash = 0, round = 0;
    for (int batch = 0; !tuner_is_over(tuner); batch++) {
        double scores[200], pair[2][3];
        for (int i = 0; round < tuner_batch_start(tuner, batch + 1); round++, i++) {
            tuner_candidates(tuner, round, pair[0], pair[1]);
            check_values(pair[0]);
            check_values(pair[1]);
            hash = hash_bytes(hash, pair, sizeof pair);
            double rival = self_play ? pair[1][1] - pair[1][0] : 0;
            scores[i] = all_tied ? 0.5 : pair[0][1] - pair[0][0] > rival;
        }
        tuner_learn(tuner, scores);
        for (int i = 0; i < 3; i++)
            best[i] = tuner_latest(tuner, i)->best;
        check_values(best);
    }
    assert_int_equal(round, rounds);
    tuner_destroy(tuner);
    return hash;
}

TEST(stays_in_its_ranges_on_any_budget) {
    double best[3] = {0};
    for (uint64_t rounds = 1; rounds < 3000; rounds = rounds * 3 / 2 + 1) {
        run(rounds, true, false, best);
        run(rounds, false, false, best);
    }
}

TEST(keeps_the_start_when_every_round_is_tied) {
    double best[3] = {0};
    run(2000, true, true, best);
    for (int i = 0; i < 3; i++)
        assert_true(best[i] == ranges[i].start);
}

TEST(has_room_for_the_largest_budget_and_any_ladder) {
    Tuner *tuner = tuner_create(&(TunerSetup){ranges, 1, MAX_TUNING_GAMES, 5, true, 1});
    uint64_t end = 0;
    for (int batch = 0; batch < MOST_BATCHES; batch++)
        end += tuner_batch_rounds(end);
    assert_true(end >= MAX_TUNING_GAMES);
    for (int low = -1000; low <= 10; low++) {
        scout_begin(&tuner->climbs->scout, &(TunedRange){low, low + 999.5});
        assert_in_range(tuner->climbs->scout.count, 10, MOST_RUNGS - 1);
    }
    tuner_destroy(tuner);
}

// An interrupted tuning goes on by running the method again.
TEST(gives_the_same_bits_everywhere) {
    double best[3] = {0};
    assert_int_equal(run(2000, false, false, best), UINT64_C(0xd8113264dd4e6cef));
    assert_int_equal(run(2000, true, false, best), UINT64_C(0x3e347aace2f10d84));
    assert_true(best[0] < -0.9 && best[1] == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loses_little_on_the_usual_problems),
        cmocka_unit_test(copes_with_the_hard_problems),
        cmocka_unit_test(tells_the_parameters_that_do_nothing),
        cmocka_unit_test(finds_a_lopsided_hill_in_a_wide_range),
        cmocka_unit_test(has_room_for_the_largest_budget_and_any_ladder),
        cmocka_unit_test(stays_in_its_ranges_on_any_budget),
        cmocka_unit_test(keeps_the_start_when_every_round_is_tied),
        cmocka_unit_test(gives_the_same_bits_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
