// A plug-in's game as a learner sees it.
#include "engine/plugin/adapter.h"

enum { DIGIT_SLOTS = 256 }; // at least

static void features(const Game *game, const State *state, uint8_t *planes) {
    const Adapter *adapter = adapter_of(game);
    adapter->rules.features(&adapter->board, state, planes);
}

// The second player sees each of its kinds of piece on the plane of the first player's kind of the
// same rank, and the other way round.
static int plane_of(const Adapter *adapter, int piece, int mover) {
    int owner = adapter_owner(adapter, piece), rank = 0;
    if (mover == 0 || owner == NOBODY)
        return piece - 1;
    for (int earlier = 1; earlier < piece; earlier++)
        rank += adapter_owner(adapter, earlier) == owner;
    for (int twin = 1; twin <= adapter->piece_count; twin++)
        if (adapter_owner(adapter, twin) == !owner && rank-- == 0)
            return twin - 1;
    return piece - 1;
}

// A plane for each kind of piece, the slots of the legal moves, and a plane that is full when the
// second player is to move.
static void default_features(const Game *game, const State *state, uint8_t *planes) {
    const Adapter *adapter = adapter_of(game);
    int mover = state->to_move == 1;
    for (int cell = 0; cell < game->cells; cell++) {
        int piece = adapter_piece(game, state, cell);
        if (piece)
            planes[plane_of(adapter, piece, mover) * game->cells + cell] = 1;
    }
    planes += adapter->piece_count * game->cells;
    Move moves[MAX_MOVES];
    for (int i = game->ops->moves(game, state, moves), slots[2]; i-- > 0;)
        for (int part = game->ops->move_slots(game, moves[i], slots); part-- > 0;)
            planes[slots[part]] = 1;
    memset(planes + game->policy_planes * game->cells, mover, (size_t)game->cells);
}

// A number that means nothing to winrate is two digits, each with half of the planes.
static int digit_slots(const Game *game, Move move, int slots[2]) {
    Move base = (Move)(game->policy_planes / 2 * game->cells);
    slots[0] = (int)(move % base);
    slots[1] = (int)(base + move / base % base);
    return 2;
}

// The remainders keep a move that its notation cannot write within the planes.
static int move_slots(const Game *game, Move move, int slots[2]) {
    Move cells = (Move)game->cells;
    if (adapter_of(game)->source->notation != WINRATE_FROM_TO) {
        slots[0] = (int)(move % cells);
        return 1;
    }
    slots[0] = (int)(move / adapter_of(game)->max_cells % cells);
    slots[1] = (int)(cells + move % adapter_of(game)->max_cells % cells);
    return 2;
}

static Move symmetric_move(const Game *game, int symmetry, Move move) {
    int slots[2];
    int count = move_slots(game, move, slots);
    Move first = (Move)grid_symmetric_cell(game, symmetry, slots[0]);
    return count == 1 ? first
                      : first * adapter_of(game)->max_cells +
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
    Game *game = &adapter->game;
    if (!game->cells || (!adapter->rules.features && !adapter->rules.piece))
        return;
    bool is_own = notation == WINRATE_OWN_NOTATION;
    game->has_abstract_slots = is_own;
    adapter->ops.move_slots = is_own ? digit_slots : move_slots;
    game->policy_planes = is_own ? 2 * ((DIGIT_SLOTS + game->cells - 1) / game->cells)
                          : notation == WINRATE_FROM_TO ? 2
                                                        : 1;
    adapter->ops.features = adapter->rules.features ? features : default_features;
    game->feature_planes = adapter->rules.features ? adapter->rules.feature_planes
                                                   : adapter->piece_count + game->policy_planes + 1;
    if (adapter->source->symmetry != WINRATE_NO_SYMMETRY)
        adapter->ops.transform = transform;
}
