// The interface for winrate's plug-ins: games and strategies in a C file of your own.
//
//     winrate generate game > mine.c       a complete game to start from (or: generate strategy)
//     winrate check four --plugin mine.c   finds mistakes in its rules
//
// A plug-in defines `winrate_plugin`, at the end of this file, and links against nothing. Its
// functions run on many threads at once, so they must not write to global variables.
// Seats count from 0. Cell 0 is a1, at the bottom left, and cell = row * columns + column.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { WINRATE_VERSION = 2 };

// Room for a plug-in's own arrays. A board may have 19x19 cells, and winrate compiles a .c file
// that has one beyond 16x16 with WINRATE_LARGE. Define that yourself, before this header, for such
// a .so or for a strategy that needs the room. Winrate draws any game at 10,000 plies, with it or
// without.
#ifdef WINRATE_LARGE
enum { WINRATE_MAX_SIDE = 19, WINRATE_MAX_CELLS = 361, WINRATE_MAX_PLIES = 10000 };
#else
enum { WINRATE_MAX_SIDE = 16, WINRATE_MAX_CELLS = 256, WINRATE_MAX_PLIES = 264 };
#endif

enum {
    WINRATE_MAX_PLAYERS = 3,
    WINRATE_MAX_MOVES = 16384, // in one position
    WINRATE_MAX_STATE = 4096,  // bytes
    WINRATE_MAX_PARAMS = 16,
    WINRATE_MAX_TERMS = 15,
    WINRATE_MAX_PLANES = 64,
    WINRATE_MOVE_TEXT = 12, // these two include the terminator
    WINRATE_LINE_TEXT = 128,
    WINRATE_NOBODY = -1,
    // As `to_move`: a turn of chance. `moves` then lists the outcomes, all equally likely, so list
    // one twice to double its odds. Winrate draws one, `play` applies it, and it counts as a ply.
    WINRATE_CHANCE = -2,
};

// --- What games and strategies share

typedef enum {
    WINRATE_WHOLE,
    WINRATE_REAL,
    WINRATE_CHOICE, // its number is its index in `choices`
    WINRATE_TEXT,
    WINRATE_FILE, // for strategies; the file's content is part of a run's identity
} WinrateType;

// The `depth` of `mine:depth=3`. Winrate checks the values, and can sweep and tune them.
typedef struct {
    const char *name;
    WinrateType type;
    const char *initial; // the default as a user would write it; NULL if a value must be given
    double min, max;
    const char *help;
    const char *const *choices; // ends in NULL
} WinrateParam;

typedef struct {
    double number;
    const char *text; // of a text or a file; it lasts only until `setup` returns
} WinrateValue;

// One variant of a game. It never changes once it is set up.
typedef struct {
    const char *name;
    int players, columns, rows, cells;
    WinrateValue params[WINRATE_MAX_PARAMS]; // the game's, in the order of its table
    const void *tables;                      // what the game's `setup` filled in
} WinrateBoard;

// Any number below UINT32_MAX.
typedef uint32_t WinrateMove;

typedef struct {
    WinrateMove *moves;
    int count;
} WinrateMoves;

static inline void winrate_add_move(WinrateMoves *list, WinrateMove move) {
    if (list->count < WINRATE_MAX_MOVES)
        list->moves[list->count] = move;
    list->count++;
}

// The only randomness to use: it is what makes a run repeat from its seed.
typedef struct {
    uint64_t counter;
} WinrateRandom;

