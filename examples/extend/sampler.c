// A complete strategy, for any game: it plays random games after each move, and picks the move that
// won the most of them.
#include "strategies/strategy.h"

enum { GAMES };

static const Param params[] = {
    [GAMES] = {"games", PARAM_INTEGER, "20", 1, 1000000, .help = "random games for each move"},
};

typedef struct {
    Player base; // every player starts with this
    const Game *game;
    int games;
} Sampler;

static int count_wins(const Sampler *sampler, const Turn *turn, Move move) {
    const Game *game = sampler->game;
    int wins = 0;
    for (int i = 0; i < sampler->games && !turn_is_stopped(turn); i++) {
        State next;
        game_copy(game, &next, turn->state);
        if (game->ops->guess) // the game has secrets, which were wiped from turn->state
            game->ops->guess(game, &next, turn->rng);
        game->ops->play(game, &next, move);
        wins += game_playout(game, &next, turn->rng).winner == turn->state->to_move;
    }
    return wins;
}

static Termination choose(Player *player, const Turn *turn, Move *move, Error *error) {
    (void)error;
    const Sampler *sampler = (const Sampler *)player;
    Move moves[MAX_MOVES];
    int count = sampler->game->ops->moves(sampler->game, turn->state, moves), most = -1;
    for (int i = 0; i < count; i++) {
        int wins = count_wins(sampler, turn, moves[i]);
        if (wins > most) {
            most = wins;
            *move = moves[i];
        }
    }
    return TERMINATION_NORMAL;
}

static const PlayerOps ops = {.choose = choose};

static Player *create(const Game *game, const Spec *spec, Error *error) {
    Sampler *sampler = allocate(1, sizeof *sampler, error);
    if (sampler)
        *sampler = (Sampler){{&ops}, game, (int)spec->values[GAMES].integer};
    return (Player *)sampler;
}

const Strategy sampler_strategy = {
    .schema = {"sampler", "the move that wins the most random games", params, COUNT_OF(params)},
    .plays = strategy_plays_all,
    .create = create,
};
