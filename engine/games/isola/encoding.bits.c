// Isola as a learner sees it. The policy has one plane of steps and one of removals.
#include "engine/games/isola/board.h"
#include "engine/grid_bits.h"

void VARIANT(isola_features)(const Game *game, const State *state, uint8_t *planes) {
    const Isola *isola = (const Isola *)game;
    const IsolaState *now = (const IsolaState *)state;
    const Bits sets[ISOLA_FEATURE_PLANES] = {
        now->free,
        bits_cell(now->pawns[now->turn]),
        bits_cell(now->pawns[!now->turn]),
        isola_steps(isola, now, now->turn),
        isola_steps(isola, now, !now->turn),
        isola->board & ~isola->removable,
    };
    grid_fill_planes(game, sets, planes);
}

int VARIANT(isola_move_slots)(const Game *game, Move move, int slots[2]) {
    slots[0] = isola_step(move);
    slots[1] = game->cells + isola_removal(move);
    return isola_removal(move) == isola_step(move) ? 1 : 2;
}

void VARIANT(isola_transform)(const Game *game, State *state, Move *moves, int count, Rng *rng) {
    const Isola *isola = (const Isola *)game;
    IsolaState *now = (IsolaState *)state;
    Bits fixed = isola->board & ~isola->removable;
    int symmetry;
    do
        symmetry = rng_below(rng, grid_symmetry_count(game));
    while (bits_any(grid_symmetric_cells(game, symmetry, fixed) ^ fixed));
    now->free = grid_symmetric_cells(game, symmetry, now->free);
    for (int seat = 0; seat < 2; seat++)
        now->pawns[seat] = (uint8_t)grid_symmetric_cell(game, symmetry, now->pawns[seat]);
    for (int i = 0; i < count; i++)
        moves[i] = isola_move(grid_symmetric_cell(game, symmetry, isola_step(moves[i])),
                              grid_symmetric_cell(game, symmetry, isola_removal(moves[i])));
}
