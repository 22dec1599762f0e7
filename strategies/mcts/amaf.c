#include "strategies/mcts/amaf.h"

enum { MOST_SLOTS = 1 << 15 };

Node *amaf_probe(const Tree *tree, const Node *amaf, Move move) {
    uint32_t step = (uint32_t)hash_scramble(move) | 1, slots = amaf->child_count;
    for (uint32_t i = 1; i < slots; i++) {
        Node *entry = tree_children(tree, amaf) + ((move + i * step) & (slots - 1));
        if (entry->move == move || !entry->visits)
            return entry;
    }
    return NULL;
}

// The old table stays in the arena until that is compacted.
static bool resize(Tree *tree, Node *amaf, int slots) {
    if (slots > MOST_SLOTS || !tree_has_room(tree, slots))
        return false;
    const Node *old = tree_children(tree, amaf), *end = old + amaf->child_count;
    tree_add_children(tree, amaf, slots);
    for (; old < end; old++)
        if (old->visits)
            *amaf_find(tree, amaf, old->move) = *old;
    return true;
}

// The table's own node counts the simulations in `visits`, and its entries in `entries`.
void amaf_record(Tree *tree, Node *amaf, int cells, const MoveList *played, uint32_t reward) {
    if (!amaf->child_count && !resize(tree, amaf, 2 << (31 - __builtin_clz((unsigned)cells | 1))))
        return;
    uint32_t simulation = ++amaf->visits, entries = amaf->entries;
    for (const Move *next = played->moves, *end = next + played->count; next < end; next++) {
        Move move = *next;
        Node *entry = tree_children(tree, amaf) + (move & (amaf->child_count - 1u));
        if (__builtin_expect(amaf_collides(entry, move), false)) {
            entry = amaf_probe(tree, amaf, move);
            if (!entry || (!entry->visits && entries > amaf->child_count / 2u)) {
                if (!resize(tree, amaf, 2 * amaf->child_count))
                    continue;
                entry = amaf_find(tree, amaf, move);
            }
        }
        uint32_t is_first = entry->last_simulation != simulation;
        entries += !entry->visits;
        entry->move = move;
        entry->last_simulation = simulation;
        entry->visits += is_first;
        entry->reward += is_first * reward;
    }
    amaf->entries = entries;
}
