// Othello, written against the plug-in header alone. A move is a cell, and a player with no move is
// skipped.
//
// A board of up to 8x8 is one word a player, with rows of 8 bits whatever its size, so that every
// shift is a constant. A larger board is a byte a cell.
//
//     16 17 18 19  .  .  .  .
//      8  9 10 11  .  .  .  .
//      0  1  2  3  .  .  .  .
#include <winrate.h>

enum { CORNERS, RISKY, FRONTIER };

#define INNER_COLUMNS UINT64_C(0x7e7e7e7e7e7e7e7e)
#define LEFT_COLUMN UINT64_C(0x0101010101010101)

typedef struct {
    uint64_t all, corners;
    uint8_t bit_of_cell[64], cell_of_bit[64];
} Masks;

typedef struct {
    WinrateState base;
    uint64_t discs[2];
} Small;

typedef struct {
    WinrateState base;
    uint8_t pieces[WINRATE_MAX_CELLS];
} Large;

static void end_by_count(WinrateState *state, int black, int white) {
    winrate_end(state, black > white ? 0 : white > black ? 1 : WINRATE_NOBODY);
}

static void fill_start(const WinrateBoard *board, uint8_t *pieces) {
    int cell = (board->rows / 2 - 1) * board->columns + board->columns / 2 - 1;
    pieces[cell + 1] = pieces[cell + board->columns] = 1;
    pieces[cell] = pieces[cell + board->columns + 1] = 2;
}

static const char *count_plies(const WinrateBoard *board, WinrateState *state,
                               const uint8_t *pieces) {
    int discs = 0;
    for (int cell = 0; cell < board->cells; cell++)
        discs += pieces[cell] != 0;
    state->ply = (uint16_t)(discs - 4);
    return discs < 4 ? "there are fewer than the four discs of the start; add some" : NULL;
}

// --- Small boards

// The unbroken runs of `through` that begin one step above, or below, a cell of `from`.
static inline uint64_t runs_up(uint64_t from, uint64_t through, int step) {
    uint64_t runs = through & from << step, pairs = through & through << step;
    runs |= through & runs << step;
    runs |= pairs & runs << 2 * step;
    return runs | (pairs & runs << 2 * step);
}

static inline uint64_t runs_down(uint64_t from, uint64_t through, int step) {
    uint64_t runs = through & from >> step, pairs = through & through >> step;
    runs |= through & runs >> step;
    runs |= pairs & runs >> 2 * step;
    return runs | (pairs & runs >> 2 * step);
}

static inline uint64_t ends_along(uint64_t own, uint64_t through, int step) {
    return runs_up(own, through, step) << step | runs_down(own, through, step) >> step;
}

static inline uint64_t legal_cells(const Masks *masks, uint64_t own, uint64_t opp) {
    uint64_t inner = opp & INNER_COLUMNS;
    return (ends_along(own, inner, 1) | ends_along(own, inner, 7) | ends_along(own, opp, 8) |
            ends_along(own, inner, 9)) &
           masks->all & ~(own | opp);
}

static inline uint64_t flips_along(uint64_t disc, uint64_t own, uint64_t through, int step) {
    uint64_t up = runs_up(disc, through, step), down = runs_down(disc, through, step);
    return (up & -(uint64_t)((up << step & own) != 0)) |
           (down & -(uint64_t)((down >> step & own) != 0));
}

static inline uint64_t flips(uint64_t disc, uint64_t own, uint64_t opp) {
    uint64_t inner = opp & INNER_COLUMNS;
    return flips_along(disc, own, inner, 1) | flips_along(disc, own, inner, 7) |
           flips_along(disc, own, opp, 8) | flips_along(disc, own, inner, 9);
}

static uint64_t neighbours(uint64_t cells) {
    cells |= (cells << 1 & ~LEFT_COLUMN) | (cells & ~LEFT_COLUMN) >> 1;
    return cells | cells << 8 | cells >> 8;
}

static int small_score(const WinrateBoard *board, const void *state, int seat) {
    (void)board;
    return __builtin_popcountll(((const Small *)state)->discs[seat]);
}

static void small_pass_turn(const WinrateBoard *board, Small *now, int seat) {
    if (legal_cells(board->tables, now->discs[seat], now->discs[!seat]))
        now->base.to_move = (int8_t)seat;
    else if (legal_cells(board->tables, now->discs[!seat], now->discs[seat]))
        now->base.to_move = (int8_t)!seat;
    else
        end_by_count(&now->base, small_score(board, now, 0), small_score(board, now, 1));
}

static void small_moves(const WinrateBoard *board, const void *state, WinrateMoves *list) {
    const Masks *masks = board->tables;
    const Small *now = state;
    int seat = now->base.to_move == 1;
    for (uint64_t cells = legal_cells(masks, now->discs[seat], now->discs[!seat]); cells;
         cells &= cells - 1)
        winrate_add_move(list, masks->cell_of_bit[__builtin_ctzll(cells)]);
}

