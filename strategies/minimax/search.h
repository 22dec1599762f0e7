// Alpha-beta search to a fixed depth, by expectation over the turns of chance. Values are always
// the searching player's, and a node maximises or minimises by whose turn it is, so a player may
// move twice in a row. With three players, both opponents are taken to play against the searcher.
#pragma once

#include "strategies/strategy.h"

enum { FIXED_DEPTH_MOST = 256 };

// Every win is worth this, every loss its negative, and a draw 0. A leaf is worth less.
#define FIXED_DEPTH_WIN 2e300

typedef struct {
    const Game *game;
    double (*leaf_value)(const void *context, const State *state, int seat);
    const void *context;
} LeafEvaluator;

// The moves that win at once, or else all those of the best value, in the game's order.
// There is at least one, even after a stop.
typedef struct {
    double value;
    uint64_t nodes;
    int count;
    Move moves[MAX_MOVES];
} BestMoves;

void fixed_depth_search(LeafEvaluator evaluator, const Turn *turn, int depth, BestMoves *best);
// Whether a value of 0 is a drawn game's and no leaf's.
bool fixed_depth_is_drawn(LeafEvaluator evaluator, const Turn *turn, int depth);
void fixed_depth_describe(const BestMoves *best, Analysis *analysis);
// For Turn.info. A win or a loss is reported as lying within the depth.
void fixed_depth_report(double value, uint64_t nodes, int depth, SearchInfo *info);

// The depth that is set from outside, or else the player's own.
static inline int fixed_depth_of(const Turn *turn, int own) {
    int limit = turn->limits.depth;
    return limit <= 0 ? own : limit < FIXED_DEPTH_MOST ? limit : FIXED_DEPTH_MOST;
}

// The floor of a window in which a tie with `value` is exact: the next number down, short of a
// loss.
static inline double window_floor(double value) {
    if (value == -FIXED_DEPTH_WIN)
        return value;
    union {
        double real;
        int64_t bits;
    } number = {value == 0 ? -0.0 : value};
    number.bits += value > 0 ? -1 : 1;
    return number.real;
}

// Keeps a move whose value is exact, or below the best.
static inline void best_moves_offer(BestMoves *best, Move move, double value) {
    if (value > best->value)
        best->count = 0;
    if (value >= best->value) {
        best->value = value;
        best->moves[best->count++] = move;
    }
}
