// The root of the search for any formula, which needs every move of the best value.
#include "strategies/games/isola/formula_search.h"

typedef struct {
    FormulaSearch search;
    const IsolaState *state;
    int depth;
    double value; // the best so far
    MoveSet best;
} Root;

// Exact if it is as good as the best so far.
static ZonedValue search_move(Root *root, int step, int removal) {
    const IsolaState *state = root->state;
    Bits after = state->free ^ bits_cell(state->pawns[state->turn]) ^ bits_cell(step);
    double low = window_floor(root->value);
    ZonedValue result =
        VARIANT(formula_search)(&root->search, after & ~bits_cell(removal), step,
                                state->pawns[!state->turn], root->depth - 1, low, FIXED_DEPTH_WIN);
    // Nothing is beyond a win or a loss, whatever is removed.
    if (result.value == FIXED_DEPTH_WIN)
        result.ceiling_zone = BITS_NONE;
    if (result.value == -FIXED_DEPTH_WIN)
        result.floor_zone = BITS_NONE;
    return result;
}

static void offer(Root *root, int index, Bits removals, double value) {
    if (value < root->value || !bits_any(removals))
        return;
    if (value > root->value)
        memset(root->best.removals, 0, sizeof root->best.removals);
    root->value = value;
    root->best.removals[index] |= removals;
}

static void search_removals(Root *root, int index, Bits removals) {
    while (bits_any(removals)) {
        int removal = bits_pop(&removals);
        offer(root, index, bits_cell(removal),
              search_move(root, root->best.steps[index], removal).value);
    }
}

static void search_step(Root *root, int index, Bits removals) {
    int step = root->best.steps[index];
    if (!formula_may_probe(&root->search, root->depth)) {
        search_removals(root, index, removals);
        return;
    }
    ZonedValue probe = search_move(root, step, step);
    const IsolaState *state = root->state;
    Bits near = root->search.leaves.isola->neighbours[state->pawns[!state->turn]];
    offer(root, index, removals & ~probe.floor_zone & ~probe.ceiling_zone, probe.value);
    search_removals(root, index, removals & probe.ceiling_zone & near);
    search_removals(root, index, removals & probe.ceiling_zone & ~near);
    if (probe.value >= root->value)
        search_removals(root, index, removals & probe.floor_zone & ~probe.ceiling_zone);
}

void VARIANT(formula_best_moves)(const LeafTables *tables, const Turn *turn, int depth,
                                 BestMoves *best) {
    const Leaves *leaves = &tables->by_parity[depth & 1];
    const Isola *isola = leaves->isola;
    const IsolaState *state = (const IsolaState *)turn->state;
    int ply = isola_ply(isola, state) + depth;
    leaves->program->slots[tables->ply_slot] = ply;
    MoveSet all = {0};
    move_set_fill(&all, isola, state);
    Root root = {{*leaves, proof_leaf_tiles(isola, state, depth), turn->stop},
                 state,
                 depth,
                 -FIXED_DEPTH_WIN,
                 all};
    // No leaf lies as many as 256 plies into a game, so a byte holds its ply.
    root.search.leaves.ply_key = tables->ply_slot == SLOT_UNUSED ? 0 : (uint64_t)ply << KEY_PLY;
    root.search.leaves.free_count =
        formula_may_probe(&root.search, 1) ? bits_count(state->free) - depth : BITS_CELLS;
    memset(root.best.removals, 0, sizeof root.best.removals);
    for (Bits steps = isola_steps(isola, state, state->turn); bits_any(steps);) {
        int step = roomiest_step(isola, state->free, steps), index = 0;
        steps ^= bits_cell(step);
        while (all.steps[index] != step)
            index++;
        search_step(&root, index, all.removals[index]);
    }
    best->value = root.value;
    best->nodes = root.search.nodes;
    best->count = move_set_list(&root.best, best->moves);
}
