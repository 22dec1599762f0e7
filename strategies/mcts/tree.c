#include "strategies/mcts/tree.h"

#include <sys/mman.h>

enum { HUGE_PAGE_BYTES = 2 << 20 };
enum { KEPT = MOST_NEXT_CHILD + 1 }; // a mark, only while the arena is compacted

// A tree that outgrows its first pages is quicker to walk on huge ones.
void tree_init(Tree *tree, Node *arena, size_t bytes) {
    *tree = (Tree){arena, .capacity = (uint32_t)(bytes / sizeof(Node))};
    size_t skipped = -(uintptr_t)arena % HUGE_PAGE_BYTES;
    if (bytes > skipped)
        madvise((char *)arena + skipped, bytes - skipped, MADV_HUGEPAGE); // only advice
}

void tree_clear(Tree *tree) {
    tree->nodes[0] = (Node){.proof = UNPROVEN};
    tree->used = 1;
}

Node *tree_add_children(Tree *tree, Node *leaf, int count) {
    leaf->children = tree->used;
    leaf->child_count = (uint16_t)count;
    count += tree->extras;
    tree->used += (uint32_t)count;
    Node *children = tree_children(tree, leaf);
    for (int i = 0; i < count; i++)
        children[i] = (Node){.proof = UNPROVEN};
    return children;
}

Node *tree_find_move(const Tree *tree, const Node *node, Move move) {
    Node *children = tree_children(tree, node);
    for (int i = 0; i < node->child_count; i++)
        if (children[i].move == move)
            return &children[i];
    return NULL;
}

// Appends a node to the compacted part. Its first child, which has yet to move, is marked and made
// to point back at it; the node holds that child's own link meanwhile.
static void keep_node(Tree *tree, const Node *old) {
    Node *node = &tree->nodes[tree->used];
    *node = *old;
    if (node->child_count) {
        Node *first = tree_children(tree, node);
        node->children = first->children;
        first->children = tree->used;
        first->next_child = KEPT;
    }
    tree->used++;
}

// Children lie after their parent, so one pass slides all that is kept to the front.
void tree_keep(Tree *tree, const Node *root) {
    Node *next = tree->nodes + (root - tree->nodes) + 1, *end = tree->nodes + tree->used;
    tree->used = 0;
    keep_node(tree, root);
    while (next < end) {
        if (next->next_child != KEPT) {
            next++;
            continue;
        }
        Node *parent = &tree->nodes[next->children];
        next->children = parent->children;
        next->next_child = 0;
        parent->children = tree->used;
        int count = parent->child_count + tree->extras;
        for (int i = 0; i < count; i++)
            keep_node(tree, next++);
    }
}
