// Simulations of the rules that end a match.
#include "tests/support/testing.h"

#include <math.h>

#include "harness/plan/seating.h"
#include "harness/results/stopping.h"
#include "tests/harness/chance.h"

static void add_round(Tally *tally, int half_points, bool is_repeat) {
    Round round = {tally->rounds, .games = tally->round_games, .players = {{half_points}}};
    tally->games += tally->round_games;
    tally->draws += half_points % 2;
    tally->by_player[0].parts += (uint64_t)half_points;
    tally_add_round(tally, &round, is_repeat);
}

static void play_on(Tally *tally, const Series *rule, Odds odds, uint64_t rounds, Rng *rng) {
    while (!tally->stop && tally->rounds < rounds) {
        add_round(tally, odds_half_points(odds, rng), false);
        stopping_judge(rule, tally);
    }
}

static Tally play(const Series *rule, Odds odds, Rng *rng) {
    Tally tally = tally_begin(2, odds.round_games);
    play_on(&tally, rule, odds, UINT64_MAX, rng);
    return tally;
}

TEST(a_test_that_can_never_decide_ends) {
    Rng rng = {1};
    for (SprtModel model = SPRT_LOGISTIC; model <= SPRT_NORMALIZED; model++) {
        Series rule = {.has_sprt = true, .sprt = {-5, 5, 0.05, 0.05, model}};
        Tally tally = tally_begin(2, 2);
        play_on(&tally, &rule, (Odds){0, 1, 2}, 100, &rng);
        double forecast = 200 + stopping_games_left(&rule, &tally);
        play_on(&tally, &rule, (Odds){0, 1, 2}, 100000, &rng);
        print_message("%s: %d games\n", sprt_model_name(model), (int)tally.games);
        assert_int_equal(tally.stop, STOP_NEITHER_BOUND);
        assert_near(forecast / (double)tally.games, 1, 0.3);
        tally_destroy(&tally);
    }
}

// Games far beyond both bounds rule out both too, and yet deserve their verdict.
TEST(a_clear_winner_passes_a_narrow_test) {
    Rng rng = {2};
    Sprt sprt = {0, 1, 0.05, 0.05};
    Tally tally = play(&(Series){.has_sprt = true, .sprt = sprt}, odds_of(0.9, true, 2), &rng);
    assert_int_equal(sprt_decide(&sprt, tally.judged->llr), VERDICT_PASS);
    tally_destroy(&tally);
}

// So the error rates are those of the plain test, which test_sprt.c measures.
TEST(a_true_hypothesis_is_never_ruled_out) {
    Rng rng = {3};
    int tests = SAMPLES(2000), wrong = 0;
    for (int test = 0; test < tests; test++) {
        bool truth_is_elo1 = test & 1;
        Odds odds = test & 2 ? (Odds){0.05, 0.9, 2} : odds_of(0.5, false, 1);
        double width = test & 2 ? 15 : 50;
        Sprt sprt = {truth_is_elo1 ? -width : 0, truth_is_elo1 ? 0 : width, 0.05, 0.05};
        Tally tally = play(&(Series){.has_sprt = true, .sprt = sprt}, odds, &rng);
        assert_int_equal(tally.stop, STOP_SPRT);
        wrong += (tally.judged->llr > 0) != truth_is_elo1;
        tally_destroy(&tally);
    }
    print_message("%.1f%% wrong\n", 100.0 * wrong / tests);
    assert_true(wrong < 0.05 * tests + 3 * sqrt(0.05 * 0.95 * tests));
}

TEST(the_expected_length_is_the_mean_in_the_worst_case) {
    Rng rng = {4};
    for (int kind = 0; kind < 3; kind++) {
        Sprt sprt = {0, 60, kind == 2 ? 0.01 : 0.05, kind == 2 ? 0.2 : 0.05, kind == 1};
        Series rule = {.has_sprt = true, .sprt = sprt};
        double games = 0, tests = SAMPLES(600);
        for (int test = 0; test < tests; test++) {
            Tally tally = play(&rule, odds_of(elo_to_score(kind == 2 ? 38 : 30), false, 2), &rng);
            games += (double)tally.games / tests;
            tally_destroy(&tally);
        }
        print_message("%.0f games, %.0f expected\n", games, stopping_expected_games(&rule));
        assert_near(games / stopping_expected_games(&rule), 1, 0.05 + 2.5 / sqrt(tests));
    }
}

