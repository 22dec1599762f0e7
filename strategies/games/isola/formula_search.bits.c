#include "strategies/games/isola/formula_search.h"

// A position being searched, for the pawn that is to move.
typedef struct {
    FormulaSearch *search;
    int you, depth;
    double low, high;
    ZonedValue best;
} Node;

// With the pawns placed.
ALWAYS_INLINE ZonedValue judge_leaf(FormulaSearch *search, Bits free, int last, int next) {
    const Leaves *leaves = &search->leaves;
    Counted counted = leaf_count(leaves, free, last, next);
    search->nodes++;
    if (!bits_any(counted.sets[NEXT_STEPS]))
        return (ZonedValue){FIXED_DEPTH_WIN};
    if (leaves->flood_count)
        VARIANT(leaf_set_floods)(leaves, free, last, next);
    return (ZonedValue){leaf_value(leaves, &counted, (const int[COUNTS]){0}),
                        leaf_zone(leaves, &counted, leaves->harms),
                        leaf_zone(leaves, &counted, leaves->helps) | counted.sets[NEXT_STEPS]};
}

// Takes in the result of a move, and says whether it ends the search of the node.
ALWAYS_INLINE bool record(Node *node, Bits after, int step, int removal, ZonedValue result) {
    node->best.ceiling_zone |= result.ceiling_zone;
    node->best.value = result.value > node->best.value ? result.value : node->best.value;
    if (result.value <= node->low)
        return false;
    FormulaSearch *search = node->search;
    node->low = result.value;
    node->best.floor_zone = result.floor_zone | bits_cell(step);
    // Should the removed tile be gone already, any other outside the zone does as well.
    if (search->leaf_tiles + node->depth <= bits_count(after & result.floor_zone))
        node->best.floor_zone |= bits_cell(removal);
    search->killers[node->depth].step = (uint8_t)step;
    search->killers[node->depth].removal = (uint8_t)removal;
    return result.value >= node->high;
}

// What no removal can beat: the value if every count moved the mover's way as far as it can.
ALWAYS_INLINE double most_hoped(FormulaSearch *search, const Counted *counted) {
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
    search->nodes++;
    return leaf_value(leaves, counted, losses);
}

// The removals that change every count just as this one does.
ALWAYS_INLINE Bits alike_removals(const Leaves *leaves, const Counted *counted, int removal) {
    Bits gateways = (leaves->counts_two[LAST] ? counted->sets[LAST_STEPS] : BITS_NONE) |
                    (leaves->counts_two[NEXT] ? counted->sets[NEXT_STEPS] : BITS_NONE);
    if (leaves->flood_count || bits_has(gateways, removal))
        return bits_cell(removal);
    Bits alike = ~gateways;
#pragma GCC unroll 4
    for (int i = 0; i < SHARED; i++)
        alike &= bits_has(counted->sets[i], removal) ? counted->sets[i] : ~counted->sets[i];
    return alike;
}

// These two search the removals after a step, and say whether one ends the search of the node.
ALWAYS_INLINE bool search_last_step(Node *node, Bits after, int step) {
    FormulaSearch *search = node->search;
    const Leaves *leaves = &search->leaves;
    leaf_place_last(leaves, step, node->you);
    Counted counted = leaf_count(leaves, after, step, node->you);
    Bits theirs = counted.sets[NEXT_STEPS];
    Bits helpful = leaf_zone(leaves, &counted, leaves->helps) | theirs;
    node->best.ceiling_zone |= helpful;
    double most = leaves->is_monotone && bits_count(theirs) > 1 ? most_hoped(search, &counted)
                                                                : FIXED_DEPTH_WIN;
    if (most <= node->low)
        return record(node, after, step, step, (ZonedValue){most});

    Bits all = after & leaves->isola->removable, removals = all & helpful;
    Bits harmless = all & ~leaf_zone(leaves, &counted, leaves->harms);
    if (!bits_any(removals & harmless))
        removals |= bits_any(harmless) ? bits_cell(bits_first(harmless))
                    : bits_any(all)    ? all
                                       : bits_cell(step);
    while (bits_any(removals) && node->low < most) {
        Bits likely = removals & theirs & harmless;
        int removal = bits_has(removals, search->killers[1].removal) ? search->killers[1].removal
                      : bits_any(likely)                             ? bits_first(likely)
                                                                     : bits_first(removals);
        if (record(node, after, step, removal,
                   judge_leaf(search, after & ~bits_cell(removal), step, node->you)))
            return true;
        removals &= ~alike_removals(leaves, &counted, removal);
    }
    return false;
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
    if (search->leaf_tiles >= FEWEST_LEAF_TILES || !bits_any(all)) {
        ZonedValue probe = search_move(node, after, step, step);
        Bits harmless = all & ~probe.floor_zone;
        if (probe.value <= node->low || bits_any(harmless) || !bits_any(all)) {
            if (record(node, after, step, bits_any(harmless) ? bits_first(harmless) : step, probe))
                return true;
            removals &= probe.ceiling_zone;
        }
    }
    while (bits_any(removals)) {
        int reply = search->killers[node->depth - 1].step;
        Bits near = removals & isola->neighbours[reply];
        int removal = bits_has(removals, killer)  ? killer
                      : bits_has(removals, reply) ? reply
                                                  : bits_first(bits_any(near) ? near : removals);
        removals ^= bits_cell(removal);
        if (record(node, after, step, removal, search_move(node, after, step, removal)))
            return true;
    }
    return false;
}

ALWAYS_INLINE ZonedValue search_node(FormulaSearch *search, Bits free, int me, int you, int depth,
                                     double low, double high) {
    const Isola *isola = search->leaves.isola;
    Node node = {search, you, depth, low, high, {-FIXED_DEPTH_WIN}};
    for (Bits steps = isola->neighbours[me] & free; bits_any(steps);) {
        int killer = search->killers[depth].step;
        int step = bits_has(steps, killer) ? killer
                   : depth == 1            ? bits_first(steps)
                                           : roomiest_step(isola, free, steps);
        steps ^= bits_cell(step);
        Bits after = free ^ bits_cell(me) ^ bits_cell(step);
        if (depth == 1 ? search_last_step(&node, after, step) : search_step(&node, after, step))
            break;
    }
    return (ZonedValue){-node.best.value, node.best.ceiling_zone, node.best.floor_zone};
}

// Out of line, so that the far more frequent last plies do not pay for its registers.
static __attribute__((noinline)) ZonedValue
search_deep(FormulaSearch *search, Bits free, int me, int you, int depth, double low, double high) {
    if (depth > 1)
        return atomic_load_explicit(search->stop, memory_order_relaxed)
                   ? (ZonedValue){0}
                   : search_node(search, free, you, me, depth, -high, -low);
    leaf_place(&search->leaves, NEXT, you);
    leaf_place_last(&search->leaves, me, you);
    return judge_leaf(search, free, me, you);
}

ZonedValue VARIANT(formula_search)(FormulaSearch *search, Bits free, int me, int you, int depth,
                                   double low, double high) {
    search->nodes++;
    if (depth != 1)
        return search_deep(search, free, me, you, depth, low, high);
    leaf_place(&search->leaves, NEXT, me);
    return search_node(search, free, you, me, 1, -high, -low);
}
