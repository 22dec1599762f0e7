// A plug-in that uses what the shipped ones do not: moves from cell to cell, parameters, three
// players, a random start, a notation and features of its own, and strategies with memory.
#include <stdio.h>
#include <stdlib.h>
#include <winrate.h>

typedef struct {
    WinrateState base;
    uint8_t pieces[WINRATE_MAX_CELLS];
} Grid;

static int piece(const WinrateBoard *board, const void *state, int cell) {
    (void)board;
    return ((const Grid *)state)->pieces[cell];
}

static void copy_pieces(const WinrateBoard *board, Grid *grid, const uint8_t *pieces) {
    for (int cell = 0; cell < board->cells; cell++)
        grid->pieces[cell] = pieces[cell];
}

// --- Pawns: step ahead or take aslant. Reach the far row, or leave the opponent without a move.

static void pawn_moves(const WinrateBoard *board, const void *state, WinrateMoves *list) {
    const Grid *grid = state;
    int seat = grid->base.to_move == 1, ahead = seat ? -board->columns : board->columns;
    for (int from = 0; from < board->cells; from++)
        for (int dx = -1; dx <= 1 && grid->pieces[from] == seat + 1; dx++) {
            int x = from % board->columns + dx, to = from + ahead + dx;
            if (x >= 0 && x < board->columns && to >= 0 && to < board->cells &&
                grid->pieces[to] == (dx ? 2 - seat : 0))
                winrate_add_move(list, from * WINRATE_MAX_CELLS + to);
        }
}

static void end_pawns_if_over(const WinrateBoard *board, Grid *grid) {
    WinrateMove moves[WINRATE_MAX_MOVES];
    for (int x = 0; x < board->columns; x++)
        if (grid->pieces[x] == 2 || grid->pieces[board->cells - 1 - x] == 1) {
            winrate_end(&grid->base, grid->pieces[x] == 2);
            return;
        }
    WinrateMoves list = {moves};
    pawn_moves(board, grid, &list);
    if (list.count == 0)
        winrate_end(&grid->base, !grid->base.to_move);
}

static void pawn_start(const WinrateBoard *board, void *state, WinrateRandom *random) {
    (void)random;
    for (int x = 0; x < board->columns; x++) {
        ((Grid *)state)->pieces[x] = 1;
        ((Grid *)state)->pieces[board->cells - 1 - x] = 2;
    }
}

static void pawn_play(const WinrateBoard *board, void *state, WinrateMove move) {
    Grid *grid = state;
    grid->pieces[move % WINRATE_MAX_CELLS] = grid->pieces[move / WINRATE_MAX_CELLS];
    grid->pieces[move / WINRATE_MAX_CELLS] = 0;
    grid->base.to_move ^= 1;
    end_pawns_if_over(board, grid);
}

static const WinrateGame pawns = {
    .name = "pawns",
    .columns = 3,
    .rows = 3,
    .min_side = 3,
    .max_side = 8,
    .notation = WINRATE_FROM_TO,
    .rules = {sizeof(Grid), pawn_moves, pawn_play, piece, pawn_start},
};

// --- Grab: take empty cells in turn, among random rocks. A cell scores its column's number.

enum { PLAYERS, ROCKS };
enum { ROCK = 4 };

static int grab_score(const WinrateBoard *board, const void *state, int seat) {
    int score = 0;
    for (int cell = 0; cell < board->cells; cell++)
        score += piece(board, state, cell) == seat + 1 ? 1 + cell % board->columns : 0;
    return score;
}

static void grab_moves(const WinrateBoard *board, const void *state, WinrateMoves *list) {
    for (int cell = 0; cell < board->cells; cell++)
        if (!piece(board, state, cell))
            winrate_add_move(list, 1000000 + cell);
}

static void end_grab_if_over(const WinrateBoard *board, Grid *grid) {
    int winner = 0, top = -1;
    for (int cell = 0; cell < board->cells; cell++)
        if (!grid->pieces[cell])
            return;
    for (int seat = 0; seat < board->players; seat++) {
        int score = grab_score(board, grid, seat);
        winner = score > top ? seat : score == top ? WINRATE_NOBODY : winner;
        top = score > top ? score : top;
    }
    winrate_end(&grid->base, winner);
}

static void grab_play(const WinrateBoard *board, void *state, WinrateMove move) {
    Grid *grid = state;
    grid->pieces[move - 1000000] = grid->base.to_move + 1;
    grid->base.to_move = (int8_t)((grid->base.to_move + 1) % board->players);
    end_grab_if_over(board, grid);
}

