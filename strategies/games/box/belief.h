// Which colour is the opponent's, by Bayes' rule: a colour is likely if their moves served it well.
// What serves well depends on who is asked, so it infers the opponent's style along with it.
#pragma once

#include "strategies/games/box/rating.h"

enum { BOX_OPPONENT_STYLES = 6 };

// Starts zeroed. It remembers the moves it has weighed, so a later turn costs only the new ones.
typedef struct {
    float chances[BOX_COLOURS + 1]; // by colour; they sum to 1
    float joint[BOX_COLOURS + 1][BOX_OPPONENT_STYLES];
    int plies;
    uint64_t history; // a hash of what those plies were
} BoxBelief;

// For the mover, whose own colour must be known.
void box_belief_update(BoxBelief *belief, const Box *box, const BoxModel *model,
                       const BoxState *state);
