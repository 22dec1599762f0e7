#include "strategies/live_game.h"

// A piece may stand only where the goal has one, and unless pieces `turn`, one of the same side.
static bool extend(const Game *game, const State *state, const State *goal, bool turn, Line *line,
                   int *tries) {
    bool is_there = state->to_move == goal->to_move;
    for (int cell = 0; cell < game->cells; cell++) {
        int now = game->ops->holder(game, state, cell), due = game->ops->holder(game, goal, cell);
        if (now != due && now != NOBODY && (due == NOBODY || !turn))
            return false;
        is_there &= now == due;
    }
    Move moves[MAX_MOVES];
    int count = is_there ? 0 : game->ops->moves(game, state, moves), ply = line->count;
    for (int i = 0; !is_there && i < count && --*tries > 0; i++) {
        State next;
        game_copy(game, &next, state);
        game->ops->play(game, &next, line->moves[ply] = moves[i]);
        line->count = ply + 1;
        is_there = extend(game, &next, goal, turn, line, tries);
    }
    return is_there;
}

bool line_find(const Game *game, const State *goal, Line *line) {
    State start;
    game->ops->start(game, &start, &(Rng){0});
    bool found = false;
    for (int turn = 0, tries = 10000000; !found && turn < 2; turn++) {
        line->count = 0;
        found = extend(game, &start, goal, turn, line, &tries);
    }
    return found;
}

bool live_game_start_at(LiveGame *live, const Game *game, const char *position, Error *error) {
    if (game->cannot_read_positions && strncmp(position, FROM_START, strlen(FROM_START)) == 0) {
        live_game_start(live, game, &(Rng){0});
        return live_game_play_text(live, position + strlen(FROM_START), error);
    }
    live->game = game;
    live->line.count = 0;
    if (!game->ops->parse_position(game, position, &live->start, error))
        return false;
    live_game_rewind(live);
    return true;
}

const char *live_game_as_opening(const LiveGame *live, char text[POSITION_TEXT + LINE_TEXT]) {
    if (live->game->cannot_read_positions)
        line_format(live->game, &live->line,
                    stpcpy(text, live->line.count ? FROM_START " " : FROM_START));
    else
        live->game->ops->format_position(live->game, &live->state, text);
    return text;
}

void live_game_view(const LiveGame *live, int seat, LiveGame *seen) {
    const Game *game = seen->game = live->game;
    game_copy(game, &seen->start, &live->start);
    game_copy(game, &seen->state, &live->state);
    seen->line.count = live->line.count;
    memcpy(seen->line.moves, live->line.moves, (size_t)live->line.count * sizeof(Move));
    if (game->ops->conceal) {
        game->ops->conceal(game, &seen->start, seat);
        game->ops->conceal(game, &seen->state, seat);
    }
}

bool live_game_choose(const LiveGame *live, Player *player, Rng *rng, const atomic_bool *stop,
                      Move *move, SearchInfo *info, Error *error) {
    LiveGame seen;
    live_game_view(live, live->state.to_move, &seen);
    Turn turn = live_game_turn(&seen, rng, stop);
    turn.info = info;
    Termination termination = player->ops->choose(player, &turn, move, error);
    if (turn_is_stopped(&turn))
        return error_interrupted(error);
    if (termination == TERMINATION_NORMAL)
        return game_has_kept_limits(live->game, error);
    error->kind = ERROR_BROKEN;
    return false;
}

bool live_game_ask(const LiveGame *live, Player *player, uint64_t seed, const atomic_bool *stop,
                   Move *move, SearchInfo *info, Error *error) {
    Rng rng = rng_stream(seed, 0, 0);
    if (!player_begin(player, live->state.to_move, seed, stop, error))
        return false;
    bool ok = live_game_choose(live, player, &rng, stop, move, info, error);
    player_end(player);
    return ok;
}

const char *usual_judge(const Game *game) {
    return game->players == 2 ? "alphabeta:nodes=20000" : "mcts:playouts=5000";
}
