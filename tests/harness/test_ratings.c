#include "tests/support/testing.h"

#include <math.h>

#include "harness/stats/ratings.h"

typedef struct {
    int a, b;
    Sample sample;
    const Stripes *stripes;
} Counts;

static Meeting meeting_of(int a, int b, const Sample *sample, const Stripes *stripes) {
    Meeting sum = {(uint16_t)a, (uint16_t)b, stripes != NULL, {0, 1}, .weight = 1, stripes};
    for (int i = 0; i < sample->steps; i++) {
        float rounds = (float)sample->counts[i];
        meeting_add(&sum,
                    &(Meeting){.won[FIRST_IS_OTHER] = rounds * (float)i / 2,
                               .lost[FIRST_IS_OTHER] = rounds * (float)(sample->steps - 1 - i) / 2,
                               .rounds = rounds,
                               .crowding = 1});
    }
    return sum;
}

static void fit_field(Field field, const Counts *counts, Rating *ratings) {
    Meeting *meetings = test_calloc((size_t)field.meeting_count, sizeof *meetings);
    for (int i = 0; i < field.meeting_count; i++)
        meetings[i] = meeting_of(counts[i].a, counts[i].b, &counts[i].sample, counts[i].stripes);
    field.meetings = meetings;
    Error error;
    require(ratings_fit(&field, ratings, &error), "%s", error.message);
    test_free(meetings);
}

static void fit(const Counts *counts, int count, Rating *ratings, int players) {
    fit_field((Field){.meeting_count = count, .player_count = players}, counts, ratings);
    for (int i = 0; i < players; i++)
        require(isfinite(ratings[i].elo) && isfinite(ratings[i].margin), "player %d", i);
}

// An invented table, rated by Ordo and by an independent fit; the margins are Ordo's, simulated.
TEST(ratings_match_the_reference) {
    static const Counts meetings[] = {{0, 1, {3, {35, 10, 55}}}, {0, 2, {3, {30, 8, 62}}},
                                      {0, 3, {3, {19, 6, 75}}},  {0, 4, {3, {6, 2, 92}}},
                                      {1, 2, {3, {38, 12, 50}}}, {1, 3, {3, {27, 10, 63}}},
                                      {1, 4, {3, {11, 4, 85}}},  {2, 3, {3, {34, 8, 58}}},
                                      {2, 4, {3, {16, 4, 80}}},  {3, 4, {3, {26, 6, 68}}}};
    static const double elo[] = {163.7497, 85.4208, 38.8082, -55.5856, -232.3931};
    static const double margin[] = {29.7092, 28.1949, 28.8316, 28.7151, 35.4551};
    Rating ratings[5];
    fit(meetings, COUNT_OF(meetings), ratings, 5);
    for (int i = 0; i < 5; i++) {
        assert_near(ratings[i].elo, elo[i], 1e-4);
        assert_near(ratings[i].margin, margin[i], 0.1 * margin[i]);
        assert_false(ratings[i].padded);
    }
}

TEST(only_those_who_swept_or_were_swept_are_padded) {
    static const Counts meetings[] = {{0, 1, {3, {0, 0, 100}}},
                                      {0, 2, {3, {0, 0, 100}}},
                                      {1, 2, {3, {50, 0, 50}}},
                                      {3, 1, {3, {100, 0, 0}}}};
    Rating ratings[4];
    fit(meetings, COUNT_OF(meetings), ratings, 4);
    assert_true(ratings[0].padded && !ratings[1].padded && !ratings[2].padded && ratings[3].padded);
    assert_near(ratings[0].elo - ratings[1].elo, elo_from_score(200.5 / 201), 1e-3);
    assert_near(ratings[1].elo - ratings[3].elo, elo_from_score(100.5 / 101), 1e-3);
}

