// A winrate plug-in with one game: Connect Four, from its rules alone. Change it into your own.
//
//     winrate check four --plugin four.c
//     winrate match four alphabeta:nodes=2000 mcts:playouts=200 --plugin four.c
#include <winrate.h> // `winrate generate header` prints it, with all else that a game can offer

typedef struct {
    WinrateState base;                 // who is to move, who won, and the ply
    uint8_t pieces[WINRATE_MAX_CELLS]; // 0 for an empty cell, else the seat + 1
} Four;

static int piece(const WinrateBoard *board, const void *state, int cell) {
    (void)board;
    return ((const Four *)state)->pieces[cell];
}

// A move is a column that has room.
static void moves(const WinrateBoard *board, const void *state, WinrateMoves *list) {
    for (int column = 0; column < board->columns; column++)
        if (!piece(board, state, board->cells - board->columns + column))
            winrate_add_move(list, column);
}

// How many discs like the one on `cell` follow it in a direction.
static int run(const WinrateBoard *board, const Four *four, int cell, int dx, int dy) {
    int x = cell % board->columns + dx, y = cell / board->columns + dy,
        next = y * board->columns + x;
    bool inside = x >= 0 && x < board->columns && y >= 0 && y < board->rows;
    return inside && four->pieces[next] == four->pieces[cell] ? 1 + run(board, four, next, dx, dy)
                                                              : 0;
}

static void end_if_over(const WinrateBoard *board, Four *four, int cell) {
    static const int dx[] = {1, 0, 1, 1}, dy[] = {0, 1, 1, -1};
    if (four->base.ply == board->cells && four->base.to_move != WINRATE_NOBODY)
        winrate_end(&four->base, WINRATE_NOBODY);
    for (int i = 0; i < 4; i++)
        if (run(board, four, cell, dx[i], dy[i]) + run(board, four, cell, -dx[i], -dy[i]) >= 3)
            winrate_end(&four->base, four->pieces[cell] - 1);
}

static void play(const WinrateBoard *board, void *state, WinrateMove move) {
    Four *four = state;
    int cell = (int)move;
    while (four->pieces[cell])
        cell += board->columns;
    four->pieces[cell] = four->base.to_move + 1;
    four->base.to_move = !four->base.to_move;
    end_if_over(board, four, cell);
}

// Optional: lets games start from a position, as in an openings file.
static const char *load(const WinrateBoard *board, void *state, const uint8_t *pieces) {
    Four *four = state;
    for (int cell = 0; cell < board->cells; cell++) {
        if (pieces[cell] && cell >= board->columns && !pieces[cell - board->columns])
            return "a disc hangs in the air";
        four->pieces[cell] = pieces[cell];
        four->base.ply += pieces[cell] != 0;
    }
    for (int cell = 0; cell < board->cells; cell++)
        if (pieces[cell])
            end_if_over(board, four, cell);
    return NULL;
}

static const WinrateGame four = {
    .name = "four",
    .summary = "drop discs into columns, and get four in a line",
    .columns = 7,
    .rows = 6,
    .min_side = 4, // these two allow four:size=8x7
    .max_side = 16,
    .notation = WINRATE_COLUMN,
    .rules = {sizeof(Four), moves, play, piece, .load = load},
};

const WinratePlugin winrate_plugin = {.version = 2, .games = {&four}};
