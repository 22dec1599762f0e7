#include "harness/review/situation.h"

void situation_play(Situation *situation, Move move, Rng *deals) {
    situation->game->ops->play(situation->game, &situation->state, move);
    situation->line.moves[situation->line.count++] = move;
    game_deal(situation->game, &situation->state, deals);
}

static State conceal(const Game *game, const State *state, int seat) {
    State seen;
    game_copy(game, &seen, state);
    if (game->ops->conceal)
        game->ops->conceal(game, &seen, seat);
    return seen;
}

State situation_view(const Situation *situation, int seat) {
    return conceal(situation->game, &situation->state, seat);
}

bool situation_choose(const Situation *situation, Player *player, Rng *rng, const atomic_bool *stop,
                      Move *move, SearchInfo *info, Error *error) {
    int seat = (unsigned char)situation->state.to_move;
    State state = situation_view(situation, seat);
    State start = conceal(situation->game, &situation->start, seat);
    Turn turn = {&state, &start, &situation->line, rng, stop, .info = info};
    Termination termination = player->ops->choose(player, &turn, move, error);
    if (turn_is_stopped(&turn))
        return error_interrupted(error);
    if (termination == TERMINATION_NORMAL)
        return game_has_kept_limits(situation->game, error);
    error->kind = ERROR_BROKEN;
    return false;
}

bool situation_ask(const Situation *situation, Player *player, uint64_t seed,
                   const atomic_bool *stop, Move *move, SearchInfo *info, Error *error) {
    Rng rng = rng_stream(seed, 0, 0);
    if (!player_begin(player, situation->state.to_move, seed, stop, error))
        return false;
    bool ok = situation_choose(situation, player, &rng, stop, move, info, error);
    player_end(player);
    return ok;
}

const char *usual_judge(const Game *game) {
    return game->players == 2 ? "alphabeta:nodes=20000" : "mcts:playouts=5000";
}
