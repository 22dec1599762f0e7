#include "tests/strategies/thermograph_plain.h"

#include <math.h>
#include <stdlib.h>

static int owner(int columns, int cell) {
    return (cell % columns + cell / columns + 1) % 2;
}

static uint64_t after_queen(int columns, uint64_t open, int queen) {
    for (int cell = 0; cell < 64; cell++) {
        int across = abs(cell % columns - queen % columns),
            up = abs(cell / columns - queen / columns);
        if (across == 0 || up == 0 || across == up)
            open &= ~(UINT64_C(1) << cell);
    }
    return open;
}

static int most_queens(int columns, uint64_t open, int seat) {
    int most = 0;
    for (int cell = 0; cell < 64; cell++)
        if (open >> cell & 1 && owner(columns, cell) == seat) {
            int queens = 1 + most_queens(columns, after_queen(columns, open, cell), seat);
            most = queens > most ? queens : most;
        }
    return most;
}

static void freeze(PlainThermograph *graph, int from_tax, double mean) {
    for (int tax = from_tax; tax < PLAIN_TAXES; tax++)
        graph->lead[0][tax] = graph->lead[1][tax] = mean;
}

// A move wins a piece, pays the tax and leaves the other side to move first. That holds up to the
// least tax at which moving first is worth nothing; from there on the game is a number. So is a
// game in which one side cannot move: the other fills its cells at leisure.
PlainThermograph thermograph_plain(int columns, uint64_t open) {
    PlainThermograph graph;
    int first = most_queens(columns, open, 0), second = most_queens(columns, open, 1);
    if (first == 0 || second == 0) {
        freeze(&graph, 0, first - second);
        return graph;
    }
    for (int tax = 0; tax < PLAIN_TAXES; tax++) {
        graph.lead[0][tax] = -INFINITY;
        graph.lead[1][tax] = INFINITY;
    }
    for (int cell = 0; cell < 64; cell++) {
        if (!(open >> cell & 1))
            continue;
        PlainThermograph next = thermograph_plain(columns, after_queen(columns, open, cell));
        for (int tax = 0; tax < PLAIN_TAXES; tax++) {
            double gain = 1 - (double)tax / PLAIN_TAXES_A_PIECE;
            if (owner(columns, cell) == 0)
                graph.lead[0][tax] = fmax(graph.lead[0][tax], next.lead[1][tax] + gain);
            else
                graph.lead[1][tax] = fmin(graph.lead[1][tax], next.lead[0][tax] - gain);
        }
    }
    int tax = 0;
    while (tax < PLAIN_TAXES - 1 && graph.lead[0][tax] > graph.lead[1][tax])
        tax++;
    freeze(&graph, tax, (graph.lead[0][tax] + graph.lead[1][tax]) / 2);
    return graph;
}
