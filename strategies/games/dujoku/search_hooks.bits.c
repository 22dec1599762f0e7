// Dujoku for the alpha-beta search.
#include "strategies/alphabeta/search_hooks.h"

#include <math.h>

#include "engine/games/dujoku/board.h"

static uint64_t hash(const Game *game, const State *state) {
    const DujokuState *now = (const DujokuState *)state;
    int lead_and_turn = 1024 + 2 * (now->scores[0] - now->scores[1]) + now->turn; // never 0
    uint64_t hash = hash_scramble((uint64_t)lead_and_turn);
    for (int colour = 0; colour < ((const Dujoku *)game)->colours; colour++)
        hash = bits_hash(hash, now->open[colour]);
    return hash;
}

// From a logistic regression on the results of games with one reach.
typedef struct {
    int tempo, piece, live_cell;
    int odd_contests, no_contest; // a colour is contested while both sides can play it
    int contested_room, cut, secure_cell;
    int private_room, private_colour;
} Weights;

// For lines, kings and knights: each leaves room for more pieces than the one before.
static const Weights weights_by_reach[] = {
    {132, 552, 0, 74, -103, 814, 315, 0, 282, 234},
    {162, 477, 131, 5, -103, 546, 285, 109, 365, -123},
    {42, 534, 352, 132, 8, 332, 103, 75, 379, -304},
};

static const Weights *weights_of(const Dujoku *dujoku, int colour) {
    Reach reach = dujoku->reaches[colour];
    return &weights_by_reach[reach == REACH_KNIGHT ? 2 : reach == REACH_KING];
}

// The most that one piece closes of the other side's cells, beyond what it closes of its own. Adds
// the other side's cells that some piece would close to *threatened.
ALWAYS_INLINE int best_cut(const Dujoku *dujoku, int colour, Bits own, Bits other,
                           Bits *threatened) {
    int best = -BITS_CELLS;
    for (Bits cells = own; bits_any(cells);) {
        Bits closed = dujoku_reached(dujoku, colour, bits_pop(&cells));
        int cut = bits_count(closed & other) - bits_count(closed & own);
        best = cut > best ? cut : best;
        *threatened |= closed & other;
    }
    return best;
}

ALWAYS_INLINE int lead(Bits cells, Bits movers) {
    return bits_count(cells & movers) - bits_count(cells & ~movers);
}

// A colour's open cells get in each other's way, so they count as their square root. The board as a
// whole is judged by the colours that leave the most room, since they decide the game.
static int evaluate(const Game *game, const State *state, int depth, uint64_t *nodes) {
    (void)depth, (void)nodes;
    const Dujoku *dujoku = (const Dujoku *)game;
    const DujokuState *now = (const DujokuState *)state;
    const Weights *whole = weights_by_reach;
    for (int colour = 0; colour < dujoku->colours; colour++)
        if (weights_of(dujoku, colour) > whole)
            whole = weights_of(dujoku, colour);
    Bits movers = dujoku->owned[now->turn], live = BITS_NONE, secure = BITS_NONE;
    int value = whole->tempo + whole->piece * (now->scores[now->turn] - now->scores[!now->turn]);
    int contests = 0;
    for (int colour = 0; colour < dujoku->colours; colour++) {
        const Weights *weights = weights_of(dujoku, colour);
        Bits own = now->open[colour] & movers, other = now->open[colour] ^ own;
        Bits threatened = BITS_NONE;
        float room = sqrtf((float)bits_count(own)) - sqrtf((float)bits_count(other));
        if (bits_any(own) && bits_any(other)) {
            int cut = best_cut(dujoku, colour, own, other, &threatened) -
                      best_cut(dujoku, colour, other, own, &threatened);
            value += (int)((float)weights->contested_room * room +
                           (float)(weights->cut * cut) / sqrtf((float)bits_count(own | other)));
            contests++;
        } else {
            value += (int)((float)weights->private_room * room) +
                     weights->private_colour * (bits_any(own) - bits_any(other));
        }
        if (weights == whole) {
            live |= now->open[colour];
            secure |= now->open[colour] & ~threatened;
        }
    }
    value += whole->live_cell * lead(live, movers) + whole->secure_cell * lead(secure, movers);
    return search_hooks_estimate(
        value + (contests ? contests % 2 * whole->odd_contests : whole->no_contest));
}

// Of colours that are alike, one is enough.
static int list_moves(const Game *game, const State *state, RankedMove moves[MAX_MOVES]) {
    const Dujoku *dujoku = (const Dujoku *)game;
    const DujokuState *now = (const DujokuState *)state;
    int count = 0;
    for (int colour = 0; colour < dujoku->colours; colour++)
        if (!dujoku_repeats_a_colour(dujoku, now, colour))
            for (Bits cells = now->open[colour] & dujoku->owned[now->turn]; bits_any(cells);)
                moves[count++] = (RankedMove){dujoku_move(colour, bits_pop(&cells)), 0};
    return count;
}

const SearchHooks VARIANT(dujoku_search_hooks) = {
    .hash = hash, .evaluate = evaluate, .likely_moves = list_moves};
