// Verdicts on random mixes of repeats, forfeits, disputes, seats and missing games.
#include "tests/support/testing.h"

#include <math.h>

#include "harness/plan/seating.h"
#include "harness/results/judgement.h"
#include "harness/results/stopping.h"
#include "tests/harness/chance.h"

typedef struct {
    double wins, repeated_wins; // the first player's chances, in new rounds and in the repeated one
    double repeats, forfeits, missing;
} Mix;

static double maybe(Rng *rng, double most) {
    return rng_below(rng, 2) ? most * rng_unit(rng) : 0;
}

// Equal luck gives equal games.
static GameRecord make_game(const Match *match, uint64_t number, double wins, double forfeits,
                            Rng *luck) {
    int seats = match->game->players;
    GameRecord record = {number, rng_next(luck), .result.winner = NOBODY};
    SeatResult *results = record.result.seats;
    for (int seat = 0; seat < seats; seat++) {
        results[seat].score = (int)rng_below(luck, 3);
        if (seating_player(match, number, seat) == 0)
            results[seat].score += rng_unit(luck) < wins ? 2 : -2;
        results[seat].points = results[seat].score;
    }
    int forfeiter = rng_unit(luck) < forfeits ? (int)rng_below(luck, (uint32_t)seats + 1) : NOBODY;
    if (forfeiter == seats) {
        record.termination = TERMINATION_DISPUTED;
        return record;
    }
    if (forfeiter != NOBODY)
        record_forfeit(&record, forfeiter, TERMINATION_CRASH);
    for (int seat = 0, top = -9; seat < seats; seat++)
        if (seat != forfeiter && results[seat].score >= top) {
            record.result.winner = results[seat].score == top ? NOBODY : seat;
            top = results[seat].score;
        }
    record_place_seats(&record, seats);
    return record;
}

static Tally play(const Match *match, Mix mix, Rng *rng) {
    const Series *rule = match->series;
    Tally tally = tally_begin(match->game->players, rule->round_games);
    Counter counter = counter_begin(0);
    Rng usual = {rng_next(rng)}, luck = usual;
    bool is_usual = false;
    for (uint64_t number = 1; number <= rule->games && !tally.stop; number++) {
        if ((number - 1) % tally.round_games == 0) {
            is_usual = rng_unit(rng) < mix.repeats;
            luck = is_usual ? usual : (Rng){rng_next(rng)};
        }
        if (rng_unit(rng) < mix.missing) {
            stopping_settle(rule, &tally);
            continue;
        }
        GameRecord record =
            make_game(match, number, is_usual ? mix.repeated_wins : mix.wins, mix.forfeits, &luck);
        assert_true(counter_add(&counter, &tally, &record, &(Error){0}));
        if (tally.games == number && number % tally.round_games == 0)
            stopping_judge(rule, &tally);
    }
    stopping_settle(rule, &tally);
    counter_end(&counter, &tally);
    tally.complete = tally.stop || tally.games == rule->games;
    return tally;
}

static void check_inside(Estimate estimate, int trial) {
    require(isnan(estimate.value) || (estimate.interval.low <= estimate.value &&
                                      estimate.value <= estimate.interval.high),
            "trial %d: %g is outside its interval", trial, estimate.value);
}

static void check_figures(const Result *result, int trial) {
    double sum = 0;
    for (int player = 0; player < result->tally.players; player++) {
        check_inside(result_score(result, player), trial);
        check_inside(tally_points(&result->tally, player), trial);
        sum += result_score(result, player).value;
    }
    check_inside(result_score(result, FIRST_SEAT), trial);
    check_inside(result_elo(result), trial);
    if (result->tally.games > result->tally.disputed)
        assert_near(sum, 1, 1e-12);
}

// Whether the score agrees with a pass, or else with a fail.
static bool score_passes(const Result *result, const Check *check) {
    const Series *series = result->match.series;
    double score = result_score(result, 0).value;
    if (strcmp(check->name, "min_score") == 0)
        return score >= series->expect.min_score;
    if (strcmp(check->name, "max_score") == 0)
        return score <= series->expect.max_score;
    if (strcmp(check->name, "sprt") == 0)
        return score >
               elo_to_score(check->verdict == VERDICT_PASS ? series->sprt.elo0 : series->sprt.elo1);
    return result->tally.forfeits <= series->expect.max_forfeits;
}

