#include "harness/cli/setup.h"

#include "harness/cli/flags.h"
#include "harness/cli/plugin_flag.h"
#include "harness/config/opening_line.h"

static bool reach_position(LiveGame *setup, const Call *call, RandomStart random_start,
                           Error *error) {
    const Game *game = setup->game;
    const char *position = call_value(call, &flag_position)->text;
    const char *moves = call_value(call, &flag_moves)->text;
    uint64_t seed;
    if (!call_seed(call, &seed, error))
        return false;
    // What a game deals changes no move's legality, so any deal will do.
    if (!position && game->has_random_start && !game->ops->deal &&
        random_start == RANDOM_START_REFUSED)
        return error_input(error, "%s starts at random, but %s needs one position; give --position",
                           game->spec, call->command->name);
    Rng rng = rng_stream(seed, 0, 0);
    if (!position)
        game->ops->start(game, &setup->start, &rng);
    else if (!opening_line_position(game, position, &setup->start, error))
        return error_at(error, "--position");
    live_game_rewind(setup);
    return !moves || opening_line_play(setup, moves, error) || error_at(error, "--moves");
}

bool setup_open(LiveGame *setup, const Call *call, RandomStart random_start, Error *error) {
    *setup = (LiveGame){call_open_game(call, call_value(call, &flag_position)->text, error)};
    if (setup->game && reach_position(setup, call, random_start, error))
        return true;
    game_close(setup->game);
    return false;
}
