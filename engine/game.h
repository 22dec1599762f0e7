// The game interface. A Game is a set of rules with its tables, never changed once made and shared
// by all threads. A State is a plain value; nothing here allocates after game_open.
// Seats count from 0 in the code and from 1 wherever a user sees them.
#pragma once

#include <string.h>

#include "engine/base/rng.h"
#include "engine/base/spec.h"

enum {
    MAX_PLAYERS = 3, // of a game whose rules are known here
    MAX_SEATS = 8,   // of any game
    MAX_SIDE = 19,   // of a plug-in's board
    MAX_CELLS = MAX_SIDE * MAX_SIDE,
    MAX_MOVES = 16384,  // in one position: 64 KB, so mind lists in functions that recurse
    SPARE_MOVES = 2048, // a search's tree counts as full once it has no room for so many more
    MAX_PLIES = 10000,  // a game that lasts so long is drawn
    MOVE_TEXT = 12,     // these two include the terminator
    POSITION_TEXT = 512,
    NOBODY = -1,
    CHANCE = -2, // to move: the moves are outcomes, equally likely, and one may be listed twice
};

// Each game packs its own moves. A move can be written without its position.
typedef uint32_t Move;

typedef struct {
    Move *moves;
    int count;
} MoveList;

static inline void move_list_add(MoveList *list, Move move) {
    list->moves[list->count++] = move;
}

// Room for any game's own state struct, which starts with the same `int8_t to_move`.
// Only the first game->state_size bytes mean anything, and none of those is left uninitialised.
typedef union {
    int8_t to_move; // a seat or CHANCE, with a legal move; NOBODY once the game is over
    uint64_t room[512];
} State;

typedef struct {
    int winner;              // NOBODY for a draw
    int scores[MAX_PLAYERS]; // if game->has_scores
    int points[MAX_PLAYERS]; // if game->has_points
} Outcome;

typedef enum { GROUND_LIGHT, GROUND_DARK, GROUND_THIRD, GROUND_HOLE } Ground;

// A position as a person sees it; text and HTML are both drawn from this.
typedef struct {
    struct {
        char glyph;     // for text: a piece's letter, or a sign for the empty cell, usually '.'
        uint8_t piece;  // its colour, from 1 to 16 (red, blue, green, yellow, ...); 0 for no piece
        uint8_t ground; // a Ground
        bool marked;    // part of the pattern that decided the game
        char number[8]; // if not empty, it is shown in place of the glyph
    } cells[MAX_CELLS];
    char note[128]; // what the board does not show, such as a tile in hand
} Picture;

// Each seat's cells, as bit cell % 64 of word cell / 64.
typedef struct {
    uint64_t by_seat[MAX_PLAYERS][(MAX_CELLS + 63) / 64];
} Held;

typedef struct Game Game;
typedef struct Term Term; // see terms.h

typedef struct {
    // Draws from `rng` only if game->has_random_start.
    void (*start)(const Game *game, State *state, Rng *rng);
    // Lists the legal moves, in an order that is the same on every CPU; none if the game is over.
    int (*moves)(const Game *game, const State *state, Move moves[MAX_MOVES]);
    void (*play)(const Game *game, State *state, Move move);
    // Before the end: the scores as they stand, and no meaningful winner.
    Outcome (*outcome)(const Game *game, const State *state);

    bool (*parse_position)(const Game *game, const char *text, State *state, Error *error);
    void (*format_position)(const Game *game, const State *state, char text[POSITION_TEXT]);
    // Accepts exactly the legal moves of a game that is not over, and says why another is illegal.
    bool (*parse_move)(const Game *game, const State *state, const char *text, Move *move,
                       Error *error);
    int (*format_move)(const Game *game, Move move, char text[MOVE_TEXT]); // returns the length
    void (*draw)(const Game *game, const State *state, Picture *picture);  // onto a zeroed picture

    // Optional: the other spellings that people use. Engines and stored games get none of them.
    // Each writes the game's own spelling, or returns false if `text` is no such spelling.
    bool (*respell_move)(const Game *game, const char *text, char own[MOVE_TEXT]);
    bool (*respell_position)(const Game *game, const char *text, char own[POSITION_TEXT]);

    // Optional fast paths; call them as game_random_move and game_playout.
    Move (*random_move)(const Game *game, const State *state, Rng *rng);
    Outcome (*playout)(const Game *game, const State *state, Rng *rng);
    // Optional, for a game that is not over: a playout that adds each seat's moves to its list, in
    // any order. The lists start empty, with room for MAX_MOVES.
    Outcome (*telling_playout)(const Game *game, const State *state, Rng *rng, MoveList *by_seat);
    // Optional, for searches of a game that is not over: the legal moves, the most promising first,
    // less any that is certainly no better than one listed.
    int (*promising_moves)(const Game *game, const State *state, Move moves[MAX_MOVES]);

    // Optional, for a game that is not over; the general terms of terms.h rest on these three.
    // The moves that a seat would have, were it to move, that do not lose on the spot.
    int (*safe_moves)(const Game *game, const State *state, int seat);
    int (*ply)(const Game *game, const State *state);
    // The seat that stands on a cell or holds it, or NOBODY.
    int (*holder)(const Game *game, const State *state, int cell);
    // Optional: the same for all cells at once, into zeroed sets. Call it as terms_find_held.
    void (*held)(const Game *game, const State *state, Held *held);
    const Term *terms; // the game's own, ending in one without a name

    // Games whose chance is no turn of its own: gives the mover what chance owes them, unless they
    // hold it already.
    void (*deal)(const Game *game, State *state, Rng *rng);
    // Games with secrets: wipes what `seat` may not know, and fills such gaps at random.
    void (*conceal)(const Game *game, State *state, int seat);
    void (*guess)(const Game *game, State *state, Rng *rng);

    // Optional, for learning. Sets planes[plane * cells + cell] to 1 in zeroed planes, as the mover
    // sees the position. They state the rules' facts only, never a judgement.
    void (*features)(const Game *game, const State *state, uint8_t *planes);
    // A move's logit is the sum of its slots (plane * cells + cell). Returns how many: 1 or 2.
    int (*move_slots)(const Game *game, Move move, int slots[2]);
    // Applies one random symmetry of the rules to the state and to `moves`.
    void (*transform)(const Game *game, State *state, Move *moves, int count, Rng *rng);

    // A plug-in's game only; call them as game_has_kept_limits and game_has_chance.
    bool (*has_kept_limits)(const Game *game, Error *error);
    bool (*has_chance)(const Game *game);
} GameOps;

