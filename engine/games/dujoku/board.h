// Dujoku's tables and state, for .bits.c files.
#pragma once

#include "engine/base/bits.h"
#include "engine/games/dujoku/dujoku.h"
#include "engine/terms.h"

typedef struct {
    Game base;
    int colours;
    Reach reaches[DUJOKU_COLOURS];
    Bits board, owned[MAX_PLAYERS];
    Bits reached[REACH_KINDS][BITS_CELLS]; // with the cell itself
    int symmetries[8], symmetry_count;     // those of grid.h that keep every cell's owner
} Dujoku;

// Only base.state_size bytes are in use: copy it with game_copy, or as a State.
typedef struct {
    int8_t to_move;
    int8_t turn; // like to_move, but at the end it stays on the seat after the last mover
    uint8_t scores[MAX_PLAYERS];
    // open[colour]: the empty cells out of that colour's reach, whoever owns them. With the scores
    // and the turn, these decide the rest of the game. The pieces follow them: see dujoku_pieces.
    Bits open[2 * DUJOKU_COLOURS];
} DujokuState;

ALWAYS_INLINE Bits dujoku_pieces(const Dujoku *dujoku, const DujokuState *state, int colour) {
    return state->open[dujoku->colours + colour];
}

// The cells that a piece closes to its own colour.
ALWAYS_INLINE Bits dujoku_reached(const Dujoku *dujoku, int colour, int cell) {
    return dujoku->reached[dujoku->reaches[colour]][cell];
}

// The cells that some colour can still fill.
ALWAYS_INLINE Bits dujoku_live(const Dujoku *dujoku, const DujokuState *state) {
    Bits live = BITS_NONE;
    for (int colour = 0; colour < dujoku->colours; colour++)
        live |= state->open[colour];
    return live;
}

// The first colour that offers just the same moves.
ALWAYS_INLINE int dujoku_first_alike(const Dujoku *dujoku, const DujokuState *state, int colour) {
    for (int earlier = 0; earlier < colour; earlier++)
        if (dujoku->reaches[earlier] == dujoku->reaches[colour] &&
            !bits_any(state->open[earlier] ^ state->open[colour]))
            return earlier;
    return colour;
}

ALWAYS_INLINE bool dujoku_repeats_a_colour(const Dujoku *dujoku, const DujokuState *state,
                                           int colour) {
    return dujoku_first_alike(dujoku, state, colour) != colour;
}

ALWAYS_INLINE int dujoku_move_count(const Dujoku *dujoku, const DujokuState *state, int seat) {
    int count = 0;
    for (int colour = 0; colour < dujoku->colours; colour++)
        count += bits_count(state->open[colour] & dujoku->owned[seat]);
    return count;
}

ALWAYS_INLINE int dujoku_next_seat(const Dujoku *dujoku, int seat) {
    return seat + 1 == dujoku->base.players ? 0 : seat + 1;
}

// Gives the turn to the first player who can move, from `seat` on.
ALWAYS_INLINE void dujoku_set_turn(const Dujoku *dujoku, DujokuState *state, int seat) {
    Bits live = dujoku_live(dujoku, state);
    while (bits_any(live) && !bits_any(live & dujoku->owned[seat]))
        seat = dujoku_next_seat(dujoku, seat);
    state->turn = (int8_t)seat;
    state->to_move = (int8_t)(bits_any(live) ? seat : NOBODY);
}

// Adds a piece, and leaves the scores and the turn alone.
ALWAYS_INLINE void dujoku_put(const Dujoku *dujoku, DujokuState *state, int colour, int cell) {
    for (int other = 0; other < dujoku->colours; other++)
        state->open[other] &= ~bits_cell(cell);
    state->open[colour] &= ~dujoku_reached(dujoku, colour, cell);
    state->open[dujoku->colours + colour] |= bits_cell(cell);
}

ALWAYS_INLINE void dujoku_play(const Dujoku *dujoku, DujokuState *state, Move move) {
    dujoku_put(dujoku, state, dujoku_colour(move), dujoku_cell(move));
    state->scores[state->turn]++;
    dujoku_set_turn(dujoku, state, dujoku_next_seat(dujoku, state->turn));
}

ALWAYS_INLINE int dujoku_owner(const Game *game, int cell) {
    return (cell % game->columns + cell / game->columns + 1) % game->players;
}

// notation.bits.c
bool VARIANT(dujoku_parse_position)(const Game *game, const char *text, State *state, Error *error);
void VARIANT(dujoku_format_position)(const Game *game, const State *state,
                                     char text[POSITION_TEXT]);
bool VARIANT(dujoku_parse_move)(const Game *game, const State *state, const char *text, Move *move,
                                Error *error);
int VARIANT(dujoku_format_move)(const Game *game, Move move, char text[MOVE_TEXT]);
void VARIANT(dujoku_draw)(const Game *game, const State *state, Picture *picture);

// terms.bits.c
int VARIANT(dujoku_safe_moves)(const Game *game, const State *state, int seat);
int VARIANT(dujoku_ply)(const Game *game, const State *state);
int VARIANT(dujoku_holder)(const Game *game, const State *state, int cell);
void VARIANT(dujoku_held)(const Game *game, const State *state, Held *held);
extern const Term VARIANT(dujoku_terms)[];

// encoding.bits.c
enum { DUJOKU_SHARED_PLANES = 2 };
void VARIANT(dujoku_features)(const Game *game, const State *state, uint8_t *planes);
int VARIANT(dujoku_move_slots)(const Game *game, Move move, int slots[2]);
void VARIANT(dujoku_transform)(const Game *game, State *state, Move *moves, int count, Rng *rng);
