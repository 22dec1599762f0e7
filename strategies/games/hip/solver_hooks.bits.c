// What the solver knows about the Hip family. Only live patterns matter: those that their owner can
// still complete. Stones in none are left out of the key, and empty cells in none are only counted.
#include "engine/games/hip/board.h"
#include "strategies/solver/symmetry.h"

enum { MOST_LISTED = 512 };

typedef struct {
    Bits usable; // the cells where this side will consider playing
    Bits live;   // the cells of its live patterns
    int count;   // of those patterns
    Bits lacking[MOST_LISTED + 1];
} Side;

ALWAYS_INLINE Bits usable(const Hip *hip, const HipState *now, int seat) {
    return hip->base.has_scores ? hip_empty(hip, now) : hip_safe(hip, now, seat);
}

// Lists what each live pattern lacks; false if there are too many.
ALWAYS_INLINE bool survey(const Hip *hip, const HipState *now, int seat, Side *side) {
    Bits cells = usable(hip, now, seat), blocked = ~(now->stones[seat] | cells), live = BITS_NONE;
    int open = 0, count = 0;
    for (int i = 0; i < hip->pattern_count && open < MOST_LISTED; i++) {
        side->lacking[open] = hip->patterns[i];
        open += !bits_any(hip->patterns[i] & blocked);
    }
    for (int i = 0; i < open; i++) {
        Bits pattern = side->lacking[i];
        uint64_t unfinished = bits_any(pattern & cells);
        live |= pattern & -unfinished;
        side->lacking[count] = pattern & cells;
        count += (int)unfinished;
    }
    side->usable = cells;
    side->live = live;
    side->count = count;
    return open < MOST_LISTED;
}

// Safe cells that stay safe however many of them the side takes. It gives up `shared` ones first.
ALWAYS_INLINE Bits harmless_cells(const Side *side, Bits shared) {
    Bits cells = side->usable;
    for (int i = 0; i < side->count; i++) {
        Bits lacking = side->lacking[i];
        Bits cheapest = bits_any(lacking & shared) ? lacking & shared : lacking;
        cells ^= bits_cell(bits_first(cheapest)) & -(uint64_t)!bits_any(lacking & ~cells);
    }
    return cells;
}

// Safe cells outside `apart` that the side must do without: one of each of some disjoint patterns.
ALWAYS_INLINE int forgone_cells(const Side *side, Bits apart) {
    int count = 0;
    for (int i = 0; i < side->count; i++) {
        uint64_t fits = !bits_any(side->lacking[i] & apart);
        apart |= side->lacking[i] & -fits;
        count += (int)fits;
    }
    return count;
}

// Where patterns lose: bounds from how many moves each side survives at least and at most. A side
// can keep to its harmless cells, and take first those that the other could use.
ALWAYS_INLINE void bound_survival(const Side sides[2], int empty, Outlook *outlook) {
    int most[2], least[2], turns[] = {(empty + 1) / 2, empty / 2};
    for (int i = 0; i < 2; i++) {
        const Side *other = &sides[!i];
        Bits harmless = harmless_cells(&sides[i], other->usable);
        Bits contested = harmless & other->usable;
        int taken = (bits_count(contested) + !i) / 2;
        least[i] = bits_count(harmless ^ contested) + taken;
        int lost = taken + forgone_cells(other, contested), alone = forgone_cells(other, BITS_NONE);
        most[!i] = bits_count(other->usable) - (lost > alone ? lost : alone);
    }
    outlook->low = least[0] > most[1] && most[1] < turns[1] ? 1 : least[0] >= turns[0] ? 0 : -1;
    outlook->high = least[1] >= most[0] && most[0] < turns[0] ? -1 : least[1] >= turns[1] ? 0 : 1;
}

static void look(const SolverHooks *hooks, const State *state, Outlook *outlook) {
    const Hip *hip = (const Hip *)hooks->game;
    const HipState *now = (const HipState *)state;
    int me = (unsigned char)now->turn, empty = bits_count(hip_empty(hip, now));
    Side sides[2], *mine = &sides[0], *theirs = &sides[1];
    bool listed = survey(hip, now, me, mine);
    listed &= survey(hip, now, !me, theirs);
    int most = hip->base.has_scores ? hip->pattern_count : 1;
    *outlook = (Outlook){now->scores[me] - now->scores[!me], -most, most};
    if (listed && hip->base.has_scores)
        *outlook = (Outlook){outlook->banked, -theirs->count, mine->count};
    else if (listed)
        bound_survival(sides, empty, outlook);
    if (outlook->low == outlook->high)
        return;
    if (!listed || hip->kind == HIP_TRIPLES) // what a triple scores depends on its whole run
        mine->live = theirs->live = hip->board;
    Bits idle = ~(mine->live | theirs->live);
    const KeyPart parts[] = {{mine->usable & ~idle, 0},
                             {theirs->usable & ~idle, 1},
                             {now->stones[me] & mine->live, 2},
                             {now->stones[!me] & theirs->live, 3}};
    uint64_t counts = (uint64_t)empty << 48 | (uint64_t)bits_count(idle & mine->usable) << 32 |
                      (uint64_t)bits_count(idle & theirs->usable) << 16 |
                      (uint64_t)bits_count(idle & mine->usable & theirs->usable);
    outlook->key = VARIANT(symmetric_key)(hooks, parts, COUNT_OF(parts), counts);
}

// How near a stone on the cell would bring a seat to its live patterns; 0 if it is in none.
ALWAYS_INLINE int tension(const Hip *hip, const HipState *now, int seat, int cell) {
    static const int by_cells_lacking[] = {0, 64, 6, 3, 1};
    Bits own = now->stones[seat], cells = usable(hip, now, seat);
    int sum = 0;
    for (int i = hip->first[cell]; i < hip->first[cell + 1]; i++)
        sum += by_cells_lacking[bits_count(hip->patterns[i] & cells)] &
               -!bits_any(hip->patterns[i] & ~(own | cells));
    return sum;
}

static int candidates(const SolverHooks *hooks, const State *state, int ply,
                      RankedMove moves[MAX_MOVES]) {
    (void)ply;
    const Hip *hip = (const Hip *)hooks->game;
    const HipState *now = (const HipState *)state;
    int me = (unsigned char)now->turn, count = 0;
    Bits theirs = usable(hip, now, !me);
    bool has_idle[2] = {false, false}; // by whether the opponent could use the cell too
    for (Bits cells = usable(hip, now, me); bits_any(cells);) {
        int cell = bits_pop(&cells), shared = bits_has(theirs, cell);
        int own = tension(hip, now, me, cell), other = tension(hip, now, !me, cell);
        if (own + other == 0 && has_idle[shared])
            continue;
        has_idle[shared] |= own + other == 0;
        // Where patterns lose, the best cell is a quiet one that the opponent would have liked.
        int rank = hip->base.has_scores ? own + other : 60 * shared - own - 2 * other;
        moves[count++] = (RankedMove){(Move)cell, rank};
    }
    return count;
}

SolverHooksCreate VARIANT(hip_solver_hooks_create);
SolverHooks *VARIANT(hip_solver_hooks_create)(const Game *game, Error *error) {
    return VARIANT(symmetric_create)((SolverHooks){game, look, candidates}, BITS_NONE, error);
}
