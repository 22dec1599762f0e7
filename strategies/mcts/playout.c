#include "strategies/mcts/playout.h"

// A value of v gives the searcher odds of 1 + v against each other seat, and -v the reverse.
// Rounding at random keeps the mean of the whole rewards exact.
static void judge(Playout *playout, const State *state, Rng *rng) {
    double value = evaluation_value(&playout->evaluation, state, playout->searcher);
    double odds = value < 0 ? 1 / (1 - value) : 1 + value, rounding = rng_unit(rng);
    int players = playout->game->players;
    for (int seat = 0; seat < players; seat++) {
        double share = (seat == playout->searcher ? odds : 1) / (odds + players - 1);
        playout->rewards[seat] = (uint32_t)(share * playout->win + rounding);
    }
}

// Returns false at the cutoff.
static bool play_in_steps(Playout *playout, State *state, Rng *rng) {
    const Game *game = playout->game;
    for (int plies = 0; !game_is_over(state); plies++) {
        game_deal(game, state, rng);
        if (playout->evaluation.program && plies >= playout->cutoff && state->to_move >= 0)
            return false;
        Move move = game_random_move(game, state, rng);
        if (state->to_move >= 0)
            move_list_add(&playout->played[state->to_move], move);
        game->ops->play(game, state, move);
    }
    return true;
}

void playout_run(Playout *playout, State *state, Rng *rng) {
    const Game *game = playout->game;
    bool is_whole = !playout->evaluation.program && !game_is_over(state);
    if (is_whole && !playout->tells)
        playout_reward(playout, game_playout(game, state, rng).winner);
    else if (is_whole && game->ops->telling_playout)
        playout_reward(playout,
                       game->ops->telling_playout(game, state, rng, playout->played).winner);
    else if (play_in_steps(playout, state, rng))
        playout_reward(playout, game->ops->outcome(game, state).winner);
    else
        judge(playout, state, rng);
}