static void grab_start(const WinrateBoard *board, void *state, WinrateRandom *random) {
    for (int i = 0; i < board->params[ROCKS].number; i++)
        ((Grid *)state)->pieces[winrate_random(random, board->cells)] = ROCK;
}

static const char *grab_load(const WinrateBoard *board, void *state, const uint8_t *pieces) {
    copy_pieces(board, state, pieces);
    end_grab_if_over(board, state);
    return NULL;
}

static void grab_write(const WinrateBoard *board, WinrateMove move, char text[WINRATE_MOVE_TEXT]) {
    (void)board;
    snprintf(text, WINRATE_MOVE_TEXT, "<%d>", (int)(move % 1000));
}

static double grab_term(const WinrateBoard *board, const void *state, int seat, int index) {
    (void)index;
    return piece(board, state, board->cells - 1) == seat + 1;
}

static void grab_features(const WinrateBoard *board, const void *state, uint8_t *planes) {
    for (int cell = 0; cell < board->cells; cell++)
        planes[cell] = piece(board, state, cell) != 0;
}

static const char *grab_setup(WinrateBoard *board, WinrateRules *rules, void *tables) {
    (void)rules, (void)tables;
    board->players = (int)board->params[PLAYERS].number;
    return board->params[ROCKS].number < board->cells ? NULL : "the rocks could fill the board";
}

static const WinrateGame grab = {
    .name = "grab",
    .columns = 4,
    .rows = 3,
    .seat_names = {"north", "east", "south"},
    .pieces = "ABC#",
    .owners = "123.",
    .notation = WINRATE_OWN_NOTATION,
    .random_start = true,
    .rules = {sizeof(Grid), grab_moves, grab_play, piece, grab_start, grab_load, grab_score,
              grab_term, .write_move = grab_write, .features = grab_features, .feature_planes = 1},
    .params = {{"players", WINRATE_WHOLE, "2", 2, 3}, {"rocks", WINRATE_WHOLE, "2", 0, 20}},
    .terms = {{"last", "whether the side holds the last cell"}},
    .setup = grab_setup,
};

// --- Greedy: the move after which a named term is highest, times the number in a file.

enum { TERM, FACTOR };

typedef struct {
    char term[64];
    double *factor;
} Greedy;

static const char *greedy_setup(const WinrateBoard *board, const WinrateValue *params,
                                void *memory) {
    (void)board;
    Greedy *greedy = memory;
    char text[32] = "";
    snprintf(greedy->term, sizeof greedy->term, "%s", params[TERM].text);
    FILE *file = fopen(params[FACTOR].text, "r");
    bool has_line = file && fgets(text, sizeof text, file);
    if (file)
        fclose(file);
    if (!has_line || !(greedy->factor = malloc(sizeof(double))))
        return "the file holds no factor";
    *greedy->factor = strtod(text, NULL);
    return NULL;
}

static void greedy_destroy(void *memory) {
    free(((Greedy *)memory)->factor);
}

static WinrateMove greedy_choose(WinrateTurn *turn) {
    const Greedy *greedy = turn->memory;
    WinrateMove moves[WINRATE_MAX_MOVES], best = 0;
    turn->value = -1e9;
    for (int i = turn->moves(turn, turn->position, moves); i-- > 0; turn->nodes++) {
        WinratePosition after;
        turn->play(turn, turn->position, moves[i], &after);
        double value =
            *greedy->factor * turn->term(turn, &after, turn->position->to_move, greedy->term);
        if (value >= turn->value) {
            turn->value = value;
            best = moves[i];
        }
    }
    return best;
}

static const WinrateStrategy greedy = {
    .name = "greedy",
    .choose = greedy_choose,
    .params = {{"term", WINRATE_TEXT, "own"}, {"factor", WINRATE_FILE}},
    .memory_size = sizeof(Greedy),
    .setup = greedy_setup,
    .destroy = greedy_destroy,
};

// --- Counter: at its n-th turn of a game, the n-th move. For pawns only.

static WinrateMove counter_choose(WinrateTurn *turn) {
    WinrateMove moves[WINRATE_MAX_MOVES];
    int count = turn->moves(turn, turn->position, moves), *turns = turn->memory;
    return moves[(*turns)++ % count];
}

static const WinrateStrategy counter = {
    .name = "counter", .choose = counter_choose, .game = "pawns", .memory_size = sizeof(int)};

const WinratePlugin winrate_plugin = {1, {&pawns, &grab}, {&greedy, &counter}};
