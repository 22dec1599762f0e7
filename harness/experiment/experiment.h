// An experiment: every match spelled out and checked, with sweeps and tournaments expanded.
#pragma once

#include "harness/stats/sprt.h"

#define MAX_GAMES UINT64_C(1000000000000) // in one match

enum { MAX_MATCHES = 100000, MAX_ENTRANTS = 1000, MAX_GAME_VARIANTS = 1000 };

typedef struct {
    char *label; // for people; within an experiment, one label means one spec
    char *spec;  // with every default filled in and its paths absolute
} Entrant;

// One value of a swept parameter.
typedef struct {
    int player;  // whose it is, or NOBODY for the game's
    char *owner; // the game's name, or the player's label before the sweep
    char *parameter, *value;
} Swept;

typedef struct {
    bool given;
    uint64_t wins, games;
    double seconds; // 0 if unknown
} Published;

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
    Entrant players[MAX_PLAYERS]; // game->players of them
    uint64_t games;               // 0 only for an SPRT with no limit
    bool rotate;
    int opening_plies;
    const char *const *openings; // checked, unfinished positions, used in turn; the experiment's
    size_t opening_count;
    Published published;
    Expect expect;
    bool has_sprt;
    Sprt sprt;
    Swept *swept;
    int swept_count;
} Match;

typedef enum { TOURNAMENT_NONE, TOURNAMENT_ROUND_ROBIN, TOURNAMENT_GAUNTLET } Tournament;

typedef struct {
    char *name;
    char *description; // or NULL
    uint64_t seed;
    Tournament tournament;
    Match *matches;
    int match_count;
    struct ExperimentArena *arena; // what the matches share
} Experiment;

// What flags change in a config.
typedef struct {
    uint64_t games; // 0 for no change
    bool has_seed;
    uint64_t seed;
} Overrides;

// One match as the `match` command gives it. Paths are relative to the working folder.
typedef struct {
    const char *game;
    const char *const *players;
    int player_count;
    bool fixed_seats;
    int opening_plies;
    const char *openings_file; // or NULL
    const Sprt *sprt;          // or NULL
    Overrides overrides;
} MatchRequest;

// These leave nothing to destroy when they fail.
bool experiment_from_file(Experiment *experiment, const char *path, const Overrides *overrides,
                          Error *error);
// A config in memory, with paths relative to the working folder; `source` names it in errors.
bool experiment_from_text(Experiment *experiment, const char *source, const char *text,
                          const Overrides *overrides, Error *error);
bool experiment_from_match(Experiment *experiment, const MatchRequest *request, Error *error);
// Reads experiment_to_json's text and touches no file, so a run can be reported after its weights
// and engines are gone. Call experiment_check_players before playing it.
bool experiment_from_stored(Experiment *experiment, const char *text, Error *error);
bool experiment_check_players(const Experiment *experiment, Error *error);
void experiment_destroy(Experiment *experiment);

// A config that gives this experiment again: every default filled in, the openings included.
char *experiment_to_json(const Experiment *experiment, Error *error);
// A hash of all that experiment_to_json says but the description, with each file's content in place
// of its path: weights, an engine's executable, its arguments that name files, and its `files`.
bool experiment_identity(const Experiment *experiment, uint64_t *identity, Error *error);

// A seed is any whole number that fits in 64 bits.
bool experiment_parse_seed(const char *text, uint64_t *seed, Error *error);
