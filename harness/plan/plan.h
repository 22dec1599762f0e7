// A plan is an experiment with everything resolved: flat rows of games, players and openings, and
// series of matches that refer to them. A run stores these rows, and every identity derives from
// them. A match is no row: plan_match works it out from its series.
#pragma once

#include <glib.h>

#include "engine/game.h"
#include "harness/plan/range.h"
#include "harness/plugins/plugins.h"
#include "harness/stats/matchmaker.h"
#include "harness/stats/sprt.h"

#define MAX_GAMES UINT64_C(1000000000000) // in one match
#define LEAST_PRECISION 1e-5              // which takes up to a hundredth of that
enum { MAX_MATCHES = 500000, MAX_ENTRANTS = 1000, MAX_GAME_VARIANTS = 1000 };
enum { MAX_TUNING_GAMES = 1000000000 };

// Consecutive rows of one of the plan's tables.
typedef struct {
    int first, count;
} Rows;

// One value of a swept parameter.
typedef struct {
    const char *owner; // the game's name, or the player's label before the sweep
    const char *parameter, *value;
} Swept;

typedef struct {
    const char *label; // for people; within a plan, one label means one spec
    const char *spec;  // with every default filled in and its paths absolute
    Rows swept;
    uint64_t identity; // see identity.h
    uint64_t code;     // of the parts of winrate that play it; not stored
    bool is_retired;   // in a league's list; not stored
} Entrant;

// A game with its parameters. The row says all that a report needs of it without its plug-in.
typedef struct {
    const char *spec;       // with every default filled in and its paths absolute
    const char *name;       // the short spec
    const char *seat_names; // a line each
    bool has_scores, has_random_start, from_plugin;
    uint64_t identity, code; // as an Entrant's
    Game *game;
} GameVariant;

// A row of a manifest; see identity/manifest.h.
typedef struct {
    const char *path;
    uint64_t content;
    int reader;              // the variants count from 1, and then the entrants; 0 from a release
    uint64_t size, modified; // of a regular file, or 0
    const char *variables;   // those that the file spells, or NULL
    const char *names;       // in a folder that was listed, or NULL
    bool is_declared;        // not stored: it counts even if its reader writes it
    bool is_updated;         // not stored: its reader opened it to read and write
} PlanFile;

// What the source gives, beside its number of games.
typedef enum { PUBLISHED_WINS, PUBLISHED_WINS_AND_DRAWS, PUBLISHED_SCORE } PublishedKind;

typedef struct {
    bool given;
    PublishedKind kind;
    uint64_t wins, draws, games;
    double score;   // for PUBLISHED_SCORE, as the source rounded it
    double seconds; // 0 if unknown
} Published;

typedef struct {
    bool has_min_score, has_max_score, has_min_points, has_signature, has_max_forfeits;
    double min_score, max_score, min_points;
    uint64_t signature;            // written as 16 hex digits, with an optional "VERSION:" before
    const char *signature_version; // or NULL
    uint64_t max_forfeits;         // more than this fail a match that expects anything
} Expect;

static inline bool expect_is_given(const Expect *expect) {
    return expect->has_min_score || expect->has_max_score || expect->has_min_points ||
           expect->has_signature || expect->has_max_forfeits;
}

// Checked, unfinished positions, which the rounds use in turn.
typedef struct {
    const char *const *listed;
    size_t count;
    int *order;                   // of play, as indices of `listed`
    uint64_t in_order, any_order; // hashes; 0 for no openings
} Book;

static inline const char *book_opening(const Book *book, uint64_t round) {
    return book->listed[book->order[round % book->count]];
}

typedef struct Plan Plan;

// Matches that differ only in their players.
typedef struct {
    int variant;
    Rows swept, openings;
    Rows lineups;   // the players of each match in turn; none for all of a tournament's meetings
    uint64_t games; // of each match; 0 for no limit, with an SPRT or a precision
    bool rotate, shuffled;
    int opening_plies;
    Published published;
    Expect expect;
    bool has_sprt;
    Sprt sprt;
    double precision;     // how far the score's interval may reach when a match ends; 0 for none
    uint64_t seed_offset; // added to the plan's seed; only a tuning's search has one
    // plan_link sets these.
    const Plan *plan;
    const Book *book;
    Rows matches;
    int round_games;
} Series;

