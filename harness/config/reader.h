// What every step of reading a config works with.
#pragma once

#include "harness/config/config_tree.h"
#include "harness/plan/plan.h"

// One value of each swept parameter of a game or a player.
typedef struct {
    Swept *values;
    int count;
} SweepPoint;

// A player that the config names. It joins the plan with its first match.
typedef struct {
    Entrant entrant;
    const char *key; // its key under `players`, which a sweep's players share; or NULL
    SweepPoint point;
    const cJSON *declaration; // NULL if only matches name it
    int joined;               // 1 + its index in the plan, or 0
    // The last game that it was found able to play, and whether from openings.
    const Game *verified;
    bool verified_openings;
} Member;

// Openings as they are written: positions, moves or both.
typedef struct BookText {
    const char *path; // absolute; NULL for a list in the config
    const char **positions;
    int *lines; // of each position in the file
    size_t count;
    const struct BookText *source; // whose lines lead to these positions in `game`; or NULL
    const Game *game;
    Rows rows; // in the plan, once a match uses it
    struct BookText *next;
} BookText;

// The last openings that were found to suit a game.
typedef struct {
    const BookText *book;
    BookText *positions; // that book's, in this game
    int plies;
} VerifiedOpenings;

// What has been read so far, beside the plan's rows.
typedef struct {
    Member members[MAX_ENTRANTS];
    int member_count;
    VerifiedOpenings verified[MAX_GAME_VARIANTS];
    BookText *books; // the newest first
} Draft;

typedef struct {
    ConfigTree tree;
    const char *folder; // what paths are relative to
    Plan *plan;
    Draft *draft;
    Error *error;
} Reader;

// These are false, like error_input. The first adds a node's place to an error already written.
#define reader_blame(reader, node) \
    (config_tree_write_place(&(reader)->tree, node, (reader)->error), error_false())
#define reader_refuse(reader, node, ...) \
    (error_write((reader)->error, ERROR_INPUT, __VA_ARGS__), reader_blame(reader, node))
#define reader_found(reader, node, allowed) \
    (config_tree_write_found(node, allowed, (reader)->error), reader_blame(reader, node))

// These live as long as the plan.
static inline void *reader_keep(const Reader *reader, void *block) {
    return plan_keep(reader->plan, block);
}

static inline void *reader_allocate(const Reader *reader, size_t count, size_t size) {
    return reader_keep(reader, g_malloc0_n(MAX(count, 1), size));
}

static inline char *reader_copy(const Reader *reader, const char *text) {
    return plan_copy(reader->plan, text);
}
