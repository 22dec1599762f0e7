// Two lines: a game and a position. What is accepted prints back the same, and can be played out.
#include "tests/fuzz/fuzz.h"

static void check_round_trip(const Game *game, const State *state) {
    char text[POSITION_TEXT];
    State again;
    Error error;
    game->ops->format_position(game, state, text);
    promise(game->ops->parse_position(game, text, &again, &error), "%s: %s", text, error.message);
    promise(memcmp(state, &again, game->state_size) == 0, "%s came back as another state", text);
}

static void play_out(const Game *game, State *state) {
    Rng rng = {1};
    game->ops->draw(game, state, &(Picture){0});
    if (game->ops->guess)
        game->ops->guess(game, state, &rng);
    game_playout(game, state, &rng);
    for (int plies = 0; !game_is_over(state); plies++) {
        Move moves[MAX_MOVES];
        game_deal(game, state, &rng);
        int count = game->ops->moves(game, state, moves);
        promise(count > 0 && plies < MAX_PLIES, "the game is stuck after %d plies", plies);
        game->ops->play(game, state, moves[rng_below(&rng, count)]);
    }
    game->ops->outcome(game, state);
    check_round_trip(game, state);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size), *position = text;
    const char *spec = strsep(&position, "\n");
    Error error = {0};
    State state;
    Game *game = position ? game_open(spec, position, &error) : NULL;
    if (game && game->ops->parse_position(game, position, &state, &error)) {
        check_round_trip(game, &state);
        play_out(game, &state);
    } else if (position) {
        promise_refusal(&error);
    }
    game_close(game);
    free(text);
    return 0;
}
