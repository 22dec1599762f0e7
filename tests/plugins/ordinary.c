// Draughts, Kalah and Breakthrough from their rules alone, with no terms and no fast paths.
#include <stdio.h>
#include <stdlib.h>
#include <winrate.h>

enum { SIDE = 8, CELLS = SIDE * SIDE };

typedef struct {
    WinrateState base;
    uint8_t pieces[CELLS]; // the seat + 1, and 2 more for a king
    uint8_t jumper;        // the cell + 1 of a piece that must jump on
    uint8_t quiet;         // plies since a capture or a man's move
} Grid;

static int piece(const WinrateBoard *board, const void *state, int cell) {
    (void)board;
    return ((const Grid *)state)->pieces[cell];
}

// -1 for an empty cell.
static int owner(const Grid *grid, int cell) {
    return (grid->pieces[cell] - 1) % 2;
}

// -1 beyond the edge.
static int shifted(int cell, int dx, int dy) {
    unsigned x = cell % SIDE + dx, y = cell / SIDE + dy;
    return x < SIDE && y < SIDE ? (int)(y * SIDE + x) : -1;
}

// Returns the cell reached.
static int carry(Grid *grid, WinrateMove move) {
    grid->pieces[move % WINRATE_MAX_CELLS] = grid->pieces[move / WINRATE_MAX_CELLS];
    grid->pieces[move / WINRATE_MAX_CELLS] = 0;
    return (int)(move % WINRATE_MAX_CELLS);
}

static bool is_far_row(int cell, int seat) {
    return cell / SIDE == (seat ? 0 : SIDE - 1);
}

// --- English draughts. Each jump of a chain is a move of its own.

static void draughts_start(const WinrateBoard *board, void *state, WinrateRandom *random) {
    (void)board, (void)random;
    for (int cell = 0; cell < 3 * SIDE; cell++)
        if ((cell + cell / SIDE) % 2 == 0) {
            ((Grid *)state)->pieces[cell] = 1;
            ((Grid *)state)->pieces[CELLS - 1 - cell] = 2;
        }
}

// `length` is 1 for steps and 2 for jumps.
static void add_diagonals(const Grid *grid, int from, int length, WinrateMoves *list) {
    int seat = (unsigned char)grid->base.to_move;
    for (int way = 0; owner(grid, from) == seat && way < (grid->pieces[from] > 2 ? 4 : 2); way++) {
        int dx = way % 2 ? length : -length, dy = (way / 2 == seat ? 1 : -1) * length;
        int to = shifted(from, dx, dy);
        if (to >= 0 && !grid->pieces[to] && (length == 1 || owner(grid, (from + to) / 2) == !seat))
            winrate_add_move(list, from * WINRATE_MAX_CELLS + to);
    }
}

static void draughts_moves(const WinrateBoard *board, const void *state, WinrateMoves *list) {
    (void)board;
    const Grid *grid = state;
    if (grid->jumper)
        add_diagonals(grid, grid->jumper - 1, 2, list);
    for (int length = 2; length > 0 && !list->count; length--)
        for (int from = 0; from < CELLS; from++)
            add_diagonals(grid, from, length, list);
}

static void draughts_play(const WinrateBoard *board, void *state, WinrateMove move) {
    Grid *grid = state;
    int seat = (unsigned char)grid->base.to_move, from = (int)(move / WINRATE_MAX_CELLS),
        to = carry(grid, move);
    bool is_man = grid->pieces[to] <= 2, jumps = abs(to - from) > SIDE + 1;
    WinrateMove room[4 * CELLS];
    WinrateMoves next = {room};
    grid->quiet = is_man || jumps ? 0 : grid->quiet + 1;
    if (jumps)
        grid->pieces[(from + to) / 2] = 0;
    if (is_man && is_far_row(to, seat))
        grid->pieces[to] += 2;
    else if (jumps)
        add_diagonals(grid, to, 2, &next);
    grid->jumper = next.count ? to + 1 : 0;
    if (next.count)
        return;
    grid->base.to_move = !seat;
    for (int cell = 0; cell < CELLS && !next.count; cell++)
        for (int length = 1; length <= 2; length++)
            add_diagonals(grid, cell, length, &next);
    if (!next.count)
        winrate_end(&grid->base, board->params[0].number ? !seat : seat);
    else if (grid->quiet == 80)
        winrate_end(&grid->base, WINRATE_NOBODY);
}

static const WinrateGame draughts = {
    .name = "draughts",
    .columns = SIDE,
    .rows = SIDE,
    .pieces = "xoXO",
    .owners = "1212",
    .notation = WINRATE_FROM_TO,
    .rules = {sizeof(Grid), draughts_moves, draughts_play, piece, draughts_start},
    .params = {{"giveaway", WINRATE_WHOLE, "0", 0, 1, "1 if the side that cannot move wins"}},
};

// --- Breakthrough

