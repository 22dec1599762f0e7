// Connect Four, written against the plug-in header alone. A move is a column.
//
// A board that fits is one word a player, column by column, with a spare bit above each column so
// that no line runs on into the next. A larger board is a byte a cell.
//
//     .  .  .  .
//     2  6 10 14
//     1  5  9 13
//     0  4  8 12
#include <winrate.h>

enum { THREATS, TIMELY, CENTRE, LINES };

typedef struct {
    uint64_t bottom, all;
    uint64_t timely_rows[2]; // by seat: where its threats fall due when the board fills up
    uint64_t middle, near_middle;
    uint64_t columns[WINRATE_MAX_SIDE];
    uint64_t cells_of_byte[8][256]; // the bits of a word, by the cells' own numbers
} Masks;

typedef struct {
    WinrateState base;
    uint64_t discs[2];
} Small;

typedef struct {
    WinrateState base;
    uint8_t pieces[WINRATE_MAX_CELLS];
} Large;

// 2 for the middle column or two, 1 for their neighbours.
static int centrality(const WinrateBoard *board, int column) {
    int distance = __builtin_abs(2 * column + 1 - board->columns) / 2;
    return distance < 2 ? 2 - distance : 0;
}

static void end_turn(const WinrateBoard *board, WinrateState *state, bool has_won) {
    if (has_won || state->ply == board->cells)
        winrate_end(state, has_won ? state->to_move : WINRATE_NOBODY);
    else
        state->to_move ^= 1;
}

static const char *finish_loading(const WinrateBoard *board, WinrateState *state,
                                  const uint8_t *pieces, bool first_won, bool second_won) {
    for (int cell = 0; cell < board->cells; cell++) {
        if (pieces[cell] && cell >= board->columns && !pieces[cell - board->columns])
            return "a disc hangs above an empty cell; let it fall";
        state->ply += pieces[cell] != 0;
    }
    if (first_won && second_won)
        return "both players have four in a line; take one line away";
    if (first_won || second_won || state->ply == board->cells)
        winrate_end(state, first_won ? 0 : second_won ? 1 : WINRATE_NOBODY);
    return NULL;
}

// --- Small boards

static uint64_t bit_of(const WinrateBoard *board, int cell) {
    return UINT64_C(1) << (cell % board->columns * (board->rows + 1) + cell / board->columns);
}

static uint64_t fours_along(uint64_t discs, int step) {
    uint64_t pairs = discs & discs >> step;
    return pairs & pairs >> 2 * step;
}

static inline bool has_four(int rows, uint64_t discs) {
#ifdef __AVX2__
    typedef unsigned long long Four __attribute__((vector_size(32)));
    typedef long long Signed __attribute__((vector_size(32)));
    Four all = discs + (Four){0},
         steps = ((Four){0, ~0ull, ~0ull, ~0ull} & (unsigned)rows) + (Four){1, 0, 1, 2};
    Four pairs = all & all >> steps;
    return !__builtin_ia32_ptestz256((Signed)pairs, (Signed)(pairs >> (steps + steps)));
#else
    return fours_along(discs, 1) | fours_along(discs, rows) | fours_along(discs, rows + 1) |
           fours_along(discs, rows + 2);
#endif
}

// The cells, empty or not, that would complete a line.
static inline uint64_t completing(int rows, uint64_t own) {
    uint64_t cells = own << 1 & own << 2 & own << 3;
#pragma GCC unroll 3
    for (int step = rows; step <= rows + 2; step++) {
        cells |= own << step & own << 2 * step & (own << 3 * step | own >> step);
        cells |= own >> step & own >> 2 * step & (own >> 3 * step | own << step);
    }
    return cells;
}

static uint64_t threats(const WinrateBoard *board, const Small *now, int seat) {
    const Masks *masks = board->tables;
    return completing(board->rows, now->discs[seat]) & masks->all &
           ~(now->discs[0] | now->discs[1]);
}

static uint64_t playable(const Masks *masks, uint64_t filled) {
    return (filled + masks->bottom) & masks->all;
}

static void small_moves(const WinrateBoard *board, const void *state, WinrateMoves *list) {
    const Masks *masks = board->tables;
    const Small *now = state;
    uint64_t open = playable(masks, now->discs[0] | now->discs[1]);
    for (int column = 0; column < board->columns; column++)
        if (open & masks->columns[column])
            winrate_add_move(list, (WinrateMove)column);
}

