#include "strategies/minimax/mobility.h"

#include "engine/terms.h"
#include "strategies/game_hooks.h"

enum { OWN, OPP, DEPTH, SWITCH };

static const Param params[] = {
    [OWN] = {"own", PARAM_INTEGER, "2", 0, MOBILITY_MAX_WEIGHT, .always_shown = true,
             .help = "what each of its own safe moves is worth"},
    [OPP] = {"opp", PARAM_INTEGER, "1", 0, MOBILITY_MAX_WEIGHT, .always_shown = true,
             .help = "what each of the opponent's costs"},
    [DEPTH] = {"depth", PARAM_INTEGER, "1", 1, FIXED_DEPTH_MOST, .always_shown = true,
               .help = "plies to look ahead"},
    [SWITCH] = {"switch", PARAM_INTEGER, NULL, 0, MAX_PLIES,
                .help = "the ply from which own and opp trade places"},
};

typedef struct {
    Player base;
    const Game *game;
    MobilitySettings settings;
    MobilitySearch *own_search; // or NULL
} Mobility;

static double leaf_value(const void *context, const State *state, int searcher) {
    const MobilityLeaf *leaf = context;
    int value = 0;
    for (int seat = 0; seat < leaf->game->players; seat++)
        value += (seat == searcher ? leaf->own : -leaf->opp) *
                 terms_count_moves(leaf->game, state, seat);
    return value;
}

static void search_with(MobilitySearch *own_search, const MobilityLeaf *leaf, const Turn *turn,
                        int depth, BestMoves *best) {
    best->value = -FIXED_DEPTH_WIN;
    best->count = 0;
    own_search(leaf, turn, depth, best);
}

// Returns the depth.
static int search(const Mobility *mobility, const Turn *turn, MobilityLeaf *leaf, BestMoves *best) {
    const Game *game = mobility->game;
    const MobilitySettings *settings = &mobility->settings;
    int depth = fixed_depth_of(turn, settings->depth);
    *leaf = mobility_is_switched(settings, game->ops->ply(game, turn->state), depth)
                ? (MobilityLeaf){game, settings->opp, settings->own}
                : (MobilityLeaf){game, settings->own, settings->opp};
    if (!mobility->own_search) {
        fixed_depth_search((LeafEvaluator){game, leaf_value, leaf}, turn, depth, best);
        return depth;
    }
    best->nodes = 0;
    search_with(mobility->own_search, leaf, turn, 1, best);
    if (depth > 1 && best->value < FIXED_DEPTH_WIN)
        search_with(mobility->own_search, leaf, turn, depth, best);
    return depth;
}

static Termination choose(Player *player, const Turn *turn, Move *move, Error *error) {
    (void)error;
    MobilityLeaf leaf;
    BestMoves best;
    int depth = search((const Mobility *)player, turn, &leaf, &best);
    if (turn->info)
        fixed_depth_report(best.value, best.nodes, depth, turn->info);
    *move = best.moves[rng_below(turn->rng, best.count)];
    return TERMINATION_NORMAL;
}

static void analyze(Player *player, const Turn *turn, Analysis *analysis) {
    MobilityLeaf leaf;
    BestMoves best;
    analysis->depth = search((const Mobility *)player, turn, &leaf, &best);
    fixed_depth_describe(&best, analysis);
    if (best.value == 0 &&
        fixed_depth_is_drawn((LeafEvaluator){leaf.game, leaf_value, &leaf}, turn, analysis->depth))
        analysis->kind = VALUE_DRAW;
}

static const PlayerOps ops = {.choose = choose, .analyze = analyze};

static bool plays(const Game *game) {
    return !game->ops->deal && !game->ops->conceal && game->ops->ply;
}

static Player *create(const Game *game, const Spec *spec, Error *error) {
    const ParamValue *values = spec->values;
    MobilitySettings settings = {
        .own = (int)values[OWN].integer,
        .opp = (int)values[OPP].integer,
        .depth = (int)values[DEPTH].integer,
        .switch_ply = values[SWITCH].set ? (int)values[SWITCH].integer : MOBILITY_NO_SWITCH,
    };
    GameHooks hooks = game_hooks(game);
    if (hooks.mobility)
        return hooks.mobility(game, &settings, error);
    Mobility *mobility = allocate(1, sizeof *mobility, error);
    if (mobility)
        *mobility = (Mobility){{&ops}, game, settings, hooks.mobility_search};
    return (Player *)mobility;
}

const Strategy mobility_strategy = {
    .schema = {"mobility", "looks a fixed depth ahead for the most freedom to move", params,
               COUNT_OF(params), .shared = &epsilon_param},
    .plays = plays,
    .create = create,
};