typedef struct {
    Schema schema;
    // One block for free(), which starts with a Game.
    Game *(*create)(const Spec *spec, Error *error);
    const char *protocol; // the engine protocol made for this game, if it has one
    // In the score that this protocol gives. Under gtp, the first seat is black, a move is a
    // vertex, and a seat that is skipped passes.
    bool winner_gets_empty_cells;
} GameType;

struct Game {
    const GameOps *ops;
    const GameType *type; // game_open sets this and `spec`
    char *spec;           // in short form
    int players;
    int columns, rows, layers, cells; // see grid.h; all 0 without a board
    size_t state_size;
    bool has_random_start, has_scores, has_points;
    bool cannot_read_positions;
    bool has_lettered_rows; // rows are A, B, ... from the top, not 1, 2, ... from the bottom
    bool has_hex_board;     // each row lies half a cell to the right of the one below
    int walkover_points;    // for the opponent of a player who forfeits
    int feature_planes, policy_planes;
    bool has_abstract_slots; // a move's slots are no cells of the board
    const char *seat_names[MAX_SEATS];
};

extern const Catalog game_catalog;

// A `position`, which may be NULL, sets the board's size.
Game *game_open_from(const Catalog *catalog, const char *spec, const char *position, Error *error);
// One that is built in.
Game *game_open(const char *spec, const char *position, Error *error);
Game *game_create(const Spec *spec, Error *error);
void game_close(const Game *game);

static inline bool game_is_over(const State *state) {
    return state->to_move == NOBODY;
}

static inline bool game_is_chance(const State *state) {
    return state->to_move == CHANCE;
}

// Whether CHANCE is ever to move. It never is in the position that a player is asked about.
static inline bool game_has_chance(const Game *game) {
    return game->ops->has_chance && game->ops->has_chance(game);
}

// Whether a finished game was drawn by MAX_PLIES.
static inline bool game_is_cut_off(const Game *game, const State *state) {
    return game->ops->has_kept_limits && game->ops->ply(game, state) >= MAX_PLIES &&
           game->ops->outcome(game, state).winner == NOBODY;
}

static inline void game_copy(const Game *game, State *to, const State *from) {
    memcpy(to, from, game->state_size);
}

static inline void game_deal(const Game *game, State *state, Rng *rng) {
    if (game->ops->deal && !game_is_over(state))
        game->ops->deal(game, state, rng);
}

// False once a plug-in's game has gone past a limit, such as MAX_MOVES, on any thread. What was
// played or searched since then means nothing.
static inline bool game_has_kept_limits(const Game *game, Error *error) {
    return !game->ops->has_kept_limits || game->ops->has_kept_limits(game, error);
}

// Two players, no chance and no secrets.
static inline bool game_is_pure_duel(const Game *game) {
    return game->players == 2 && !game->ops->deal && !game->ops->conceal && !game_has_chance(game);
}

bool game_is_legal(const Game *game, const State *state, Move move);
// Uniform over the legal moves.
Move game_random_move(const Game *game, const State *state, Rng *rng);
// Plays random outcomes for as long as CHANCE is to move.
void game_roll(const Game *game, State *state, Rng *rng);
// The end of a uniformly random game from a state that has no concealed gaps.
Outcome game_playout(const Game *game, const State *state, Rng *rng);
// parse_move for any state and any text, with the move named in the error.
bool game_parse_move(const Game *game, const State *state, const char *text, Move *move,
                     Error *error);

typedef struct {
    int count;
    Move moves[MAX_PLIES];
} Line;

// Plays moves separated by blanks or commas, and adds them to `line`.
bool game_play_text(const Game *game, State *state, const char *text, Line *line, Error *error);
// The number of move sequences of exactly `depth` plies.
uint64_t game_perft(const Game *game, const State *state, int depth);
