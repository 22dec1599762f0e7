#include "strategies/games/box/facts.h"

#include "engine/games/box/legal.h"

typedef struct {
    BoxCells filled, colours[BOX_COLOURS + 1];
} Board;

static BoxSquares finished(const BoxCells *cells) {
    return box_squares(cells, 4);
}

static int unfinished_points(const BoxCells *cells) {
    return box_squares(cells, 3).points;
}

static int count_fitting(const BoxCells *filled) {
    BoxPlacements fitting;
    box_find_placements(filled, true, &fitting);
    int count = 0;
    for (int i = 0; i < BOX_PLACEMENT_WORDS; i++)
        count += word_count(fitting.words[i]);
    return count;
}

// 1 if the game is over and `own` beats every other colour, -1 if one of them beats it, else 0.
static int judge_end(const Board *board, int own) {
    BoxPlacements legal;
    if (box_find_legal(&board->filled, &legal))
        return 0;
    int best = 0, score = finished(&board->colours[own]).points;
    for (int colour = 1; colour <= BOX_COLOURS; colour++) {
        int other = colour == own ? 0 : finished(&board->colours[colour]).points;
        best = other > best ? other : best;
    }
    return (score > best) - (score < best);
}

// Where the board stands on each fact. The slow ones are left at 0 unless they have a weight.
static void measure(const Board *board, int own, const double *weights, int facts[BOX_FACTS]) {
    memset(facts, 0, BOX_FACTS * sizeof *facts);
    BoxSquares squares = finished(&board->colours[own]);
    facts[BOX_SCORE] = squares.points;
    for (int side = 1; side < BOX_ROWS; side++) {
        facts[BOX_SMALL] += side <= BOX_SMALL_SIDE ? squares.by_side[side] : 0;
        facts[BOX_LARGE] = squares.by_side[side] ? side : facts[BOX_LARGE];
    }
    if (weights[BOX_PREPARE] != 0)
        facts[BOX_PREPARE] = unfinished_points(&board->colours[own]);
    for (int colour = 1; colour <= BOX_COLOURS; colour++) {
        if (colour != own && weights[BOX_BLOCK] != 0)
            facts[BOX_BLOCK] -= finished(&board->colours[colour]).points;
        if (colour != own && weights[BOX_SPOIL] != 0)
            facts[BOX_SPOIL] -= unfinished_points(&board->colours[colour]);
    }
    if (weights[BOX_FILL] != 0)
        facts[BOX_FILL] = -count_fitting(&board->filled);
    if (weights[BOX_END] != 0)
        facts[BOX_END] = judge_end(board, own);
}

void VARIANT(box_weigh)(const Box *box, const BoxState *state, const double weights[BOX_FACTS],
                        const Move *moves, int count, double *values) {
    int own = state->colours[state->to_move], before[BOX_FACTS], after[BOX_FACTS];
    Board board = {.filled = state->filled};
    for (int colour = 1; colour <= BOX_COLOURS; colour++)
        board.colours[colour] = box_colour_cells(box, state, state->plies, colour);
    measure(&board, own, weights, before);
    for (int i = 0; i < count; i++) {
        int placement = box_placement(moves[i]);
        Board next = board;
        box_fill(&next.filled, placement);
        for (int colour = 1; colour <= BOX_COLOURS; colour++)
            box_paint(&next.colours[colour], placement, box->slots[box_tile(moves[i])][colour]);
        measure(&next, own, weights, after);
        after[placement & BOX_VERTICAL ? BOX_STANDS : BOX_LIES] = 1;
        after[BOX_OVERLAP] = box_overlap(&board.filled, placement);
        after[BOX_TOUCH] = after[BOX_OVERLAP] == 0;
        values[i] = 0;
        for (int fact = 0; fact < BOX_FACTS; fact++)
            values[i] += weights[fact] * (after[fact] - before[fact]);
    }
}
