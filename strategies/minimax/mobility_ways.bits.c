#include "strategies/minimax/mobility_ways.h"

#include "engine/games/dujoku/board.h"
#include "engine/games/hip/board.h"

static int count_safe_cells(const Game *game, const State *state, int seat) {
    return bits_count(hip_safe((const Hip *)game, (const HipState *)state, seat));
}

static int count_stones(const Game *game, const State *state) {
    return game->cells - bits_count(hip_empty((const Hip *)game, (const HipState *)state));
}

const MobilityWays VARIANT(hip_ways) = {count_safe_cells, count_stones};

// Whether another player would win if the game ended with one more piece for `seat`.
static bool one_piece_is_too_few(const DujokuState *now, int seat) {
    int next = now->scores[(seat + 1) % MAX_PLAYERS], last = now->scores[(seat + 2) % MAX_PLAYERS];
    return next != last && (next > last ? next : last) > now->scores[seat] + 1;
}

// The moves of a seat after which nobody can move.
static int count_last_moves(const Dujoku *dujoku, const DujokuState *now, int seat) {
    int count = 0;
    for (int colour = 0; colour < dujoku->colours; colour++) {
        Bits others = BITS_NONE;
        for (int other = 0; other < dujoku->colours; other++)
            others |= other == colour ? BITS_NONE : now->open[other];
        if (bits_count(others) > 1)
            continue;
        for (Bits rest = now->open[colour] & dujoku->owned[seat]; bits_any(rest);) {
            int cell = bits_pop(&rest);
            count += !bits_any((others & ~bits_cell(cell)) |
                               (now->open[colour] & ~dujoku_reached(dujoku, colour, cell)));
        }
    }
    return count;
}

static int count_safe_moves(const Game *game, const State *state, int seat) {
    const Dujoku *dujoku = (const Dujoku *)game;
    const DujokuState *now = (const DujokuState *)state;
    return dujoku_move_count(dujoku, now, seat) -
           (one_piece_is_too_few(now, seat) ? count_last_moves(dujoku, now, seat) : 0);
}

static int count_pieces(const Game *game, const State *state) {
    (void)game;
    const uint8_t *scores = ((const DujokuState *)state)->scores;
    return scores[0] + scores[1] + scores[2];
}

const MobilityWays VARIANT(dujoku_ways) = {count_safe_moves, count_pieces};
