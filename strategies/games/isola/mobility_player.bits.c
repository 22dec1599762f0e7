// The mobility player on Isola.
#include "strategies/games/isola/mobility_greedy.h"
#include "strategies/games/isola/mobility_root.h"
#include "strategies/minimax/mobility.h"

typedef struct {
    int own, opp;
    Thresholds thresholds;
} Weights;

typedef struct {
    Player base;
    const Isola *isola;
    MobilitySettings settings;
    Weights weights[2]; // before and after the switch
    RootMemory memory;
} Mobility;

ALWAYS_INLINE const Weights *weights_for(const Mobility *mobility, const Turn *turn, int depth) {
    int ply = isola_ply(mobility->isola, (const IsolaState *)turn->state);
    return &mobility->weights[mobility_is_switched(&mobility->settings, ply, depth)];
}

static Termination choose(Player *player, const Turn *turn, Move *move, Error *error) {
    (void)error;
    Mobility *mobility = (Mobility *)player;
    const IsolaState *state = (const IsolaState *)turn->state;
    int depth = fixed_depth_of(turn, mobility->settings.depth), removal = 0;
    double value = FIXED_DEPTH_WIN;
    MoveSet best;
    if (!greedy_wins(mobility->isola, state, &best)) {
        const Weights *weights = weights_for(mobility, turn, depth);
        if (depth > 1) {
            *move = VARIANT(mobility_root_choose)(&mobility->memory, mobility->isola,
                                                  &weights->thresholds, turn, depth);
            return TERMINATION_NORMAL;
        }
        value = greedy_best(mobility->isola, state, weights->own, weights->opp, &best);
    }
    if (turn->info)
        fixed_depth_report(value, 0, 1, turn->info);
    int index = move_set_draw(&best, turn->rng, &removal);
    if (index < 0 || index >= best.step_count)
        __builtin_unreachable(); // a player is asked only while it has a move
    *move = isola_move(best.steps[index], removal);
    return TERMINATION_NORMAL;
}

static void analyze(Player *player, const Turn *turn, Analysis *analysis) {
    const Mobility *mobility = (const Mobility *)player;
    const IsolaState *state = (const IsolaState *)turn->state;
    analysis->depth = fixed_depth_of(turn, mobility->settings.depth);
    const Weights *weights = weights_for(mobility, turn, analysis->depth);
    MoveSet best;
    if (greedy_wins(mobility->isola, state, &best)) {
        analysis->kind = VALUE_WIN;
        analysis->best_count = move_set_list(&best, analysis->best);
    } else if (analysis->depth == 1) {
        analysis->kind = VALUE_NUMBER;
        analysis->value = greedy_best(mobility->isola, state, weights->own, weights->opp, &best);
        analysis->best_count = move_set_list(&best, analysis->best);
    } else {
        VARIANT(mobility_root_analyze)(mobility->isola, &weights->thresholds, turn, analysis);
    }
}

static bool begin(Player *player, int seat, uint64_t seed, const atomic_bool *stop, Error *error) {
    (void)seat, (void)seed, (void)stop, (void)error;
    ((Mobility *)player)->memory = ROOT_MEMORY_AT_START;
    return true;
}

static const PlayerOps ops = {.begin = begin, .choose = choose, .analyze = analyze};

static void weights_init(Weights *weights, int own, int opp) {
    weights->own = own;
    weights->opp = opp;
    LeafWorth worth;
    for (int a = 0; a <= MAX_STEPS; a++)
        for (int b = 0; b <= MAX_STEPS; b++)
            worth.of[a][b] = own * a - opp * b;
    VARIANT(mobility_thresholds_init)(&weights->thresholds, &worth);
}

MobilityCreate VARIANT(isola_mobility_create);
Player *VARIANT(isola_mobility_create)(const Game *game, const MobilitySettings *settings,
                                       Error *error) {
    Mobility *mobility = allocate(1, sizeof *mobility, error);
    if (!mobility)
        return NULL;
    *mobility = (Mobility){{&ops}, (const Isola *)game, *settings};
    weights_init(&mobility->weights[0], settings->own, settings->opp);
    if (settings->switch_ply != MOBILITY_NO_SWITCH)
        weights_init(&mobility->weights[1], settings->opp, settings->own);
    return &mobility->base;
}