TEST(the_forecast_of_a_running_test_is_roughly_right) {
    Rng rng = {5};
    Series rule = {.has_sprt = true, .sprt = {0, 30, 0.05, 0.05}};
    for (int elo = 0; elo <= 45; elo += 15) {
        double forecast = 0, played = 0;
        for (int test = 0; test < SAMPLES(150); test++) {
            Odds odds = odds_of(elo_to_score(elo), true, 2);
            Tally tally = tally_begin(2, 2);
            play_on(&tally, &rule, odds, 60, &rng);
            forecast += (double)tally.games + stopping_games_left(&rule, &tally);
            play_on(&tally, &rule, odds, UINT64_MAX, &rng);
            played += (double)tally.games;
            tally_destroy(&tally);
        }
        print_message("at %d Elo: %.2f of the games played\n", elo, forecast / played);
        assert_true(forecast > played / 2 && forecast < played * 2);
    }
}

static Stop test_every_round(const Sprt *sprt, const Tally *tally, double *llr) {
    Sample sample = tally_sample(tally, 0);
    SprtState state = sprt_test(sprt, &sample);
    *llr = state.llr;
    return sprt_decide(sprt, state.llr) ? STOP_SPRT
           : state.against_both >= 1    ? STOP_NEITHER_BOUND
                                        : STOP_NONE;
}

// Now and then the odds jump, so that a run of extreme rounds meets a test that was skipped.
TEST(skipping_quiet_rounds_stops_where_testing_every_round_does) {
    Rng rng = {8};
    uint64_t rounds = 0, skipped = 0;
    for (int trial = 0; trial < SAMPLES(160); trial++) {
        double low = 20 * rng_unit(&rng) - 10, llr = 0;
        Series rule = {.has_sprt = true,
                       .sprt = {low, low + 8 + 15 * rng_unit(&rng), 0.05, 0.05, trial & 1}};
        Odds odds = odds_of(elo_to_score(low + 12 * rng_unit(&rng)), trial & 2, 1 + !(trial & 4));
        Tally tally = tally_begin(2, odds.round_games);
        for (; !tally.stop; rounds++) {
            if (trial & 8 && rng_below(&rng, 1500) == 0)
                odds = odds_of(rng_below(&rng, 2) ? 0.999 : 0.001, rng_below(&rng, 2),
                               odds.round_games);
            add_round(&tally, odds_half_points(odds, &rng), trial & 16 && rng_below(&rng, 3) == 0);
            skipped += tally.judged && tally.rounds < tally.judged->due;
            stopping_judge(&rule, &tally);
            require(tally.stop == test_every_round(&rule.sprt, &tally, &llr), "trial %d", trial);
        }
        assert_near(tally.judged->llr, llr, 0);
        tally_destroy(&tally);
    }
    assert_true(skipped > rounds / 4);
}

static double reach(const Tally *tally) {
    Estimate score = tally_score(tally, 0);
    return fmax(score.value - score.interval.low, score.interval.high - score.value);
}

TEST(a_precision_stops_at_the_first_round_that_meets_it) {
    Rng rng = {6};
    for (int trial = 0; trial < SAMPLES(300); trial++) {
        Series rule = {.precision = 0.04 + 0.4 * pow(rng_unit(&rng), 3)};
        Odds odds = odds_of(rng_unit(&rng), trial & 1, 1 + !(trial & 2));
        Tally tally = tally_begin(2, odds.round_games);
        while (!tally.stop) {
            add_round(&tally, odds_half_points(odds, &rng), trial & 4 && tally.rounds % 2);
            stopping_judge(&rule, &tally);
            require((tally.stop == STOP_PRECISION) == (reach(&tally) <= rule.precision), "trial %d",
                    trial);
        }
        tally_destroy(&tally);
    }
}

