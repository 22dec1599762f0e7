#include "strategies/games/isola/formula_search.h"

// A position being searched, for the pawn that is to move.
typedef struct {
    FormulaSearch *search;
    int needs; // the formula's, as a constant
    int you, depth;
    double low, high;
    ZonedValue best;
} Node;

ALWAYS_INLINE ZonedValue judge_leaf(FormulaSearch *search, int needs, Bits free, int last, int next,
                                    const Floods *floods, int lane) {
    Counted counted = leaf_count(&search->leaves, needs, free, last, next, floods, lane);
    search->nodes++;
    if (!bits_any(counted.sets[NEXT_STEPS]))
        return (ZonedValue){FIXED_DEPTH_WIN};
    return (ZonedValue){leaf_value(&search->leaves, needs, counted.key), counted.harmful,
                        counted.helpful};
}

// The floor zone of a move with `depth` plies left, from that of the position after it.
ALWAYS_INLINE Bits move_zone(const FormulaSearch *search, int depth, Bits after, int step,
                             int removal, Bits zone) {
    // Should the removed tile be gone already, any other outside the zone does as well.
    bool has_spare = search->leaf_tiles + depth > bits_count(after & zone);
    return zone | bits_cell(step) | (has_spare ? BITS_NONE : bits_cell(removal));
}

// Takes in the result of a move, and says whether it ends the search of the node.
ALWAYS_INLINE bool record(Node *node, Bits after, int step, int removal, ZonedValue result) {
    node->best.ceiling_zone |= result.ceiling_zone;
    node->best.value = result.value > node->best.value ? result.value : node->best.value;
    if (result.value <= node->low)
        return false;
    FormulaSearch *search = node->search;
    node->low = result.value;
    node->best.floor_zone = move_zone(search, node->depth, after, step, removal, result.floor_zone);
    search->killers[node->depth].step = (uint8_t)step;
    search->killers[node->depth].removal = (uint8_t)removal;
    return result.value >= node->high;
}

// What no removal can beat: the value if every count moved the mover's way as far as it can.
ALWAYS_INLINE double most_hoped(FormulaSearch *search, int needs, const Counted *counted) {
    const Leaves *leaves = &search->leaves;
    int losses[COUNTS];
#pragma GCC unroll 5
    for (int i = 0; i < COUNTS; i++)
        losses[i] = bits_any(counted->sets[i] & leaves->helps[i]);
#pragma GCC unroll 2
    for (int role = LAST; role <= NEXT; role++) {
        Bits steps = counted->sets[role], within_two = counted->sets[LAST_TWO + role];
        if (!losses[LAST_TWO + role])
            continue;
        if (bits_any((steps ^ search->lost[role].steps) |
                     (within_two ^ search->lost[role].within_two))) {
            search->lost[role].steps = steps;
            search->lost[role].within_two = within_two;
            search->lost[role].most = leaf_most_lost(leaves->isola, steps, within_two);
        }
        losses[LAST_TWO + role] = search->lost[role].most;
    }
    LeafKey key = counted->key;
#pragma GCC unroll 5
    for (int i = 0; i < COUNTS; i++)
        key.counts -= (uint64_t)losses[i] << 8 * i;
    search->nodes++;
    return leaf_value(leaves, needs, key);
}

// The removals that change every term just as this one does.
ALWAYS_INLINE Bits alike_removals(const Counted *counted, int removal) {
    if (bits_has(counted->singular, removal))
        return bits_cell(removal);
    Bits alike = ~counted->singular;
#pragma GCC unroll 6
    for (int i = 0; i < SHARED + 2; i++) {
        Bits set = i < SHARED ? counted->sets[i] : counted->areas[i - SHARED];
        alike &= bits_has(set, removal) ? set : ~set;
    }
    return alike;
}

// A leaf that still lacks a removal, and some removals whose floods are filled together.
typedef struct {
    Bits free;
    int last, next;
    Counted counted;
    int count, removals[LANES];
} Batch;

ALWAYS_INLINE Batch open_batch(const Node *node, Bits free, int last, int next, Floods *floods) {
    const Leaves *leaves = &node->search->leaves;
    if (node->needs & NEEDS_FLOODS)
        VARIANT(leaf_flood)(leaves, lanes_of(free), last, next, floods);
    return (Batch){free, last, next, leaf_count(leaves, node->needs, free, last, next, floods, 0)};
}