// The games of a round. Three players take every order, and any other number its rotations.
static inline int seating_orders(int players, bool rotate) {
    return !rotate ? 1 : players == 3 ? 6 : players;
}

static inline uint64_t series_limit(const Series *series) {
    return series->games ? series->games : MAX_GAMES;
}

typedef enum {
    TOURNAMENT_NONE,
    TOURNAMENT_ROUND_ROBIN,
    TOURNAMENT_GAUNTLET,
    TOURNAMENT_RACE, // from here on, the plan has one series, whose matches are chosen as it plays
    TOURNAMENT_LEAGUE,
} Tournament;

// A tuning's series have one match each: first the check's and then the search's, each with one
// for every board and opponent.
typedef struct {
    const char *player; // its spec with the starting values; NULL if the plan is no tuning
    bool self_play;
} Tuning;

struct Plan {
    const char *name, *description; // the description may be NULL
    uint64_t seed;
    Tournament tournament;
    Tuning tuning;
    uint64_t budget, check_games; // of a search, as asked for; whole rounds are played
    bool is_reusable;             // its identities tell all that decides its games
    GArray *variants, *entrants, *series;
    GArray *openings;     // of text
    GArray *lineups;      // of ints, which are indices of entrants
    GArray *swept;        // of Swept
    GArray *ranges;       // of TunedRange
    GArray *plugin_files; // of PlanFile
    GArray *files;        // likewise

    // The rest is not stored.
    int match_count;
    GArray *chosen; // a race's or a league's Matches so far
    GArray *grants;
    GHashTable *last_grants; // by lineup, from 1
    uint64_t salt;           // a league's run, which gives it new seeds
    Plugins *plugins;        // what the names in specs stand for
    bool owns_plugins;
    bool record_moves, pin, reuse; // as the flags of these names
    const char *logs;
    const char *database; // its real path, once it is played,
    int sightings;        // and the socket for its programs' supervisors, or 0
    guint stored_files;   // how many of `files`; a later row replaces one with its reader and path
    const char *config_path; // or NULL
    GPtrArray *book_paths;
    GPtrArray *arena;
};

// What flags change in a config or a stored plan.
typedef struct {
    uint64_t games, check_games, budget; // 0 for no change
    double precision;                    // likewise
    bool has_seed;
    uint64_t seed;
} Overrides;

// `plugins` must outlive the plan. Without them, the plan has its own, which are never loaded.
Plan *plan_new(Plugins *plugins, PluginUse use_of_own);
Plan *plan_ref(Plan *plan);
void plan_unref(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_unref)

// These live as long as the plan. The first takes a block for g_free; NULL stays NULL.
void *plan_keep(Plan *plan, void *block);
static inline char *plan_copy(Plan *plan, const char *text) {
    return plan_keep(plan, g_strdup(text));
}

// Takes the game, whose full spec this is, and returns its index.
int plan_add_variant(Plan *plan, const char *spec, Game *game);
// Applies the overrides and the usual numbers of games to the rows, and links them.
bool plan_finish(Plan *plan, const Overrides *overrides, Error *error);
// Works out what is not stored, once every variant has its game. False if the rows do not fit.
bool plan_link(Plan *plan);

