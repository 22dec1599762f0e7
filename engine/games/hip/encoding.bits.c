// The Hip family as a learner sees it. The policy is one plane.
#include "engine/games/hip/board.h"
#include "engine/grid_bits.h"

void VARIANT(hip_features)(const Game *game, const State *state, uint8_t *planes) {
    const HipState *now = (const HipState *)state;
    const Bits sets[HIP_FEATURE_PLANES] = {
        now->stones[now->turn],
        now->stones[!now->turn],
        now->completing[now->turn],
        now->completing[!now->turn],
    };
    grid_fill_planes(game, sets, planes);
}

void VARIANT(hip_transform)(const Game *game, State *state, Move *moves, int count, Rng *rng) {
    HipState *now = (HipState *)state;
    int symmetry = rng_below(rng, grid_symmetry_count(game));
    for (int seat = 0; seat < 2; seat++) {
        now->stones[seat] = grid_symmetric_cells(game, symmetry, now->stones[seat]);
        now->completing[seat] = grid_symmetric_cells(game, symmetry, now->completing[seat]);
    }
    for (int i = 0; i < count; i++)
        moves[i] = (Move)grid_symmetric_cell(game, symmetry, (int)moves[i]);
}
