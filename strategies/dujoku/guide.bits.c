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

// A colour's open cells get in each other's way, so they count as their square root. The weights
// come from a logistic regression on the results of self-play.
static int evaluate(const Game *game, const State *state, int depth, uint64_t *nodes) {
    (void)depth, (void)nodes;
    enum { TEMPO = 160, PIECE = 534, ROOM = 440 };
    const Dujoku *dujoku = (const Dujoku *)game;
    const DujokuState *now = (const DujokuState *)state;
    int mover = now->turn;
    float room = 0;
    for (int colour = 0; colour < dujoku->colours; colour++)
        room += sqrtf((float)bits_count(now->open[colour] & dujoku->owned[mover])) -
                sqrtf((float)bits_count(now->open[colour] & dujoku->owned[!mover]));
    return guide_estimate(TEMPO + PIECE * (now->scores[mover] - now->scores[!mover]) +
                          (int)(ROOM * room));
}

static bool repeats_a_colour(const Dujoku *dujoku, const DujokuState *now, int colour) {
    for (int earlier = 0; earlier < colour; earlier++)
        if (dujoku->reaches[earlier] == dujoku->reaches[colour] &&
            !bits_any(now->open[earlier] ^ now->open[colour]))
            return true;
    return false;
}

// A good move closes many of the opponent's cells and few of the mover's own.
static int list_moves(const Game *game, const State *state, RankedMove moves[MAX_MOVES]) {
    const Dujoku *dujoku = (const Dujoku *)game;
    const DujokuState *now = (const DujokuState *)state;
    int count = 0;
    for (int colour = 0; colour < dujoku->colours; colour++) {
        if (repeats_a_colour(dujoku, now, colour))
            continue;
        Bits own = now->open[colour] & dujoku->owned[now->turn], other = now->open[colour] ^ own;
        for (Bits cells = own; bits_any(cells);) {
            int cell = bits_pop(&cells);
            Bits closed = dujoku_reached(dujoku, colour, cell);
            moves[count++] =
                (RankedMove){dujoku_move(colour, cell),
                             64 * (bits_count(closed & other) - bits_count(closed & own))};
        }
    }
    return count;
}

const Guide VARIANT(dujoku_guide) = {
    .hash = hash, .evaluate = evaluate, .likely_moves = list_moves};
