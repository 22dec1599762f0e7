// The part of a simulation that lies beyond the tree, and what it is worth to each seat.
#pragma once

#include "strategies/formula/evaluation.h"

// A formula's verdict lies between a loss and a win, so with one, rewards are so much finer.
enum { FORMULA_GRAIN = 16 };

typedef struct {
    const Game *game;
    uint32_t draw, win; // their rewards; a loss has none
    bool tells;         // whether `played` is kept
    int cutoff;         // the plies before `evaluation` judges for `searcher`, if it has a program
    Evaluation evaluation;
    int searcher;

    uint32_t rewards[MAX_PLAYERS];
    MoveList played[MAX_PLAYERS]; // each seat's moves, in any order
    Move room[MAX_PLAYERS][MAX_PLIES + MAX_MOVES];
} Playout;

static inline void playout_reward(Playout *playout, int winner) {
    for (int seat = 0; seat < MAX_PLAYERS; seat++)
        playout->rewards[seat] =
            (winner == seat) * playout->win + (winner == NOBODY) * playout->draw;
}

// Plays on at random, which spoils the state. Sets the rewards, and adds to the empty `played`.
void playout_run(Playout *playout, State *state, Rng *rng);
