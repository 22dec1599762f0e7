#include <inttypes.h>

#include "harness/cli/flags.h"
#include "harness/cli/plugin_flag.h"
#include "harness/cli/setup.h"
#include "harness/support/json.h"

static const Param param_depth = {"DEPTH", PARAM_INTEGER, NULL, 0, MAX_PLIES};
static const Flag flag_divide = {
    {"divide", PARAM_BOOLEAN, .help = "also give the count after each first move"}};

// `json` is NULL for text.
static uint64_t divide(const Game *game, const State *state, int depth, Json *json) {
    Move moves[MAX_MOVES];
    int count = game->ops->moves(game, state, moves);
    uint64_t total = 0;
    if (json)
        json_object(json, "moves");
    for (int i = 0; i < count; i++) {
        State next;
        game_copy(game, &next, state);
        game->ops->play(game, &next, moves[i]);
        uint64_t sequences = game_perft(game, &next, depth - 1);
        char text[MOVE_TEXT];
        game->ops->format_move(game, moves[i], text);
        if (json)
            json_unsigned(json, text, sequences);
        else
            printf("%s %" PRIu64 "\n", text, sequences);
        total += sequences;
    }
    if (json)
        json_end(json);
    return total;
}

static bool run(Call *call, Error *error) {
    ParamValue value;
    LiveGame setup;
    if (!call_argument(call, 1, &param_depth, &value, error) ||
        !setup_open(&setup, call, RANDOM_START_REFUSED, error))
        return false;
    int depth = (int)value.integer;
    Json *json = call_format(call) == FORMAT_JSON ? &(Json){.out = stdout} : NULL;
    if (json) {
        json_object(json, NULL);
        json_string(json, "game", setup.game->spec);
        json_integer(json, "depth", depth);
    }
    uint64_t count = depth > 0 && call_value(call, &flag_divide)->given
                         ? divide(setup.game, &setup.state, depth, json)
                         : game_perft(setup.game, &setup.state, depth);
    bool ok = game_has_kept_limits(setup.game, error);
    if (ok && json) {
        json_unsigned(json, "count", count);
        json_end(json);
    } else if (ok) {
        printf("%" PRIu64 "\n", count);
    }
    game_close(setup.game);
    return ok;
}

const Command perft_command = {
    .name = "perft",
    .usage = "GAME DEPTH",
    .min_arguments = 2,
    .max_arguments = 2,
    .summary = "Count the move sequences of exactly DEPTH plies",
    .details = "The last line is the count alone.",
    .examples = (const char *const[]){"winrate perft isola:size=5x5 3",
                                      "winrate perft hip:size=3 4 --divide", NULL},
    .flags = {&flag_position, &flag_moves, &flag_divide, &flag_format_plain, &flag_plugin},
    .run = run,
};
