#include "strategies/games/isola/mobility_root.h"

typedef struct {
    Prover prover;
    const IsolaState *state;
    const Thresholds *thresholds;
    int depth;
    MoveSet open;         // not yet known to miss the goal
    Bits sure[MAX_STEPS]; // removals known to reach it
    bool tried[MAX_STEPS];
} Root;

static void aim(Root *root, int level) {
    root->prover.goal = root->thresholds->goals[level][root->depth & 1];
    for (int i = 0; i < root->open.step_count; i++) {
        root->tried[i] = level == 0;
        root->sure[i] = level == 0 ? root->open.removals[i] : BITS_NONE;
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

// Returns the position's level and sets a move that is uniform among those of that value. Leaves
// the root aimed at that level, with all such moves open. Strides double on the way from `guess`.
static int find_level(Root *root, int guess, Rng *rng, Move *move) {
    int reached = -1, missed = root->thresholds->top + 1;
    for (int level = guess, stride = 1; missed - reached > 1; stride *= 2) {
        MoveSet before = root->open;
        aim(root, level);
        if (draw_move(root, rng, move)) {
            reached = level;
            level += stride;
        } else {
            root->open = before;
            missed = level;
            level -= stride;
        }
        if (level <= reached || level >= missed)
            level = (reached + missed) / 2;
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

static void root_init(Root *root, const Isola *isola, const Thresholds *thresholds,
                      const Turn *turn, int depth) {
    root->state = (const IsolaState *)turn->state;
    int longest = bits_count(root->state->free) + 1; // one move at most can lack a removal
    root->depth = depth < longest ? depth : longest;
    int leaf_tiles = proof_leaf_tiles(isola, root->state, root->depth);
    root->prover = (Prover){.isola = isola, .leaf_tiles = leaf_tiles, .stop = turn->stop};
    root->thresholds = thresholds;
    move_set_fill(&root->open, isola, root->state);
}

Move VARIANT(mobility_root_choose)(RootMemory *memory, const Isola *isola,
                                   const Thresholds *thresholds, const Turn *turn, int depth) {
    Root root;
    root_init(&root, isola, thresholds, turn, depth);
    Rng rng = *turn->rng;
    Move move = 0, ties[2];
    bool has_guess = memory->level >= 0 && memory->level <= thresholds->top;
    memory->level = find_level(&root, has_guess ? memory->level : thresholds->top / 2, &rng, &move);
    if (turn->info)
        fixed_depth_report(thresholds->values[memory->level], root.prover.nodes, depth, turn->info);
    // A game without a tie has no random choice in it, and must leave the stream untouched.
    memory->has_tied = memory->has_tied || list_best(&root, 2, ties) == 2;
    if (memory->has_tied)
        *turn->rng = rng;
    return move;
}

void VARIANT(mobility_root_analyze)(const Isola *isola, const Thresholds *thresholds,
                                    const Turn *turn, Analysis *analysis) {
    Root root;
    root_init(&root, isola, thresholds, turn, analysis->depth);
    BestMoves best;
    best.value = thresholds->values[find_level(&root, thresholds->top / 2, &(Rng){0}, best.moves)];
    best.count = list_best(&root, MAX_MOVES, best.moves);
    best.nodes = root.prover.nodes;
    fixed_depth_describe(&best, analysis);
}
