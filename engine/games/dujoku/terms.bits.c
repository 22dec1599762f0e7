#include "engine/games/dujoku/board.h"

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

int VARIANT(dujoku_safe_moves)(const Game *game, const State *state, int seat) {
    const Dujoku *dujoku = (const Dujoku *)game;
    const DujokuState *now = (const DujokuState *)state;
    return dujoku_move_count(dujoku, now, seat) -
           (one_piece_is_too_few(now, seat) ? count_last_moves(dujoku, now, seat) : 0);
}

int VARIANT(dujoku_ply)(const Game *game, const State *state) {
    (void)game;
    const uint8_t *scores = ((const DujokuState *)state)->scores;
    return scores[0] + scores[1] + scores[2];
}

int VARIANT(dujoku_holder)(const Game *game, const State *state, int cell) {
    const Dujoku *dujoku = (const Dujoku *)game;
    for (int colour = 0; colour < dujoku->colours; colour++)
        if (bits_has(dujoku_pieces(dujoku, (const DujokuState *)state, colour), cell))
            return dujoku_owner(game, cell);
    return NOBODY;
}

void VARIANT(dujoku_held)(const Game *game, const State *state, Held *held) {
    const Dujoku *dujoku = (const Dujoku *)game;
    Bits pieces = BITS_NONE;
    for (int colour = 0; colour < dujoku->colours; colour++)
        pieces |= dujoku_pieces(dujoku, (const DujokuState *)state, colour);
    for (int seat = 0; seat < game->players; seat++) {
        Bits own = pieces & dujoku->owned[seat];
        memcpy(held->by_seat[seat], &own, sizeof own);
    }
}

enum { OPEN, COLOURS, PRIVATE };

static double measure(const Game *game, const State *state, int seat, int index) {
    const Dujoku *dujoku = (const Dujoku *)game;
    const DujokuState *now = (const DujokuState *)state;
    Bits own = dujoku->owned[seat];
    if (index == OPEN)
        return bits_count(dujoku_live(dujoku, now) & own);
    int count = 0;
    for (int colour = 0; colour < dujoku->colours; colour++)
        if (index == COLOURS)
            count += bits_any(now->open[colour] & own);
        else if (!bits_any(now->open[colour] & ~own))
            count += bits_count(now->open[colour]);
    return count;
}

const Term VARIANT(dujoku_terms)[] = {
    SAFE_MOVE_TERMS,
    TERM_PAIR("own_open", "opp_open", "own cells that some colour can still fill", measure, OPEN),
    TERM_PAIR("own_colours", "opp_colours", "colours that the side can still play", measure,
              COLOURS),
    TERM_PAIR("own_private", "opp_private", "moves in colours that no other side can play", measure,
              PRIVATE),
    {0},
};
