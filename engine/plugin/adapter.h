// A plug-in's game as a Game. What the files of this folder share.
#pragma once

#include <stdatomic.h>

#include "engine/grid.h"
#include "engine/terms.h"
#include "engine/winrate.h"

enum { TERM_NAME_TEXT = 40 };

typedef enum { CHANCE_UNKNOWN, CHANCE_ABSENT, CHANCE_PRESENT } ChanceKnown;

// The first rule of the interface that the plug-in broke in play. Any thread may write it, once.
typedef struct {
    atomic_flag taken;
    atomic_bool written;
    Error error;
} Fault;

typedef struct {
    Game game;
    GameOps ops;
    const WinrateGame *source;
    WinrateRules rules;
    WinrateBoard board;
    char signs[2 + 64];          // '.', and then each piece's
    char sides[MAX_PLAYERS + 2]; // each seat's sign, and then chance's
    int piece_count;
    Move max_cells; // the plug-in's own WINRATE_MAX_CELLS
    _Atomic ChanceKnown chance;
    Term terms[2 * WINRATE_MAX_TERMS + 3];
    char term_names[WINRATE_MAX_TERMS][2][TERM_NAME_TEXT];
    Fault fault;
    _Alignas(max_align_t) unsigned char tables[];
} Adapter;

static inline const Adapter *adapter_of(const Game *game) {
    return (const Adapter *)game;
}

// Offered in place of the moves of a position that broke a rule; playing it ends the game.
#define FAULT_MOVE UINT32_MAX

void adapter_note_fault(const Game *game, const State *state, const char *format, ...)
    PRINTF_LIKE(3);
// Whether the seats that the plug-in has set are possible.
bool adapter_check_turn(const Game *game, const State *state, Error *error);
// The moves that a seat would have, were it to move.
int adapter_count_moves(const Game *game, const State *state, int seat);
// 0 for an empty cell, and for a number that is no piece's.
int adapter_piece(const Game *game, const State *state, int cell);
// The seat whose piece this is, or NOBODY.
int adapter_owner(const Adapter *adapter, int piece);
int adapter_holder(const Game *game, const State *state, int cell);
// The side that a position names: the mover or, once the game is over, the winner. Chance
// comes after the last seat.
int adapter_side(const Game *game, const State *state);
bool adapter_load(const Game *game, const uint8_t *pieces, int side, State *state, Error *error);

// Each fills in its part of adapter->ops, for the rules that the adapter has.
void adapter_add_rules(Adapter *adapter);
void adapter_add_notation(Adapter *adapter);
void adapter_add_terms(Adapter *adapter);
void adapter_add_encoding(Adapter *adapter);
