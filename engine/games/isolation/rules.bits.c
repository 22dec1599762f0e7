#include "engine/base/dice.h"
#include "engine/games/isola/pawn_terms.h"
#include "engine/games/isolation/board.h"
#include "engine/grid_bits.h"

static void start(const Game *game, State *state, Rng *rng) {
    (void)rng;
    IsolationState *now = memset(state, 0, sizeof *now);
    now->pawns[0] = now->pawns[1] = NOBODY;
    now->free = ((const Isolation *)game)->board;
}

static int pawn_cell(const State *state, int seat) {
    return ((const IsolationState *)state)->pawns[seat];
}

static Bits pawn_steps(const Game *game, const State *state, int seat) {
    return isolation_steps((const Isolation *)game, (const IsolationState *)state, seat);
}

static Bits pawn_spread(const Game *game, const State *state, Bits cells) {
    return isolation_spread((const Isolation *)game, ((const IsolationState *)state)->free, cells);
}

static int list_moves(const Game *game, const State *state, Move moves[MAX_MOVES]) {
    int seat = (uint8_t)((const IsolationState *)state)->turn;
    return grid_list_moves(pawn_steps(game, state, seat), 0, 0, moves);
}

static void play(const Game *game, State *state, Move move) {
    isolation_play((const Isolation *)game, (IsolationState *)state, move);
}

static Outcome outcome(const Game *game, const State *state) {
    (void)game;
    return (Outcome){.winner = !((const IsolationState *)state)->turn};
}

static Move random_move(const Game *game, const State *state, Rng *rng) {
    return (Move)bits_random(pawn_steps(game, state, state->to_move), rng);
}

static Outcome playout(const Game *game, const State *state, Rng *rng) {
    const IsolationState *now = (const IsolationState *)state;
    Bits free = now->free;
    int seat = (uint8_t)now->turn, mover = now->pawns[seat], other = now->pawns[!seat];
    uint64_t dice = 0;
    for (int ply = 0;; ply++) {
        Bits steps = isolation_steps_from((const Isolation *)game, free, mover);
        if (!bits_any(steps))
            return (Outcome){.winner = !(seat ^ (ply & 1))};
        if (ply % 4 == 0)
            dice = rng_next(rng);
        mover = other;
        other = bits_select(steps, dice_roll(&dice, bits_count(steps)));
        free ^= bits_cell(other);
    }
}

static int ply(const Game *game, const State *state) {
    return isolation_ply((const Isolation *)game, (const IsolationState *)state);
}

static const Term terms[] = {PAWN_TERMS, {0}};

static const GameOps ops = {
    .start = start,
    .moves = list_moves,
    .play = play,
    .outcome = outcome,
    .parse_position = VARIANT(isolation_parse_position),
    .format_position = VARIANT(isolation_format_position),
    .parse_move = VARIANT(isolation_parse_move),
    .format_move = grid_format_cell_move,
    .draw = VARIANT(isolation_draw),
    .random_move = random_move,
    .playout = playout,
    .safe_moves = pawn_safe_moves,
    .ply = ply,
    .holder = pawn_holder,
    .held = pawn_held,
    .terms = terms,
    .features = VARIANT(isolation_features),
    .move_slots = grid_cell_move_slots,
    .transform = VARIANT(isolation_transform),
};

// Fills in the tables for steps of `right` columns and `up` rows, and their opposites.
static void add_axis(Isolation *isolation, int axis, int right, int up) {
    int columns = isolation->base.columns, cells = isolation->base.cells;
    int distance = isolation->axes[axis].distance = up * columns + right;
    for (int cell = cells - 1 - distance; cell >= 0; cell--) {
        if (cell % columns + right < 0 || cell % columns + right >= columns)
            continue;
        isolation->axes[axis].from |= bits_cell(cell);
        isolation->neighbours[cell] |= bits_cell(cell + distance);
        isolation->neighbours[cell + distance] |= bits_cell(cell);
        Bits ray = bits_cell(cell + distance) | isolation->rays[cell + distance][axis][0];
        isolation->rays[cell][axis][0] = ray;
        while (bits_any(ray))
            isolation->rays[bits_pop(&ray)][axis][1] |= bits_cell(cell);
    }
}

Game *VARIANT(isolation_create)(int columns, int rows, IsolationReach reach, Error *error) {
    static const int leaps[ISOLATION_AXES][2] = {{-2, 1}, {-1, 2}, {1, 2}, {2, 1}},
                     steps[ISOLATION_AXES][2] = {{-1, 1}, {0, 1}, {1, 1}, {1, 0}};
    Isolation *isolation = allocate(1, sizeof *isolation, error);
    if (!isolation)
        return NULL;
    Game *game = &isolation->base;
    *game = (Game){.ops = &ops,
                   .players = 2,
                   .state_size = sizeof(IsolationState),
                   .feature_planes = ISOLATION_FEATURE_PLANES,
                   .policy_planes = 1,
                   .seat_names = {"red", "blue"}};
    grid_init(game, columns, rows, 1);
    isolation->reach = reach;
    for (int cell = 0; cell < game->cells; cell++)
        isolation->board |= bits_cell(cell);
    for (int axis = 0; axis < ISOLATION_AXES; axis++) {
        const int *step = reach == ISOLATION_KNIGHT ? leaps[axis] : steps[axis];
        add_axis(isolation, axis, step[0], step[1]);
    }
    return game;
}