static int small_count_moves(const WinrateBoard *board, const void *state, int seat) {
    const uint64_t *discs = ((const Small *)state)->discs;
    return __builtin_popcountll(legal_cells(board->tables, discs[seat], discs[!seat]));
}

static void small_play(const WinrateBoard *board, void *state, WinrateMove move) {
    Small *now = state;
    int seat = now->base.to_move == 1;
    uint64_t disc = UINT64_C(1) << ((const Masks *)board->tables)->bit_of_cell[move];
    uint64_t turned = flips(disc, now->discs[seat], now->discs[!seat]);
    now->discs[seat] |= turned | disc;
    now->discs[!seat] ^= turned;
    small_pass_turn(board, now, !seat);
}

static void small_playout(const WinrateBoard *board, void *state, WinrateRandom *random) {
    Small *now = state;
    int seat = now->base.to_move == 1;
    uint64_t own = now->discs[seat], opp = now->discs[!seat];
    for (int skips = 0; skips < 2; seat ^= 1) {
        uint64_t cells = legal_cells(board->tables, own, opp), disc = 0, turned = 0;
        skips = cells ? 0 : skips + 1;
        if (cells) {
            for (int rank = winrate_random(random, __builtin_popcountll(cells)); rank > 0; rank--)
                cells &= cells - 1;
            disc = cells & -cells;
            turned = flips(disc, own, opp);
            now->base.ply++;
        }
        uint64_t next = opp ^ turned;
        opp = own | turned | disc;
        own = next;
    }
    now->discs[seat] = own;
    now->discs[!seat] = opp;
    end_by_count(&now->base, small_score(board, now, 0), small_score(board, now, 1));
}

static int small_piece(const WinrateBoard *board, const void *state, int cell) {
    const uint64_t *discs = ((const Small *)state)->discs;
    int bit = ((const Masks *)board->tables)->bit_of_cell[cell];
    return (int)((discs[0] >> bit & 1) + 2 * (discs[1] >> bit & 1));
}

static void small_held(const WinrateBoard *board, const void *state, int seat, uint64_t *cells) {
    uint64_t discs = ((const Small *)state)->discs[seat];
    if (board->columns == 8)
        *cells = discs;
    else
        for (int row = 0; row < board->rows; row++)
            *cells |= (discs >> 8 * row & 0xff) << board->columns * row;
}

static const char *small_load(const WinrateBoard *board, void *state, const uint8_t *pieces) {
    const Masks *masks = board->tables;
    Small *now = state;
    for (int cell = 0; cell < board->cells; cell++)
        if (pieces[cell])
            now->discs[pieces[cell] - 1] |= UINT64_C(1) << masks->bit_of_cell[cell];
    small_pass_turn(board, now, now->base.to_move);
    return count_plies(board, &now->base, pieces);
}

static void small_start(const WinrateBoard *board, void *state, WinrateRandom *random) {
    (void)random;
    uint8_t pieces[64] = {0};
    fill_start(board, pieces);
    small_load(board, state, pieces);
}

static double small_term(const WinrateBoard *board, const void *state, int seat, int index) {
    const Masks *masks = board->tables;
    const uint64_t *discs = ((const Small *)state)->discs;
    uint64_t own = discs[seat], empty = masks->all & ~(discs[0] | discs[1]);
    return __builtin_popcountll(index == CORNERS ? own & masks->corners
                                : index == RISKY ? own & neighbours(empty & masks->corners)
                                                 : own & neighbours(empty));
}

// --- Large boards

