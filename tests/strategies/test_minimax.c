// The minimax player, and each game's faster search for it, against a search with no pruning.
#include "engine/terms.h"
#include "strategies/minimax/minimax.h"
#include "tests/engine/every_game.h"
#include "tests/strategies/formula_plain.h"
#include "tests/strategies/minimax_plain.h"
#include "tests/support/testing.h"

#include <glib.h>
#include <math.h>

static Player *open_player(const Game *game, const char *formula, int depth) {
    g_autoptr(GString) spec = g_string_new(NULL);
    g_string_append_printf(spec, "minimax:depth=%d,eval=%s", depth, formula);
    for (int i = 0; strstr(formula, "_table") && i < game->cells; i++) {
        int line = i / game->columns, row = line % game->rows;
        g_string_append_printf(
            spec, "%s%g", i ? " " : ",table=",
            minimax_plain_table((line + game->rows - 1 - 2 * row) * game->columns +
                                i % game->columns));
    }
    return testing_player(game, spec->str);
}

// Where the best moves are few, each of them must come up.
static bool chooses_just_the_best(Player *player, const State *state, const BestList *best,
                                  Rng *rng) {
    int wanted = best->count <= 6 ? best->count : 1;
    bool seen[MAX_MOVES] = {0};
    for (int round = 0; wanted > 0 && round < 200; round++) {
        Move chosen = testing_choose(player, state, rng);
        int index = 0;
        while (index < best->count && best->moves[index] != chosen)
            index++;
        if (index == best->count)
            return false;
        wanted -= !seen[index];
        seen[index] = true;
    }
    return wanted == 0;
}

static void compare(const Game *game, const State *state, const char *formula, int depth,
                    Rng *rng) {
    BestList best;
    double value = minimax_plain(game, state, formula, depth, &best);
    Player *player = open_player(game, formula, depth);
    Analysis analysis;
    testing_analyze(player, state, &analysis);
    double seen = analysis.kind == VALUE_WIN    ? INFINITY
                  : analysis.kind == VALUE_LOSS ? -INFINITY
                                                : analysis.value;
    char position[POSITION_TEXT];
    game->ops->format_position(game, state, position);
    require(seen == value && analysis.best_count == best.count &&
                memcmp(analysis.best, best.moves, (size_t)best.count * sizeof(Move)) == 0,
            "%s \"%s\", %s at depth %d: %d moves worth %g, not %d worth %g", game->spec, position,
            formula, depth, analysis.best_count, seen, best.count, value);
    require(chooses_just_the_best(player, state, &best, rng), "%s \"%s\", %s at depth %d",
            game->spec, position, formula, depth);
    player_close(player);
}

// The deepest search, up to `depth`, that has about `leaves` leaves at most.
static int affordable(const Game *game, const State *state, int depth, double leaves) {
    Move moves[MAX_MOVES];
    int width = game->ops->moves(game, state, moves) + 3;
    while (depth > 1 && pow(width, depth) > leaves)
        depth--;
    return depth;
}

static void compare_on_random_formula(const Game *game, const State *state, double leaves,
                                      Rng *rng) {
    Term terms[MAX_TERMS];
    int count = terms_list(game, terms);
    const char *names[5] = {"own", "opp"};
    for (int i = 2; i < 5; i++) {
        int index = rng_below(rng, count + (game->ops->holder ? 2 : 0));
        names[i] = index < count ? terms[index].name : index == count ? "own_table" : "opp_table";
    }
    char *formula = formula_random(names, 5, 1 + rng_below(rng, 3), rng);
    compare(game, state, formula, affordable(game, state, 1 + rng_below(rng, 7), leaves), rng);
    free(formula);
}

TEST(every_game_without_chance_is_searched_exactly) {
    Rng rng = {1};
    for (int i = 0; every_game_spec(i); i++)
        for (int round = 0; round < SAMPLES(20); round++) {
            Game *game = every_game_open(every_game_spec(i), round % 2);
            State state;
            testing_random_position(game, rng_below(&rng, game->cells), &rng, &state);
            if (!game->ops->deal)
                compare_on_random_formula(game, &state, 3000, &rng);
            game_close(game);
        }
}

