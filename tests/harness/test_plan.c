// A plan works out each match from its number. The twin lists them all.
#include "tests/support/testing.h"

#include "harness/plan/seating.h"

typedef struct {
    const Plan *plan;
    int seats, number;
    uint16_t players[MAX_SEATS];
} Listing;

static void check_meetings(Listing *listing, int seat, int from) {
    if (seat == listing->seats) {
        Match match = plan_match(listing->plan, ++listing->number);
        assert_int_equal(match.game->players, seat);
        assert_memory_equal(match.players, listing->players, (size_t)seat * sizeof(uint16_t));
        return;
    }
    bool is_fixed = seat == 0 && listing->plan->tournament == TOURNAMENT_GAUNTLET;
    for (int player = from; player < (is_fixed ? 1 : (int)listing->plan->entrants->len); player++) {
        listing->players[seat] = (uint16_t)player;
        check_meetings(listing, seat + 1, player + 1);
    }
}

TEST(a_tournaments_matches_are_its_combinations_in_order) {
    Rng rng = {1};
    for (int trial = 0; trial < 60; trial++) {
        g_autoptr(Plan) plan = plan_new(NULL, PLUGINS_NAMED);
        plan->tournament = trial & 1 ? TOURNAMENT_GAUNTLET : TOURNAMENT_ROUND_ROBIN;
        g_array_set_size(plan->entrants, MAX_SEATS + rng_below(&rng, 7));
        Game games[3] = {0};
        for (int i = 0; i < 3; i++) {
            games[i].players = 2 + (int)rng_below(&rng, MAX_SEATS - 1);
            g_array_append_vals(plan->variants, &(GameVariant){.game = &games[i]}, 1);
            g_array_append_vals(plan->series, &(Series){.variant = i}, 1);
        }
        assert_true(plan_link(plan));
        Listing listing = {plan};
        for (int i = 0; i < 3; i++) {
            listing.seats = games[i].players;
            check_meetings(&listing, 0, 0);
        }
        assert_int_equal(listing.number, plan->match_count);
        g_array_set_size(plan->variants, 0); // its games are not the plan's to close
    }
}

TEST(a_round_puts_each_player_in_each_seat_equally_often) {
    for (int players = 2; players <= MAX_SEATS; players++) {
        int orders = seating_orders(players, true), sat[MAX_SEATS][MAX_SEATS] = {0};
        for (int order = 0; order < orders; order++)
            for (int seat = 0; seat < players; seat++)
                sat[seating_in_order(players, order, seat)][seat]++;
        for (int cell = 0; cell < players * players; cell++)
            assert_int_equal(sat[cell / players][cell % players], orders / players);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tournaments_matches_are_its_combinations_in_order),
        cmocka_unit_test(a_round_puts_each_player_in_each_seat_equally_often),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
