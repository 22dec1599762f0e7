#include "harness/review/live_game.h"

void live_game_play(LiveGame *live, Move move, Rng *deals) {
    live->game->ops->play(live->game, &live->state, move);
    live->line.moves[live->line.count++] = move;
    game_deal(live->game, &live->state, deals);
}

static State conceal(const Game *game, const State *state, int seat) {
    State seen;
    game_copy(game, &seen, state);
    if (game->ops->conceal)
        game->ops->conceal(game, &seen, seat);
    return seen;
}

State live_game_view(const LiveGame *live, int seat) {
    return conceal(live->game, &live->state, seat);
}

bool live_game_choose(const LiveGame *live, Player *player, Rng *rng, const atomic_bool *stop,
                      Move *move, SearchInfo *info, Error *error) {
    int seat = (unsigned char)live->state.to_move;
    State state = live_game_view(live, seat);
    State start = conceal(live->game, &live->start, seat);
    Turn turn = {&state, &start, &live->line, rng, stop, .info = info};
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
