// The minimax player on Isolation: plain alpha-beta, with the moves and the commonest terms inline.
#include "strategies/minimax/minimax.h"
#include "engine/games/isolation/board.h"
#include "engine/grid_bits.h"

typedef struct {
    int step_slots[2], ply_slot; // the searching player's steps, and the opponent's
    const UsedTerm *others[MAX_TERMS];
    int other_count;
} Slots;

// The search of a position in which the pawn is still to be placed.
typedef struct {
    Bits free, best;
    int depth;
    double value;
    uint64_t nodes;
} Placement;

typedef struct {
    Slots slots;
    Placement placements[1 + BITS_CELLS]; // by the other pawn's cell, from NOBODY
} Tables;

typedef struct {
    const Isolation *isolation;
    const Evaluation *evaluation;
    const Slots *slots;
    int last_side; // that moves last before a leaf: 0 for the searching player
    const atomic_bool *stop;
    uint64_t nodes;
    Move killers[FIXED_DEPTH_MOST]; // by depth left: the move that last cut a search short
} Search;

static void set_other_terms(const Search *search, Bits free, int last, int next) {
    IsolationState state = {1, 1, {(int16_t)last, (int16_t)next}, free};
    for (int i = 0; i < search->slots->other_count; i++) {
        const UsedTerm *used = search->slots->others[i];
        const Evaluation *evaluation = search->evaluation;
        int cell = state.pawns[search->last_side ^ used->term.of_opponents];
        evaluation->program->slots[used->slot] =
            used->term.measure ? term_value(&used->term, evaluation->game, (const State *)&state,
                                            search->last_side)
            : cell == NOBODY   ? 0
                               : evaluation->table[cell];
    }
}

// For the pawn that moved last.
ALWAYS_INLINE double leaf_value(const Search *search, Bits free, int last, int next) {
    int theirs = bits_count(isolation_steps_from(search->isolation, free, next));
    if (theirs == 0)
        return FIXED_DEPTH_WIN;
    Program *program = search->evaluation->program;
    program->slots[search->slots->step_slots[search->last_side]] =
        bits_count(isolation_steps_from(search->isolation, free, last));
    program->slots[search->slots->step_slots[!search->last_side]] = theirs;
    if (search->slots->other_count)
        set_other_terms(search, free, last, next);
    return search->last_side ? -program_run(program) : program_run(program);
}

// These two are for `me`, who is to move: exact if the value lies between low and high, else a
// bound on the same side.
ALWAYS_INLINE double last_ply_value(Search *search, Bits free, int me, int you, double high) {
    Move moves[BITS_CELLS];
    int count = grid_list_moves(isolation_steps_from(search->isolation, free, me), 0, 0, moves);
    double best = -FIXED_DEPTH_WIN;
    for (int i = 0; i < count && best < high; i++) {
        double value = leaf_value(search, free ^ bits_cell((int)moves[i]), (int)moves[i], you);
        best = value > best ? value : best;
        search->nodes++;
    }
    return best;
}

static double node_value(Search *search, const Bits *tiles, int me, int you, int depth, double low,
                         double high) {
    Bits free = *tiles;
    search->nodes++;
    if (depth <= 1)
        return depth ? last_ply_value(search, free, me, you, high)
                     : -leaf_value(search, free, you, me);
    if (atomic_load_explicit(search->stop, memory_order_relaxed))
        return 0;
    Move moves[BITS_CELLS];
    int count = grid_list_moves(isolation_steps_from(search->isolation, free, me), 0, 0, moves);
    for (int i = 1; i < count; i++)
        if (moves[i] == search->killers[depth]) {
            moves[i] = moves[0];
            moves[0] = search->killers[depth];
        }
    for (int i = 0; i < count && low < high; i++) {
        Bits after = free ^ bits_cell((int)moves[i]);
        double value = -node_value(search, &after, you, (int)moves[i], depth - 1, -high, -low);
        if (value > low) {
            low = value;
            search->killers[depth] = moves[i];
        }
    }
    return low;
}

static void search_root(Minimax *player, const Turn *turn, int depth, BestMoves *best) {
    const Isolation *isolation = (const Isolation *)player->evaluation.game;
    const IsolationState *state = (const IsolationState *)turn->state;
    const Tables *tables = player->tables;
    Search search = {isolation, &player->evaluation, &tables->slots, !(depth & 1), turn->stop};
    player->evaluation.program->slots[search.slots->ply_slot] =
        isolation_ply(isolation, state) + depth;
    int you = state->pawns[!state->turn];
    Bits steps = isolation_steps(isolation, state, state->turn);
    Bits exits = isolation_steps(isolation, state, !state->turn);
    best->value = -FIXED_DEPTH_WIN;
    best->count = 0;
    int count = grid_list_moves(steps, 0, 0, best->moves);
    for (int i = 0; i < count; i++) {
        Bits after = state->free ^ bits_cell((int)best->moves[i]);
        if (bits_any(exits & steps) ? !bits_any(isolation_steps_from(isolation, after, you))
                                    : !bits_any(exits))
            best_moves_offer(best, best->moves[i], FIXED_DEPTH_WIN);
    }
    for (int i = best->count ? count : 0; i < count; i++) {
        int step = (int)best->moves[i];
        Bits after = state->free ^ bits_cell(step);
        double low = window_floor(best->value);
        best_moves_offer(
            best, (Move)step,
            -node_value(&search, &after, you, step, depth - 1, -FIXED_DEPTH_WIN, -low));
    }
    best->nodes = search.nodes;
}

// Placing a pawn costs more than the rest of a game, and is the same search in game after game.
static void search_or_recall(Minimax *player, const Turn *turn, int depth, BestMoves *best) {
    const IsolationState *state = (const IsolationState *)turn->state;
    Placement *known = &((Tables *)player->tables)->placements[1 + state->pawns[!state->turn]];
    bool is_placement = state->pawns[state->turn] == NOBODY;
    if (is_placement && known->depth == depth && !bits_any(known->free ^ state->free)) {
        best->value = known->value;
        best->nodes = known->nodes;
        best->count = grid_list_moves(known->best, 0, 0, best->moves);
        return;
    }
    search_root(player, turn, depth, best);
    if (!is_placement || turn_is_stopped(turn))
        return;
    *known = (Placement){state->free, BITS_NONE, depth, best->value, best->nodes};
    for (int i = 0; i < best->count; i++)
        known->best |= bits_cell((int)best->moves[i]);
}

MinimaxInit VARIANT(isolation_minimax_init);
bool VARIANT(isolation_minimax_init)(Minimax *player, Error *error) {
    Tables *tables = player->tables = allocate(1, sizeof *tables, error);
    if (!tables)
        return false;
    Slots *slots = &tables->slots;
    const Evaluation *evaluation = &player->evaluation;
    *slots = (Slots){{evaluation_slot(evaluation, "own"), evaluation_slot(evaluation, "opp")},
                     evaluation_slot(evaluation, "ply")};
    for (const UsedTerm *used = evaluation->used; used < evaluation->used + evaluation->used_count;
         used++)
        if (used->slot != slots->step_slots[0] && used->slot != slots->step_slots[1] &&
            used->slot != slots->ply_slot)
            slots->others[slots->other_count++] = used;
    player->search = search_or_recall;
    return true;
}
