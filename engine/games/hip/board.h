// The tables and state of the Hip family, for .bits.c files.
#pragma once

#include "engine/base/bits.h"
#include "engine/games/hip/hip.h"
#include "engine/terms.h"

// A block of 256 groups of cells, one bit each: see playout.bits.c.
typedef uint64_t HipGroups __attribute__((vector_size(32), aligned(8)));

typedef struct {
    Game base;
    HipKind kind;
    Bits board, left_edge, right_edge;
    HipGroups *groups; // group_blocks for each cell; they follow the patterns in memory
    int group_blocks;
    int stones;
    Bits some_start[2]; // a start with `stones` each, to wander from when chance finds none
    // patterns[first[cell]] up to patterns[first[cell + 1]] are the patterns through that cell.
    // The pattern_count before them all are each pattern once.
    int pattern_count, first[BITS_CELLS + 1];
    Bits patterns[];
} Hip;

typedef struct {
    int8_t to_move;
    int8_t turn;       // like to_move, but at the end it stays on whoever would be next
    int16_t scores[2]; // in Hip and Trianon, above 0 only for the loser
    Bits stones[2];
    Bits completing[2]; // the empty cells where a seat would make a pattern: in Hip, fatal cells
} HipState;

ALWAYS_INLINE Bits hip_empty(const Hip *hip, const HipState *state) {
    return hip->board & ~(state->stones[0] | state->stones[1]);
}

// The empty cells where a seat would not make a pattern.
ALWAYS_INLINE Bits hip_safe(const Hip *hip, const HipState *state, int seat) {
    return hip_empty(hip, state) & ~state->completing[seat];
}

// The cells, empty or not, that are all that `own` lacks of some pattern through `cell`.
ALWAYS_INLINE Bits hip_completing(const Hip *hip, Bits own, int cell) {
    Bits found = BITS_NONE;
    for (int i = hip->first[cell]; i < hip->first[cell + 1]; i++) {
        Bits lacking = hip->patterns[i] & ~own;
#ifdef BITS_WIDE
        if (bits_count(lacking) == 1)
            found |= lacking;
#else
        found |= lacking & -(Bits)((lacking & (lacking - 1)) == 0);
#endif
    }
    return found;
}

// How many patterns a stone on `cell` makes with `own`.
ALWAYS_INLINE int hip_patterns_made(const Hip *hip, Bits own, int cell) {
    Bits others = ~(own | bits_cell(cell));
    int count = 0;
    for (int i = hip->first[cell]; i < hip->first[cell + 1]; i++)
        count += !bits_any(hip->patterns[i] & others);
    return count;
}

// The cells of patterns[from] up to patterns[to] that lack two of `own` and have none of `other`.
ALWAYS_INLINE Bits hip_warned_among(const Hip *hip, int from, int to, Bits own, Bits other) {
    Bits warned = BITS_NONE;
#if defined(__AVX2__) && !defined(BITS_WIDE)
    HipGroups found = {0}; // here, four patterns
    for (; from + 4 <= to; from += 4) {
        HipGroups lacking = *(const HipGroups *)&hip->patterns[from] & ~own,
                  rest = lacking & (lacking - 1);
        found |=
            lacking & (HipGroups)((rest != 0) & (((rest & (rest - 1)) | (lacking & other)) == 0));
    }
    warned = found[0] | found[1] | found[2] | found[3];
#endif
    for (int i = from; i < to; i++) {
        Bits lacking = hip->patterns[i] & ~own;
        uint64_t two_short = bits_count(lacking) == 2, blocked = bits_any(lacking & other);
        warned |= lacking & -(two_short & ~blocked); // no branch, which would be mispredicted
    }
    return warned;
}

ALWAYS_INLINE Bits hip_warned(const Hip *hip, const HipState *now, int seat) {
    return hip_warned_among(hip, 0, hip->pattern_count, now->stones[seat], now->stones[!seat]);
}

// What a stone on `cell` adds to the score of `own` in Triples.
int VARIANT(hip_triples_made)(const Hip *hip, const Bits *own, int cell);

// What the seat would add to its score on an empty cell.
ALWAYS_INLINE int hip_gain(const Hip *hip, const HipState *state, int seat, int cell) {
    if (!bits_has(state->completing[seat], cell))
        return 0;
    return hip->kind == HIP_TRIPLES ? VARIANT(hip_triples_made)(hip, &state->stones[seat], cell)
                                    : hip_patterns_made(hip, state->stones[seat], cell);
}

// Adds a stone, and leaves the turn alone.
ALWAYS_INLINE void hip_put(const Hip *hip, HipState *state, int seat, int cell) {
    state->scores[seat] += hip_gain(hip, state, seat, cell);
    state->stones[seat] |= bits_cell(cell);
    state->completing[seat] |= hip_completing(hip, state->stones[seat], cell);
    state->completing[seat] &= hip_empty(hip, state);
    state->completing[!seat] &= ~bits_cell(cell);
}

ALWAYS_INLINE void hip_set_turn(const Hip *hip, HipState *state, int seat) {
    bool lost = !hip->base.has_scores && (state->scores[0] | state->scores[1]);
    state->turn = (int8_t)seat;
    state->to_move = (int8_t)(lost || !bits_any(hip_empty(hip, state)) ? NOBODY : seat);
}

ALWAYS_INLINE void hip_play(const Hip *hip, HipState *state, Move move) {
    hip_put(hip, state, state->turn, (int)move);
    hip_set_turn(hip, state, !state->turn);
}

ALWAYS_INLINE Outcome hip_scored(int first, int second) {
    return (Outcome){.winner = first == second ? NOBODY : second > first,
                     .scores = {first, second}};
}

// playout.bits.c
Outcome VARIANT(hip_playout)(const Game *game, const State *state, Rng *rng);

// rules.bits.c
void VARIANT(hip_set_up)(const Hip *hip, const Bits stones[2], int turn, HipState *state);

// patterns.bits.c: a Hip with its size, kind and patterns.
Hip *VARIANT(hip_with_patterns)(const HipRules *rules, Error *error);

// stones.bits.c
bool VARIANT(hip_find_start)(Hip *hip, Error *error);
void VARIANT(hip_random_start)(const Hip *hip, Bits stones[2], Rng *rng);

// notation.bits.c
bool VARIANT(hip_parse_position)(const Game *game, const char *text, State *state, Error *error);
void VARIANT(hip_format_position)(const Game *game, const State *state, char text[POSITION_TEXT]);
bool VARIANT(hip_parse_move)(const Game *game, const State *state, const char *text, Move *move,
                             Error *error);
void VARIANT(hip_draw)(const Game *game, const State *state, Picture *picture);

// terms.bits.c
int VARIANT(hip_safe_moves)(const Game *game, const State *state, int seat);
int VARIANT(hip_ply)(const Game *game, const State *state);
int VARIANT(hip_holder)(const Game *game, const State *state, int cell);
void VARIANT(hip_held)(const Game *game, const State *state, Held *held);
extern const Term VARIANT(hip_terms)[];

// encoding.bits.c
enum { HIP_FEATURE_PLANES = 4 };
void VARIANT(hip_features)(const Game *game, const State *state, uint8_t *planes);
void VARIANT(hip_transform)(const Game *game, State *state, Move *moves, int count, Rng *rng);
