#include "strategies/strategy.h"

typedef struct {
    Player base;
    const Game *game;
} RandomPlayer;

static Termination choose(Player *player, const Turn *turn, Move *move, Error *error) {
    (void)error;
    *move = game_random_move(((RandomPlayer *)player)->game, turn->state, turn->rng);
    return TERMINATION_NORMAL;
}

static void analyze(Player *player, const Turn *turn, Analysis *analysis) {
    const Game *game = ((RandomPlayer *)player)->game;
    analysis->kind = VALUE_NUMBER; // it rates every move 0
    analysis->best_count = game->ops->moves(game, turn->state, analysis->best);
}

static const PlayerOps ops = {.choose = choose, .analyze = analyze};

static Player *create(const Game *game, const Spec *spec, Error *error) {
    (void)spec;
    RandomPlayer *player = allocate(1, sizeof *player, error);
    if (player)
        *player = (RandomPlayer){{&ops}, game};
    return (Player *)player;
}

const Strategy random_strategy = {
    .schema = {"random", "uniform over the legal moves", .shared = &epsilon_param},
    .plays = strategy_plays_all,
    .create = create,
};
