#include "strategies/mcts/amaf.h"

enum { MOST_SLOTS = 1 << 15 };

const Node amaf_blank = {0};

Node *amaf_probe(AmafTable table, Move move, Node *otherwise) {
    uint32_t step = (uint32_t)hash_scramble(move) | 1;
    for (uint32_t i = 1; i <= table.mask; i++) {
        Node *entry = &table.slots[(move + i * step) & table.mask];
        if (entry->move == move || !entry->visits)
            return entry;
    }
    return otherwise;
}

// The old table stays in the arena until that is compacted.
static bool resize(Tree *tree, Node *amaf, int slots) {
    if (slots > MOST_SLOTS || !tree_has_room(tree, slots))
        return false;
    const Node *old = tree_children(tree, amaf), *end = old + amaf->child_count;
    tree_add_children(tree, amaf, slots);
    for (; old < end; old++)
        if (old->visits)
            *amaf_find(amaf_table(tree, amaf), old->move, NULL) = *old;
    return true;
}

// The table's own node counts the simulations in `visits`, and its entries in `entries`.
void amaf_record(Tree *tree, Node *amaf, int cells, MoveList *played, uint32_t reward) {
    if (!amaf->child_count && !resize(tree, amaf, 2 << (31 - __builtin_clz((unsigned)cells | 1))))
        return;
    uint32_t simulation = ++amaf->visits, entries = amaf->entries;
    AmafTable table = amaf_table(tree, amaf);
    Move *next = played->moves + played->count;
    for (const Move *first = played->moves; next-- > first;) {
        Move move = *next;
        Node *entry = amaf_find(table, move, NULL);
        bool is_displaced = entry != &table.slots[move & table.mask];
        if (is_displaced && (!entry || (!entry->visits && entries > table.mask / 2))) {
            if (!resize(tree, amaf, 2 * amaf->child_count))
                continue;
            table = amaf_table(tree, amaf);
            entry = amaf_find(table, move, NULL);
        }
        if (entry->last_simulation == simulation) {
            *next = played->moves[--played->count];
            continue;
        }
        entries += !entry->visits;
        Row *row = (Row *)entry;
        *row = (*row & (Row){0, 0, ~0u, ~0u}) + (Row){0, simulation, 1, reward} + (Row){move};
    }
    amaf->entries = entries;
}
