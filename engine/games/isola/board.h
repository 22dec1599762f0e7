// Isola's tables and state, for .bits.c files.
#pragma once

#include "engine/base/bits.h"
#include "engine/games/isola/isola.h"

typedef struct {
    Game base;
    Bits board;
    Bits removable; // the board, less the start tiles if those are fixed
    Bits not_left_edge, not_right_edge;
    Bits neighbours[BITS_CELLS];
    uint8_t starts[2];
    char names[BITS_CELLS][4];
} Isola;

typedef struct {
    int8_t to_move;
    int8_t turn; // like to_move, but it stays on the loser at the end
    uint8_t pawns[2];
    Bits free; // tiles with no pawn on them
} IsolaState;

// The cells, and all cells a king's step from them.
ALWAYS_INLINE Bits isola_grow(const Isola *isola, Bits cells) {
    cells |= bits_up(cells & isola->not_right_edge, 1) | bits_down(cells & isola->not_left_edge, 1);
    int columns = isola->base.columns;
    return (cells | bits_up(cells, columns) | bits_down(cells, columns)) & isola->board;
}

// All of `tiles` that can be reached from `region`.
ALWAYS_INLINE Bits isola_flood(const Isola *isola, Bits tiles, Bits region) {
    for (Bits before = BITS_NONE; bits_any(region ^ before);) {
        before = region;
        region = isola_grow(isola, region) & tiles;
    }
    return region;
}

// The tiles that are left, with those under the pawns.
ALWAYS_INLINE Bits isola_tiles(const IsolaState *state) {
    return state->free | bits_cell(state->pawns[0]) | bits_cell(state->pawns[1]);
}

ALWAYS_INLINE Bits isola_steps(const Isola *isola, const IsolaState *state, int seat) {
    return isola->neighbours[state->pawns[seat]] & state->free;
}

ALWAYS_INLINE void isola_set_turn(const Isola *isola, IsolaState *state, int seat) {
    state->turn = (int8_t)seat;
    state->to_move = (int8_t)(bits_any(isola_steps(isola, state, seat)) ? seat : NOBODY);
}

// The ply number, which is the number of holes.
ALWAYS_INLINE int isola_ply(const Isola *isola, const IsolaState *state) {
    return isola->base.cells - 2 - bits_count(state->free);
}

// The tiles that the mover may remove after stepping to `step`.
ALWAYS_INLINE Bits isola_removals(const Isola *isola, const IsolaState *state, int step) {
    return (state->free ^ bits_cell(step) ^ bits_cell(state->pawns[state->turn])) &
           isola->removable;
}

ALWAYS_INLINE void isola_play(const Isola *isola, IsolaState *state, Move move) {
    state->free |= bits_cell(state->pawns[state->turn]);
    state->free &= ~(bits_cell(isola_step(move)) | bits_cell(isola_removal(move)));
    state->pawns[state->turn] = (uint8_t)isola_step(move);
    isola_set_turn(isola, state, !state->turn);
}

// notation.bits.c
bool VARIANT(isola_parse_position)(const Game *game, const char *text, State *state, Error *error);
void VARIANT(isola_format_position)(const Game *game, const State *state, char text[POSITION_TEXT]);
bool VARIANT(isola_parse_move)(const Game *game, const State *state, const char *text, Move *move,
                               Error *error);
int VARIANT(isola_format_move)(const Game *game, Move move, char text[MOVE_TEXT]);
void VARIANT(isola_draw)(const Game *game, const State *state, Picture *picture);

// encoding.bits.c
enum { ISOLA_FEATURE_PLANES = 6, ISOLA_POLICY_PLANES = 2 };
void VARIANT(isola_features)(const Game *game, const State *state, uint8_t *planes);
int VARIANT(isola_move_slots)(const Game *game, Move move, int slots[2]);
void VARIANT(isola_transform)(const Game *game, State *state, Move *moves, int count, Rng *rng);
