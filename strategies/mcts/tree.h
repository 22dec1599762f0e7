// The search tree: one arena of fixed size, with the root first and each node's children side by
// side, somewhere after the node itself.
#pragma once

#include "engine/game.h"

// A proof is the winner's seat, NOBODY for a draw, or this.
enum { UNPROVEN = -2 };
enum { MOST_NEXT_CHILD = 254 };
enum { SPARE_NODES = 8 }; // that a search may read past the arena's end

// Where a game has deals or secrets, every move's children are the positions that luck has made of
// it, and their children are moves again. A turn of chance has its outcomes as moves.
typedef struct {
    union {
        struct {
            Move move;
            union {
                float spread; // 1 / sqrt(visits): 0 for a move not tried, and -1 for a lost one
                uint32_t last_simulation, entries; // see amaf.h
            };
        };
        uint64_t position_hash;
    };
    uint32_t visits;
    uint32_t reward; // the sum for whoever made the move
    uint32_t children;
    uint16_t child_count;
    int8_t proof;
    uint8_t next_child; // the one to try next, from 1; 0 if that is not worked out
} Node;

// A node's move, spread, visits and reward.
typedef uint32_t Row __attribute__((vector_size(16), aligned(8)));

typedef struct {
    Node *nodes;
    uint32_t used, capacity;
    int extras; // so many more nodes follow each node's children, and child_count leaves them out
} Tree;

static inline Node *tree_children(const Tree *tree, const Node *node) {
    return tree->nodes + node->children;
}

static inline bool tree_has_room(const Tree *tree, int count) {
    return tree->capacity - tree->used >= (uint32_t)(count + tree->extras);
}

void tree_init(Tree *tree, Node *arena, size_t bytes);
// Leaves a bare root.
void tree_clear(Tree *tree);
// Gives a leaf `count` blank children, for which there must be room.
Node *tree_add_children(Tree *tree, Node *leaf, int count);
// NULL if the node has no such child.
Node *tree_find_move(const Tree *tree, const Node *node, Move move);
// Makes a node the root, and frees all that is not below it.
void tree_keep(Tree *tree, const Node *root);
