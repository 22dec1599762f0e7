// The mean over the outcomes of chance, for the searches that look at all of them.
#pragma once

#include "engine/game.h"

typedef double OutcomeValue(void *context, const State *state);

// Follows CHANCE, which is to move, until a seat is to move or the game is over, and takes the mean
// of `value` there; if all are alike, exactly that. Several turns of chance in a row are followed
// through some 8,000 outcomes, as of five dice. Beyond those, one sample stands for each.
double expectation(const Game *game, const State *state, OutcomeValue *value, void *context);
