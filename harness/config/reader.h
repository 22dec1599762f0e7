// What every step of reading a config works with.
#pragma once

#include "harness/config/tree.h"
#include "harness/plan/plan.h"

typedef struct Variables Variables;

typedef struct {
    ConfigTree tree;
    const char *folder; // what paths are relative to
    Plan *plan;
    GPtrArray *members; // the players named so far; see roster.h
    GHashTable *books;  // each file of openings that was read, by its path
    GHashTable
        *openings; // the Rows of each book, for the games and plies that it was found to suit
    Variables *variables;
    Error *error;
} Reader;

// These are false, like error_input. The first adds a node's place to an error already written.
#define reader_blame(reader, node) \
    (tree_write_place(&(reader)->tree, node, (reader)->error), error_false())
#define reader_refuse(reader, node, ...) \
    (error_write((reader)->error, ERROR_INPUT, __VA_ARGS__), reader_blame(reader, node))
#define reader_found(reader, node, allowed) \
    (tree_write_found(node, allowed, (reader)->error), reader_blame(reader, node))
#define reader_keep(reader, block) plan_keep((reader)->plan, block)