TEST(an_interval_that_a_precision_stopped_still_covers_the_truth) {
    static const double scores[] = {0.5, 0.8, 0.95, 0.99};
    Rng rng = {7};
    int trials = SAMPLES(1000);
    for (size_t cell = 0; cell < 2 * COUNT_OF(scores); cell++) {
        double score = scores[cell / 2], games = 0;
        Series rule = {.precision = 0.04};
        int covered = 0;
        for (int trial = 0; trial < trials; trial++) {
            Tally tally = play(&rule, odds_of(score, cell & 1, 1 + (cell & 1)), &rng);
            Interval interval = tally_score(&tally, 0).interval;
            covered += interval.low <= score && score <= interval.high;
            games += (double)tally.games / trials;
            tally_destroy(&tally);
        }
        print_message("score %g, %s: %.1f%% covered, %.0f games\n", score,
                      cell & 1 ? "pairs with draws" : "games", 100.0 * covered / trials, games);
        assert_true(covered > 0.95 * trials - 3.5 * sqrt(0.05 * 0.95 * trials));
        assert_true(games <= stopping_expected_games(&rule));
    }
}

// Places go by strength plus Gumbel noise, so each two players keep to the logistic curve. The map
// favours some seats, which ties the games of a round together.
static void play_round(Tally *tally, Counter *counter, double elo, Rng *rng) {
    double luck[MAX_SEATS] = {0};
    for (int seat = 0; seat < tally->players; seat++)
        luck[seat] = elo ? 0 : 2 * rng_unit(rng);
    for (int game = 0; game < tally->round_games; game++) {
        GameRecord record = {tally->games + 1, .randomised = true, .result.winner = NOBODY};
        for (int seat = 0; seat < tally->players; seat++) {
            int player = seating_in_order(tally->players, game, seat);
            double strength = (player == 0 ? elo : player == 2 ? 150 : 0) * M_LN10 / 400;
            record.result.seats[seat].score =
                (int)(1e5 * (strength + luck[seat] - log(-log(rng_unit(rng) + 1e-300))));
        }
        record_place_seats(&record, tally->players);
        assert_true(counter_add(counter, tally, &record, &(Error){0}));
    }
}

TEST(with_more_seats_the_test_keeps_its_error_rates) {
    Rng rng = {8};
    for (int i = 0; i < 6; i++) {
        int players = (int[]){3, 4, 8}[i / 2], tests = SAMPLES(300), wrong = 0;
        double elo = 60 * (i % 2);
        Series rule = {.has_sprt = true, .sprt = {0, 60, 0.05, 0.05}};
        for (int test = 0; test < tests; test++) {
            Tally tally = tally_begin(players, seating_orders(players, true));
            Counter counter = counter_begin(0);
            while (!tally.stop) {
                play_round(&tally, &counter, elo, &rng);
                stopping_judge(&rule, &tally);
            }
            wrong +=
                sprt_decide(&rule.sprt, tally.judged->llr) != (elo ? VERDICT_PASS : VERDICT_FAIL);
            counter_end(&counter, &tally);
            tally_destroy(&tally);
        }
        print_message("%d seats at %g Elo: %.1f%% wrong\n", players, elo, 100.0 * wrong / tests);
        assert_true(wrong < 0.05 * tests + 3 * sqrt(0.05 * 0.95 * tests));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_test_that_can_never_decide_ends),
        cmocka_unit_test(a_clear_winner_passes_a_narrow_test),
        cmocka_unit_test(a_true_hypothesis_is_never_ruled_out),
        cmocka_unit_test(the_expected_length_is_the_mean_in_the_worst_case),
        cmocka_unit_test(the_forecast_of_a_running_test_is_roughly_right),
        cmocka_unit_test(skipping_quiet_rounds_stops_where_testing_every_round_does),
        cmocka_unit_test(a_precision_stops_at_the_first_round_that_meets_it),
        cmocka_unit_test(an_interval_that_a_precision_stopped_still_covers_the_truth),
        cmocka_unit_test(with_more_seats_the_test_keeps_its_error_rates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