static void breakthrough_start(const WinrateBoard *board, void *state, WinrateRandom *random) {
    (void)board, (void)random;
    for (int cell = 0; cell < 2 * SIDE; cell++) {
        ((Grid *)state)->pieces[cell] = 1;
        ((Grid *)state)->pieces[CELLS - 1 - cell] = 2;
    }
}

static void breakthrough_moves(const WinrateBoard *board, const void *state, WinrateMoves *list) {
    (void)board;
    const Grid *grid = state;
    int seat = (unsigned char)grid->base.to_move;
    for (int from = 0; from < CELLS; from++)
        for (int dx = -1; dx <= 1 && grid->pieces[from] == seat + 1; dx++) {
            int to = shifted(from, dx, seat ? -1 : 1);
            if (to >= 0 && (dx ? grid->pieces[to] != seat + 1 : !grid->pieces[to]))
                winrate_add_move(list, from * WINRATE_MAX_CELLS + to);
        }
}

static void breakthrough_play(const WinrateBoard *board, void *state, WinrateMove move) {
    (void)board;
    Grid *grid = state;
    int seat = (unsigned char)grid->base.to_move, to = carry(grid, move), survivor = 0;
    while (survivor < CELLS && owner(grid, survivor) != !seat)
        survivor++;
    grid->base.to_move = !seat;
    if (is_far_row(to, seat) || survivor == CELLS)
        winrate_end(&grid->base, seat);
}

static const WinrateGame breakthrough = {
    .name = "breakthrough",
    .columns = SIDE,
    .rows = SIDE,
    .notation = WINRATE_FROM_TO,
    .rules = {sizeof(Grid), breakthrough_moves, breakthrough_play, piece, breakthrough_start},
};

// --- Kalah, with six pits a side and four seeds in each. A move is the cell of a pit.

enum { PITS = 6, HALF = PITS + 1, RING = 2 * HALF };

typedef struct {
    WinrateState base;
    uint8_t seeds[RING]; // in the order of sowing: each seat's pits, and then its store
} Kalah;

static int pit_of(int cell) {
    return cell < PITS ? cell : 3 * PITS - cell;
}

static int seeds(const WinrateBoard *board, const void *state, int cell) {
    (void)board;
    return ((const Kalah *)state)->seeds[pit_of(cell)];
}

static int store(const WinrateBoard *board, const void *state, int seat) {
    (void)board;
    return ((const Kalah *)state)->seeds[seat * HALF + PITS];
}

static void describe_stores(const WinrateBoard *board, const void *state, char *text) {
    snprintf(text, WINRATE_LINE_TEXT, "stores <%d> and <%d>", store(board, state, 0),
             store(board, state, 1));
}

static void kalah_start(const WinrateBoard *board, void *state, WinrateRandom *random) {
    (void)random;
    for (int cell = 0; cell < board->cells; cell++)
        ((Kalah *)state)->seeds[pit_of(cell)] = 4;
}

static void kalah_moves(const WinrateBoard *board, const void *state, WinrateMoves *list) {
    int first = ((const Kalah *)state)->base.to_move * PITS;
    for (int cell = first; cell < first + PITS; cell++)
        if (seeds(board, state, cell))
            winrate_add_move(list, cell);
}

static void kalah_play(const WinrateBoard *board, void *state, WinrateMove move) {
    (void)board;
    Kalah *kalah = state;
    uint8_t *ring = kalah->seeds;
    int seat = (unsigned char)kalah->base.to_move, own_store = seat * HALF + PITS,
        at = pit_of((int)move);
    int hand = ring[at];
    for (ring[at] = 0; hand > 0;) {
        at = (at + 1) % RING;
        if (at != !seat * HALF + PITS)
            ring[at]++, hand--;
    }
    if (at != own_store && at / HALF == seat && ring[at] == 1 && ring[2 * PITS - at]) {
        ring[own_store] += 1 + ring[2 * PITS - at];
        ring[at] = ring[2 * PITS - at] = 0;
    }
    kalah->base.to_move = at == own_store ? seat : !seat;
    int left[2] = {0};
    for (int pit = 0; pit < PITS; pit++)
        left[0] += ring[pit], left[1] += ring[HALF + pit];
    if (left[0] && left[1])
        return;
    int first = ring[PITS] + left[0], second = ring[RING - 1] + left[1];
    *kalah = (Kalah){kalah->base, {[PITS] = first, [RING - 1] = second}};
    winrate_end(&kalah->base, first == second ? WINRATE_NOBODY : second > first);
}

static const WinrateGame kalah = {
    .name = "kalah",
    .columns = PITS,
    .rows = 2,
    .rules = {sizeof(Kalah), kalah_moves, kalah_play, .start = kalah_start, .score = store,
              .number = seeds, .describe = describe_stores},
};

const WinratePlugin winrate_plugin = {.version = 2, .games = {&draughts, &breakthrough, &kalah}};
