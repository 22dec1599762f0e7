// Races and leagues between simulated players. bench_races.c has the fuller study.
#include "tests/support/testing.h"

#include <math.h>

#include "tests/harness/contests.h"

enum { PLAYERS = 20, GAMES = 4000 };

static double shortfall(bool is_race, double cycle, int trials) {
    double sum = 0;
    for (int trial = 0; trial < trials; trial++) {
        g_autoptr(Contest) contest = contest_new(PLAYERS, 60, cycle, (uint64_t)trial);
        int chosen = is_race ? contest_choose(contest, true, PLAYERS, GAMES)
                             : contest_round_robin(contest, GAMES);
        sum += contest_truth(contest, contest_best(contest)) - contest_truth(contest, chosen);
    }
    return sum / trials;
}

TEST(a_race_falls_far_less_short_than_a_round_robin) {
    assert_true(shortfall(true, 0, 150) < shortfall(false, 0, 150) / 3);
}

// A race among the leaders alone would crown whoever suits them, and fall over 10 Elo short.
TEST(a_cycle_does_not_mislead_it) {
    assert_true(shortfall(true, 50, 150) < 6);
}

TEST(margins_hold_although_the_games_were_chosen) {
    int trials = SAMPLES(120);
    for (int is_race = 0; is_race < 2; is_race++) {
        double held = 0, left_out = 0, noise = 3.5 * sqrt(0.05 * 0.95 / trials);
        for (int trial = 0; trial < trials; trial++) {
            g_autoptr(Contest) contest =
                contest_new(PLAYERS, trial & 1 ? 20 : 100, 0, (uint64_t)trial);
            contest_choose(contest, is_race, PLAYERS, GAMES);
            contest_rate(contest);
            const Rating *ratings = contest->ratings;
            for (int i = 0; i < PLAYERS; i++)
                held += fabs(ratings[i].elo - contest_truth(contest, i)) <= ratings[i].margin;
            left_out += ratings[contest_best(contest)].is_behind;
        }
        assert_near(held / trials / PLAYERS, 0.955, 0.01 + noise / sqrt(PLAYERS));
        assert_true(left_out / trials < 0.05 + noise);
    }
}

// It has the most games, so an error in the others' correction shows most in its margin.
TEST(the_margin_of_a_races_winner_holds) {
    int trials = SAMPLES(200), held = 0;
    for (int trial = 0; trial < trials; trial++) {
        g_autoptr(Contest) contest = contest_new(2 * PLAYERS, 60, 0, (uint64_t)trial);
        int winner = contest_choose(contest, true, 2 * PLAYERS, 2 * GAMES);
        contest_rate(contest);
        const Rating *own = &contest->ratings[winner];
        held += fabs(own->elo - contest_truth(contest, winner)) <= own->margin;
    }
    assert_true(held > trials * 0.95 - 3 * sqrt(0.05 * 0.95 * trials));
}

TEST(a_league_places_a_newcomer_sooner_than_a_gauntlet) {
    int games[2] = {0};
    for (int trial = 0; trial < 8; trial++)
        games[trial % 2] += newcomer_games((uint64_t)trial / 2, 240, 40, trial % 2);
    assert_true(games[true] < 0.8 * games[false]);
}

TEST(a_lineup_has_different_active_players_in_order) {
    Rng rng = {1};
    for (int trial = 0; trial < 200; trial++) {
        Belief beliefs[12] = {0};
        int seats = 2 + rng_below(&rng, 7), active = seats + rng_below(&rng, 3);
        Matchmaker matchmaker = {beliefs, 12, active, seats, trial & 1};
        Duel duels[] = {{0, 1, 1e6, 1e6}, {1, 11, 1e6, 1e6}, {0, 11, 1e6, 1e6 * rng_unit(&rng)}};
        matchmaker_learn(&matchmaker, duels, 3, trial & 2);
        uint16_t lineup[8];
        matchmaker_choose(&matchmaker, &rng, lineup);
        for (int seat = 0; seat < seats; seat++)
            assert_true(lineup[seat] < (seat + 1 < seats ? lineup[seat + 1] : active));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_race_falls_far_less_short_than_a_round_robin),
        cmocka_unit_test(a_cycle_does_not_mislead_it),
        cmocka_unit_test(margins_hold_although_the_games_were_chosen),
        cmocka_unit_test(the_margin_of_a_races_winner_holds),
        cmocka_unit_test(a_league_places_a_newcomer_sooner_than_a_gauntlet),
        cmocka_unit_test(a_lineup_has_different_active_players_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