// A win alone; or else the moves that do not let the opponent win at once, by the threats that they
// leave and then from the middle outward. If every move does, one is as good as another.
static void small_promising_moves(const WinrateBoard *board, const void *state,
                                  WinrateMoves *list) {
    const Masks *masks = board->tables;
    const Small *now = state;
    int seat = now->base.to_move == 1;
    uint64_t filled = now->discs[0] | now->discs[1], open = playable(masks, filled);
    uint64_t wins = open & threats(board, now, seat), dangers = threats(board, now, !seat);
    uint64_t forced = open & dangers, cells = (forced ? forced : open) & ~(dangers >> 1);
    if (wins || !cells || forced & (forced - 1)) {
        int bit = __builtin_ctzll(wins ? wins : open);
        winrate_add_move(list, (WinrateMove)(bit / (board->rows + 1)));
        return;
    }
    int ranks[WINRATE_MAX_SIDE];
    for (int i = 0; i < board->columns; i++) {
        int column = (board->columns - 1) / 2 + (i % 2 ? (i + 1) / 2 : -i / 2);
        uint64_t disc = cells & masks->columns[column];
        if (!disc)
            continue;
        int rank = __builtin_popcountll(completing(board->rows, now->discs[seat] | disc) &
                                        masks->all & ~(filled | disc));
        int place = list->count++;
        for (; place > 0 && ranks[place - 1] < rank; place--) {
            ranks[place] = ranks[place - 1];
            list->moves[place] = list->moves[place - 1];
        }
        ranks[place] = rank;
        list->moves[place] = (WinrateMove)column;
    }
}

static void small_play(const WinrateBoard *board, void *state, WinrateMove move) {
    const Masks *masks = board->tables;
    Small *now = state;
    uint64_t *own = &now->discs[now->base.to_move];
    *own |= playable(masks, now->discs[0] | now->discs[1]) & masks->columns[move];
    end_turn(board, &now->base, board->rows == 6 ? has_four(6, *own) : has_four(board->rows, *own));
}

// Draws among all the columns. A full one leaves the turn with the mover, with no branch.
static inline __attribute__((always_inline)) void
play_out(const Masks *masks, int columns, int rows, Small *now, WinrateRandom *random) {
    WinrateRandom stream = *random;
    int seat = now->base.to_move == 1;
    uint64_t own = now->discs[seat], filled = now->discs[0] | now->discs[1], before = filled;
    for (uint64_t disc;; own ^= filled & -(uint64_t)(disc != 0)) {
        disc = playable(masks, filled) & masks->columns[winrate_random(&stream, columns)];
        own |= disc;
        filled |= disc;
        if (has_four(rows, own) || filled == masks->all)
            break;
    }
    seat ^= !__builtin_parityll(filled ^ before);
    winrate_end(&now->base, has_four(rows, own) ? seat : WINRATE_NOBODY);
    now->base.ply = (uint16_t)__builtin_popcountll(filled);
    now->discs[seat] = own;
    now->discs[!seat] = own ^ filled;
    *random = stream;
}

// On the usual board every shift is a constant.
static void small_playout(const WinrateBoard *board, void *state, WinrateRandom *random) {
    if (board->columns == 7 && board->rows == 6)
        play_out(board->tables, 7, 6, state, random);
    else
        play_out(board->tables, board->columns, board->rows, state, random);
}

static int small_piece(const WinrateBoard *board, const void *state, int cell) {
    const uint64_t *discs = ((const Small *)state)->discs, bit = bit_of(board, cell);
    return discs[0] & bit ? 1 : discs[1] & bit ? 2 : 0;
}

static void small_held(const WinrateBoard *board, const void *state, int seat, uint64_t *cells) {
    const Masks *masks = board->tables;
    uint64_t discs = ((const Small *)state)->discs[seat], found = 0;
#pragma GCC unroll 8
    for (int byte = 0; byte < 8; byte++)
        found |= masks->cells_of_byte[byte][discs >> 8 * byte & 0xff];
    *cells = found;
}

static const char *small_load(const WinrateBoard *board, void *state, const uint8_t *pieces) {
    Small *now = state;
    for (int cell = 0; cell < board->cells; cell++)
        if (pieces[cell])
            now->discs[pieces[cell] - 1] |= bit_of(board, cell);
    return finish_loading(board, &now->base, pieces, has_four(board->rows, now->discs[0]),
                          has_four(board->rows, now->discs[1]));
}

static double small_term(const WinrateBoard *board, const void *state, int seat, int index) {
    const Masks *masks = board->tables;
    const Small *now = state;
    if (index == CENTRE)
        return __builtin_popcountll(now->discs[seat] & masks->middle) +
               __builtin_popcountll(now->discs[seat] & masks->near_middle);
    if (index == LINES) {
        uint64_t room = masks->all & ~now->discs[!seat];
        int count = __builtin_popcountll(fours_along(room, 1));
        for (int step = board->rows; step <= board->rows + 2; step++)
            count += __builtin_popcountll(fours_along(room, step));
        return count;
    }
    return __builtin_popcountll(threats(board, now, seat) &
                                (index == TIMELY ? masks->timely_rows[seat] : masks->all));
}

// --- Large boards

