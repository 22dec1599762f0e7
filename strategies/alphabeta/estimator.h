// The evaluation of a game that brings none: the sum of its terms by their weights. If it gives no
// weights, it is the lead in score or in pieces, where that foretells who wins random games, and
// otherwise a linear model that is fitted to random games before each move.
#pragma once

#include "engine/terms.h"
#include "strategies/budget.h"

// The model predicts the first seat's result, from -1 to 1. Its inputs are the lead in moves and
// the bits in which a state differs from the root: on most boards, who has taken which cell.
typedef struct {
    State root;
    float bias, move_lead;
    float bits[8 * sizeof(State)];
} FittedModel;

typedef struct {
    const Game *game;
    WeightedTerms terms;
    double first_seat_bias; // beside those
    bool is_fitted;
    FittedModel model;
} Estimator;

// From zeros. Its random games depend on the rules alone.
void estimator_init(Estimator *estimator, const Game *game);
void estimator_begin_game(Estimator *estimator);

// Takes about a quarter of a move's budget. Its random games depend on the root alone.
void estimator_fit(Estimator *estimator, const State *root, const Budget *budget);
// For the side to move, as SearchHooks.evaluate; never decisive.
int estimator_value(const Estimator *estimator, const State *state);
