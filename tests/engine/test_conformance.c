// What every registered game must do, on seeded random play and at each CPU level.
#include <ctype.h>

#include "tests/engine/every_game.h"
#include "tests/engine/twin_board.h"
#include "tests/support/testing.h"

static void assert_same_state(const Game *game, const State *a, const State *b) {
    char position[POSITION_TEXT];
    game->ops->format_position(game, a, position);
    require(memcmp(a, b, game->state_size) == 0, "%s: states differ at %s", game->spec, position);
}

static void assert_same_outcome(const Game *game, const State *state, Outcome a, Outcome b) {
    if (game->has_scores)
        assert_memory_equal(a.scores, b.scores, sizeof(int) * game->players);
    if (game_is_over(state) && game->has_points)
        assert_memory_equal(a.points, b.points, sizeof(int) * game->players);
    if (game_is_over(state))
        assert_int_equal(a.winner, b.winner);
}

static void reread(const Game *game, const State *state, State *again) {
    char position[POSITION_TEXT];
    Error error;
    game->ops->format_position(game, state, position);
    require(game->ops->parse_position(game, position, again, &error), "%s: %s", position,
            error.message);
}

static void check_text(const Game *game, const State *state, Rng *rng) {
    (void)rng;
    State again;
    reread(game, state, &again);
    assert_same_state(game, state, &again);
    Move moves[MAX_MOVES], read;
    Error error;
    for (int i = game->ops->moves(game, state, moves); i-- > 0;) {
        char text[MOVE_TEXT];
        int length = game->ops->format_move(game, moves[i], text);
        assert_int_equal(length, strlen(text));
        require(game_parse_move(game, state, text, &read, &error), "%s", error.message);
        assert_int_equal(read, moves[i]);
    }
    Picture picture = {0};
    game->ops->draw(game, state, &picture);
    for (int cell = 0; cell < game->cells; cell++)
        assert_true(isgraph(picture.cells[cell].glyph) && picture.cells[cell].piece <= 16);
}

TEST(positions_and_moves_survive_printing_and_parsing) {
    every_game_check(check_text, 1);
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(a, b);
}

static void check_twin(const Game *game, const State *state, Rng *rng) {
    const Twin *twin = twin_of(game);
    char position[POSITION_TEXT], texts[MAX_MOVES][MOVE_TEXT];
    TwinView view;
    game->ops->format_position(game, state, position);
    twin->look(game, position, &view);
    Move moves[MAX_MOVES];
    int count = game->ops->moves(game, state, moves);
    require(count == view.count && state->to_move == view.to_move,
            "%s at %s: seat %d has %d moves, but the twin says seat %d and %d", game->spec,
            position, state->to_move, count, view.to_move, view.count);
    assert_int_equal(count == 0, game_is_over(state));
    assert_same_outcome(game, state, game->ops->outcome(game, state), view.outcome);
    for (int i = 0; i < count; i++)
        game->ops->format_move(game, moves[i], texts[i]);
    if (count) {
        int chosen = rng_below(rng, count);
        char after[POSITION_TEXT];
        State next = *state;
        game->ops->play(game, &next, moves[chosen]);
        game->ops->format_position(game, &next, after);
        twin->play(game, position, texts[chosen]);
        assert_string_equal(after, position);
    }
    qsort(texts, (size_t)count, MOVE_TEXT, compare_texts);
    qsort(view.moves, (size_t)count, MOVE_TEXT, compare_texts);
    for (int i = 0; i < count; i++)
        assert_string_equal(texts[i], view.moves[i]);
}

TEST(the_rules_agree_with_their_twin) {
    every_game_check(check_twin, 2);
}

static int index_of(const Move *moves, int count, Move move) {
    while (count-- > 0 && moves[count] != move)
        continue;
    return count;
}

