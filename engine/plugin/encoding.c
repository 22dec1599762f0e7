// What `train` can use of a plug-in's game beyond the default encoding.
#include "engine/plugin/adapter.h"

static void features(const Game *game, const State *state, uint8_t *planes) {
    const Adapter *adapter = adapter_of(game);
    adapter->rules.features(&adapter->board, state, planes);
}

// The remainders keep a move that its notation cannot write within the planes.
static int move_slots(const Game *game, Move move, int slots[2]) {
    Move cells = (Move)game->cells;
    if (adapter_of(game)->source->notation != WINRATE_FROM_TO) {
        slots[0] = (int)(move % cells);
        return 1;
    }
    slots[0] = (int)(move / WINRATE_MAX_CELLS % cells);
    slots[1] = (int)(cells + move % WINRATE_MAX_CELLS % cells);
    return 2;
}

static Move symmetric_move(const Game *game, int symmetry, Move move) {
    int slots[2];
    int count = move_slots(game, move, slots);
    Move first = (Move)grid_symmetric_cell(game, symmetry, slots[0]);
    return count == 1 ? first
                      : first * WINRATE_MAX_CELLS +
                            (Move)grid_symmetric_cell(game, symmetry, slots[1] - game->cells);
}

static void transform(const Game *game, State *state, Move *moves, int count, Rng *rng) {
    const Adapter *adapter = adapter_of(game);
    bool only_mirrors = adapter->source->symmetry == WINRATE_LEFT_RIGHT;
    int symmetry = rng_below(rng, only_mirrors ? 2 : grid_symmetry_count(game));
    uint8_t pieces[MAX_CELLS];
    for (int cell = 0; cell < game->cells; cell++)
        pieces[grid_symmetric_cell(game, symmetry, cell)] =
            (uint8_t)adapter_piece(game, state, cell);
    State image;
    Error error;
    if (!adapter_load(game, pieces, adapter_side(game, state), &image, &error)) {
        adapter_note_fault(game, state, "`load` refuses a mirror image (%s); correct `symmetry`",
                           error.message);
        return;
    }
    ((WinrateState *)&image)->ply = ((const WinrateState *)state)->ply;
    game_copy(game, state, &image);
    for (int i = 0; i < count; i++)
        moves[i] = symmetric_move(game, symmetry, moves[i]);
}

void adapter_add_encoding(Adapter *adapter) {
    WinrateNotation notation = adapter->source->notation;
    if (adapter->rules.features) {
        adapter->ops.features = features;
        adapter->game.feature_planes = adapter->rules.feature_planes;
    }
    if (notation != WINRATE_OWN_NOTATION) {
        adapter->ops.move_slots = move_slots;
        adapter->game.policy_planes = notation == WINRATE_FROM_TO ? 2 : 1;
    }
    if (adapter->source->symmetry != WINRATE_NO_SYMMETRY)
        adapter->ops.transform = transform;
}
