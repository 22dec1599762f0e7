#include "harness/cli/flags.h"
#include "harness/cli/plugin_flag.h"
#include "harness/cli/setup.h"
#include "harness/output/board.h"
#include "harness/output/moves.h"

static bool run(Call *call, Error *error) {
    LiveGame setup;
    if (!setup_open(&setup, call, RANDOM_START_FROM_SEED, error))
        return false;
    const Game *game = setup.game;
    const State *state = &setup.state;
    char position[POSITION_TEXT];
    game->ops->format_position(game, state, position);
    Move legal[MAX_MOVES];
    int count = game->ops->moves(game, state, legal);
    if (!game_has_kept_limits(game, error)) {
        game_close(setup.game);
        return false;
    }
    if (call_format(call) == FORMAT_JSON) {
        GameResult outcome = result_of_state(game, state);
        Json json = {.out = stdout};
        json_object(&json, NULL);
        json_string(&json, "game", game->spec);
        json_string(&json, "position", position);
        seat_write_json(&json, "to_move", state->to_move);
        moves_write_json(&json, "legal", game, legal, count);
        json_boolean(&json, "over", game_is_over(state));
        outcome_write_json(&json, game, &outcome, game_is_over(state));
        json_end(&json);
    } else {
        board_print(game, state, NULL, stdout);
        printf("\nPosition: %s\n", position);
        board_print_status(game, state, stdout);
        char label[32];
        snprintf(label, sizeof label, "Legal moves (%d):", count);
        if (count)
            moves_print(game, label, legal, count, stdout);
    }
    game_close(setup.game);
    return true;
}

const Command show_command = {
    .name = "show",
    .usage = "GAME",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Show a position: the board, the legal moves and the result",
    .examples =
        (const char *const[]){
            "winrate show isola:size=5x5 --moves \"b3d3 d2a4\"",
            "winrate show isola --position \"xxxxx/xxxxx/xRx.B/xxxxx/xxxxx b\" --format json",
            NULL},
    .flags = {&flag_position, &flag_moves, &flag_seed, &flag_format_plain, &flag_plugin},
    .run = run,
};
