// Dujoku: put a piece of any colour on a cell of your own, out of reach of that colour's pieces.
// Whoever fills the most cells wins.
#pragma once

#include "engine/base/variant.h"
#include "engine/game.h"

enum { DUJOKU_COLOURS = 16 };
#define DUJOKU_LETTERS "RBGYCMOPWKLNTUVZ"

typedef enum { REACH_QUEEN, REACH_ROOK, REACH_BISHOP, REACH_KNIGHT, REACH_KING, REACH_KINDS } Reach;

typedef struct {
    int columns, rows, players, colours;
    Reach reaches[DUJOKU_COLOURS];
} DujokuRules;

extern const GameType dujoku_type;
extern const char *const dujoku_reach_names[REACH_KINDS];

typedef Game *DujokuCreate(const DujokuRules *rules, Error *error);
BITS_DECLARE(DujokuCreate, dujoku_create);

// A move is  cell | colour << 8.
static inline Move dujoku_move(int colour, int cell) {
    return (Move)(cell | colour << 8);
}

static inline int dujoku_cell(Move move) {
    return (int)(move & 0xff);
}

static inline int dujoku_colour(Move move) {
    return (int)(move >> 8);
}
