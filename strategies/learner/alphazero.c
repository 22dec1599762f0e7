// The `alphazero` player: a trained network, with PUCT search or without. It makes no random
// choice.
#include <stdlib.h>

#include "strategies/budget.h"
#include "strategies/learner/explain.h"
#include "strategies/learner/weights.h"

enum { WEIGHTS, PLAYOUTS, MS, CLOCK, EXPLORATION, MEMORY };
enum { MOST_PLAYOUTS = 1000000000 }; // visits are counted in 32 bits
enum { PLAYOUTS_PER_POLL = 4 };

static const Param params[] = {
    [WEIGHTS] = {"weights", PARAM_FILE, .required = true, .help = "a file made by `winrate train`"},
    [PLAYOUTS] = {"playouts", PARAM_INTEGER, NULL, 0, MOST_PLAYOUTS,
                  .help = "search a move, 0 for the bare policy; 200 if there is no other limit"},
    [MS] = BUDGET_MS_PARAM,
    [CLOCK] = BUDGET_CLOCK_PARAM,
    [EXPLORATION] = {"exploration", PARAM_REAL, "1.5", 0, 100,
                     .help = "c in mean + c * prior * sqrt(N) / (n + 1), where a win is 1"},
    [MEMORY] = {"memory", PARAM_INTEGER, "64", 1, 65536,
                .help = "the most megabytes for the tree, on each thread"},
};

typedef struct {
    Player base;
    Network network;
    Puct puct;
    Budget budget;
    bool is_bare; // playouts=0
} AlphaZero;

static bool begin(Player *player, int seat, uint64_t seed, const atomic_bool *stop, Error *error) {
    (void)seat, (void)seed, (void)stop, (void)error;
    budget_begin_game(&((AlphaZero *)player)->budget);
    return true;
}

// Returns the number of playouts: none if there are fewer than `least_moves` to choose from.
static uint64_t search(AlphaZero *self, const Turn *turn, int least_moves) {
    Budget *budget = &self->budget;
    budget_begin_move(budget, turn, 0);
    puct_begin(&self->puct, turn->state);
    uint64_t playouts = 0, limit = budget->nodes < MOST_PLAYOUTS ? budget->nodes : MOST_PLAYOUTS;
    if (self->is_bare || self->puct.nodes->count < least_moves)
        limit = 0;
    while (playouts < limit && puct_playout(&self->puct))
        if (++playouts % PLAYOUTS_PER_POLL == 0 && budget_is_out_of_time(budget))
            break;
    budget_end_move(budget);
    return playouts;
}

static Termination choose(Player *player, const Turn *turn, Move *move, Error *error) {
    (void)error;
    AlphaZero *self = (AlphaZero *)player;
    uint64_t playouts = search(self, turn, 2);
    if (turn->info)
        explain_choice(&self->puct, playouts, turn->info);
    *move = puct_best(self->puct.nodes)->move;
    return TERMINATION_NORMAL;
}

static void analyze(Player *player, const Turn *turn, Analysis *analysis) {
    AlphaZero *self = (AlphaZero *)player;
    analysis->nodes = search(self, turn, 1);
    explain_search(&self->puct, analysis);
}

static void destroy(Player *player) {
    AlphaZero *self = (AlphaZero *)player;
    puct_destroy(&self->puct);
    network_destroy(&self->network);
    free(self);
}

static const PlayerOps ops = {
    .begin = begin, .choose = choose, .analyze = analyze, .destroy = destroy};

static bool complete(Spec *spec, Error *error) {
    return spec->values[MS].set || spec->values[CLOCK].set ||
           spec_default(spec, PLAYOUTS, "200", error);
}

static bool check(const Game *game, const Spec *spec, Error *error) {
    Network network;
    if (!weights_load(spec->values[WEIGHTS].text, game, &network, error))
        return false;
    network_destroy(&network);
    return true;
}

static Player *create(const Game *game, const Spec *spec, Error *error) {
    const ParamValue *values = spec->values;
    AlphaZero *self = allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->base.ops = &ops;
    if (!weights_load(values[WEIGHTS].text, game, &self->network, error) ||
        !puct_create(&self->puct, game, &self->network, MOST_PLAYOUTS,
                     (size_t)values[MEMORY].integer << 20, error)) {
        destroy(&self->base);
        return NULL;
    }
    self->puct.exploration = (float)values[EXPLORATION].real;
    self->is_bare = values[PLAYOUTS].set && values[PLAYOUTS].integer == 0;
    self->budget = (Budget){.game = game,
                            .own = {.nodes = (uint64_t)values[PLAYOUTS].integer,
                                    .move_ms = values[MS].real,
                                    .clock_ms = 1000 * values[CLOCK].real}};
    return &self->base;
}

const Strategy alphazero_strategy = {
    .schema = {"alphazero", "a network that taught itself, with tree search", params,
               COUNT_OF(params), complete, .shared = &epsilon_param},
    .plays = network_fits,
    .check = check,
    .create = create,
};
