// Dujoku as a learner sees it. The policy has one plane a colour. The features are the mover's
// pieces, the other pieces, and for each colour the cells where the mover, and
// the cells where others, may put it.
#include "engine/games/dujoku/board.h"
#include "engine/grid_bits.h"

void VARIANT(dujoku_features)(const Game *game, const State *state, uint8_t *planes) {
    const Dujoku *dujoku = (const Dujoku *)game;
    const DujokuState *now = (const DujokuState *)state;
    Bits own = dujoku->owned[now->turn];
    Bits sets[DUJOKU_SHARED_PLANES + 2 * DUJOKU_COLOURS] = {BITS_NONE};
    for (int colour = 0; colour < dujoku->colours; colour++) {
        sets[0] |= dujoku_pieces(dujoku, now, colour) & own;
        sets[1] |= dujoku_pieces(dujoku, now, colour) & ~own;
        sets[DUJOKU_SHARED_PLANES + 2 * colour] = now->open[colour] & own;
        sets[DUJOKU_SHARED_PLANES + 2 * colour + 1] = now->open[colour] & ~own;
    }
    grid_fill_planes(game, sets, planes);
}

int VARIANT(dujoku_move_slots)(const Game *game, Move move, int slots[2]) {
    slots[0] = dujoku_colour(move) * game->cells + dujoku_cell(move);
    return 1;
}

// A uniform permutation that sends each colour to one of equal reach.
static void shuffle_colours(const Dujoku *dujoku, int images[DUJOKU_COLOURS], Rng *rng) {
    for (int colour = 0; colour < dujoku->colours; colour++) {
        int peers[DUJOKU_COLOURS], count = 0;
        for (int other = 0; other < colour; other++)
            if (dujoku->reaches[other] == dujoku->reaches[colour])
                peers[count++] = other;
        peers[count++] = images[colour] = colour;
        int peer = peers[rng_below(rng, count)];
        images[colour] = images[peer];
        images[peer] = colour;
    }
}

void VARIANT(dujoku_transform)(const Game *game, State *state, Move *moves, int count, Rng *rng) {
    const Dujoku *dujoku = (const Dujoku *)game;
    int symmetry = dujoku->symmetries[rng_below(rng, dujoku->symmetry_count)];
    int images[DUJOKU_COLOURS];
    shuffle_colours(dujoku, images, rng);
    DujokuState *now = (DujokuState *)state, before;
    memcpy(&before, now, game->state_size);
    for (int colour = 0; colour < dujoku->colours; colour++) {
        now->open[images[colour]] = grid_symmetric_cells(game, symmetry, before.open[colour]);
        now->open[dujoku->colours + images[colour]] =
            grid_symmetric_cells(game, symmetry, dujoku_pieces(dujoku, &before, colour));
    }
    for (int i = 0; i < count; i++)
        moves[i] = dujoku_move(images[dujoku_colour(moves[i])],
                               grid_symmetric_cell(game, symmetry, dujoku_cell(moves[i])));
}
