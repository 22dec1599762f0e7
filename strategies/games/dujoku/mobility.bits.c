// The mobility search for two players. A move's effect on both counts of moves is known without
// making it, which gives the leaves their values and the other moves their order.
#include "strategies/minimax/mobility.h"
#include "engine/games/dujoku/board.h"
#include "strategies/ranked.h"

typedef struct {
    const Dujoku *dujoku;
    const Turn *turn;
    int weights[2]; // by seat
    uint64_t nodes;
} Search;

static int final_value(int lead) {
    return lead > 0 ? MOBILITY_WIN : lead < 0 ? -MOBILITY_WIN : 0;
}

// Returns the highest value that a move would have as a leaf, or one that reaches `enough`, as if
// no move could lose on the spot. Lists those moves with their values, unless `moves` is NULL.
ALWAYS_INLINE int rate_moves(const Search *search, int colours, const DujokuState *now, int enough,
                             RankedMove *moves, int *count) {
    const Dujoku *dujoku = search->dujoku;
    int seat = (uint8_t)now->turn, own = 0, other = 0, highest = -MOBILITY_WIN;
    Bits owned = dujoku->owned[seat];
    for (int colour = 0; colour < colours; colour++) {
        own += bits_count(now->open[colour] & owned);
        other += bits_count(now->open[colour] & ~owned);
    }
    for (int colour = 0; colour < colours; colour++) {
        if (dujoku_repeats_a_colour(dujoku, now, colour))
            continue;
        Bits mine = now->open[colour] & owned, theirs = now->open[colour] ^ mine;
        for (Bits rest = mine; bits_any(rest);) {
            int cell = bits_pop(&rest);
            Bits reached = dujoku_reached(dujoku, colour, cell);
            int a = own + 1 - bits_count(mine & reached), b = other - bits_count(theirs & reached);
#pragma GCC unroll 3
            for (int any = 0; any < colours; any++)
                a -= bits_has(now->open[any], cell);
            int value = a + b ? search->weights[seat] * a - search->weights[!seat] * b
                              : final_value(now->scores[seat] + 1 - now->scores[!seat]);
            if (moves)
                moves[(*count)++] = (RankedMove){dujoku_move(colour, cell), value};
            else if (value >= enough)
                return value;
            highest = value > highest ? value : highest;
        }
    }
    return highest;
}

// A move can lose on the spot only for a side that is two or more pieces behind.
ALWAYS_INLINE bool ratings_are_exact(const DujokuState *now) {
    int lead = now->scores[now->turn] + 1 - now->scores[!now->turn];
    return lead >= -1 && lead <= 1;
}

static int node_value(Search *search, const DujokuState *now, int depth, int low, int high);

// These values are for the mover: exact between low and high, and else a bound on the same side.
// The search keeps no pieces in its states.
ALWAYS_INLINE int move_value(Search *search, int colours, const DujokuState *now, Move move,
                             int depth, int low, int high) {
    const Dujoku *dujoku = search->dujoku;
    int seat = (uint8_t)now->turn, cell = dujoku_cell(move);
    DujokuState next;
    memcpy(&next, now, offsetof(DujokuState, open));
    Bits live = BITS_NONE, reached = dujoku_reached(dujoku, dujoku_colour(move), cell);
    for (int colour = 0; colour < colours; colour++)
        live |= next.open[colour] =
            now->open[colour] & ~(colour == dujoku_colour(move) ? reached : bits_cell(cell));
    next.scores[seat]++;
    search->nodes++;
    if (!bits_any(live))
        return final_value(next.scores[seat] - next.scores[!seat]);
    if (depth == 1) {
        const State *state = (const State *)&next;
        return search->weights[seat] * VARIANT(dujoku_safe_moves)(&dujoku->base, state, seat) -
               search->weights[!seat] * VARIANT(dujoku_safe_moves)(&dujoku->base, state, !seat);
    }
    if (!bits_any(live & dujoku->owned[!seat]))
        return node_value(search, &next, depth - 1, low, high);
    next.turn = (int8_t)!seat;
    return -node_value(search, &next, depth - 1, -high, -low);
}

ALWAYS_INLINE int search_moves(Search *search, int colours, const DujokuState *now, int depth,
                               int low, int high) {
    if (depth == 1 && ratings_are_exact(now))
        return rate_moves(search, colours, now, high, NULL, NULL);
    RankedMove moves[MAX_MOVES];
    int count = 0;
    rate_moves(search, colours, now, high, moves, &count);
    for (int i = 0; i < count && low < high && !turn_is_stopped(search->turn); i++) {
        if (i < 3 || depth > 2)
            bring_best_forward(moves + i, count - i);
        int value = move_value(search, colours, now, moves[i].move, depth, low, high);
        low = value > low ? value : low;
    }
    return low;
}

static int node_value(Search *search, const DujokuState *now, int depth, int low, int high) {
    int colours = search->dujoku->colours;
    return colours == 3 ? search_moves(search, 3, now, depth, low, high)
                        : search_moves(search, colours, now, depth, low, high);
}

// The move that looks best is searched first, so that the others need only be held against it.
MobilitySearch VARIANT(dujoku_mobility_search);
void VARIANT(dujoku_mobility_search)(const MobilityLeaf *leaf, const Turn *turn, int depth,
                                     BestMoves *best) {
    const Dujoku *dujoku = (const Dujoku *)leaf->game;
    const DujokuState *now = (const DujokuState *)turn->state;
    Search search = {dujoku, turn};
    search.weights[now->turn] = leaf->own;
    search.weights[!now->turn] = leaf->opp;
    RankedMove moves[MAX_MOVES];
    int values[DUJOKU_COLOURS][BITS_CELLS], count = 0, top = -MOBILITY_WIN;
    rate_moves(&search, dujoku->colours, now, 0, moves, &count);
    bool is_rated = depth == 1 && ratings_are_exact(now);
    search.nodes = is_rated ? (uint64_t)count : 0;
    for (int i = 0; i < count; i++) {
        if (depth > 1)
            bring_best_forward(moves + i, count - i);
        Move move = moves[i].move;
        int value = is_rated ? moves[i].rank
                             : move_value(&search, dujoku->colours, now, move, depth, top - 1,
                                          MOBILITY_WIN);
        values[dujoku_colour(move)][dujoku_cell(move)] = value;
        top = value > top ? value : top;
    }
    for (int colour = 0; colour < dujoku->colours; colour++) {
        int alike = dujoku_first_alike(dujoku, now, colour);
        for (Bits rest = now->open[colour] & dujoku->owned[now->turn]; bits_any(rest);) {
            int cell = bits_pop(&rest);
            mobility_offer(best, dujoku_move(colour, cell), values[alike][cell]);
        }
    }
    best->nodes += search.nodes;
}