TEST(each_pool_has_a_mean_of_zero) {
    static const Counts meetings[] = {{0, 2, {3, {25, 0, 75}}}, {1, 3, {5, {0, 0, 50, 0, 0}}}};
    Rating ratings[5];
    fit(meetings, COUNT_OF(meetings), ratings, 5);
    for (int i = 0; i < 5; i++)
        assert_int_equal(ratings[i].pool, i == 4 ? 2 : i % 2);
    assert_near(ratings[0].elo, elo_from_score(0.75) / 2, 1e-4);
    assert_near(ratings[2].elo, -ratings[0].elo, 1e-9);
    assert_near(ratings[1].elo, 0, 1e-9);
    assert_true(ratings[1].margin > 0);
}

TEST(a_long_ladder_of_sweeps_keeps_its_order) {
    enum { PLAYERS = 60 };
    Counts *meetings = test_calloc(PLAYERS * PLAYERS, sizeof *meetings);
    Rating ratings[PLAYERS];
    for (int reach = 1; reach <= PLAYERS; reach += PLAYERS - 1) {
        int count = 0;
        for (int a = 0; a < PLAYERS; a++)
            for (int b = a + 1; b < PLAYERS && b <= a + reach; b++)
                meetings[count++] = (Counts){a, b, {5, {0, 0, 0, 0, 5000}}};
        fit(meetings, count, ratings, PLAYERS);
        for (int i = 1; i < PLAYERS; i++)
            assert_true(ratings[i].elo < ratings[i - 1].elo - 400);
    }
    test_free(meetings);
}

// With shared luck, one random number decides a round in every match, as it nearly does when
// similar players get the same openings and random streams.
static double simulated_coverage(bool shared_luck, int trials, Rng *rng) {
    enum { PLAYERS = 8, MEETINGS = PLAYERS * (PLAYERS - 1) / 2, ROUNDS = 128, GAP = 30 };
    int covered = 0;
    for (int trial = 0; trial < trials; trial++) {
        Counts meetings[MEETINGS];
        uint32_t items[MEETINGS][STRIPES * 4] = {0};
        Stripes stripes[MEETINGS];
        Rng common = {rng_next(rng)};
        for (int a = 0, i = 0; a < PLAYERS; a++)
            for (int b = a + 1; b < PLAYERS; b++, i++) {
                Rng luck = shared_luck ? common : (Rng){rng_next(rng)};
                double chance = elo_to_score(GAP * (b - a));
                stripes[i] = (Stripes){items[i], STRIPES, 3, 2};
                meetings[i] = (Counts){a, b, {.steps = 3}, &stripes[i]};
                for (int round = 0; round < ROUNDS; round++) {
                    int half_points = 2 * (rng_unit(&luck) < chance);
                    meetings[i].sample.counts[half_points]++;
                    stripes_add_round(
                        &stripes[i], (uint64_t)round, 2,
                        (uint32_t[]){(uint32_t)half_points, (uint32_t)(2 - half_points), 0});
                }
            }
        Rating ratings[PLAYERS];
        fit(meetings, MEETINGS, ratings, PLAYERS);
        covered += fabs(ratings[0].elo - GAP * (PLAYERS - 1) / 2.0) <= ratings[0].margin;
    }
    return (double)covered / trials;
}

TEST(margins_cover_the_truth_even_when_matches_share_their_luck) {
    Rng rng = {1};
    int trials = SAMPLES(1500);
    for (int shared = 0; shared < 2; shared++) {
        double coverage = simulated_coverage(shared, trials, &rng);
        print_message("%s luck: %.1f%% covered\n", shared ? "shared" : "separate", 100 * coverage);
        assert_near(coverage, 0.95, 0.005 + 3.5 * sqrt(0.05 * 0.95 / trials));
    }
}