static inline bool plan_chooses(const Plan *plan) {
    return plan->tournament >= TOURNAMENT_RACE;
}
// By the end of its run.
static inline int plan_most_matches(const Plan *plan) {
    return plan->match_count + (plan_chooses(plan) ? MOST_CHOSEN_LINEUPS : 0);
}
static inline GameVariant *plan_variant(const Plan *plan, int index) {
    return &g_array_index(plan->variants, GameVariant, index);
}
static inline Entrant *plan_entrant(const Plan *plan, int index) {
    return &g_array_index(plan->entrants, Entrant, index);
}
static inline Series *plan_series(const Plan *plan, int index) {
    return &g_array_index(plan->series, Series, index);
}
static inline TunedRange *plan_range(const Plan *plan, int index) {
    return &g_array_index(plan->ranges, TunedRange, index);
}
static inline bool entrant_is_engine(const Entrant *entrant) {
    return g_str_has_prefix(entrant->spec, "engine:");
}
static inline bool plan_has_engines(const Plan *plan) {
    for (guint i = 0; i < plan->entrants->len; i++)
        if (entrant_is_engine(plan_entrant(plan, (int)i)))
            return true;
    return false;
}
static inline int plan_most_seats(const Plan *plan) {
    int most = 0;
    for (guint i = 0; i < plan->variants->len; i++)
        most = MAX(most, plan_variant(plan, (int)i)->game->players);
    return most;
}
// Of a tuning's check, and so of its search.
static inline int plan_check_matches(const Plan *plan) {
    return (int)plan->series->len / 2;
}
// How many matches these rows of a series make.
uint64_t plan_count_matches(const Plan *plan, const Series *series);

typedef struct {
    const Series *series;
    const Game *game;
    int number;                  // from 1
    uint16_t players[MAX_SEATS]; // game->players indices of entrants
} Match;

Match plan_match(const Plan *plan, int number);

// A race or a league grants games to its matches, a batch at a time. A race ends with its check.
typedef struct {
    int batch, match;
    uint64_t first, end; // how many games the match has before and after it
    uint64_t total;      // and the run after it
} Grant;

// A lineup's first grant makes its match. The check is always a match of its own.
void plan_grant(Plan *plan, int batch, const uint16_t *players, uint64_t games);
static inline Grant *plan_grant_at(const Plan *plan, guint index) {
    return &g_array_index(plan->grants, Grant, index);
}
// The budget in whole rounds, as games.
static inline uint64_t plan_search_games(const Plan *plan) {
    return plan->budget - plan->budget % (uint64_t)plan_series(plan, 0)->round_games;
}
static inline uint64_t plan_check_games(const Plan *plan) {
    uint64_t size = (uint64_t)plan_series(plan, 0)->round_games;
    uint64_t games = plan->check_games ? plan->check_games : plan->budget / 5;
    return plan->tournament == TOURNAMENT_RACE ? MAX(games - games % size, size) : 0;
}
static inline uint64_t plan_granted(const Plan *plan) {
    return plan->grants->len ? plan_grant_at(plan, plan->grants->len - 1)->total : 0;
}
// Whether its last match is a race's check, which has the best player first.
static inline bool plan_has_check(const Plan *plan) {
    return plan_granted(plan) > plan_search_games(plan);
}

// Chosen matches have seeds and openings of their own. All others share theirs, round by round.
static inline uint64_t match_luck(const Match *match) {
    const Plan *plan = match->series->plan;
    return plan_chooses(plan) ? hash_add(plan->salt, (uint64_t)match->number) : 0;
}
static inline uint64_t match_seed(const Match *match) {
    return match->series->plan->seed + match->series->seed_offset + match_luck(match);
}
// The place of a round's opening in the order of its book, which is not empty.
static inline size_t match_opening(const Match *match, uint64_t round) {
    return (round + match_luck(match) / 2) % match->series->book->count;
}
static inline const Entrant *match_player(const Match *match, int player) {
    return plan_entrant(match->series->plan, match->players[player]);
}
// Of a player's files, or of the game's for NOBODY.
static inline int match_reader(const Match *match, int player) {
    return 1 + (player == NOBODY
                    ? match->series->variant
                    : (int)match->series->plan->variants->len + match->players[player]);
}
static inline const char *match_label(const Match *match, int player) {
    return match_player(match, player)->label;
}
// One of the swept values of a player, or of the game for NOBODY; NULL past the last.
const Swept *match_swept(const Match *match, int player, int index);
