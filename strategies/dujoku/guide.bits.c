// Dujoku for the alpha-beta search.
#include "strategies/alphabeta/guide.h"

#include <math.h>

#include "engine/dujoku/board.h"

static uint64_t hash(const Game *game, const State *state) {
    const DujokuState *now = (const DujokuState *)state;
    uint64_t hash =
        hash_scramble((uint64_t)(1024 + 2 * (now->scores[0] - now->scores[1]) + now->turn));
    for (int colour = 0; colour < ((const Dujoku *)game)->colours; colour++)
        for (int i = 0; i < BITS_WORDS; i++)
            hash = hash_add(hash, BITS_WORD(now->open[colour], i));
    return hash;
}

// The most that one piece closes of the other side's cells, beyond what it closes of its own.
ALWAYS_INLINE int best_cut(const Dujoku *dujoku, int colour, Bits own, Bits other) {
    int best = -BITS_CELLS;
    for (Bits cells = own; bits_any(cells);) {
        Bits closed = dujoku_reached(dujoku, colour, bits_pop(&cells));
        int cut = bits_count(closed & other) - bits_count(closed & own);
        best = cut > best ? cut : best;
    }
    return best;
}

// A colour's open cells get in each other's way, so they count as their square root. The weights
// come from a logistic regression on the results of self-play.
static int evaluate(const Game *game, const State *state, int depth, uint64_t *nodes) {
    (void)depth, (void)nodes;
    enum { TEMPO = 132, PIECE = 552, ODD_CONTESTS = 74, NO_CONTEST = -103 };
    enum { CONTESTED_ROOM = 814, CUT = 315, PRIVATE_ROOM = 282, PRIVATE_COLOUR = 234 };
    const Dujoku *dujoku = (const Dujoku *)game;
    const DujokuState *now = (const DujokuState *)state;
    int mover = now->turn, contests = 0;
    int value = TEMPO + PIECE * (now->scores[mover] - now->scores[!mover]);
    for (int colour = 0; colour < dujoku->colours; colour++) {
        Bits own = now->open[colour] & dujoku->owned[mover], other = now->open[colour] ^ own;
        float own_count = (float)bits_count(own), other_count = (float)bits_count(other);
        float room = sqrtf(own_count) - sqrtf(other_count);
        if (bits_any(own) && bits_any(other)) {
            int cut = best_cut(dujoku, colour, own, other) - best_cut(dujoku, colour, other, own);
            value +=
                (int)(CONTESTED_ROOM * room + (float)(CUT * cut) / sqrtf(own_count + other_count));
            contests++;
        } else {
            value +=
                (int)(PRIVATE_ROOM * room) + PRIVATE_COLOUR * (bits_any(own) - bits_any(other));
        }
    }
    return guide_estimate(value + (contests ? contests % 2 * ODD_CONTESTS : NO_CONTEST));
}

static bool repeats_a_colour(const Dujoku *dujoku, const DujokuState *now, int colour) {
    for (int earlier = 0; earlier < colour; earlier++)
        if (dujoku->reaches[earlier] == dujoku->reaches[colour] &&
            !bits_any(now->open[earlier] ^ now->open[colour]))
            return true;
    return false;
}

// Of colours that are alike, one is enough.
static int list_moves(const Game *game, const State *state, RankedMove moves[MAX_MOVES]) {
    const Dujoku *dujoku = (const Dujoku *)game;
    const DujokuState *now = (const DujokuState *)state;
    int count = 0;
    for (int colour = 0; colour < dujoku->colours; colour++)
        if (!repeats_a_colour(dujoku, now, colour))
            for (Bits cells = now->open[colour] & dujoku->owned[now->turn]; bits_any(cells);)
                moves[count++] = (RankedMove){dujoku_move(colour, bits_pop(&cells)), 0};
    return count;
}

const Guide VARIANT(dujoku_guide) = {
    .hash = hash, .evaluate = evaluate, .likely_moves = list_moves};
