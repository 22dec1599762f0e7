// The `alphabeta` player.
#include "strategies/alphabeta/deepen.h"
#include "strategies/game_hooks.h"

enum { DEPTH, NODES, MS, CLOCK, MEMORY, SELECTIVE, REDUCTIONS, EVAL, TABLE, THERMOGRAPHS };

static const Param params[] = {
    [DEPTH] = {"depth", PARAM_INTEGER, NULL, 1, MOST_DEPTH, .help = "plies to look ahead"},
    [NODES] = {"nodes", PARAM_INTEGER, NULL, 1, 1e15,
               .help = "positions a move; 100000 if there is no other limit"},
    [MS] = BUDGET_MS_PARAM,
    [CLOCK] = BUDGET_CLOCK_PARAM,
    [MEMORY] = {"memory", PARAM_INTEGER, "16", 1, 65536,
                .help = "megabytes for the transposition table, on each thread"},
    [SELECTIVE] = {"selective", PARAM_BOOLEAN, "true",
                   .help = "try unlikely moves, such as distant removals, only for a proof"},
    [REDUCTIONS] = {"reductions", PARAM_BOOLEAN,
                    .help = "search unpromising lines less deeply; true unless depth is given"},
    [EVAL] = {"eval", PARAM_FORMULA,
              .help = "a formula, as for minimax, in place of the game's own"},
    [TABLE] = EVALUATION_TABLE_PARAM,
    [THERMOGRAPHS] = {"thermographs", PARAM_BOOLEAN,
                      .help = "in a sum of small games, evaluate by solving each alone"},
};

typedef struct {
    Player base;
    Evaluation formula;
    Search search;
    char table[];
} Alphabeta;

static bool begin(Player *player, int seat, uint64_t seed, const atomic_bool *stop, Error *error) {
    (void)seat, (void)seed, (void)stop, (void)error;
    Search *search = &((Alphabeta *)player)->search;
    budget_begin_game(&search->budget);
    transpositions_begin_game(&search->table);
    estimator_begin_game(&search->estimator);
    memset(search->history, 0, sizeof search->history);
    return true;
}

static Termination choose(Player *player, const Turn *turn, Move *move, Error *error) {
    (void)error;
    Search *search = &((Alphabeta *)player)->search;
    budget_begin_move(&search->budget, turn, 0);
    Choice choice = deepen_choose(search, turn->state);
    budget_end_move(&search->budget);
    if (turn->info)
        deepen_report(search, turn->state, choice, turn->info);
    *move = choice.move;
    return TERMINATION_NORMAL;
}

static void analyze(Player *player, const Turn *turn, Analysis *analysis) {
    Search *search = &((Alphabeta *)player)->search;
    budget_begin_move(&search->budget, turn, 0);
    deepen_analyze(search, turn->state, analysis);
    budget_end_move(&search->budget);
}

static void destroy(Player *player) {
    evaluation_destroy(&((Alphabeta *)player)->formula);
    free(((Alphabeta *)player)->search.cache);
    free(player);
}

static const PlayerOps ops = {
    .begin = begin, .choose = choose, .analyze = analyze, .destroy = destroy};

static bool complete(Spec *spec, Error *error) {
    const ParamValue *values = spec->values;
    bool is_limited = values[DEPTH].set || values[MS].set || values[CLOCK].set;
    return (is_limited || spec_default(spec, NODES, "100000", error)) &&
           spec_default(spec, REDUCTIONS, values[DEPTH].set ? "false" : "true", error);
}

static bool is_open_duel(const Game *game) {
    return game->players == 2 && !game->ops->deal && !game->ops->conceal;
}

static bool check(const Game *game, const Spec *spec, Error *error) {
    if (spec->values[EVAL].set && !is_open_duel(game))
        return error_input(error, "eval: %s has secrets, so it takes no formula; leave eval out",
                           game->spec);
    if (spec->values[THERMOGRAPHS].integer) {
        const CachedHooks *thermographs = game_hooks(game).thermographs;
        if (!thermographs)
            return error_input(error, "thermographs: %s has none; leave thermographs out",
                               game->spec);
        if (!thermographs->suits(game))
            return error_input(error, "thermographs: only for %s, not %s; leave thermographs out",
                               thermographs->suited, game->spec);
        if (spec->values[EVAL].set)
            return error_input(error, "thermographs and eval are both evaluations; give only one");
    }
    return evaluation_check(game, spec, error);
}

static Player *create(const Game *game, const Spec *spec, Error *error) {
    const ParamValue *values = spec->values;
    size_t bytes = (size_t)values[MEMORY].integer << 20;
    Limits limits = {.depth = (int)values[DEPTH].integer,
                     .nodes = (uint64_t)values[NODES].integer,
                     .move_ms = values[MS].real,
                     .clock_ms = 1000 * values[CLOCK].real};
    if (game_hooks(game).alphabeta)
        return game_hooks(game).alphabeta(game, limits, bytes, error);
    Alphabeta *player = allocate(1, sizeof *player + bytes, error);
    if (!player)
        return NULL;
    player->base.ops = &ops;
    Search *search = &player->search;
    if (values[EVAL].set) {
        if (!evaluation_init(&player->formula, game, spec, error)) {
            destroy(&player->base);
            return NULL;
        }
        search->formula = &player->formula;
    }
    if (values[THERMOGRAPHS].integer) {
        search->thermographs = game_hooks(game).thermographs;
        search->cache = allocate(1, search->thermographs->cache_bytes, error);
        if (!search->cache) {
            destroy(&player->base);
            return NULL;
        }
        search->thermographs->prepare(game, search->cache);
    }
    search->game = game;
    search->hooks = search_hooks_for(game);
    if (!search->formula && !search->hooks->evaluate)
        estimator_init(&search->estimator, game);
    search->budget = (Budget){.game = game, .own = limits, .counts_depth = true};
    search->is_selective = values[SELECTIVE].integer;
    search->reduces = values[REDUCTIONS].integer;
    transpositions_init(&search->table, player->table, bytes);
    return &player->base;
}

static bool plays(const Game *game) {
    return is_open_duel(game) || game_hooks(game).alphabeta;
}

const Strategy alphabeta_strategy = {
    .schema = {"alphabeta", "iterative deepening with each game's own evaluation, or your formula",
               params, COUNT_OF(params), complete, .shared = &epsilon_param},
    .plays = plays,
    .check = check,
    .create = create,
};
