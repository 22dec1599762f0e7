// The strategy interface. A Strategy is a kind of player; a Player is one of them, set up for one
// game and used by one thread, for game after game.
//
// A player's moves may depend only on its parameters, the turns of the current game and turn->rng:
// never on earlier games, the CPU or, unless a clock limits it, the time. A player that makes no
// random choice must not draw from turn->rng, since that is how repeated games are told apart.
#pragma once

#include <stdatomic.h>

#include "engine/game.h"

// Limits set from outside, as by UGI's `go`. If any is set, they replace the player's own limits.
typedef struct {
    int depth;
    uint64_t nodes;
    double move_ms, clock_ms, increment_ms; // clock_ms is what is left for the whole game
    bool infinite;
} Limits;

// A forced win in n plies scores MATE_SCORE - n, and a forced loss the opposite.
enum { MATE_SCORE = 1000000, LONGEST_MATE = 10000 };

// What a search found, for the side to move. A zero depth or node count is unknown.
typedef struct {
    bool has_score;
    double score; // in the player's own unit
    int depth;
    uint64_t nodes;
    Line *line; // if not NULL, for the play that it expects
} SearchInfo;

static inline void search_info_set_score(SearchInfo *info, double score) {
    info->has_score = true;
    info->score = score;
}

static inline void search_info_set_mate(SearchInfo *info, bool wins, int plies) {
    search_info_set_score(info, wins ? MATE_SCORE - plies : plies - MATE_SCORE);
}

static inline bool score_is_mate(double score) {
    double size = score < 0 ? -score : score;
    return size <= MATE_SCORE && size >= MATE_SCORE - LONGEST_MATE;
}

typedef struct {
    const State *state; // with its chance dealt, and concealed for the mover
    const State *start; // before the first move, concealed likewise
    const Line *line;   // the moves from `start` to `state`
    Rng *rng;
    const atomic_bool *stop; // a long search polls this, then answers at once with any legal move
    Limits limits;
    SearchInfo *info; // if not NULL, `choose` fills in what it knows, and plays the same move
} Turn;

static inline bool turn_is_stopped(const Turn *turn) {
    return atomic_load_explicit(turn->stop, memory_order_relaxed);
}

// How a game ends. Only outside engines forfeit.
typedef enum {
    TERMINATION_NORMAL,
    TERMINATION_ILLEGAL,
    TERMINATION_TIMEOUT,
    TERMINATION_CRASH,
    TERMINATION_MEMORY,
    TERMINATION_REFEREE,  // a referee program said so
    TERMINATION_DISPUTED, // nobody's forfeit: the engines, which referee, disagree
    TERMINATION_KINDS,
    TERMINATION_RESIGNED, // no forfeit, and so stored as an ending of a normal game
} Termination;

typedef enum { VALUE_NONE, VALUE_NUMBER, VALUE_WIN, VALUE_DRAW, VALUE_LOSS } ValueKind;

enum { MAX_MAPS = 16, MAX_TERM_VALUES = 64 };

typedef struct {
    const char *name;
    double value;
} TermValue;

// What a player thinks of a position, for the side to move.
typedef struct {
    ValueKind kind;
    double value;
    Move best[MAX_MOVES]; // every move that it would choose among
    int best_count;
    Line line; // the play it expects, where it has one
    int depth;
    uint64_t nodes;
    struct {
        char title[48];
        float values[MAX_CELLS]; // NAN where a cell has none
    } maps[MAX_MAPS];
    int map_count;
    // For a player with a formula: the terms in this very position, and what it makes of them.
    TermValue terms[MAX_TERM_VALUES];
    int term_count;
    double formula_value;
    char note[160];
} Analysis;

typedef struct Player Player;

typedef struct {
    // Optional, before each game and off the clock: forget the last game. Failing breaks the run.
    bool (*begin)(Player *player, int seat, uint64_t seed, const atomic_bool *stop, Error *error);
    // Sets a legal move, or forfeits and says why in `error`. An error of any kind but ERROR_INPUT
    // is no forfeit, and breaks the run.
    Termination (*choose)(Player *player, const Turn *turn, Move *move, Error *error);
    // Optional; fills in a zeroed analysis. Without it, `analyze` shows what `choose` plays.
    void (*analyze)(Player *player, const Turn *turn, Analysis *analysis);
    // Optional, after each game that began, however it ended.
    void (*end)(Player *player);
    // Optional, for a player that is more than one block for free().
    void (*destroy)(Player *player);
} PlayerOps;

// The first member of each strategy's own struct.
struct Player {
    const PlayerOps *ops;
};

typedef struct {
    Schema schema;
    bool (*plays)(const Game *game);
    // Optional, before a run: refuses what `create` would refuse, such as a wrong weights file.
    // Cheap, and starts no program.
    bool (*check)(const Game *game, const Spec *spec, Error *error);
    // The game outlives the player; the spec does not.
    Player *(*create)(const Game *game, const Spec *spec, Error *error);
    bool needs_no_rules; // and so may play a game that has none here
} Strategy;

// The Schema.shared of every strategy that plays by the rules here. player_open applies it.
extern const Param epsilon_param;

// The built-in strategies.
extern const Catalog strategy_catalog;

// If not, outside programs referee it, and its GameOps are NULL but for a parse_position that only
// checks the form of an opening.
static inline bool game_has_rules(const Game *game) {
    return game->ops->moves;
}

static inline bool strategy_plays(const Strategy *strategy, const Game *game) {
    return (strategy->needs_no_rules || game_has_rules(game)) && strategy->plays(game);
}

// Whether a spec from `catalog` can play the game; if not, the error lists the strategies that can.
bool player_check(const Catalog *catalog, const Game *game, const Spec *spec, Error *error);
// Parses, checks and creates.
Player *player_open(const Catalog *catalog, const Game *game, const char *spec, Error *error);
void player_close(Player *player);
// The SPEC of LABEL=SPEC, or else the whole text. A label has no colon and no comma.
const char *player_unlabelled(const char *text);

static inline bool player_begin(Player *player, int seat, uint64_t seed, const atomic_bool *stop,
                                Error *error) {
    return !player->ops->begin || player->ops->begin(player, seat, seed, stop, error);
}

static inline void player_end(Player *player) {
    if (player->ops->end)
        player->ops->end(player);
}

// For Strategy.plays.
bool strategy_plays_all(const Game *game);
