// The mobility search where patterns lose. What a stone closes to its own side depends on that
// side's stones alone, so one table serves below all the moves of the other side.
#include "strategies/minimax/mobility.h"
#include "engine/games/hip/board.h"
#include "strategies/ranked.h"

typedef struct {
    Bits stones, safe;
    const Bits *closes; // by cell: itself, and the cells that a stone there would make fatal
    int weight;
} Side;

typedef struct {
    const Hip *hip;
    const Turn *turn;
    uint64_t nodes;
    int killers[3]; // by depth left: the cell that last cut a search short
} Search;

ALWAYS_INLINE void add_pairs(const Hip *hip, int from, int to, Bits stones, Bits *closes) {
    for (int i = from; i < to; i++) {
        Bits lacking = hip->patterns[i] & ~stones;
        if (bits_count(lacking) == 2)
            for (Bits rest = lacking; bits_any(rest);)
                closes[bits_pop(&rest)] |= lacking;
    }
}

ALWAYS_INLINE int leaf_value(const Side *mover, const Side *other, int cell) {
    return mover->weight * bits_count(mover->safe & ~mover->closes[cell]) -
           other->weight * bits_count(other->safe & ~bits_cell(cell));
}

// These values are for the mover: exact between low and high, and else a bound on the same side.
ALWAYS_INLINE int last_ply(Search *search, const Side *mover, const Side *other, int empty, int low,
                           int high) {
    if (!bits_any(mover->safe) || empty == 1)
        return bits_any(mover->safe) ? 0 : -MOBILITY_WIN;
    int most = mover->weight * (bits_count(mover->safe) - 1) -
               other->weight * (bits_count(other->safe) - bits_any(other->safe & mover->safe));
    if (most <= low)
        return most;
    high = most < high ? most : high;
    if (bits_has(mover->safe, search->killers[1]) &&
        leaf_value(mover, other, search->killers[1]) >= high)
        return high;
    for (Bits rest = mover->safe; bits_any(rest);) {
        int cell = bits_pop(&rest), value = leaf_value(mover, other, cell);
        if (value >= high) {
            search->killers[1] = cell;
            return value;
        }
        low = value > low ? value : low;
    }
    return low;
}

ALWAYS_INLINE int last_two_plies(Search *search, const Side *mover, const Side *other, int empty,
                                 int low, int high) {
    if (!bits_any(mover->safe) || empty == 1)
        return bits_any(mover->safe) ? 0 : -MOBILITY_WIN;
    Bits rest = mover->safe;
    int cell = bits_has(rest, search->killers[2]) ? search->killers[2] : bits_first(rest);
    for (rest ^= bits_cell(cell);; cell = bits_pop(&rest)) {
        Side moved = {.safe = mover->safe & ~mover->closes[cell], .weight = mover->weight};
        Side next = {BITS_NONE, other->safe & ~bits_cell(cell), other->closes, other->weight};
        search->nodes++;
        int value = -last_ply(search, &next, &moved, empty - 1, -high, -low);
        if (value >= high) {
            search->killers[2] = cell;
            return value;
        }
        low = value > low ? value : low;
        if (!bits_any(rest))
            return low;
    }
}

static int node_value(Search *search, const Side *mover, const Side *other, int empty, int depth,
                      int low, int high);

// For a safe cell.
static int move_value(Search *search, const Side *mover, const Side *other, int cell, int empty,
                      int depth, int low, int high) {
    const Hip *hip = search->hip;
    if (empty == 1)
        return 0;
    search->nodes++;
    if (depth == 1)
        return leaf_value(mover, other, cell);
    Bits closes[BITS_CELLS];
    Side next = *other, moved = {mover->stones | bits_cell(cell),
                                 mover->safe & ~mover->closes[cell], closes, mover->weight};
    next.safe &= ~bits_cell(cell);
    if (depth == 2)
        return -last_ply(search, &next, &moved, empty - 1, -high, -low);
    memcpy(closes, mover->closes, sizeof *closes * (size_t)hip->base.cells);
    add_pairs(hip, hip->first[cell], hip->first[cell + 1], moved.stones, closes);
    return depth == 3 ? -last_two_plies(search, &next, &moved, empty - 1, -high, -low)
                      : -node_value(search, &next, &moved, empty - 1, depth - 1, -high, -low);
}

static int node_value(Search *search, const Side *mover, const Side *other, int empty, int depth,
                      int low, int high) {
    RankedMove moves[BITS_CELLS];
    int count = 0;
    for (Bits rest = mover->safe; bits_any(rest);) {
        int cell = bits_pop(&rest);
        moves[count++] = (RankedMove){(Move)cell, leaf_value(mover, other, cell)};
    }
    for (int i = 0; i < count && low < high && !turn_is_stopped(search->turn); i++) {
        bring_best_forward(moves + i, count - i);
        int value = move_value(search, mover, other, (int)moves[i].move, empty, depth, low, high);
        low = value > low ? value : low;
    }
    return count ? low : -MOBILITY_WIN;
}

MobilitySearch VARIANT(hip_mobility_search);
void VARIANT(hip_mobility_search)(const MobilityLeaf *leaf, const Turn *turn, int depth,
                                  BestMoves *best) {
    const Hip *hip = (const Hip *)leaf->game;
    const HipState *now = (const HipState *)turn->state;
    Bits closes[2][BITS_CELLS], empty = hip_empty(hip, now);
    Side sides[2];
    for (int i = 0; i < 2; i++) {
        int seat = now->turn ^ i;
        sides[i] = (Side){now->stones[seat], hip_safe(hip, now, seat), closes[i],
                          i ? leaf->opp : leaf->own};
        if (i == depth) // that side does not get to move
            break;
        for (int cell = 0; cell < hip->base.cells; cell++)
            closes[i][cell] = bits_cell(cell);
        add_pairs(hip, 0, hip->pattern_count, sides[i].stones, closes[i]);
    }
    Search search = {hip, turn};
    int top = -MOBILITY_WIN;
    for (Bits rest = empty; bits_any(rest);) {
        int cell = bits_pop(&rest);
        int value = bits_has(sides[0].safe, cell)
                        ? move_value(&search, sides, sides + 1, cell, bits_count(empty), depth,
                                     top - 1, MOBILITY_WIN)
                        : -MOBILITY_WIN;
        mobility_offer(best, (Move)cell, value);
        top = value > top ? value : top;
    }
    best->nodes += search.nodes;
}