// Takes `first` out of `removals`, and with floods one more for each lane, each with its likes.
ALWAYS_INLINE void fill_batch(const Node *node, Batch *batch, int first, Bits *removals,
                              Floods *floods) {
    *removals &= ~alike_removals(&batch->counted, first);
    batch->count = 1;
    batch->removals[0] = first;
    if (!(node->needs & NEEDS_FLOODS))
        return;
    Lanes boards = lanes_of(batch->free & ~bits_cell(first));
#pragma GCC unroll 4
    for (int lane = 1; lane < LANES; lane++) {
        if (!bits_any(*removals))
            break;
        int removal = batch->removals[batch->count++] = bits_first(*removals);
        *removals &= ~alike_removals(&batch->counted, removal);
        LANE(boards, lane) = batch->free & ~bits_cell(removal);
    }
    VARIANT(leaf_flood)(&node->search->leaves, boards, batch->last, batch->next, floods);
}

ALWAYS_INLINE ZonedValue judge_lane(const Node *node, const Batch *batch, const Floods *floods,
                                    int lane) {
    return judge_leaf(node->search, node->needs, batch->free & ~bits_cell(batch->removals[lane]),
                      batch->last, batch->next, floods, lane);
}

// This and search_step search the removals after a step, and say whether one ends the search of the
// node.
ALWAYS_INLINE bool search_last_step(Node *node, Bits after, int step) {
    FormulaSearch *search = node->search;
    const Leaves *leaves = &search->leaves;
    int needs = node->needs;
    Floods floods;
    Batch batch = open_batch(node, after, step, node->you, &floods);
    Counted counted = batch.counted;
    Bits theirs = counted.sets[NEXT_STEPS];
    node->best.ceiling_zone |=
        needs & NEEDS_FLOODS && leaves->has_area ? leaves->isola->board : counted.helpful;
    double most = !(needs & NEEDS_FLOODS) && leaves->is_monotone && bits_count(theirs) > 1
                      ? most_hoped(search, needs, &counted)
                      : FIXED_DEPTH_WIN;
    if (most <= node->low)
        return record(node, after, step, step, (ZonedValue){most});

    Bits all = after & leaves->isola->removable, removals = all & counted.helpful;
    Bits harmless = all & ~counted.harmful;
    // With steps alone, taking one that only the other pawn has is all that can be hoped for.
    Bits ideal = all & theirs & ~counted.sets[LAST_STEPS];
    if (!needs && most < FIXED_DEPTH_WIN && bits_any(ideal & leaves->helps[NEXT_STEPS]) &&
        !bits_any(leaves->helps[LAST_STEPS]))
        return record(node, after, step, bits_first(ideal),
                      (ZonedValue){most, counted.harmful, counted.helpful});
    if (!bits_any(removals & harmless))
        removals |= bits_any(harmless) ? bits_cell(bits_first(harmless))
                    : bits_any(all)    ? all
                                       : bits_cell(step);
    while (bits_any(removals) && node->low < most) {
        Bits likely = removals & theirs & harmless;
        int first = bits_has(removals, search->killers[1].removal) ? search->killers[1].removal
                    : bits_any(likely)                             ? bits_first(likely)
                                                                   : bits_first(removals);
        fill_batch(node, &batch, first, &removals, &floods);
        for (int i = 0; i < batch.count; i++)
            if (record(node, after, step, batch.removals[i], judge_lane(node, &batch, &floods, i)))
                return true;
    }
    return false;
}

// Two plies from the leaves, the answer that refuted a step without its removal refutes most
// removals too. Returns the others.
ALWAYS_INLINE Bits drop_answered(Node *node, Bits after, int step, Bits removals) {
    FormulaSearch *search = node->search;
    int answer = search->killers[1].step, taken = search->killers[1].removal;
    Bits answered = after ^ bits_cell(node->you) ^ bits_cell(answer);
    Bits free = answered & ~bits_cell(taken), rest = removals & free;
    if (!bits_any(rest))
        return removals;
    Floods floods;
    for (Batch batch = open_batch(node, free, answer, step, &floods); bits_any(rest);) {
        fill_batch(node, &batch, bits_first(rest), &rest, &floods);
        for (int i = 0; i < batch.count; i++) {
            ZonedValue leaf = judge_lane(node, &batch, &floods, i);
            if (-leaf.value > node->low)
                continue;
            removals &= ~(alike_removals(&batch.counted, batch.removals[i]) & free);
            Bits zone = move_zone(search, 1, answered, answer, taken, leaf.floor_zone);
            record(node, after, step, batch.removals[i],
                   (ZonedValue){-leaf.value, .ceiling_zone = zone});
        }
    }
    return removals;
}

