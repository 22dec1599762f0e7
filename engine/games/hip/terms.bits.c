#include "engine/games/hip/board.h"

// Where patterns score, only the last move of all can lose on the spot.
int VARIANT(hip_safe_moves)(const Game *game, const State *state, int seat) {
    const Hip *hip = (const Hip *)game;
    const HipState *now = (const HipState *)state;
    if (!game->has_scores)
        return bits_count(hip_safe(hip, now, seat));
    Bits empty = hip_empty(hip, now);
    if (bits_count(empty) != 1)
        return bits_count(empty);
    return now->scores[seat] + hip_gain(hip, now, seat, bits_first(empty)) >= now->scores[!seat];
}

int VARIANT(hip_ply)(const Game *game, const State *state) {
    return game->cells - bits_count(hip_empty((const Hip *)game, (const HipState *)state));
}

int VARIANT(hip_holder)(const Game *game, const State *state, int cell) {
    (void)game;
    const Bits *stones = ((const HipState *)state)->stones;
    return bits_has(stones[0], cell) ? 0 : bits_has(stones[1], cell) ? 1 : NOBODY;
}

void VARIANT(hip_held)(const Game *game, const State *state, Held *held) {
    (void)game;
    for (int seat = 0; seat < 2; seat++)
        memcpy(held->by_seat[seat], &((const HipState *)state)->stones[seat], sizeof(Bits));
}

enum { COMPLETING, WARNED, RESERVE, PATTERNS };

static double measure(const Game *game, const State *state, int seat, int index) {
    const Hip *hip = (const Hip *)game;
    const HipState *now = (const HipState *)state;
    if (index == COMPLETING)
        return bits_count(now->completing[seat]);
    if (index == WARNED)
        return bits_count(hip_warned(hip, now, seat) & ~now->completing[seat]);
    if (index == RESERVE)
        return bits_count(now->completing[!seat] & ~now->completing[seat]);
    int count = 0;
    for (int i = 0; i < hip->pattern_count; i++)
        count += !bits_any(hip->patterns[i] & now->stones[!seat]);
    return count;
}

const Term VARIANT(hip_terms)[] = {
    SAFE_MOVE_TERMS,
    TERM_PAIR("own_completing", "opp_completing", "empty cells where the side would make a pattern",
              measure, COMPLETING),
    TERM_PAIR("own_warned", "opp_warned",
              "other empty cells in a pattern that lacks just two of the side's stones", measure,
              WARNED),
    TERM_PAIR("own_reserve", "opp_reserve",
              "empty cells where only the other side would make a pattern", measure, RESERVE),
    TERM_PAIR("own_patterns", "opp_patterns", "patterns with no stone of the other side", measure,
              PATTERNS),
    {0},
};
