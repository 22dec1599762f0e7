// "All moves as first", for RAVE: how each move fared for a seat in the simulations through a node.
//
// A node's extra children are one for each seat. The children of such a one are a hash table of
// that seat's moves, so the tree's arena bounds the tables and keeps them from move to move.
#pragma once

#include "strategies/mcts/tree.h"

static inline Node *amaf_of(const Tree *tree, const Node *node, int seat) {
    return tree_children(tree, node) + node->child_count + seat;
}

// Without a branch on whether the entry is blank.
static inline bool amaf_collides(const Node *entry, Move move) {
    return (uint64_t)(entry->move ^ move) * entry->visits != 0;
}

// NULL if a full table lacks the move.
Node *amaf_probe(const Tree *tree, const Node *amaf, Move move);

// The move's entry in a table that has slots, or else the blank one that it would get, or NULL.
// Moves that are cells never collide.
static inline Node *amaf_find(const Tree *tree, const Node *amaf, Move move) {
    Node *entry = tree_children(tree, amaf) + (move & (amaf->child_count - 1u));
    return __builtin_expect(amaf_collides(entry, move), false) ? amaf_probe(tree, amaf, move)
                                                               : entry;
}

// Counts one simulation for each of the moves, however often it is listed. A full arena leaves out
// the moves that are new.
void amaf_record(Tree *tree, Node *amaf, int cells, const MoveList *played, uint32_t reward);
