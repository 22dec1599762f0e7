// What the solver knows about Dujoku. The rest of a game depends only on the cells that are still
// open to each colour, and colours of the same reach can trade places.
#include "engine/games/dujoku/board.h"
#include "strategies/solver/symmetry.h"

// No fewer than the pieces of a colour that fit on `cells`: those in one clique exclude each other.
ALWAYS_INLINE int most_pieces(const Dujoku *dujoku, int colour, Bits cells) {
    int cliques = 0;
    for (; bits_any(cells); cliques++)
        for (Bits clique = cells; bits_any(clique);) {
            int cell = bits_pop(&clique);
            cells ^= bits_cell(cell);
            clique &= dujoku_reached(dujoku, colour, cell);
        }
    return cliques;
}

ALWAYS_INLINE int most_gain(const Dujoku *dujoku, const DujokuState *now, int seat) {
    int pieces = 0, cells = bits_count(dujoku_live(dujoku, now) & dujoku->owned[seat]);
    for (int colour = 0; colour < dujoku->colours; colour++)
        pieces += most_pieces(dujoku, colour, now->open[colour] & dujoku->owned[seat]);
    return pieces < cells ? pieces : cells;
}

static void look(const SolverHooks *hooks, const State *state, Outlook *outlook) {
    const Dujoku *dujoku = (const Dujoku *)hooks->game;
    const DujokuState *now = (const DujokuState *)state;
    int me = (unsigned char)now->turn;
    KeyPart parts[DUJOKU_COLOURS];
    for (int colour = 0; colour < dujoku->colours; colour++)
        parts[colour] = (KeyPart){now->open[colour], dujoku->reaches[colour]};
    outlook->banked = now->scores[me] - now->scores[!me];
    outlook->low = 1 - most_gain(dujoku, now, !me);
    outlook->high = most_gain(dujoku, now, me);
    if (outlook->low < outlook->high)
        outlook->key = VARIANT(symmetric_key)(hooks, parts, dujoku->colours, (uint64_t)me);
}

static int candidates(const SolverHooks *hooks, const State *state, int ply,
                      RankedMove moves[MAX_MOVES]) {
    (void)ply;
    const Dujoku *dujoku = (const Dujoku *)hooks->game;
    const DujokuState *now = (const DujokuState *)state;
    Bits mine = dujoku->owned[now->turn], theirs = dujoku->owned[!now->turn];
    int count = 0;
    for (int colour = 0; colour < dujoku->colours; colour++) {
        if (dujoku_repeats_a_colour(dujoku, now, colour))
            continue;
        Bits open = now->open[colour], elsewhere = BITS_NONE;
        for (int other = 0; other < dujoku->colours; other++)
            elsewhere |= other == colour ? BITS_NONE : now->open[other];
        int my_pieces = most_pieces(dujoku, colour, open & mine);
        int their_pieces = most_pieces(dujoku, colour, open & theirs);
        for (Bits cells = open & mine; bits_any(cells);) {
            int cell = bits_pop(&cells);
            Bits closed = open & dujoku_reached(dujoku, colour, cell), left = open ^ closed;
            int harm = bits_count(closed & theirs) +
                       4 * (their_pieces - most_pieces(dujoku, colour, left & theirs));
            int cost = bits_count(closed & mine) + 2 * bits_has(elsewhere, cell) +
                       4 * (my_pieces - most_pieces(dujoku, colour, left & mine));
            int rank = 2 * harm - cost;
            moves[count++] = (RankedMove){dujoku_move(colour, cell), rank};
        }
    }
    return count;
}

SolverHooksCreate VARIANT(dujoku_solver_hooks_create);
SolverHooks *VARIANT(dujoku_solver_hooks_create)(const Game *game, Error *error) {
    Bits first_players = ((const Dujoku *)game)->owned[0];
    return VARIANT(symmetric_create)((SolverHooks){game, look, candidates}, first_players, error);
}
