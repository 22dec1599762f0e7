#include "strategies/games/isola/mobility_climb.h"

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

static void root_init(Root *root, const Isola *isola, const Ladder *ladder, const Turn *turn,
                      int depth) {
    root->state = (const IsolaState *)turn->state;
    int longest = bits_count(root->state->free) + 1; // one move at most can lack a removal
    root->depth = depth < longest ? depth : longest;
    int leaf_tiles = proof_leaf_tiles(isola, root->state, root->depth);
    root->prover = (Prover){.isola = isola, .leaf_tiles = leaf_tiles, .stop = turn->stop};
    root->ladder = ladder;
    move_set_fill(&root->open, isola, root->state);
}

Move VARIANT(climb_choose)(Climber *climber, const Isola *isola, const Ladder *ladder,
                           const Turn *turn, int depth) {
    Root root;
    root_init(&root, isola, ladder, turn, depth);
    Rng rng = *turn->rng;
    Move move = 0, ties[2];
    bool is_on_ladder = climber->rung >= 0 && climber->rung <= ladder->top;
    climber->rung = climb(&root, is_on_ladder ? climber->rung : ladder->top / 2, &rng, &move);
    if (turn->info)
        fixed_depth_report(ladder->values[climber->rung], root.prover.nodes, depth, turn->info);
    // A game without a tie has no random choice in it, and must leave the stream untouched.
    climber->has_tied = climber->has_tied || list_best(&root, 2, ties) == 2;
    if (climber->has_tied)
        *turn->rng = rng;
    return move;
}

void VARIANT(climb_analyze)(const Isola *isola, const Ladder *ladder, const Turn *turn,
                            Analysis *analysis) {
    Root root;
    root_init(&root, isola, ladder, turn, analysis->depth);
    BestMoves best;
    best.value = ladder->values[climb(&root, ladder->top / 2, &(Rng){0}, best.moves)];
    best.count = list_best(&root, MAX_MOVES, best.moves);
    best.nodes = root.prover.nodes;
    fixed_depth_describe(&best, analysis);
}
