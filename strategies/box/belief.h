// Which colour is the opponent's, by Bayes' rule: a colour is likely if their moves served it well.
#pragma once

#include "strategies/box/rating.h"

// Starts zeroed. It remembers the moves it has weighed, so a later turn costs only the new ones.
typedef struct {
    float chances[BOX_COLOURS + 1]; // by colour; they sum to 1
    int plies;
    uint64_t history; // a hash of what those plies were
} BoxBelief;

// For the mover, whose own colour must be known.
void box_belief_update(BoxBelief *belief, const Box *box, const BoxModel *model,
                       const BoxState *state);
