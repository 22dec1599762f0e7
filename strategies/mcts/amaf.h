// "All moves as first", for RAVE: how each move fared for a seat in the simulations through a node.
//
// A node's extra children are one for each seat. The children of such a one are a hash table of
// that seat's moves, so the tree's arena bounds the tables and keeps them from move to move.
#pragma once

#include "strategies/mcts/tree.h"

static inline Node *amaf_of(const Tree *tree, const Node *node, int seat) {
    return tree_children(tree, node) + node->child_count + seat;
}

typedef struct {
    Node *slots;
    uint32_t mask;
} AmafTable;

extern const Node amaf_blank;

// One that has no slots yet is for reading only.
static inline AmafTable amaf_table(const Tree *tree, const Node *amaf) {
    return amaf->child_count ? (AmafTable){tree_children(tree, amaf), amaf->child_count - 1u}
                             : (AmafTable){(Node *)&amaf_blank};
}

__attribute__((pure)) Node *amaf_probe(AmafTable table, Move move, Node *otherwise);

// The move's entry, or else the blank one that it would get, or in a full table `otherwise`.
// Moves that are cells never collide, and the test for that has no branch on what is blank.
static inline Node *amaf_find(AmafTable table, Move move, Node *otherwise) {
    Node *entry = &table.slots[move & table.mask];
    bool collides = (uint64_t)(entry->move ^ move) * entry->visits != 0;
    return __builtin_expect(collides, false) ? amaf_probe(table, move, otherwise) : entry;
}

// Counts one simulation for each of the moves, and drops repeats from the list. A full arena leaves
// out the moves that are new.
void amaf_record(Tree *tree, Node *amaf, int cells, MoveList *played, uint32_t reward);
