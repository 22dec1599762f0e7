// What an experiment owns and its matches share.
#pragma once

#include "harness/experiment/inputs.h"
#include "harness/experiment/model.h"

// One value of each swept parameter of a game or a player.
typedef struct {
    Swept *values;
    int count;
} SweepPoint;

typedef struct {
    Entrant entrant;
    const char *key; // its key under `players`, which a sweep's players share; or NULL
    SweepPoint point;
    const struct cJSON *declaration; // while the config is read; NULL if only matches name it
    bool plays;
    // The last game that it was found able to play, and whether from openings.
    const Game *verified;
    bool verified_openings;
} Member;

typedef struct Book {
    const char *path; // absolute; NULL for a list in the config
    // In a book that has been read, these may be moves too; see openings_for_game.
    const char **positions, **shuffled;
    int *lines; // of each position in the file
    size_t count;
    const struct Book *source; // whose lines lead to these positions in `game`; or NULL
    const Game *game;
    int uses; // by matches
    struct Book *next;
} Book;

typedef struct {
    Game *game;
    char *spec;        // with every default filled in
    bool is_described; // if it is not loaded
    // The last openings that were found to suit it.
    const Book *verified_book;
    Book *positions; // that book's, in this game
    int verified_plies;
} GameVariant;

typedef struct ExperimentArena {
    Member members[MAX_ENTRANTS];
    GameVariant variants[MAX_GAME_VARIANTS];
    int member_count, variant_count, match_capacity;
    bool drew_tournament; // its matches are every meeting of the members, on one game after another
    const char *config_path; // or NULL
    Book *books;             // the newest first
    Plugins *own_plugins;    // unless the caller brought some
    Inputs inputs;
    void **blocks;
    size_t block_count, block_capacity;
} ExperimentArena;

// Passes a block from malloc to the arena and returns it. NULL stays NULL, so calls can be nested.
void *arena_keep(ExperimentArena *arena, void *block, Error *error);
// The one variant for a finished spec.
GameVariant *arena_game_variant(ExperimentArena *arena, const Spec *spec, Error *error);
// With every default filled in. The game must be one of the arena's.
const char *arena_game_spec(const ExperimentArena *arena, const Game *game);
void arena_close(ExperimentArena *arena);
