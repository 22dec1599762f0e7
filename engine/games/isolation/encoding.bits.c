// Isolation as a learner sees it. The policy is one plane, of the cells to go to.
#include "engine/games/isolation/board.h"
#include "engine/grid_bits.h"

void VARIANT(isolation_features)(const Game *game, const State *state, uint8_t *planes) {
    const Isolation *isolation = (const Isolation *)game;
    const IsolationState *now = (const IsolationState *)state;
    const Bits sets[ISOLATION_FEATURE_PLANES] = {
        now->free,
        isolation_pawn(now, now->turn),
        isolation_pawn(now, !now->turn),
        isolation_steps(isolation, now, now->turn),
        isolation_steps(isolation, now, !now->turn),
    };
    grid_fill_planes(game, sets, planes);
}

void VARIANT(isolation_transform)(const Game *game, State *state, Move *moves, int count,
                                  Rng *rng) {
    IsolationState *now = (IsolationState *)state;
    int symmetry = rng_below(rng, grid_symmetry_count(game));
    now->free = grid_symmetric_cells(game, symmetry, now->free);
    for (int seat = 0; seat < 2; seat++)
        if (now->pawns[seat] != NOBODY)
            now->pawns[seat] = (int16_t)grid_symmetric_cell(game, symmetry, now->pawns[seat]);
    for (int i = 0; i < count; i++)
        moves[i] = (Move)grid_symmetric_cell(game, symmetry, (int)moves[i]);
}