// A gauntlet of equals but for player 1, who is better by `edge`. Returns how often that one stays
// among the possible best, and sets how many of them do on average.
static double simulated_selection(double edge, double *kept, Rng *rng) {
    enum { PLAYERS = 13, GAMES = 400 };
    int trials = SAMPLES(1000), found = 0;
    *kept = 0;
    for (int trial = 0; trial < trials; trial++) {
        Counts counts[PLAYERS - 1];
        bool contends[PLAYERS] = {false};
        for (int player = 1; player < PLAYERS; player++) {
            counts[player - 1] = (Counts){player, 0, {.steps = 3}};
            contends[player] = true;
            for (int game = 0; game < GAMES; game++)
                counts[player - 1]
                    .sample.counts[rng_unit(rng) < elo_to_score(player == 1 ? edge : 0) ? 2 : 0]++;
        }
        Rating ratings[PLAYERS];
        fit_field((Field){NULL, PLAYERS - 1, PLAYERS, contends}, counts, ratings);
        found += !ratings[1].is_behind;
        for (int player = 1; player < PLAYERS; player++)
            *kept += !ratings[player].is_behind / (double)trials;
    }
    return (double)found / trials;
}

TEST(the_best_player_is_among_those_who_may_be_best) {
    Rng rng = {2};
    double kept, found = simulated_selection(0.01, &kept, &rng);
    print_message("among equals: kept %.1f%% of the time\n", 100 * found);
    assert_true(found > 0.95 - 2 * sqrt(0.05 * 0.95 / SAMPLES(1000)));
    assert_true(simulated_selection(200, &kept, &rng) == 1);
    assert_true(kept < 1.05);
}

TEST(an_anchor_moves_the_ratings_and_carries_no_margin) {
    static const Counts counts[] = {{0, 1, {3, {30, 0, 70}}}, {1, 2, {3, {40, 0, 60}}}};
    Rating ratings[3];
    fit_field((Field){NULL, 2, 3, .anchor = &(int){2}}, counts, ratings);
    assert_true(ratings[2].elo == 0 && ratings[2].margin == 0);
    assert_near(ratings[0].elo, elo_from_score(0.7) + elo_from_score(0.6), 1e-4);
    // Along a chain, the variances of the links add up.
    double variance = 1 / (100 * 0.7 * 0.3) + 1 / (100 * 0.6 * 0.4);
    assert_near(ratings[0].margin / (Z_95 * 400 / M_LN10 * sqrt(variance)), 1, 0.01);
}

// At the best fit, each player is expected to score what they did.
TEST(the_fit_solves_the_likelihood_equations_on_any_graph) {
    enum { MOST = 14 };
    Rng rng = {3};
    for (int trial = 0; trial < SAMPLES(1000); trial++) {
        int players = 2 + (int)rng_below(&rng, MOST - 1),
            count = 1 + (int)rng_below(&rng, 2 * MOST);
        Counts counts[2 * MOST];
        for (int i = 0; i < count; i++) {
            int a = (int)rng_below(&rng, players),
                b = (a + 1 + (int)rng_below(&rng, players - 1)) % players;
            counts[i] = (Counts){a,
                                 b,
                                 {3,
                                  {(uint64_t)pow(10, 6 * rng_unit(&rng)), 0,
                                   (uint64_t)pow(10, 6 * rng_unit(&rng))}}};
        }
        Rating ratings[MOST];
        fit(counts, count, ratings, players);
        double surplus[MOST] = {0};
        for (const Counts *own = counts; own < counts + count; own++) {
            double expected = elo_to_score(ratings[own->a].elo - ratings[own->b].elo);
            double miss =
                (double)own->sample.counts[2] - expected * (double)sample_size(&own->sample);
            surplus[own->a] += miss;
            surplus[own->b] -= miss;
        }
        for (int i = 0; i < players; i++)
            require(fabs(surplus[i]) < 1e-3, "trial %d: %g", trial, surplus[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ratings_match_the_reference),
        cmocka_unit_test(only_those_who_swept_or_were_swept_are_padded),
        cmocka_unit_test(each_pool_has_a_mean_of_zero),
        cmocka_unit_test(a_long_ladder_of_sweeps_keeps_its_order),
        cmocka_unit_test(margins_cover_the_truth_even_when_matches_share_their_luck),
        cmocka_unit_test(the_best_player_is_among_those_who_may_be_best),
        cmocka_unit_test(an_anchor_moves_the_ratings_and_carries_no_margin),
        cmocka_unit_test(the_fit_solves_the_likelihood_equations_on_any_graph),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
