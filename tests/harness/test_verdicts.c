// Verdicts on random mixes of repeats, forfeits, disputes, seats and missing games.
#include "tests/support/testing.h"

#include "harness/results/stopping.h"
#include "harness/plan/seating.h"
#include "harness/output/model.h"

typedef struct {
    double wins, repeated_wins; // the first player's chances, in new rounds and in the repeated one
    double repeats, forfeits, missing;
} Mix;

static double maybe(Rng *rng, double most) {
    return rng_below(rng, 2) ? most * rng_unit(rng) : 0;
}

// Equal luck gives equal games.
static void add_game(Tally *tally, Round *round, const Match *match, uint64_t number, double wins,
                     double forfeits, Rng *luck) {
    static const int64_t untimed[MAX_PLAYERS];
    Outcome outcome = {NOBODY};
    CountedGame game = {number, .outcome = &outcome, .forfeiter = NOBODY, .think = untimed};
    for (int seat = 0; seat < tally->players; seat++) {
        game.players[seat] = seating_player(match, number, seat);
        outcome.scores[seat] = (int)rng_below(luck, 3);
        if (game.players[seat] == 0)
            outcome.scores[seat] += rng_unit(luck) < wins ? 2 : -2;
        outcome.points[seat] = outcome.scores[seat];
    }
    if (rng_unit(luck) < forfeits) {
        game.termination = TERMINATION_CRASH;
        game.forfeiter = (int)rng_below(luck, (uint32_t)tally->players + 1) - 1;
    }
    for (int seat = 0, top = -9; seat < tally->players; seat++)
        if (seat != game.forfeiter && outcome.scores[seat] >= top) {
            outcome.winner = outcome.scores[seat] == top ? NOBODY : seat;
            top = outcome.scores[seat];
        }
    Error error;
    assert_true(tally_add_game(tally, round, &game, &error));
}

static Tally play(const Match *match, Mix mix, Rng *rng) {
    Tally tally = tally_begin(match->game->players, seating_round_games(match));
    StoppingRule rule = match_stopping(match);
    Round round = {0};
    Rng usual = {rng_next(rng)}, luck = usual;
    bool is_usual = false, seen_usual = false;
    Error error;
    for (uint64_t number = 1; number <= match->games && !tally.stop; number++) {
        if ((number - 1) % (uint64_t)tally.round_games == 0) {
            is_usual = rng_unit(rng) < mix.repeats;
            luck = is_usual ? usual : (Rng){rng_next(rng)};
        }
        if (rng_unit(rng) < mix.missing)
            continue;
        add_game(&tally, &round, match, number, is_usual ? mix.repeated_wins : mix.wins,
                 mix.forfeits, &luck);
        if (round.games == tally.round_games) {
            assert_true(tally_add_round(&tally, &round, is_usual && seen_usual, &error));
            seen_usual |= is_usual;
        }
        if (tally.games == number && number % (uint64_t)tally.round_games == 0)
            assert_true(stopping_judge(&rule, &tally, &error));
    }
    tally.complete = tally.stop || tally.games == match->games;
    return tally;
}

static void check_inside(Estimate estimate, int trial) {
    require(isnan(estimate.value) || (estimate.interval.low <= estimate.value &&
                                      estimate.value <= estimate.interval.high),
            "trial %d: %g is outside its interval", trial, estimate.value);
}

static void check_figures(const Result *result, int trial) {
    double sum = 0;
    for (int player = 0; player < result->tally->players; player++) {
        check_inside(result_score(result, player), trial);
        check_inside(tally_mean(result->tally, &result->tally->points[player]), trial);
        sum += result_score(result, player).value;
    }
    check_inside(result_score(result, FIRST_SEAT), trial);
    check_inside(result_elo(result), trial);
    if (result->tally->games > result->tally->disputed)
        assert_near(sum, 1, 1e-12);
}

