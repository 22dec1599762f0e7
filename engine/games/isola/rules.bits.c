#include "engine/base/dice.h"
#include "engine/games/isola/board.h"
#include "engine/games/isola/pawn_terms.h"
#include "engine/grid_bits.h"

static void start(const Game *game, State *state, Rng *rng) {
    (void)rng;
    const Isola *isola = (const Isola *)game;
    IsolaState *now = memset(state, 0, sizeof *now);
    memcpy(now->pawns, isola->starts, sizeof now->pawns);
    now->free = isola->board ^ bits_cell(now->pawns[0]) ^ bits_cell(now->pawns[1]);
}

static int list_moves(const Game *game, const State *state, Move moves[MAX_MOVES]) {
    const Isola *isola = (const Isola *)game;
    const IsolaState *now = (const IsolaState *)state;
    int count = 0;
    for (Bits steps = isola_steps(isola, now, now->turn); bits_any(steps);) {
        int step = bits_pop(&steps);
        Bits removals = isola_removals(isola, now, step);
        if (!bits_any(removals))
            moves[count++] = isola_move(step, step);
        count += grid_list_moves(removals, 8, isola_move(step, 0), moves + count);
    }
    return count;
}

static void play(const Game *game, State *state, Move move) {
    isola_play((const Isola *)game, (IsolaState *)state, move);
}

static Outcome outcome(const Game *game, const State *state) {
    (void)game;
    return (Outcome){.winner = !((const IsolaState *)state)->turn};
}

// A step onto a fixed start tile leaves one removal more than other steps do. So draw from a grid
// of steps by removals that is wide enough for any step, and draw again on missing a real move.
ALWAYS_INLINE Move pick_move(const Isola *isola, const IsolaState *now, Rng *rng) {
    Bits steps = isola_steps(isola, now, now->turn);
    Bits tiles = (now->free | bits_cell(now->pawns[now->turn])) & isola->removable;
    int width = bits_count(tiles) - !bits_any(steps & ~isola->removable);
    for (;;) {
        int step = bits_random(steps, rng), rank = rng_below(rng, width);
        Bits removals = tiles & ~bits_cell(step);
        if (rank < bits_count(removals))
            return isola_move(step, bits_select(removals, rank));
        if (rank == 0)
            return isola_move(step, step);
    }
}

static Move random_move(const Game *game, const State *state, Rng *rng) {
    return pick_move((const Isola *)game, (const IsolaState *)state, rng);
}

// The winner of a random game in which every tile can be removed. The removal is drawn from the
// tiles that are free before the step, so that it need not wait for the step: when both fall on the
// same tile, the tile that the pawn left is removed instead.
ALWAYS_INLINE int play_out_removable(const Isola *isola, const IsolaState *now, Rng *rng) {
    Bits tiles = now->free;
    int mover = now->pawns[now->turn], other = now->pawns[!now->turn];
    for (int seat = (uint8_t)now->turn, count = bits_count(tiles);; seat ^= 1, count--) {
        Bits steps = isola->neighbours[mover] & tiles;
        if (!bits_any(steps))
            return !seat;
        uint64_t dice = rng_next(rng);
        int removal = bits_select(tiles, dice_roll(&dice, count));
        int step = bits_select(steps, dice_roll(&dice, bits_count(steps)));
        tiles ^= bits_cell(step) ^ bits_cell(mover) ^ bits_cell(removal == step ? mover : removal);
        mover = other;
        other = step;
    }
}

static Outcome playout(const Game *game, const State *state, Rng *rng) {
    const Isola *isola = (const Isola *)game;
    IsolaState now = *(const IsolaState *)state;
    Rng local = *rng; // a copy stays in a register
    if (bits_any(isola->board ^ isola->removable))
        while (now.to_move != NOBODY)
            isola_play(isola, &now, pick_move(isola, &now, &local));
    int winner = play_out_removable(isola, &now, &local);
    *rng = local;
    return (Outcome){.winner = winner};
}

static int pawn_cell(const State *state, int seat) {
    return ((const IsolaState *)state)->pawns[seat];
}

static Bits pawn_steps(const Game *game, const State *state, int seat) {
    return isola_steps((const Isola *)game, (const IsolaState *)state, seat);
}

static Bits pawn_spread(const Game *game, const State *state, Bits cells) {
    return isola_grow((const Isola *)game, cells) & ((const IsolaState *)state)->free;
}

static int ply(const Game *game, const State *state) {
    return isola_ply((const Isola *)game, (const IsolaState *)state);
}

static const Term terms[] = {PAWN_TERMS, {0}};

static const GameOps ops = {
    .start = start,
    .moves = list_moves,
    .play = play,
    .outcome = outcome,
    .parse_position = VARIANT(isola_parse_position),
    .format_position = VARIANT(isola_format_position),
    .parse_move = VARIANT(isola_parse_move),
    .format_move = VARIANT(isola_format_move),
    .draw = VARIANT(isola_draw),
    .random_move = random_move,
    .playout = playout,
    .safe_moves = pawn_safe_moves,
    .ply = ply,
    .holder = pawn_holder,
    .held = pawn_held,
    .terms = terms,
    .features = VARIANT(isola_features),
    .move_slots = VARIANT(isola_move_slots),
    .transform = VARIANT(isola_transform),
};

Game *VARIANT(isola_create)(int columns, int rows, bool fixed_starts, Error *error) {
    Isola *isola = allocate(1, sizeof *isola, error);
    if (!isola)
        return NULL;
    Game *game = &isola->base;
    *game = (Game){.ops = &ops,
                   .players = 2,
                   .state_size = sizeof(IsolaState),
                   .feature_planes = ISOLA_FEATURE_PLANES,
                   .policy_planes = ISOLA_POLICY_PLANES,
                   .seat_names = {"red", "blue"}};
    grid_init(game, columns, rows, 1);
    for (int cell = 0; cell < game->cells; cell++) {
        isola->board |= bits_cell(cell);
        if (cell % columns > 0)
            isola->not_left_edge |= bits_cell(cell);
        if (cell % columns < columns - 1)
            isola->not_right_edge |= bits_cell(cell);
        char name[8] = "";
        grid_format_cell(game, cell, name);
        memcpy(isola->names[cell], name, sizeof isola->names[cell]);
    }
    for (int cell = 0; cell < game->cells; cell++)
        isola->neighbours[cell] = isola_grow(isola, bits_cell(cell)) ^ bits_cell(cell);
    isola->starts[0] = (uint8_t)(rows / 2 * columns);
    isola->starts[1] = (uint8_t)(game->cells - 1 - isola->starts[0]);
    isola->removable = isola->board;
    if (fixed_starts)
        isola->removable ^= bits_cell(isola->starts[0]) | bits_cell(isola->starts[1]);
    return game;
}
