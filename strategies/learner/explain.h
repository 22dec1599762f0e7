#pragma once

#include "strategies/learner/puct.h"
#include "strategies/strategy.h"

// Fills in the value, the best move and the line of a search, and draws its policy and its moves'
// values on the board.
void explain_search(const Puct *puct, Analysis *analysis);