static inline uint64_t winrate_random_bits(WinrateRandom *random) {
    uint64_t bits = random->counter += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

// Uniform from 0 to count - 1.
static inline int winrate_random(WinrateRandom *random, int count) {
    return count <= 1 ? 0 : (int)((__uint128_t)winrate_random_bits(random) * (unsigned)count >> 64);
}

// --- Games: for two or three players, with no secrets

// The first member of a game's own state, which is a plain value with no pointers in it.
// Searches compare states as bytes.
typedef struct {
    int8_t to_move; // a seat that has a legal move, WINRATE_CHANCE, or WINRATE_NOBODY at the end
    int8_t winner;  // once it is over: a seat, or WINRATE_NOBODY for a draw
    uint16_t ply;   // the moves made; winrate counts each before it calls `play`
} WinrateState;

static inline void winrate_end(WinrateState *state, int winner) {
    state->to_move = WINRATE_NOBODY;
    state->winner = (int8_t)winner;
}

// Each `state` is the game's own struct. A game needs the first three members, and
// `piece` or `number` if it has a board.
typedef struct {
    size_t state_size;
    // Adds the legal moves of `to_move`. To count a side's moves, winrate may have changed that.
    void (*moves)(const WinrateBoard *board, const void *state, WinrateMoves *list);
    // Makes a legal move, and then sets `to_move` or calls winrate_end.
    void (*play)(const WinrateBoard *board, void *state, WinrateMove move);
    // What stands on a cell: 0 for nothing, or from 1 the index of its letter in `pieces`.
    int (*piece)(const WinrateBoard *board, const void *state, int cell);

    // Sets up a zeroed state. It may use `random` only if the game says `random_start`.
    void (*start)(const WinrateBoard *board, void *state, WinrateRandom *random);
    // For --position, openings files, outside engines, random starts and symmetries. It gets a
    // zeroed state with `to_move` set, and each cell's piece. It fills in the rest, `ply` too where
    // the board tells it, and ends the game if that is over: `to_move` is then the winner, if any.
    // Returns NULL, or why no game can reach this position.
    const char *(*load)(const WinrateBoard *board, void *state, const uint8_t *pieces);
    // For a game that counts points: a seat's score as it stands. The highest must win.
    int (*score)(const WinrateBoard *board, const void *state, int seat);
    // The measure terms[index] for a seat. Some seat is to move.
    double (*term)(const WinrateBoard *board, const void *state, int seat, int index);
    // The terms `own` and `opp`, more quickly than by `moves`, or without the moves that lose.
    int (*count_moves)(const WinrateBoard *board, const void *state, int seat);
    // For WINRATE_OWN_NOTATION: writes a word of letters, digits and signs other than commas.
    void (*write_move)(const WinrateBoard *board, WinrateMove move, char text[WINRATE_MOVE_TEXT]);
    // A quicker way to play uniformly random moves until the game is over. It counts them in `ply`,
    // and may stop at 10,000.
    void (*playout)(const WinrateBoard *board, void *state, WinrateRandom *random);
    // For `train`, in place of a plane for each kind of piece. Sets planes[plane * cells + cell] to
    // 1 in `feature_planes` zeroed planes, as the side to move sees the position.
    void (*features)(const WinrateBoard *board, const void *state, uint8_t *planes);
    int feature_planes;
    // Speeds up `alphabeta` and `solve`. As `moves`, but with the most promising first. It may
    // leave out a move that is certainly no better than one that it lists; listing none means all.
    void (*promising_moves)(const WinrateBoard *board, const void *state, WinrateMoves *list);
    // The number to show in a cell, such as its seeds, up to 9,999,999; a negative one shows none.
    int (*number)(const WinrateBoard *board, const void *state, int cell);
    // Writes a line for people, with what the board does not show.
    void (*describe)(const WinrateBoard *board, const void *state, char text[WINRATE_LINE_TEXT]);
    // Speeds up `mcts:rave`. As `playout`, but it also adds each seat's moves to by_seat[seat], in
    // any order, up to the one that ends the game.
    void (*telling_playout)(const WinrateBoard *board, void *state, WinrateRandom *random,
                            WinrateMoves *by_seat);
    // Speeds up `own_cells` and `own_table`. For each cell with a piece of the seat, it sets bit
    // cell % 64 of cells[cell / 64], which start as zeroes.
    void (*held)(const WinrateBoard *board, const void *state, int seat, uint64_t *cells);
} WinrateRules;

// What a move's number means, and so how it is written.
typedef enum {
    WINRATE_CELL,    // a cell: c4
    WINRATE_COLUMN,  // a column: c
    WINRATE_FROM_TO, // from * WINRATE_MAX_CELLS + to: c2c4
    WINRATE_OWN_NOTATION,
} WinrateNotation;

// The turns and mirrorings of the board that leave the rules as they are; `train` uses them.
typedef enum { WINRATE_NO_SYMMETRY, WINRATE_LEFT_RIGHT, WINRATE_ALL_SYMMETRIES } WinrateSymmetry;

typedef enum {
    WINRATE_RED = 1,
    WINRATE_BLUE,
    WINRATE_GREEN,
    WINRATE_YELLOW,
    WINRATE_WHITE = 15,
    WINRATE_BLACK,
} WinrateColour;

// A named measure of a position, for formulas and strategies. The name `threats` makes the terms
// own_threats and opp_threats.
typedef struct {
    const char *name, *help;
    double weight; // in the evaluation that `alphabeta` uses by default; 1 is a clear advantage
    bool unpaired; // makes just one term, with this very name
} WinrateTerm;

typedef struct {
    const char *name, *summary;
    int columns, rows;      // neither is set in a game without a board
    int min_side, max_side; // if set, the game has a parameter `size`, and the above is its default
    int players;            // 2 if not set
    const char *seat_names[WINRATE_MAX_PLAYERS];
    // A letter or sign for each kind of piece; "XOZ" if not set. The first ones are the seats' own.
    const char *pieces;
    // For further pieces: the seat of each piece, from 1, or a dot for nobody, as in "1212.".
    const char *owners;
    WinrateColour
        colours[WINRATE_MAX_PLAYERS]; // of each seat's pieces; red, blue, green if not set
    WinrateNotation notation;
    WinrateSymmetry symmetry;
    bool random_start;
    WinrateRules rules;
    WinrateParam params[WINRATE_MAX_PARAMS];
    WinrateTerm terms[WINRATE_MAX_TERMS];
    double move_weight; // the weight of `own`, the count of moves
    // Optional, once for each variant: fills in `tables_size` zeroed bytes. It may also change
    // board->players and the rules. Returns NULL, or why this variant cannot be played.
    const char *(*setup)(WinrateBoard *board, WinrateRules *rules, void *tables);
    size_t tables_size;
    // Winrate looks for turns of chance in some random games. Set this if those may well meet none.
    bool has_chance;
    bool hex_board; // drawn as for Hex: a rhombus of hexagons between red and blue edges
} WinrateGame;

// --- Strategies: for any game, built in or not

// Any game's state. For a plug-in's game it is that game's own struct.
typedef union {
    int8_t to_move; // WINRATE_NOBODY once the game is over
    uint64_t room[WINRATE_MAX_STATE / 8];
} WinratePosition;

typedef struct WinrateTurn WinrateTurn;

// One move to choose, and winrate's functions to choose it with: turn->play(turn, ...).
struct WinrateTurn {
    const WinrateBoard *board;
    const WinratePosition *position; // what the mover cannot know is guessed at random
    const WinrateValue *params;      // the strategy's, in the order of its table
    void *memory;                    // see WinrateStrategy
    WinrateRandom *random;           // draw only where the choice is really random

    // The strategy may set these, for `analyze` and the move log.
    double value;
    int depth;
    uint64_t nodes;

    // Returns how many there are.
    int (*moves)(WinrateTurn *turn, const WinratePosition *position,
                 WinrateMove moves[WINRATE_MAX_MOVES]);
    // `after` may be `before`. Chance then takes its turns, by draws from `random`.
    void (*play)(WinrateTurn *turn, const WinratePosition *before, WinrateMove move,
                 WinratePosition *after);
    // Of a finished game: a seat, or WINRATE_NOBODY for a draw.
    int (*winner)(WinrateTurn *turn, const WinratePosition *position);
    // The winner of a uniformly random game from here.
    int (*playout)(WinrateTurn *turn, const WinratePosition *position);
    // Any term that `winrate list` shows for the game, as `seat` sees it; 0 once it is over.
    // An unknown name stops the run with an error.
    double (*term)(WinrateTurn *turn, const WinratePosition *position, int seat, const char *name);
    bool (*has_term)(WinrateTurn *turn, const char *name);
    // The seat that stands on a cell or holds it, or WINRATE_NOBODY.
    int (*holder)(WinrateTurn *turn, const WinratePosition *position, int cell);
    void (*write_move)(WinrateTurn *turn, WinrateMove move, char text[WINRATE_MOVE_TEXT]);
    // The turn's position again, with a new guess at its secrets.
    void (*guess)(WinrateTurn *turn, WinratePosition *position);
    // A long search asks this often, and then returns any legal move: the user has interrupted, the
    // time that a referee allowed is up, or `milliseconds` (if above 0) have passed in this turn.
    bool (*must_stop)(WinrateTurn *turn, double milliseconds);
    // As `play`, but stops where WINRATE_CHANCE is to move, so that a search can weigh the
    // outcomes.
    void (*step)(WinrateTurn *turn, const WinratePosition *before, WinrateMove move,
                 WinratePosition *after);
};

typedef struct {
    const char *name, *summary;
    // Returns a legal move. It is all that a strategy needs.
    WinrateMove (*choose)(WinrateTurn *turn);
    const char *game; // the only game that it plays, or NULL for all
    WinrateParam params[WINRATE_MAX_PARAMS];
    // Each thread's player has this many zeroed bytes of its own.
    size_t memory_size;
    // Optional, once for each player. Returns NULL, or why it cannot play.
    const char *(*setup)(const WinrateBoard *board, const WinrateValue *params, void *memory);
    // Optional, before each game, to forget the last: which games a thread gets is not fixed.
    // Without this and without `setup`, the memory is zeroed for each game.
    void (*begin)(void *memory, int seat);
    // Optional, to free what a successful `setup` allocated.
    void (*destroy)(void *memory);
} WinrateStrategy;

// --- The plug-in

typedef struct {
    int version; // the WINRATE_VERSION that it was written for, as a number
    const WinrateGame *games[16];
    const WinrateStrategy *strategies[16];
} WinratePlugin;

// The name that a library exports tells which header it was built with.
#if !defined winrate_plugin && defined WINRATE_LARGE
#define winrate_plugin winrate_plugin_2_large
#elif !defined winrate_plugin
#define winrate_plugin winrate_plugin_2
#endif
extern __attribute__((visibility("default"))) const WinratePlugin winrate_plugin;