// Offers moves of other positions, and legal moves with a character changed, cut or added.
static void check_legality(const Game *game, const State *state, Rng *rng) {
    static const char signs[] = "abcdefghpqvRBGY0123456789. ";
    Move moves[MAX_MOVES], read;
    int count = game->ops->moves(game, state, moves);
    State other;
    testing_random_position(game, rng_below(rng, 10), rng, &other);
    for (int i = 0; i < 40; i++) {
        char text[MOVE_TEXT + 1] = "";
        Move move = game_random_move(game, i % 2 && count ? state : &other, rng);
        int length = game->ops->format_move(game, move, text);
        if (i % 4)
            text[rng_below(rng, length + 1)] = signs[rng_below(rng, sizeof signs)];
        Error error;
        bool accepted = game_parse_move(game, state, text, &read, &error);
        if (accepted)
            require(index_of(moves, count, read) >= 0, "%s takes %s", game->spec, text);
        if (i % 4 == 0 && index_of(moves, count, move) >= 0)
            assert_true(accepted);
    }
}

TEST(only_the_listed_moves_are_accepted) {
    every_game_check(check_legality, 2);
}

static void check_slots(const Game *game, const Move *moves, int count) {
    Move keys[MAX_MOVES];
    for (int i = 0; i < count; i++) {
        int slots[2] = {0, 0}, used = game->ops->move_slots(game, moves[i], slots);
        assert_in_range(used, 1, 2);
        for (int k = 0; k < used; k++)
            assert_in_range(slots[k], 0, game->policy_planes * game->cells - 1);
        keys[i] = (Move)(slots[0] + (used == 2 ? (slots[1] + 1) << 16 : 0));
        assert_int_equal(index_of(keys, i, keys[i]), -1);
    }
}

static int count_features(const Game *game, const State *state) {
    size_t size = (size_t)game->feature_planes * game->cells;
    uint8_t *planes = test_calloc(size, 1);
    game->ops->features(game, state, planes);
    int count = 0;
    for (size_t i = 0; i < size; i++) {
        assert_in_range(planes[i], 0, 1);
        count += planes[i];
    }
    test_free(planes);
    return count;
}

// A symmetry gives a true position, maps the moves one to one, and commutes with playing.
static void check_transform(const Game *game, const State *state, Rng *rng) {
    if (!game->ops->transform)
        return;
    Move moves[MAX_MOVES], images[MAX_MOVES], legal[MAX_MOVES];
    int count = game->ops->moves(game, state, moves);
    check_slots(game, moves, count);
    memcpy(images, moves, sizeof(Move) * count);
    State image = *state, again, next = *state;
    Rng same = *rng;
    game->ops->transform(game, &image, images, count, rng);
    reread(game, &image, &again);
    assert_same_state(game, &image, &again);
    assert_same_outcome(game, state, game->ops->outcome(game, state),
                        game->ops->outcome(game, &image));
    assert_int_equal(count_features(game, &image), count_features(game, state));
    assert_int_equal(game->ops->moves(game, &image, legal), count);
    for (int i = 0; i < count; i++)
        assert_true(index_of(images, count, legal[i]) >= 0);
    if (count) {
        int chosen = rng_below(rng, count);
        game->ops->play(game, &next, moves[chosen]);
        game->ops->transform(game, &next, images, 0, &same);
        game->ops->play(game, &image, images[chosen]);
        assert_same_state(game, &image, &next);
    }
}

TEST(transforms_are_symmetries) {
    every_game_check(check_transform, 3);
}

// What a seat is shown does not depend on what is hidden from it, and a guess is a whole position.
static void check_secrets(const Game *game, const State *state, Rng *rng) {
    State dealt = *state;
    game_deal(game, &dealt, rng);
    assert_same_state(game, state, &dealt);
    for (int seat = 0; seat < game->players && game->ops->conceal; seat++) {
        State seen = *state, again;
        game->ops->conceal(game, &seen, seat);
        assert_memory_not_equal(&seen, state, game->state_size);
        State guessed = seen;
        game->ops->guess(game, &guessed, rng);
        reread(game, &guessed, &again);
        game->ops->conceal(game, &again, seat);
        assert_same_state(game, &seen, &again);
    }
}

TEST(deals_happen_once_and_secrets_stay_hidden) {
    every_game_check(check_secrets, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_and_moves_survive_printing_and_parsing),
        cmocka_unit_test(the_rules_agree_with_their_twin),
        cmocka_unit_test(only_the_listed_moves_are_accepted),
        cmocka_unit_test(transforms_are_symmetries),
        cmocka_unit_test(deals_happen_once_and_secrets_stay_hidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
