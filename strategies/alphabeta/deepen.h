// Iterative deepening within a budget, and the analysis of its result.
#pragma once

#include "strategies/alphabeta/pvs.h"

typedef struct {
    Move move;
    Score score;
    int depth; // the last one that was searched in full
} Choice;

// The budget must have begun this move. Only time can cut depth 1 short.
Choice deepen_choose(Search *search, const State *root);
// What the search for that choice found. It searches no further.
void deepen_report(Search *search, const State *root, Choice choice, SearchInfo *info);
// Makes the same choice, and then looks for moves that are as good.
void deepen_analyze(Search *search, const State *root, Analysis *analysis);
