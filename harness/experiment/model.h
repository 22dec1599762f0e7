// An experiment: every match spelled out and checked, with sweeps and tournaments expanded.
#pragma once

#include "engine/game.h"
#include "harness/experiment/tuning.h"
#include "harness/plugins/plugins.h"
#include "harness/stats/reproduction.h"
#include "harness/stats/stopping.h"

#define MAX_GAMES UINT64_C(1000000000000) // in one match
#define LEAST_PRECISION 1e-5              // which takes up to a hundredth of that

enum { MAX_MATCHES = 500000, MAX_ENTRANTS = 1000, MAX_GAME_VARIANTS = 1000 };

typedef struct {
    char *label; // for people; within an experiment, one label means one spec
    char *spec;  // with every default filled in and its paths absolute
} Entrant;

// One value of a swept parameter.
typedef struct {
    int player;  // whose it is, or NOBODY for the game's
    char *owner; // the game's name, or the player's label before the sweep
    const char *parameter, *value;
} Swept;

typedef struct {
    bool has_min_score, has_max_score, has_min_points, has_signature, has_max_forfeits;
    double min_score, max_score, min_points;
    uint64_t signature;         // written as 16 hex digits, with an optional "VERSION:" before them
    char signature_version[32]; // "" if not written
    uint64_t max_forfeits;      // more than this fail a match that expects anything
} Expect;

static inline bool expect_is_given(const Expect *expect) {
    return expect->has_min_score || expect->has_max_score || expect->has_min_points ||
           expect->has_signature || expect->has_max_forfeits;
}

typedef struct {
    const Game *game;             // owned by the experiment, and shared by its matches on that game
    const Catalog *catalog;       // of its players
    Entrant players[MAX_PLAYERS]; // game->players of them
    uint64_t games;               // 0 for no limit, with an SPRT or a precision
    bool rotate;
    int opening_plies;
    const char *const *openings; // checked, unfinished positions, used in turn; the experiment's
    size_t opening_count;
    bool shuffled;
    const char *const *listed_openings; // the same ones, before any shuffle
    Published published;
    Expect expect;
    bool has_sprt;
    Sprt sprt;
    double precision; // how far the score's interval may reach when the match ends; 0 for none
    Swept *swept;
    int swept_count;
    uint64_t seed_offset; // added to the experiment's seed; only a tuning's search has one
} Match;

typedef enum { TOURNAMENT_NONE, TOURNAMENT_ROUND_ROBIN, TOURNAMENT_GAUNTLET } Tournament;

// What the names in specs stand for.
typedef struct {
    const Catalog *games, *players;
} Catalogs;

typedef struct {
    Catalogs catalogs;
    Plugins *plugins;
    char *name;
    char *description; // or NULL
    uint64_t seed;
    Tournament tournament;
    // As the flags of these names. They change no game, and are not stored.
    bool record_moves, pin, reuse;
    const char *logs;
    const Tuning *tuning; // or NULL
    Match *matches;
    int match_count;
    struct ExperimentArena *arena; // what the matches share
} Experiment;

// What flags change in a config.
typedef struct {
    uint64_t games, check_games; // 0 for no change
    double precision;            // likewise
    bool has_seed;
    uint64_t seed;
    // Gets the config's too, and outlives the experiment; without it none is loaded.
    Plugins *plugins;
} Overrides;

// One match as the `match` command gives it. Paths are relative to the working folder.
typedef struct {
    const char *game;
    const char *const *players;
    int player_count;
    bool fixed_seats;
    int opening_plies;
    const char *openings_file; // or NULL
    bool shuffled;
    const Sprt *sprt; // or NULL
    Overrides overrides;
} MatchRequest;
