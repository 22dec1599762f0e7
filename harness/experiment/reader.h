// What every step of reading a config works with.
#pragma once

#include "harness/experiment/arena.h"
#include "harness/experiment/config_tree.h"

typedef struct {
    ConfigTree tree;
    const char *folder; // what paths are relative to; NULL for a stored config: touch no file
    Overrides overrides;
    Experiment *experiment;
    ExperimentArena *arena;
    Error *error;
} Reader;

// These are false, like error_input. The first adds a node's place to an error already written.
#define reader_blame(reader, node) \
    (config_tree_write_place(&(reader)->tree, node, (reader)->error), error_false())
#define reader_refuse(reader, node, ...) \
    (error_write((reader)->error, ERROR_INPUT, __VA_ARGS__), reader_blame(reader, node))
#define reader_found(reader, node, allowed) \
    (config_tree_write_found(node, allowed, (reader)->error), reader_blame(reader, node))

// These live as long as the experiment.
static inline void *reader_keep(const Reader *reader, void *block) {
    return arena_keep(reader->arena, block, reader->error);
}

static inline void *reader_allocate(const Reader *reader, size_t count, size_t size) {
    return reader_keep(reader, allocate(count, size, reader->error));
}

static inline char *reader_copy(const Reader *reader, const char *text) {
    return reader_keep(reader, duplicate(text, reader->error));
}
