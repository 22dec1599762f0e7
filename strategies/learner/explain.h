#pragma once

#include "strategies/learner/puct.h"
#include "strategies/strategy.h"

// Fills in the value, the best move and the line of a search, and draws its policy and its moves'
// values on the board.
void explain_search(const Puct *puct, Analysis *analysis);
// The score runs from -100, a certain loss, to 100.
void explain_choice(const Puct *puct, uint64_t playouts, SearchInfo *info);