TEST(a_score_lies_in_its_interval_and_no_verdict_contradicts_it) {
    Rng rng = {11};
    int verdicts[VERDICT_FAIL + 1] = {0};
    g_autoptr(Plan) plan = plan_new(NULL, PLUGINS_LISTED);
    g_array_append_vals(plan->entrants, &(Entrant){"player"}, 1);
    for (int trial = 0; trial < SAMPLES(4000); trial++) {
        Game game = {.players = 2 + (trial % 3 == 0)};
        double elo = 400 * rng_unit(&rng) - 200;
        Series series = {.games = 1 + rng_below(&rng, 400),
                         .round_games = seating_orders(game.players, rng_below(&rng, 2)),
                         .has_sprt = trial % 3 == 1,
                         .sprt = {elo, elo + 50, 0.05, 0.05},
                         .plan = plan};
        series.expect = (Expect){.has_min_score = trial % 2,
                                 .has_max_score = trial % 2 == 0 && !series.has_sprt,
                                 .min_score = rng_unit(&rng),
                                 .max_score = rng_unit(&rng),
                                 .max_forfeits = (uint64_t)maybe(&rng, 20)};
        Mix mix = {rng_unit(&rng), rng_unit(&rng), maybe(&rng, 1), maybe(&rng, 0.02),
                   trial % 5 ? 0 : maybe(&rng, 0.9)};
        Result result = {{&series, &game}};
        result.tally = play(&result.match, mix, &rng);
        Verdict verdict =
            judge_results(&(Ledger){.run.finished = result.tally.complete, .results = &result}, 1);
        check_figures(&result, trial);
        for (int i = 0; i < result_check_count(&result); i++) {
            const Check *check = &result.judgement->checks[i];
            require(check->verdict == VERDICT_INCONCLUSIVE ||
                        score_passes(&result, check) == (check->verdict == VERDICT_PASS),
                    "trial %d: expected %s; saw %s", trial, check->expected, check->seen);
        }
        assert_true(verdict != VERDICT_PASS || result.tally.complete);
        assert_true(verdict == VERDICT_FAIL || result.tally.forfeits <= series.expect.max_forfeits);
        verdicts[verdict]++;
        g_free(result.judgement);
        tally_destroy(&result.tally);
    }
    for (int verdict = VERDICT_PASS; verdict <= VERDICT_FAIL; verdict++)
        assert_true(verdicts[verdict] > SAMPLES(4000) / 10);
}

static void check_parts(Outcome outcome, int forfeiter, const uint64_t sixths[3]) {
    Tally tally = tally_begin(3, 1);
    Counter counter = counter_begin(0);
    GameRecord record = {.number = 1};
    record.result.winner = outcome.winner;
    for (int seat = 0; seat < 3; seat++)
        record.result.seats[seat].score = outcome.scores[seat];
    if (forfeiter != NOBODY)
        record_forfeit(&record, forfeiter, TERMINATION_CRASH);
    record_place_seats(&record, 3);
    assert_true(counter_add(&counter, &tally, &record, &(Error){0}));
    for (int player = 0; player < 3; player++)
        assert_int_equal(tally.by_player[player].parts, sixths[player]);
    counter_end(&counter, &tally);
    tally_destroy(&tally);
}

TEST(tied_leaders_split_the_point) {
    check_parts((Outcome){1, {2, 5, 4}}, NOBODY, (uint64_t[]){0, 6, 0});
    check_parts((Outcome){NOBODY, {2, 5, 5}}, NOBODY, (uint64_t[]){0, 3, 3});
    check_parts((Outcome){NOBODY, {5, 5, 5}}, NOBODY, (uint64_t[]){2, 2, 2});
    check_parts((Outcome){NOBODY, {1, 9, 1}}, 1, (uint64_t[]){3, 0, 3});
}

// At the very limit, where a false pass is likeliest. Advice to play over 100,000 games is not
// taken.
TEST(a_min_score_that_is_extended_once_passes_falsely_twice_as_often) {
    Rng rng = {12};
    int trials = SAMPLES(4000), passes[2] = {0};
    for (int trial = 0; trial < trials; trial++) {
        Game game = {.players = 2};
        Series series = {.games = 100 + 2 * rng_below(&rng, 150),
                         .round_games = 2,
                         .expect = {.has_min_score = true, .min_score = 0.5}};
        Result result = {{&series, &game}, tally_begin(2, 2)};
        Tally *tally = &result.tally;
        for (int turn = 0; turn < 2 && series.games && series.games <= 100000; turn++) {
            for (; tally->games < series.games; tally->games += 2) {
                int parts = odds_half_points(odds_of(0.5, false, 2), &rng);
                tally->by_player->parts += (uint64_t)parts;
                tally_add_round(tally, &(Round){tally->rounds, .players = {{parts}}}, false);
            }
            tally->complete = true;
            g_clear_pointer(&result.judgement, g_free);
            passes[turn] += judge_results(&(Ledger){.run.finished = true, .results = &result}, 1) ==
                            VERDICT_PASS;
            series.games = judge_games_wanted(&result, 1);
        }
        g_free(result.judgement);
        tally_destroy(tally);
    }
    double once = (double)passes[0] / trials, twice = once + (double)passes[1] / trials;
    print_message("false passes: %.1f%%, and %.1f%% with an extension\n", 100 * once, 100 * twice);
    assert_near(once, 0.025, 3 * sqrt(0.025 / trials));
    assert_near(twice, 0.045, 3 * sqrt(0.045 / trials));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_score_lies_in_its_interval_and_no_verdict_contradicts_it),
        cmocka_unit_test(a_min_score_that_is_extended_once_passes_falsely_twice_as_often),
        cmocka_unit_test(tied_leaders_split_the_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
