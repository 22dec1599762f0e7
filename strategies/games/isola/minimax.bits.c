// The minimax player on Isola. A formula that rises with `own`, falls with `opp` and has no other
// term but `ply` goes through the mobility player's proof search, and any other through alpha-beta.
#include "strategies/minimax/minimax.h"

#include "strategies/games/isola/formula_search.h"
#include "strategies/games/isola/mobility_greedy.h"
#include "strategies/games/isola/mobility_root.h"

typedef struct {
    LeafTables leaves;
    RootMemory memory;
    Thresholds by_ply[]; // at the leaves, if the formula has it; made when first needed
} Tables;

// Whether a leaf's ply is not known in advance: a move with no tile to remove adds no hole.
static bool may_skip_a_hole(const Minimax *player, const Turn *turn, int depth) {
    const Isola *isola = (const Isola *)player->evaluation.game;
    return ((const Tables *)player->tables)->leaves.ply_slot != SLOT_UNUSED &&
           bits_any(isola->board & ~isola->removable) &&
           proof_leaf_tiles(isola, (const IsolaState *)turn->state, depth) < 0;
}

static void search(Minimax *player, const Turn *turn, int depth, BestMoves *best) {
    MoveSet wins;
    if (greedy_wins((const Isola *)player->evaluation.game, (const IsolaState *)turn->state,
                    &wins)) {
        best->value = FIXED_DEPTH_WIN;
        best->nodes = 0;
        best->count = move_set_list(&wins, best->moves);
    } else if (may_skip_a_hole(player, turn, depth)) {
        minimax_search_any_game(player, turn, depth, best);
    } else {
        VARIANT(formula_best_moves)(&((const Tables *)player->tables)->leaves, turn, depth, best);
    }
}

static const Thresholds *thresholds_at(const Minimax *player, int ply) {
    Tables *tables = player->tables;
    const Evaluation *evaluation = &player->evaluation;
    ply = ply < evaluation->game->cells ? ply : evaluation->game->cells;
    Thresholds *thresholds = &tables->by_ply[tables->leaves.ply_slot == SLOT_UNUSED ? 0 : ply];
    if (thresholds->top > 0)
        return thresholds;
    double *slots = evaluation->program->slots;
    int own = evaluation_slot(evaluation, "own"), opp = evaluation_slot(evaluation, "opp");
    slots[tables->leaves.ply_slot] = ply;
    LeafWorth worth;
    for (int a = 0; a <= MAX_STEPS; a++)
        for (int b = 0; b <= MAX_STEPS; b++) {
            slots[own] = a;
            slots[opp] = b;
            worth.of[a][b] = program_run(evaluation->program);
        }
    VARIANT(mobility_thresholds_init)(thresholds, &worth);
    return thresholds;
}

static bool choose(Minimax *player, const Turn *turn, int depth, Move *move) {
    const Isola *isola = (const Isola *)player->evaluation.game;
    const IsolaState *state = (const IsolaState *)turn->state;
    MoveSet wins;
    if (depth == 1 || greedy_wins(isola, state, &wins) || may_skip_a_hole(player, turn, depth))
        return false;
    const Thresholds *thresholds = thresholds_at(player, isola_ply(isola, state) + depth);
    if (!thresholds->is_monotone[depth & 1])
        return false;
    *move = VARIANT(mobility_root_choose)(&((Tables *)player->tables)->memory, isola, thresholds,
                                          turn, depth);
    return true;
}

static void begin(Minimax *player) {
    ((Tables *)player->tables)->memory = ROOT_MEMORY_AT_START;
}

MinimaxInit VARIANT(isola_minimax_init);
bool VARIANT(isola_minimax_init)(Minimax *player, Error *error) {
    const Evaluation *evaluation = &player->evaluation;
    bool has_ply = evaluation_slot(evaluation, "ply") != SLOT_UNUSED;
    bool can_prove =
        evaluation->used_count == has_ply + (evaluation_slot(evaluation, "own") != SLOT_UNUSED) +
                                      (evaluation_slot(evaluation, "opp") != SLOT_UNUSED);
    size_t count = !can_prove ? 0 : has_ply ? (size_t)evaluation->game->cells + 1 : 1;
    Tables *tables = player->tables =
        allocate(1, sizeof *tables + count * sizeof(Thresholds), error);
    player->search = search;
    player->choose = can_prove ? choose : NULL;
    player->begin = begin;
    return tables && VARIANT(leaf_tables_init)(&tables->leaves, evaluation, error);
}
