// The mobility player on Isola: the root of its search.
#include "strategies/games/isola/mobility_greedy.h"
#include "strategies/games/isola/mobility_ladder.h"

typedef struct {
    Player base;
    const Isola *isola;
    MobilitySettings settings;
    Ladder ladders[2]; // before and after the switch
    int last_rung;     // where the next search starts
    bool has_tied;     // in this game
} Mobility;

typedef struct {
    Prover prover;
    const IsolaState *state;
    const Ladder *ladder;
    int depth;
    MoveSet open;         // not yet known to miss the goal
    Bits sure[MAX_STEPS]; // removals known to reach it
    bool tried[MAX_STEPS];
} Root;

static void aim(Root *root, int rung) {
    root->prover.goal = root->ladder->goals[rung][root->depth & 1];
    for (int i = 0; i < root->open.step_count; i++) {
        root->tried[i] = rung == 0;
        root->sure[i] = rung == 0 ? root->open.removals[i] : BITS_NONE;
    }
}

// Whether an open move reaches the goal. Closes it, and whatever fails for the same reason.
static bool try_move(Root *root, int index, int removal) {
    Prover *prover = &root->prover;
    const IsolaState *state = root->state;
    int step = root->open.steps[index], you = state->pawns[!state->turn], depth = root->depth - 1;
    Bits after = state->free ^ bits_cell(state->pawns[state->turn]) ^ bits_cell(step);
    Bits *open = &root->open.removals[index];
    if (!root->tried[index] && removal != step) {
        root->tried[index] = true;
        Bits spoilers;
        Proof reply = VARIANT(mobility_probe)(prover, after, you, step, depth, &spoilers);
        if (reply.wins)
            *open &= spoilers;
        else
            root->sure[index] = ~spoilers;
    }
    if (!bits_has(*open, removal))
        return false;
    *open ^= bits_cell(removal);
    if (bits_has(root->sure[index], removal))
        return true;
    Proof reply = VARIANT(mobility_prove)(prover, after & ~bits_cell(removal), you, step, depth);
    if (reply.wins && !bits_has(proof_sight(prover->isola, after, you, step, depth), removal))
        *open &= reply.zone;
    return !reply.wins;
}

// Draws open moves until one reaches the goal, which makes it uniform among those that do.
static bool draw_move(Root *root, Rng *rng, Move *move) {
    for (int index, removal; (index = move_set_draw(&root->open, rng, &removal)) >= 0;)
        if (try_move(root, index, removal)) {
            *move = isola_move(root->open.steps[index], removal);
            root->open.removals[index] |= bits_cell(removal);
            return true;
        }
    return false;
}

// Returns the position's rung and sets a move that is uniform among those of that value. Leaves
// the root aimed at that rung, with all such moves open. Strides double on the way from `guess`.
static int climb(Root *root, int guess, Rng *rng, Move *move) {
    int reached = -1, missed = root->ladder->top + 1;
    for (int rung = guess, stride = 1; missed - reached > 1; stride *= 2) {
        MoveSet before = root->open;
        aim(root, rung);
        if (draw_move(root, rng, move)) {
            reached = rung;
            rung += stride;
        } else {
            root->open = before;
            missed = rung;
            rung -= stride;
        }
        if (rung <= reached || rung >= missed)
            rung = (reached + missed) / 2;
    }
    aim(root, reached);
    return reached;
}

// Lists open moves that reach the goal, and stops at `limit` of them.
static int list_best(Root *root, int limit, Move *moves) {
    int count = 0;
    for (int i = 0; i < root->open.step_count; i++)
        while (count < limit && bits_any(root->open.removals[i])) {
            int removal = bits_first(root->open.removals[i]);
            if (try_move(root, i, removal))
                moves[count++] = isola_move(root->open.steps[i], removal);
        }
    return count;
}

ALWAYS_INLINE const Ladder *ladder_for(const Mobility *mobility, const Turn *turn, int depth) {
    int ply = isola_ply(mobility->isola, (const IsolaState *)turn->state);
    return &mobility->ladders[mobility_is_switched(&mobility->settings, ply, depth)];
}

