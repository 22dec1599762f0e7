// Terms: named measures of a position, for formulas and strategies. A game lists its own in
// GameOps.terms, and those that every game has are added here.
#pragma once

#include "engine/game.h"

enum { MAX_TERMS = 40 }; // of one game, the general ones included

struct Term {
    const char *name, *help;
    // For a game that is not over. `index` tells apart the terms that share a function.
    double (*measure)(const Game *game, const State *state, int seat, int index);
    int index;
    bool of_opponents; // it is the measure of the other seat, or the sum over the other two
    double weight;     // in the default evaluation, in which 1 is a clear advantage
    bool is_constant;  // the same throughout a game, so that `measure` needs no state
};

// Two rows for a table of terms: the searching side's measure, and the opponent's.
// clang-format off
#define TERM_PAIR(own, opp, help, measure, index) \
    {own, help, measure, index}, {opp, "the same for the opponent", measure, index, true}
// clang-format on

// The general terms and then the game's own, which replace any of the same name. Returns how many.
int terms_list(const Game *game, Term terms[MAX_TERMS]);
// Names are read in any letter case.
bool terms_find(const Game *game, const char *name, Term *term);

// The term as `seat` sees a game that is not over.
static inline double term_value(const Term *term, const Game *game, const State *state, int seat) {
    if (!term->of_opponents)
        return term->measure(game, state, seat, term->index);
    double sum = term->measure(game, state, !seat, term->index);
    return game->players == 2 ? sum
                              : sum + term->measure(game, state, seat == 2 ? 1 : 2, term->index);
}

// GameOps.safe_moves or, in a game without it, the legal moves that the seat would have.
int terms_count_moves(const Game *game, const State *state, int seat);
// The same as a Term.measure.
double terms_measure_moves(const Game *game, const State *state, int seat, int index);

// GameOps.held for any game with GameOps.holder.
void terms_scan_held(const Game *game, const State *state, Held *held);

static inline void terms_find_held(const Game *game, const State *state, Held *held) {
    *held = (Held){0};
    (game->ops->held ? game->ops->held : terms_scan_held)(game, state, held);
}

// The measure of `own_cells`.
double terms_measure_held(const Game *game, const State *state, int seat, int index);

// `own` and `opp`, for a game whose GameOps.safe_moves leaves some moves out.
#define SAFE_MOVE_TERMS                                                         \
    TERM_PAIR("own", "opp", "the side's moves that would not lose on the spot", \
              terms_measure_moves, 0)

// The terms that have a weight, if any has: the game's default evaluation.
typedef struct {
    int count;
    Term terms[MAX_TERMS];
} WeightedTerms;

void terms_weighted(const Game *game, WeightedTerms *weighted);
double terms_sum(const WeightedTerms *weighted, const Game *game, const State *state, int seat);
