#include "harness/cli/position.h"

#include "engine/base/worker_pool.h"
#include "harness/cli/flags.h"
#include "harness/config/opening_line.h"

enum { LINE_WIDTH = 96 };

static bool reach_position(LiveGame *live, const Call *call, RandomStart random_start,
                           Error *error) {
    const Game *game = live->game;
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
        game->ops->start(game, &live->start, &rng);
    else if (!opening_line_position(game, position, &live->start, error))
        return error_at(error, "--position");
    live_game_rewind(live);
    return !moves || opening_line_play(live, moves, error) || error_at(error, "--moves");
}

Game *position_open(LiveGame *live, const Call *call, RandomStart random_start, Error *error) {
    g_autoptr(Game) game = call_open_game(call, call_value(call, &flag_position)->text, error);
    *live = (LiveGame){game};
    worker_pool_widen_main_stack();
    return game && reach_position(live, call, random_start, error) ? g_steal_pointer(&game) : NULL;
}

void describe_board(Sink *sink, const LiveGame *live, const float *values) {
    if (sink_is_for_people(sink))
        board_print(live->game, &live->state, values, sink->out);
    document_plain(sink, "\n");
}

void describe_position(Sink *sink, const LiveGame *live, const char *heading) {
    char position[POSITION_TEXT];
    live->game->ops->format_position(live->game, &live->state, position);
    sink_text(sink, "game", NULL, live->game->spec);
    sink_text(sink, "position", heading, position);
    sink_ordinal(sink, "to_move", NULL, MAX(live->state.to_move + 1, 0));
    if (game_is_chance(&live->state))
        sink_flag(sink, "chance", NULL, true);
    if (sink_is_for_people(sink))
        board_print_status(live->game, &live->state, sink->out);
}

void describe_moves(Sink *sink, const char *key, const char *label, const Game *game,
                    const Move *moves, int count) {
    bool is_shown = label && count && sink_is_for_people(sink);
    int column = is_shown ? fprintf(sink->out, "%s", label) : 0;
    sink_list(sink, key);
    for (int i = 0; i < count; i++) {
        char text[MOVE_TEXT];
        if (column + game->ops->format_move(game, moves[i], text) >= LINE_WIDTH)
            column = fprintf(sink->out, "\n ");
        if (is_shown)
            column += fprintf(sink->out, " %s%s", text, i + 1 < count ? "" : "\n");
        sink_text(sink, NULL, NULL, text);
    }
    sink_end(sink);
}

static void describe_seats(Sink *sink, const Game *game, const SeatResult *seats, bool points) {
    sink_list(sink, points ? "points" : "scores");
    for (int seat = 0; seat < game->players; seat++)
        sink_real(sink, NULL, NULL, points ? seats[seat].points : seats[seat].score, NULL);
    sink_end(sink);
}

void describe_result(Sink *sink, const Game *game, const GameResult *result, bool is_over) {
    sink_ordinal(sink, "winner", NULL, is_over ? result->winner + 1 : 0);
    if (game->has_scores)
        describe_seats(sink, game, result->seats, false);
    if (game->has_points && is_over)
        describe_seats(sink, game, result->seats, true);
}