// Whether the score agrees with a pass, or else with a fail.
static bool score_passes(const Result *result, const Check *check) {
    const Match *match = result->match;
    double score = result_score(result, 0).value;
    if (strcmp(check->name, "min_score") == 0)
        return score >= match->expect.min_score;
    if (strcmp(check->name, "max_score") == 0)
        return score <= match->expect.max_score;
    if (strcmp(check->name, "sprt") == 0)
        return score >
               elo_to_score(check->verdict == VERDICT_PASS ? match->sprt.elo0 : match->sprt.elo1);
    return result->forfeits <= match->expect.max_forfeits;
}

TEST(a_score_lies_in_its_interval_and_no_verdict_contradicts_it) {
    Rng rng = {11};
    int verdicts[VERDICT_FAIL + 1] = {0};
    for (int trial = 0; trial < SAMPLES(4000); trial++) {
        Game game = {.players = 2 + (trial % 3 == 0)};
        double elo = 400 * rng_unit(&rng) - 200;
        Match match = {.game = &game,
                       .games = 1 + rng_below(&rng, 400),
                       .rotate = rng_below(&rng, 2),
                       .has_sprt = trial % 3 == 1,
                       .sprt = {elo, elo + 50, 0.05, 0.05}};
        match.expect = (Expect){.has_min_score = trial % 2,
                                .has_max_score = trial % 2 == 0 && !match.has_sprt,
                                .min_score = rng_unit(&rng),
                                .max_score = rng_unit(&rng),
                                .max_forfeits = (uint64_t)maybe(&rng, 20)};
        Mix mix = {rng_unit(&rng), rng_unit(&rng), maybe(&rng, 1), maybe(&rng, 0.02),
                   trial % 5 ? 0 : maybe(&rng, 0.9)};
        Tally tally = play(&match, mix, &rng);
        Report report = {.run.finished = tally.complete, .result_count = 1};
        Result result =
            result_of(&(Experiment){.matches = &match, .match_count = 1}, 0, &tally, NULL);
        report.results = &result;
        Error error;
        assert_true(report_judge(&report, &error));
        check_figures(&result, trial);
        for (const Check *check = result.checks; check < result.checks + result.check_count;
             check++)
            require(check->verdict == VERDICT_INCONCLUSIVE ||
                        score_passes(&result, check) == (check->verdict == VERDICT_PASS),
                    "trial %d: expected %s; saw %s", trial, check->expected, check->seen);
        assert_true(report.verdict != VERDICT_PASS || tally.complete);
        assert_true(report.verdict == VERDICT_FAIL || result.forfeits <= match.expect.max_forfeits);
        verdicts[report.verdict]++;
        free(result.checks);
        tally_destroy(&tally);
    }
    for (int verdict = VERDICT_PASS; verdict <= VERDICT_FAIL; verdict++)
        assert_true(verdicts[verdict] > SAMPLES(4000) / 10);
}

static void check_parts(Outcome outcome, int forfeiter, const uint64_t sixths[3]) {
    Tally tally = tally_begin(3, 1);
    CountedGame game = {.number = 1,
                        .players = {0, 1, 2},
                        .outcome = &outcome,
                        .termination = forfeiter == NOBODY ? TERMINATION_NORMAL : TERMINATION_CRASH,
                        .forfeiter = forfeiter,
                        .think = (int64_t[MAX_PLAYERS]){0}};
    Error error;
    assert_true(tally_add_game(&tally, &(Round){0}, &game, &error));
    assert_memory_equal(tally.parts, sixths, sizeof tally.parts);
    tally_destroy(&tally);
}

TEST(tied_leaders_split_the_point) {
    check_parts((Outcome){1, {2, 5, 4}}, NOBODY, (uint64_t[]){0, 6, 0});
    check_parts((Outcome){NOBODY, {2, 5, 5}}, NOBODY, (uint64_t[]){0, 3, 3});
    check_parts((Outcome){NOBODY, {5, 5, 5}}, NOBODY, (uint64_t[]){2, 2, 2});
    check_parts((Outcome){NOBODY, {1, 9, 1}}, 1, (uint64_t[]){3, 0, 3});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_score_lies_in_its_interval_and_no_verdict_contradicts_it),
        cmocka_unit_test(tied_leaders_split_the_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