static const int steps[8][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

// The cell so many steps away, or -1.
static int cell_toward(const WinrateBoard *board, int cell, int direction, int distance) {
    int x = cell % board->columns + distance * steps[direction][0];
    int y = cell / board->columns + distance * steps[direction][1];
    return x >= 0 && x < board->columns && y >= 0 && y < board->rows ? y * board->columns + x : -1;
}

static int count_flips(const WinrateBoard *board, const Large *now, int cell, int direction,
                       int seat) {
    int distance = 0, next;
    do
        next = cell_toward(board, cell, direction, ++distance);
    while (next >= 0 && now->pieces[next] == 2 - seat);
    return next >= 0 && now->pieces[next] ? distance - 1 : 0;
}

static bool is_legal(const WinrateBoard *board, const Large *now, int cell, int seat) {
    for (int direction = 0; direction < 8 && !now->pieces[cell]; direction++)
        if (count_flips(board, now, cell, direction, seat))
            return true;
    return false;
}

static int large_score(const WinrateBoard *board, const void *state, int seat) {
    int discs = 0;
    for (int cell = 0; cell < board->cells; cell++)
        discs += ((const Large *)state)->pieces[cell] == seat + 1;
    return discs;
}

static void large_pass_turn(const WinrateBoard *board, Large *now, int seat) {
    for (int tries = 0; tries < 2; tries++, seat ^= 1)
        for (int cell = 0; cell < board->cells; cell++)
            if (is_legal(board, now, cell, seat)) {
                now->base.to_move = (int8_t)seat;
                return;
            }
    end_by_count(&now->base, large_score(board, now, 0), large_score(board, now, 1));
}

static void large_moves(const WinrateBoard *board, const void *state, WinrateMoves *list) {
    const Large *now = state;
    for (int cell = 0; cell < board->cells; cell++)
        if (is_legal(board, now, cell, now->base.to_move))
            winrate_add_move(list, (WinrateMove)cell);
}

static void large_play(const WinrateBoard *board, void *state, WinrateMove move) {
    Large *now = state;
    int seat = now->base.to_move == 1;
    for (int direction = 0; direction < 8; direction++)
        for (int distance = count_flips(board, now, (int)move, direction, seat); distance > 0;)
            now->pieces[cell_toward(board, (int)move, direction, distance--)] = (uint8_t)(seat + 1);
    now->pieces[move] = (uint8_t)(seat + 1);
    large_pass_turn(board, now, !seat);
}

static int large_piece(const WinrateBoard *board, const void *state, int cell) {
    (void)board;
    return ((const Large *)state)->pieces[cell];
}

static const char *large_load(const WinrateBoard *board, void *state, const uint8_t *pieces) {
    Large *now = state;
    for (int cell = 0; cell < board->cells; cell++)
        now->pieces[cell] = pieces[cell];
    large_pass_turn(board, now, now->base.to_move);
    return count_plies(board, &now->base, pieces);
}

static void large_start(const WinrateBoard *board, void *state, WinrateRandom *random) {
    (void)random;
    fill_start(board, ((Large *)state)->pieces);
}

static bool is_corner(const WinrateBoard *board, int cell) {
    return cell == 0 || cell == board->columns - 1 || cell == board->cells - board->columns ||
           cell == board->cells - 1;
}

static bool is_beside_empty(const WinrateBoard *board, const Large *now, int cell, bool corner) {
    for (int direction = 0; direction < 8; direction++) {
        int next = cell_toward(board, cell, direction, 1);
        if (next >= 0 && !now->pieces[next] && (!corner || is_corner(board, next)))
            return true;
    }
    return false;
}

static double large_term(const WinrateBoard *board, const void *state, int seat, int index) {
    const Large *now = state;
    int count = 0;
    for (int cell = 0; cell < board->cells; cell++)
        if (now->pieces[cell] == seat + 1)
            count += index == CORNERS ? is_corner(board, cell)
                                      : is_beside_empty(board, now, cell, index == RISKY);
    return count;
}

// --- The game

static const char *setup(WinrateBoard *board, WinrateRules *rules, void *tables) {
    if (board->columns != board->rows || board->columns % 2)
        return "the board must be a square with an even side, such as size=6";
    if (board->columns > 8) {
        *rules = (WinrateRules){sizeof(Large), large_moves, large_play,  large_piece,
                                large_start,   large_load,  large_score, large_term};
        return NULL;
    }
    Masks *masks = tables;
    for (int cell = 0; cell < board->cells; cell++) {
        int bit = cell / board->columns * 8 + cell % board->columns;
        masks->bit_of_cell[cell] = (uint8_t)bit;
        masks->cell_of_bit[bit] = (uint8_t)cell;
        masks->all |= UINT64_C(1) << bit;
        masks->corners |= (uint64_t)is_corner(board, cell) << bit;
    }
    return NULL;
}

static const WinrateGame game = {
    .name = "othello",
    .summary = "enclose discs to turn them over, and end with the most",
    .columns = 8,
    .rows = 8,
    .min_side = 4,
    .max_side = WINRATE_MAX_SIDE,
    .seat_names = {"black", "white"},
    .colours = {WINRATE_BLACK, WINRATE_WHITE},
    .symmetry = WINRATE_ALL_SYMMETRIES,
    .rules = {sizeof(Small), small_moves, small_play, small_piece, small_start, small_load,
              small_score, small_term, small_count_moves, .playout = small_playout,
              .held = small_held},
    .terms =
        {
            [CORNERS] = {"corners", "discs on corners", 0.8},
            [RISKY] = {"risky", "discs beside an empty corner", -0.2},
            [FRONTIER] = {"frontier", "discs beside an empty cell", -0.07},
        },
    .move_weight = 0.1,
    .setup = setup,
    .tables_size = sizeof(Masks),
};

const WinratePlugin winrate_plugin = {.version = 1, .games = {&game}};