static const int steps[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

static int run_length(const WinrateBoard *board, const Large *now, int cell, int dx, int dy,
                      int piece) {
    int length = 0;
    for (int x = cell % board->columns + dx, y = cell / board->columns + dy;
         x >= 0 && x < board->columns && y >= 0 && y < board->rows &&
         now->pieces[y * board->columns + x] == piece;
         x += dx, y += dy)
        length++;
    return length;
}

static bool completes_line(const WinrateBoard *board, const Large *now, int cell, int piece) {
    for (int i = 0; i < 4; i++)
        if (run_length(board, now, cell, steps[i][0], steps[i][1], piece) +
                run_length(board, now, cell, -steps[i][0], -steps[i][1], piece) >=
            3)
            return true;
    return false;
}

static void large_moves(const WinrateBoard *board, const void *state, WinrateMoves *list) {
    for (int column = 0; column < board->columns; column++)
        if (!((const Large *)state)->pieces[board->cells - board->columns + column])
            winrate_add_move(list, (WinrateMove)column);
}

static void large_play(const WinrateBoard *board, void *state, WinrateMove move) {
    Large *now = state;
    int cell = (int)move;
    while (now->pieces[cell])
        cell += board->columns;
    now->pieces[cell] = (uint8_t)(now->base.to_move + 1);
    end_turn(board, &now->base, completes_line(board, now, cell, now->pieces[cell]));
}

static int large_piece(const WinrateBoard *board, const void *state, int cell) {
    (void)board;
    return ((const Large *)state)->pieces[cell];
}

static const char *large_load(const WinrateBoard *board, void *state, const uint8_t *pieces) {
    Large *now = state;
    bool won[3] = {false};
    for (int cell = 0; cell < board->cells; cell++)
        now->pieces[cell] = pieces[cell];
    for (int cell = 0; cell < board->cells; cell++)
        won[pieces[cell]] |= completes_line(board, now, cell, pieces[cell]);
    return finish_loading(board, &now->base, pieces, won[1], won[2]);
}

// The lines of four that start on a cell and have no such piece.
static int lines_without(const WinrateBoard *board, const Large *now, int cell, int piece) {
    int count = 0;
    for (int i = 0; i < 4; i++) {
        int length = 0, x = cell % board->columns, y = cell / board->columns;
        for (; length < 4 && x < board->columns && y >= 0 && y < board->rows &&
               now->pieces[y * board->columns + x] != piece;
             x += steps[i][0], y += steps[i][1])
            length++;
        count += length == 4;
    }
    return count;
}

static double large_term(const WinrateBoard *board, const void *state, int seat, int index) {
    const Large *now = state;
    int sum = 0;
    for (int cell = 0; cell < board->cells; cell++)
        if (index == CENTRE)
            sum += now->pieces[cell] == seat + 1 ? centrality(board, cell % board->columns) : 0;
        else if (index == LINES)
            sum += lines_without(board, now, cell, 2 - seat);
        else if (!now->pieces[cell] && (index == THREATS || cell / board->columns % 2 == seat))
            sum += completes_line(board, now, cell, seat + 1);
    return sum;
}

// --- The game

static const char *setup(WinrateBoard *board, WinrateRules *rules, void *tables) {
    if (board->columns * (board->rows + 1) > 64) {
        *rules = (WinrateRules){sizeof(Large), large_moves,        large_play,
                                large_piece,   .load = large_load, .term = large_term};
        return NULL;
    }
    Masks *masks = tables;
    for (int cell = 0; cell < board->cells; cell++) {
        int column = cell % board->columns, row = cell / board->columns;
        uint64_t bit = bit_of(board, cell);
        masks->all |= bit;
        int place = __builtin_ctzll(bit);
        for (int byte = 0; byte < 256; byte++)
            masks->cells_of_byte[place / 8][byte] |= (uint64_t)(byte >> place % 8 & 1) << cell;
        masks->columns[column] |= bit;
        masks->timely_rows[row % 2] |= bit;
        masks->bottom |= row == 0 ? bit : 0;
        masks->middle |= centrality(board, column) == 2 ? bit : 0;
        masks->near_middle |= centrality(board, column) >= 1 ? bit : 0;
    }
    return NULL;
}

static const WinrateGame game = {
    .name = "connect4",
    .summary = "drop discs into columns, and get four in a line",
    .columns = 7,
    .rows = 6,
    .min_side = 4,
    .max_side = WINRATE_MAX_SIDE,
    .seat_names = {"red", "yellow"},
    .colours = {WINRATE_RED, WINRATE_YELLOW},
    .notation = WINRATE_COLUMN,
    .symmetry = WINRATE_LEFT_RIGHT,
    .rules = {sizeof(Small), small_moves, small_play, small_piece, .load = small_load,
              .term = small_term, .playout = small_playout,
              .promising_moves = small_promising_moves, .held = small_held},
    .terms =
        {
            [THREATS] = {"threats", "empty cells that would complete a line of four", 0.15},
            [TIMELY] = {"timely", "threats on odd rows for red, and on even rows for yellow", 0.6},
            [CENTRE] = {"centre", "2 for each disc in a middle column, and 1 beside those"},
            [LINES] = {"lines", "lines of four with no disc of the other side", 0.06},
        },
    .setup = setup,
    .tables_size = sizeof(Masks),
};

const WinratePlugin winrate_plugin = {.version = 1, .games = {&game}};
