// The rules against numbers from independent programs, and against the articles' games.
#include <math.h>

#include "tests/support/testing.h"

enum { DEEPEST = 16, COUNT_SLOTS = 1 << 16, ODDS_SLOTS = 1 << 22 };

// Many sequences reach the same position, so remembering what lies below one makes every row
// affordable.
typedef struct {
    uint64_t key;
    double by_length[DEEPEST];
} Sequences;

typedef struct {
    uint64_t key;
    float wins[2];
} Odds;

static uint64_t key_of(const Game *game, const State *state, int depth) {
    uint64_t key = (uint64_t)depth;
    for (size_t i = 0; i < game->state_size / 8; i++)
        key = hash_add(key, state->room[i]);
    return key;
}

static void add_sequences(Sequences *memo, const Game *game, const State *state, int depth,
                          double *counts) {
    Move moves[MAX_MOVES];
    if (depth == 1) {
        counts[0] += game->ops->moves(game, state, moves);
        return;
    }
    Sequences below = {key_of(game, state, depth)}, *slot = &memo[below.key % COUNT_SLOTS];
    if (slot->key != below.key) {
        int count = game->ops->moves(game, state, moves);
        below.by_length[0] = count;
        for (int i = 0; i < count; i++) {
            State next;
            game_copy(game, &next, state);
            game->ops->play(game, &next, moves[i]);
            add_sequences(memo, game, &next, depth - 1, below.by_length + 1);
        }
        *slot = below;
    }
    for (int i = 0; i < depth; i++)
        counts[i] += slot->by_length[i];
}

TEST(move_sequences_are_the_reference_counts) {
    for (DataRows rows = rows_open("perft.tsv"); rows_next(&rows);) {
        double wanted[DEEPEST], counts[DEEPEST] = {0};
        int depth = 0;
        for (char *rest = rows.fields[1]; *rest; depth++)
            wanted[depth] = strtod(rest, &rest);
        while (SAMPLES(10) < 10 && wanted[depth - 1] > 2e7)
            depth--;
        State state;
        Game *game = testing_game(rows.fields[0], NULL, &state);
        game_deal(game, &state, &(Rng){1});
        Sequences *memo = test_calloc(COUNT_SLOTS, sizeof *memo);
        add_sequences(memo, game, &state, depth, counts);
        for (int i = 0; i < depth; i++) {
            require(counts[i] == wanted[i], "%s: %.0f sequences of %d plies, not %.0f", game->spec,
                    counts[i], i + 1, wanted[i]);
            if (wanted[i] < 1e5)
                assert_int_equal(game_perft(game, &state, i + 1), wanted[i]);
        }
        test_free(memo);
        game_close(game);
    }
}

static Odds odds_of(Odds *memo, const Game *game, const State *state) {
    if (game_is_over(state)) {
        int winner = game->ops->outcome(game, state).winner;
        return (Odds){.wins = {winner == 0, winner == 1}};
    }
    uint64_t key = key_of(game, state, 0); // the largest row fills under half of the slots
    Odds *slot = &memo[key % ODDS_SLOTS];
    while (slot->key && slot->key != key)
        slot = slot + 1 == memo + ODDS_SLOTS ? memo : slot + 1;
    if (slot->key)
        return *slot;
    slot->key = key;
    Move moves[MAX_MOVES];
    double wins[2] = {0, 0};
    int count = game->ops->moves(game, state, moves);
    for (int i = 0; i < count; i++) {
        State next;
        game_copy(game, &next, state);
        game->ops->play(game, &next, moves[i]);
        Odds odds = odds_of(memo, game, &next);
        wins[0] += odds.wins[0];
        wins[1] += odds.wins[1];
    }
    return *slot = (Odds){key, {(float)(wins[0] / count), (float)(wins[1] / count)}};
}

static void check_exact_odds(const Game *game, const State *start, const double wanted[3]) {
    Odds *memo = calloc(ODDS_SLOTS, sizeof *memo);
    require(memo, "out of memory");
    Odds odds = odds_of(memo, game, start);
    free(memo);
    assert_near(odds.wins[0], wanted[1], 1e-6);
    assert_near(odds.wins[1], wanted[2], 1e-6);
}

TEST(random_play_has_the_reference_odds) {
    for (DataRows rows = rows_open("random-play.tsv"); rows_next(&rows);) {
        // By 1 + the winner.
        const double wanted[3] = {rows_number(&rows, 2), rows_number(&rows, 1),
                                  rows_number(&rows, 3)};
        State state;
        Game *game = testing_game(rows.fields[0], NULL, &state);
        if (game->cells <= 9 || SAMPLES(10) == 10)
            check_exact_odds(game, &state, wanted);
        int games = SAMPLES(200000), seen[3] = {0};
        Rng rng = rng_stream(1, 0, 0);
        for (int i = 0; i < games; i++)
            seen[1 + game_playout(game, &state, &rng).winner]++;
        for (int k = 0; k < 3; k++)
            assert_near(seen[k], wanted[k] * games, 4 * sqrt(wanted[k] * (1 - wanted[k]) * games));
        game_close(game);
    }
}

TEST(the_published_games_end_as_printed) {
    for (DataRows rows = rows_open("published-games.tsv"); rows_next(&rows);) {
        State state;
        Game *game = testing_game(rows.fields[0], NULL, &state);
        Line line = {.count = 0};
        Error error;
        require(game_play_text(game, &state, rows.fields[1], &line, &error), "%s", error.message);
        assert_true(game_is_over(&state));
        assert_int_equal(game->ops->outcome(game, &state).winner + 1, rows_number(&rows, 2));
        game_close(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(move_sequences_are_the_reference_counts),
        cmocka_unit_test(random_play_has_the_reference_odds),
        cmocka_unit_test(the_published_games_end_as_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
