#include "strategies/minimax/minimax.h"

#include <stdlib.h>

#include "strategies/game_hooks.h"

enum { EVAL, DEPTH, TABLE };

static const Param params[] = {
    [EVAL] = {"eval", PARAM_FORMULA, "own - opp", .always_shown = true,
              .help = "what a leaf is worth, from the game's terms and constants such as k=0.5"},
    [DEPTH] = {"depth", PARAM_INTEGER, "1", 1, FIXED_DEPTH_MOST, .always_shown = true,
               .help = "plies to look ahead"},
    [TABLE] = EVALUATION_TABLE_PARAM,
};

static double leaf_value(const void *evaluation, const State *state, int seat) {
    return evaluation_value(evaluation, state, seat);
}

static LeafEvaluator evaluator_of(const Minimax *minimax) {
    return (LeafEvaluator){minimax->evaluation.game, leaf_value, &minimax->evaluation};
}

void minimax_search_any_game(Minimax *player, const Turn *turn, int depth, BestMoves *best) {
    fixed_depth_search(evaluator_of(player), turn, depth, best);
}

static bool begin(Player *player, int seat, uint64_t seed, const atomic_bool *stop, Error *error) {
    (void)seat, (void)seed, (void)stop, (void)error;
    Minimax *minimax = (Minimax *)player;
    if (minimax->begin)
        minimax->begin(minimax);
    return true;
}

static Termination choose(Player *player, const Turn *turn, Move *move, Error *error) {
    (void)error;
    Minimax *minimax = (Minimax *)player;
    BestMoves best;
    int depth = fixed_depth_of(turn, minimax->depth);
    if (minimax->choose && minimax->choose(minimax, turn, depth, move))
        return TERMINATION_NORMAL;
    minimax->search(minimax, turn, depth, &best);
    if (turn->info)
        fixed_depth_report(best.value, best.nodes, depth, turn->info);
    *move = best.moves[rng_below(turn->rng, best.count)];
    return TERMINATION_NORMAL;
}

static void analyze(Player *player, const Turn *turn, Analysis *analysis) {
    Minimax *minimax = (Minimax *)player;
    BestMoves best;
    analysis->depth = fixed_depth_of(turn, minimax->depth);
    minimax->search(minimax, turn, analysis->depth, &best);
    fixed_depth_describe(&best, analysis);
    if (best.value == 0 && minimax->search == minimax_search_any_game &&
        fixed_depth_is_drawn(evaluator_of(minimax), turn, analysis->depth))
        analysis->kind = VALUE_DRAW;
    evaluation_explain(&minimax->evaluation, turn->state, analysis);
}

static void destroy(Player *player) {
    Minimax *minimax = (Minimax *)player;
    evaluation_destroy(&minimax->evaluation);
    free(minimax->tables);
    free(minimax);
}

static const PlayerOps ops = {
    .begin = begin, .choose = choose, .analyze = analyze, .destroy = destroy};

static bool plays(const Game *game) {
    return !game->ops->deal && !game->ops->conceal;
}

static Player *create(const Game *game, const Spec *spec, Error *error) {
    Minimax *minimax = allocate(1, sizeof *minimax, error);
    if (!minimax)
        return NULL;
    minimax->base.ops = &ops;
    minimax->depth = (int)spec->values[DEPTH].integer;
    minimax->search = minimax_search_any_game;
    MinimaxInit *init = game_hooks(game).minimax;
    if (evaluation_init(&minimax->evaluation, game, spec, error) && (!init || init(minimax, error)))
        return &minimax->base;
    destroy(&minimax->base);
    return NULL;
}

const Strategy minimax_strategy = {
    .schema = {"minimax", "looks a fixed depth ahead, and judges by your formula", params,
               COUNT_OF(params), .shared = &epsilon_param},
    .plays = plays,
    .check = evaluation_check,
    .create = create,
};
