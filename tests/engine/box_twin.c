// Box on a grid of characters.
#include <stdlib.h>

#include "tests/engine/twin.h"

enum { ROWS = 16, COLUMNS = 20 };

typedef struct {
    char cells[ROWS][COLUMNS]; // 0 where empty
    char colours[2];
    const char *hand;
    int plies;
} Board;

static void lay(Board *board, const char *move) {
    int row = move[0] - 'A', column = move[1] - 'a';
    for (int i = 0; i < 6; i++) {
        if (move[8] == 'h')
            board->cells[row][column + i] = board->cells[row + 1][column + 5 - i] = move[2 + i];
        else
            board->cells[row + i][column + 1] = board->cells[row + 5 - i][column] = move[2 + i];
    }
}

static Board read_board(const char *position) {
    Board board = {.colours = {position[0], position[2]}, .hand = "", .plies = -1};
    for (const char *rest = position + 3; *rest && !*board.hand; board.plies += !*board.hand) {
        if (rest[1] >= 'A') {
            lay(&board, rest + 1);
            rest += 10;
        } else {
            board.hand = rest + 1;
        }
    }
    return board;
}

static int count_filled(const Board *board, int top, int left, int height, int width) {
    int count = 0;
    for (int row = top; row < top + height; row++)
        for (int column = left; column < left + width; column++)
            count += row >= 0 && row < ROWS && column >= 0 && column < COLUMNS &&
                     board->cells[row][column];
    return count;
}

static bool is_legal(const Board *board, int row, int column, int height, int width) {
    return row + height <= ROWS && column + width <= COLUMNS &&
           count_filled(board, row, column, height, width) <= 4 &&
           (count_filled(board, row - 1, column, height + 2, width) ||
            count_filled(board, row, column - 1, height, width + 2));
}

static int score(const Board *board, char colour) {
    int sum = 0;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            for (int side = 1; row + side < ROWS && column + side < COLUMNS; side++)
                if (board->cells[row][column] == colour &&
                    board->cells[row][column + side] == colour &&
                    board->cells[row + side][column] == colour &&
                    board->cells[row + side][column + side] == colour)
                    sum += side;
    return sum;
}

static void look(const Game *game, const char *position, TwinView *view) {
    (void)game;
    Board board = read_board(position);
    view->count = 0;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            for (const char *way = "hv"; *way; way++)
                if (is_legal(&board, row, column, *way == 'h' ? 2 : 6, *way == 'h' ? 6 : 2))
                    snprintf(view->moves[view->count++], MOVE_TEXT, "%c%c%.6s%c", 'A' + row,
                             'a' + column, board.hand, *way);
    view->to_move = view->count ? board.plies % 2 : NOBODY;
    Outcome *outcome = &view->outcome;
    *outcome = (Outcome){
        NOBODY, {score(&board, board.colours[0]), score(&board, board.colours[1])}, {150, 150}};
    int difference = abs(outcome->scores[0] - outcome->scores[1]);
    if (difference > 0) {
        outcome->winner = outcome->scores[1] > outcome->scores[0];
        outcome->points[outcome->winner] = 200 + difference;
        outcome->points[!outcome->winner] = difference > 100 ? 0 : 100 - difference;
    }
}

static void play(const Game *game, char position[POSITION_TEXT], const char *move) {
    (void)game;
    size_t hand = strlen(read_board(position).hand), length = strlen(position) - hand - (hand > 0);
    snprintf(position + length, POSITION_TEXT - length, " %s", move);
}

const Twin box_twin = {look, play};