TEST(the_games_of_two_pawns_are_searched_exactly) {
    static const char *const specs[] = {"isola:size=4x4",
                                        "isola:size=5x4,starts=fixed",
                                        "isola:size=3x4,starts=fixed",
                                        "isola:size=6x5",
                                        "isola:size=9x8",
                                        "isolation:size=5",
                                        "isolation:size=11x9",
                                        "isolation:size=5x4,reach=queen",
                                        "isolation:size=4,reach=king",
                                        "isolation:size=9x8,reach=queen"};
    static const char *const formulas[] = {
        "own/(opp + 1)",
        "own/(own + opp)",
        "ply < 9 ? own*own - opp : min(own, 2) - sqrt(opp)",
        "(own > 2) - (opp > ply/4)*3",
        "ply > 7 ? opp - own : own - opp",
        "opp - own",
        "own - 2*opp - 0.5*own_centre",
        "own2 - 2*opp2",
        "opp2 - own2 + own - shared",
        "own - 1.5*opp + 0.4*own2 - 0.5*opp2 - 0.3*(own_centre - opp_centre)",
        "abs(own2 - 5) + shared*distance - opp_table",
        "own_territory - opp_area",
        "own_territory - opp_territory + 0.1*own - 0.1*opp_centre",
        "opp_territory + own2",
        "own_area/(opp_area + 1)",
        "1",
    };
    Rng rng = {2};
    for (int round = 0; round < SAMPLES(3000); round++) {
        Game *game = every_game_open(specs[round % COUNT_OF(specs)], rng_below(&rng, 4) == 0);
        State state;
        testing_random_position(game, rng_below(&rng, game->cells), &rng, &state);
        if (rng_below(&rng, 3) == 0)
            compare_on_random_formula(game, &state, 1e5, &rng);
        else
            compare(game, &state, formulas[rng_below(&rng, COUNT_OF(formulas))],
                    affordable(game, &state, 1 + rng_below(&rng, 7), 1e5), &rng);
        game_close(game);
    }
}

// Zones come into their own on boards too full for a search with no pruning.
TEST(floods_on_isola_are_searched_as_by_the_general_search) {
    static const struct {
        const char *spec;
        int plies, depth;
    } games[] = {{"isola:size=6x5", 6, 3}, {"isola:size=5x5,starts=fixed", 6, 3},
                 {"isola:size=8x6", 0, 2}, {"isola:size=7x3", 8, 4},
                 {"isola:size=4x4", 5, 5}, {"isola:size=16x5", 0, 2}};
    static const char *const formulas[] = {"own_territory - opp_territory",
                                           "own_area - opp_area",
                                           "own_area",
                                           "-opp_area + 0.1*ply",
                                           "-own_territory - opp_territory",
                                           "abs(own_territory - 6) + shared",
                                           "opp_area - own_area + own2"};
    Rng rng = {5};
    for (int round = 0; round < SAMPLES(420); round++) {
        int index = round % COUNT_OF(games);
        const char *formula = formulas[round % COUNT_OF(formulas)];
        Game *game = every_game_open(games[index].spec, rng_below(&rng, 4) == 0);
        State state;
        do
            testing_random_position(game, games[index].plies + rng_below(&rng, game->cells / 3),
                                    &rng, &state);
        while (game->ops->ply(game, &state) < games[index].plies);
        Minimax *player = (Minimax *)open_player(game, formula, games[index].depth);
        atomic_bool stop = false;
        Turn turn = {.state = &state, .stop = &stop};
        BestMoves seen, wanted;
        player->search(player, &turn, player->depth, &seen);
        minimax_search_any_game(player, &turn, player->depth, &wanted);
        char position[POSITION_TEXT];
        game->ops->format_position(game, &state, position);
        require(seen.value == wanted.value && seen.count == wanted.count &&
                    memcmp(seen.moves, wanted.moves, (size_t)seen.count * sizeof(Move)) == 0,
                "%s \"%s\", %s: %d moves worth %g, not %d worth %g", game->spec, position, formula,
                seen.count, seen.value, wanted.count, wanted.value);
        player_close(&player->base);
        game_close(game);
    }
}

TEST(a_search_far_beyond_the_end_of_the_game_is_exact_and_ends) {
    static const char *const specs[] = {"isola:size=4x4", "isola:size=4x4,starts=fixed",
                                        "isolation:size=4,reach=king"};
    Rng rng = {4};
    for (int round = 0; round < 30; round++) {
        State state;
        Game *game = testing_game(specs[round % COUNT_OF(specs)], NULL, &state);
        do
            testing_random_position(game, 8, &rng, &state);
        while (game->ops->ply(game, &state) < 8);
        compare(game, &state, round % 2 ? "own2 - opp2" : "own - ply*opp", 256 - round % 4 / 2,
                &rng);
        game_close(game);
    }
}

// What a player remembers of placing its pawn must change no later choice.
TEST(a_used_player_chooses_as_a_new_one_does) {
    State state;
    Game *game = testing_game("isolation:size=5x4", NULL, &state);
    Player *used = open_player(game, "own - opp2", 3);
    Rng rng = {3};
    for (int round = 0; round < 60; round++) {
        testing_random_position(game, round % 3, &rng, &state);
        Player *fresh = open_player(game, "own - opp2", 3);
        Analysis seen, wanted;
        testing_analyze(used, &state, &seen);
        testing_analyze(fresh, &state, &wanted);
        player_close(fresh);
        assert_true(seen.value == wanted.value && seen.nodes == wanted.nodes);
        assert_int_equal(seen.best_count, wanted.best_count);
        assert_memory_equal(seen.best, wanted.best, (size_t)wanted.best_count * sizeof(Move));
    }
    player_close(used);
    game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_game_without_chance_is_searched_exactly),
        cmocka_unit_test(the_games_of_two_pawns_are_searched_exactly),
        cmocka_unit_test(floods_on_isola_are_searched_as_by_the_general_search),
        cmocka_unit_test(a_search_far_beyond_the_end_of_the_game_is_exact_and_ends),
        cmocka_unit_test(a_used_player_chooses_as_a_new_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
