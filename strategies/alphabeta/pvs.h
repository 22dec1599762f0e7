// Principal variation search to one depth.
#pragma once

#include "strategies/alphabeta/estimator.h"
#include "strategies/alphabeta/formula_scale.h"
#include "strategies/alphabeta/search_hooks.h"
#include "strategies/alphabeta/transpositions.h"
#include "strategies/budget.h"
#include "strategies/formula/evaluation.h"

enum { MOST_DEPTH = 255, INFINITE = WIN + 1, HISTORY_BITS = 12 };

// Wins and losses count their plies from the root.
typedef struct {
    int value;
    int proven; // a Bound, or 0: perfect play gives at least, at most or exactly this value
} Score;

typedef struct {
    const Game *game;
    const SearchHooks *hooks;
    Estimator estimator; // unless the hooks evaluate
    const Evaluation
        *formula; // if not NULL, it evaluates in place of either, as `seat` sees things
    int seat;
    const CachedHooks *thermographs; // if not NULL, these evaluate and rank the likely moves
    void *cache;
    Budget budget;
    Transpositions table;
    bool is_selective; // tries the hooks' other moves only where they may complete a proof
    bool reduces;      // may search unpromising moves and positions less deeply

    bool is_exhaustive; // for now it does neither, so as to find the true length of a proven result
    uint64_t nodes, next_poll;
    bool awaits_move; // the clock counts only once a root move that does not lose is known
    bool is_aborted;  // out of budget: every score since is meaningless
    Move root_move;   // tried first, and replaced as soon as another is seen to be better
    Score root_score;

    int16_t history[2][1 << HISTORY_BITS]; // by seat and move: how often it refuted, of late
    RankedMove moves[MOST_DEPTH + 1][MAX_MOVES + 32]; // by ply, in different sets of the cache
} Search;

static inline bool value_is_decisive(int value) {
    return value >= DECISIVE || value <= -DECISIVE;
}

static inline int search_evaluate(Search *search, const State *state, int depth) {
    if (search->formula) {
        double value = evaluation_value(search->formula, state, search->seat);
        return estimate_of_formula(state->to_move == search->seat ? value : -value);
    }
    if (search->thermographs)
        return search->thermographs->evaluate(search->game, state, search->cache);
    return search->hooks->evaluate
               ? search->hooks->evaluate(search->game, state, depth, &search->nodes)
               : estimator_value(&search->estimator, state);
}

// A formula may tell apart positions that the hooks take as one.
static inline uint64_t search_hash(const Search *search, const State *state) {
    return search->formula ? hash_bytes((uint64_t)search->seat, state, search->game->state_size)
                           : search->hooks->hash(search->game, state);
}

// Sets root_move and root_score. Unless the search is aborted, reduces or is selective, the score
// is the minimax value at this depth or a deeper one. What it marks as proven always holds.
void pvs_search_root(Search *search, const State *root, int depth);
// Whether a move from the root is worth `value` or more: proven so if the value is decisive, and
// otherwise when searched as a late move is.
bool pvs_move_reaches(Search *search, const State *root, Move move, int depth, int value);