static void root_init(Root *root, const Mobility *mobility, const Turn *turn, int depth) {
    const Isola *isola = mobility->isola;
    root->state = (const IsolaState *)turn->state;
    int longest = bits_count(root->state->free) + 1; // one move at most can lack a removal
    root->depth = depth < longest ? depth : longest;
    int leaf_tiles = proof_leaf_tiles(isola, root->state, root->depth);
    root->prover = (Prover){.isola = isola, .leaf_tiles = leaf_tiles, .stop = turn->stop};
    root->ladder = ladder_for(mobility, turn, depth);
    move_set_fill(&root->open, isola, root->state);
}

static Move search(Mobility *mobility, const Turn *turn, int depth) {
    Root root;
    root_init(&root, mobility, turn, depth);
    Rng rng = *turn->rng;
    Move move = 0, ties[2];
    mobility->last_rung = climb(&root, mobility->last_rung, &rng, &move);
    // A game without a tie has no random choice in it, and must leave the stream untouched.
    mobility->has_tied = mobility->has_tied || list_best(&root, 2, ties) == 2;
    if (mobility->has_tied)
        *turn->rng = rng;
    return move;
}

static Termination choose(Player *player, const Turn *turn, Move *move, Error *error) {
    (void)error;
    Mobility *mobility = (Mobility *)player;
    const IsolaState *state = (const IsolaState *)turn->state;
    int depth = mobility_depth(&mobility->settings, turn), removal = 0;
    MoveSet best;
    if (!greedy_wins(mobility->isola, state, &best)) {
        if (depth > 1) {
            *move = search(mobility, turn, depth);
            return TERMINATION_NORMAL;
        }
        const Ladder *ladder = ladder_for(mobility, turn, depth);
        greedy_best(mobility->isola, state, ladder->own, ladder->opp, &best);
    }
    int index = move_set_draw(&best, turn->rng, &removal);
    *move = isola_move(best.steps[index], removal);
    return TERMINATION_NORMAL;
}

static void analyze(Player *player, const Turn *turn, Analysis *analysis) {
    const Mobility *mobility = (const Mobility *)player;
    analysis->depth = mobility_depth(&mobility->settings, turn);
    Root root;
    root_init(&root, mobility, turn, analysis->depth);
    const Ladder *ladder = root.ladder;
    MoveSet best;
    if (greedy_wins(mobility->isola, root.state, &best)) {
        analysis->kind = VALUE_WIN;
        analysis->best_count = move_set_list(&best, analysis->best);
    } else if (analysis->depth == 1) {
        analysis->kind = VALUE_NUMBER;
        analysis->value = greedy_best(mobility->isola, root.state, ladder->own, ladder->opp, &best);
        analysis->best_count = move_set_list(&best, analysis->best);
    } else {
        Rng order = {0};
        int rung = climb(&root, ladder->top / 2, &order, analysis->best);
        analysis->kind = rung == 0 ? VALUE_LOSS : rung == ladder->top ? VALUE_WIN : VALUE_NUMBER;
        analysis->value = analysis->kind == VALUE_NUMBER ? ladder->values[rung] : 0;
        analysis->best_count = list_best(&root, MAX_MOVES, analysis->best);
        analysis->nodes = root.prover.nodes;
    }
}

static bool begin(Player *player, int seat, uint64_t seed, const atomic_bool *stop, Error *error) {
    (void)seat, (void)seed, (void)stop, (void)error;
    Mobility *mobility = (Mobility *)player;
    mobility->last_rung = mobility->ladders[0].top / 2;
    mobility->has_tied = false;
    return true;
}

static const PlayerOps ops = {.begin = begin, .choose = choose, .analyze = analyze};

MobilityCreate VARIANT(isola_mobility_create);
Player *VARIANT(isola_mobility_create)(const Game *game, const MobilitySettings *settings,
                                       Error *error) {
    Mobility *mobility = allocate(1, sizeof *mobility, error);
    if (!mobility)
        return NULL;
    *mobility = (Mobility){{&ops}, (const Isola *)game, *settings};
    VARIANT(mobility_ladder_init)(&mobility->ladders[0], settings->own, settings->opp);
    VARIANT(mobility_ladder_init)(&mobility->ladders[1], settings->opp, settings->own);
    return &mobility->base;
}