ALWAYS_INLINE ZonedValue search_move(const Node *node, Bits after, int step, int removal) {
    return VARIANT(formula_search)(node->search, after & ~bits_cell(removal), step, node->you,
                                   node->depth - 1, node->low, node->high);
}

ALWAYS_INLINE bool search_step(Node *node, Bits after, int step) {
    const FormulaSearch *search = node->search;
    const Isola *isola = search->leaves.isola;
    Bits all = after & isola->removable, removals = all;
    int killer = search->killers[node->depth].removal;
    if (step == search->killers[node->depth].step && bits_has(all, killer)) {
        if (record(node, after, step, killer, search_move(node, after, step, killer)))
            return true;
        removals ^= bits_cell(killer);
    }
    ZonedValue probe = {INFINITY};
    if (formula_may_probe(search, node->depth) || !bits_any(all)) {
        probe = search_move(node, after, step, step);
        Bits harmless = all & ~probe.floor_zone;
        if (probe.value <= node->low && node->depth == 2)
            removals = drop_answered(node, after, step, removals & probe.ceiling_zone);
        if ((probe.value <= node->low || bits_any(harmless) || !bits_any(all)) &&
            record(node, after, step, bits_any(harmless) ? bits_first(harmless) : step, probe))
            return true;
    }
    for (;;) {
        if (probe.value <= node->low) {
            node->best.ceiling_zone |= probe.ceiling_zone;
            removals &= probe.ceiling_zone;
        }
        if (!bits_any(removals))
            return false;
        int reply = search->killers[node->depth - 1].step;
        Bits near = removals & isola->neighbours[reply];
        int removal = bits_has(removals, killer)  ? killer
                      : bits_has(removals, reply) ? reply
                                                  : bits_first(bits_any(near) ? near : removals);
        removals ^= bits_cell(removal);
        if (record(node, after, step, removal, search_move(node, after, step, removal)))
            return true;
    }
}

// As formula_search, with at least one ply left.
ALWAYS_INLINE ZonedValue search_node(FormulaSearch *search, int needs, Bits free, int me, int you,
                                     int depth, double low, double high) {
    const Isola *isola = search->leaves.isola;
    Node node = {search, needs, me, depth, -high, -low, {-FIXED_DEPTH_WIN}};
    for (Bits steps = isola->neighbours[you] & free; bits_any(steps);) {
        int killer = search->killers[depth].step;
        int step = bits_has(steps, killer) ? killer
                   : depth == 1            ? bits_first(steps)
                                           : roomiest_step(isola, free, steps);
        steps ^= bits_cell(step);
        Bits after = free ^ bits_cell(you) ^ bits_cell(step);
        if (depth == 1 ? search_last_step(&node, after, step) : search_step(&node, after, step))
            break;
    }
    return (ZonedValue){-node.best.value, node.best.ceiling_zone, node.best.floor_zone};
}

ALWAYS_INLINE ZonedValue search_by_needs(FormulaSearch *search, Bits free, int me, int you,
                                         int depth, double low, double high) {
    switch (search->leaves.needs) {
    case 0:
        return search_node(search, 0, free, me, you, depth, low, high);
    case NEEDS_COUNTS:
        return search_node(search, NEEDS_COUNTS, free, me, you, depth, low, high);
    case NEEDS_FLOODS:
        return search_node(search, NEEDS_FLOODS, free, me, you, depth, low, high);
    default:
        return search_node(search, NEEDS_COUNTS | NEEDS_FLOODS, free, me, you, depth, low, high);
    }
}

// Out of line, so that the far more frequent last plies do not pay for its registers.
static __attribute__((noinline)) ZonedValue
search_deep(FormulaSearch *search, Bits free, int me, int you, int depth, double low, double high) {
    if (depth > 1)
        return atomic_load_explicit(search->stop, memory_order_relaxed)
                   ? (ZonedValue){0}
                   : search_by_needs(search, free, me, you, depth, low, high);
    Floods floods = {0};
    if (search->leaves.needs & NEEDS_FLOODS)
        VARIANT(leaf_flood)(&search->leaves, lanes_of(free), me, you, &floods);
    return judge_leaf(search, search->leaves.needs, free, me, you, &floods, 0);
}

ZonedValue VARIANT(formula_search)(FormulaSearch *search, Bits free, int me, int you, int depth,
                                   double low, double high) {
    search->nodes++;
    return depth == 1 ? search_by_needs(search, free, me, you, 1, low, high)
                      : search_deep(search, free, me, you, depth, low, high);
}
