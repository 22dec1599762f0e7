// The test of a published row, on simulated games.
#include <math.h>

#include "harness/results/reproduction.h"
#include "harness/stats/significance.h"
#include "tests/support/testing.h"

typedef struct {
    int round_games;
    double win, draw; // a game's chances
    double alike;     // how often a pair's second game just has the first one's result
    double split;     // how often the opening decides, so that each player wins once
} Players;

static Tally play(const Players *players, int games, Rng *rng) {
    Tally tally = tally_begin(2, players->round_games);
    Counter counter = counter_begin(0);
    Outcome outcome = {0};
    bool split = false;
    for (int i = 0; i < games; i++) {
        bool second = i % players->round_games;
        double luck = rng_unit(rng);
        split = second ? split : rng_unit(rng) < players->split;
        if (split)
            outcome.winner = second;
        else if (!second || rng_unit(rng) >= players->alike)
            outcome.winner = luck < players->draw ? NOBODY : luck >= players->draw + players->win;
        // The players change seats for a pair's second game.
        GameRecord record = {(uint64_t)i + 1, .randomised = true,
                             .result.winner =
                                 outcome.winner == NOBODY ? NOBODY : outcome.winner ^ second};
        record_place_seats(&record, 2);
        assert_true(counter_add(&counter, &tally, &record, &(Error){0}));
    }
    counter_end(&counter, &tally);
    return tally;
}

// The share of trials in which the row is said to differ, by our test or by Fisher's on the wins.
static double alarms(const Players *source, const Players *ours, int games, PublishedKind kind,
                     bool plainly) {
    int trials = SAMPLES(1000), count = 0;
    Rng rng = rng_stream(1, (uint64_t)games, kind);
    for (int trial = 0; trial < trials; trial++) {
        Tally theirs = play(source, games, &rng), tally = play(ours, games * (1 + trial % 3), &rng);
        double score = ((double)theirs.by_player[0].wins + (double)theirs.draws / 2) / games;
        Published published = {true,         kind,         theirs.by_player[0].wins,
                               theirs.draws, theirs.games, round(1000 * score) / 1000};
        count += (plainly ? significance_fisher(theirs.by_player[0].wins, theirs.games,
                                                tally.by_player[0].wins, tally.games)
                          : reproduction_test(&published, &tally).p) <= 0.05;
        tally_destroy(&theirs);
        tally_destroy(&tally);
    }
    return (double)count / trials;
}

TEST(the_same_players_differ_one_time_in_twenty_at_most) {
    static const Players kinds[] = {
        {2, 0.5},           {2, 0.5, 0, 1},      {2, 0.7, 0, 0.5},
        {2, 0.95, 0, 1},    {2, 0.6, 0, 0, 0.8}, {2, 0.2, 0.6, 1},
        {2, 0.4, 0.3, 0.3}, {1, 0.1, 0.8},       {1, 0.6, 0.2},
    };
    double most = 0.05 + 3 * sqrt(0.05 * 0.95 / SAMPLES(1000));
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        for (int games = 20; games <= 400; games *= 20)
            for (PublishedKind kind = PUBLISHED_WINS; kind <= PUBLISHED_SCORE; kind++) {
                double rate = alarms(&kinds[i], &kinds[i], games, kind, false);
                require(rate <= most, "players %zu, %d games, kind %d: %.3f false alarms", i, games,
                        kind, rate);
            }
}

TEST(taking_pairs_for_single_games_would_raise_false_alarms) {
    const Players alike = {2, 0.5, 0, 1};
    assert_true(alarms(&alike, &alike, 400, PUBLISHED_WINS, true) > 0.1);
}

TEST(other_players_are_found_out) {
    const Players even = {2, 0.5}, stronger = {2, 0.62}, drawing = {2, 0.4, 0.2};
    for (PublishedKind kind = PUBLISHED_WINS; kind <= PUBLISHED_SCORE; kind++)
        assert_true(alarms(&even, &stronger, 400, kind, false) > 0.9);
    assert_true(alarms(&even, &drawing, 400, PUBLISHED_WINS_AND_DRAWS, false) > 0.99);
}

TEST(single_games_get_fishers_own_test) {
    for (int draws = 0; draws < 2; draws++) {
        Tally tally = play(&(Players){1, 0.6, 0.2 * draws}, 300, &(Rng){1});
        Reproduction seen = reproduction_test(&(Published){.wins = 7, .games = 20}, &tally);
        assert_near(seen.p, significance_fisher(7, 20, tally.by_player[0].wins, 300), 0);
        assert_near(seen.published.interval.low, score_wilson(7, 20).interval.low, 0);
        assert_near(seen.ours.value, (double)tally.by_player[0].wins / 300, 1e-15);
        tally_destroy(&tally);
    }
}

TEST(a_rounded_score_stands_for_all_that_round_to_it) {
    Tally tally = play(&(Players){2, 0.524}, 1000000, &(Rng){1});
    Published published = {.kind = PUBLISHED_SCORE, .games = 1000000, .score = 0.52};
    assert_true(reproduction_test(&published, &tally).p > 0.5);
    published.score = 0.521;
    assert_true(reproduction_test(&published, &tally).p < 0.05);
    tally_destroy(&tally);
}

static Reproduction against(const Tally *tally, double score) {
    return reproduction_test(&(Published){.kind = PUBLISHED_SCORE, .games = 10, .score = score},
                             tally);
}

TEST(the_range_of_a_score_is_not_that_of_a_rounded_count) {
    Tally plain = play(&(Players){1, 0.5}, 4000, &(Rng){1});
    // Wilson's bounds for 14.5% and 15.5% of 10 games.
    assert_near(against(&plain, 0.15).published.interval.low, 0.0333, 1e-3);
    assert_near(against(&plain, 0.15).published.interval.high, 0.4640, 1e-3);
    // With three games in four drawn, a score varies as it would over four times as many.
    Tally drawish = play(&(Players){1, 0.125, 0.75}, 40000, &(Rng){1});
    assert_near(against(&drawish, 0.5).published.interval.low,
                score_wilson(20, 40).interval.low - 0.005, 3e-3);
    for (int draws = 0; draws < 8; draws++) {
        Tally tally = play(&(Players){2, 0.5 - draws * 0.05, draws * 0.1}, 400, &(Rng){1});
        for (int points = 0; points <= 20; points++)
            assert_near(against(&tally, points / 20.0).published.interval.low,
                        1 - against(&tally, 1 - points / 20.0).published.interval.high, 1e-9);
        tally_destroy(&tally);
    }
    tally_destroy(&plain);
    tally_destroy(&drawish);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_players_differ_one_time_in_twenty_at_most),
        cmocka_unit_test(taking_pairs_for_single_games_would_raise_false_alarms),
        cmocka_unit_test(other_players_are_found_out),
        cmocka_unit_test(single_games_get_fishers_own_test),
        cmocka_unit_test(a_rounded_score_stands_for_all_that_round_to_it),
        cmocka_unit_test(the_range_of_a_score_is_not_that_of_a_rounded_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
