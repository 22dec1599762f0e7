// Isolation's tables and state, for .bits.c files.
#pragma once

#include "engine/base/bits.h"
#include "engine/games/isolation/isolation.h"

enum { ISOLATION_AXES = 4 }; // a pawn has eight directions, in opposite pairs

typedef struct {
    Game base;
    IsolationReach reach;
    Bits board;
    struct {
        int distance; // in cell numbers, of one step up the board
        Bits from;    // the cells from which that step stays on the board
    } axes[ISOLATION_AXES];
    Bits neighbours[BITS_CELLS];              // one step away, in each direction
    Bits rays[BITS_CELLS][ISOLATION_AXES][2]; // a queen's lines, up the board and down
} Isolation;

typedef struct {
    int8_t to_move;
    int8_t turn;      // like to_move, but it stays on the loser at the end
    int16_t pawns[2]; // NOBODY until placed
    Bits free;        // tiles with no pawn on them
} IsolationState;

// The highest cell of a set that is not empty.
ALWAYS_INLINE int isolation_last(Bits cells) {
    int i = BITS_WORDS - 1;
    while (i > 0 && !BITS_WORD(cells, i))
        i--;
    return 64 * i + 63 - __builtin_clzll(BITS_WORD(cells, i));
}

ALWAYS_INLINE Bits isolation_queen_steps(const Isolation *isolation, Bits free, int cell) {
    Bits steps = BITS_NONE;
    for (int axis = 0; axis < ISOLATION_AXES; axis++)
        for (int down = 0; down < 2; down++) {
            Bits ray = isolation->rays[cell][axis][down], blocked = ray & ~free;
            if (bits_any(blocked))
                ray ^= isolation
                           ->rays[down ? isolation_last(blocked) : bits_first(blocked)][axis][down];
            steps |= ray;
        }
    return steps & free;
}

// Where a pawn on `cell`, which may be NOBODY, can go.
ALWAYS_INLINE Bits isolation_steps_from(const Isolation *isolation, Bits free, int cell) {
    return cell == NOBODY                        ? free
           : isolation->reach == ISOLATION_QUEEN ? isolation_queen_steps(isolation, free, cell)
                                                 : isolation->neighbours[cell] & free;
}

ALWAYS_INLINE Bits isolation_steps(const Isolation *isolation, const IsolationState *state,
                                   int seat) {
    return isolation_steps_from(isolation, state->free, state->pawns[seat]);
}

// Where a pawn on any of `cells` can go.
ALWAYS_INLINE Bits isolation_spread(const Isolation *isolation, Bits free, Bits cells) {
    Bits found = BITS_NONE;
    for (int axis = 0; axis < ISOLATION_AXES; axis++) {
        int distance = isolation->axes[axis].distance;
        Bits from = isolation->axes[axis].from, up = cells, down = cells;
        do {
            up = bits_up(up & from, distance) & free;
            down = bits_down(down, distance) & from & free;
            found |= up | down;
        } while (isolation->reach == ISOLATION_QUEEN && bits_any(up | down));
    }
    return found;
}

// The free tiles that a pawn could still reach if the other stood still.
ALWAYS_INLINE Bits isolation_area(const Isolation *isolation, const IsolationState *state,
                                  int seat) {
    Bits area = isolation_steps(isolation, state, seat);
    for (Bits edge = area; bits_any(edge); area |= edge)
        edge = isolation_spread(isolation, state->free, edge) & ~area;
    return area;
}

ALWAYS_INLINE Bits isolation_pawn(const IsolationState *state, int seat) {
    return state->pawns[seat] == NOBODY ? BITS_NONE : bits_cell(state->pawns[seat]);
}

ALWAYS_INLINE void isolation_set_turn(const Isolation *isolation, IsolationState *state, int seat) {
    int cell = state->pawns[seat]; // a queen that can go far can go near too
    Bits near = cell == NOBODY ? isolation->board : isolation->neighbours[cell];
    state->turn = (int8_t)seat;
    state->to_move = (int8_t)(bits_any(near & state->free) ? seat : NOBODY);
}

// The ply number, which is the number of holes and pawns.
ALWAYS_INLINE int isolation_ply(const Isolation *isolation, const IsolationState *state) {
    return isolation->base.cells - bits_count(state->free);
}

ALWAYS_INLINE void isolation_play(const Isolation *isolation, IsolationState *state, Move move) {
    state->free ^= bits_cell((int)move);
    state->pawns[state->turn] = (int16_t)move;
    isolation_set_turn(isolation, state, !state->turn);
}

// notation.bits.c
bool VARIANT(isolation_parse_position)(const Game *game, const char *text, State *state,
                                       Error *error);
void VARIANT(isolation_format_position)(const Game *game, const State *state,
                                        char text[POSITION_TEXT]);
bool VARIANT(isolation_parse_move)(const Game *game, const State *state, const char *text,
                                   Move *move, Error *error);
void VARIANT(isolation_draw)(const Game *game, const State *state, Picture *picture);

// encoding.bits.c
enum { ISOLATION_FEATURE_PLANES = 5 };
void VARIANT(isolation_features)(const Game *game, const State *state, uint8_t *planes);
void VARIANT(isolation_transform)(const Game *game, State *state, Move *moves, int count, Rng *rng);
