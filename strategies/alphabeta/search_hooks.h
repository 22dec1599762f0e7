// What the alpha-beta search may know about a game beyond its rules.
#pragma once

#include "engine/base/variant.h"
#include "strategies/ranked.h"

// Values are for the side to move. A win in n plies is WIN - n, a loss is the negative of that and
// a draw is 0. An estimate lies within +-MOST_ESTIMATE, and is about LOGIT * ln(odds of winning).
enum { WIN = 30000, DECISIVE = WIN - 1000, MOST_ESTIMATE = 20000, LOGIT = 256 };

// None of these is asked about a finished game.
typedef struct {
    // Positions may share a hash only if the rest of the game is the same in both.
    uint64_t (*hash)(const Game *game, const State *state);
    // An estimate, or a decisive value that is exact. It may work harder with more `depth` left to
    // search, and adds such work to *nodes. Optional: see estimator.h.
    int (*evaluate)(const Game *game, const State *state, int depth, uint64_t *nodes);
    // At least one legal move. Together with other_moves: all of them, except any that is known to
    // be no better than one that is listed. A clear difference in rank is about LOGIT.
    int (*likely_moves)(const Game *game, const State *state, RankedMove moves[MAX_MOVES]);
    // Optional: the moves that a selective search leaves out.
    int (*other_moves)(const Game *game, const State *state, RankedMove *moves);
} SearchHooks;

// Estimates that keep their work in a cache. What the cache holds never changes an answer.
typedef struct {
    size_t cache_bytes;
    const char *suited; // the games that `suits` accepts, in words
    bool (*suits)(const Game *game);
    void (*prepare)(const Game *game, void *cache); // from zeros, and outside any move's time
    int (*evaluate)(const Game *game, const State *state, void *cache);
    void (*rank)(const Game *game, const State *state, void *cache, RankedMove *moves, int count);
} CachedHooks;

// The game's own hooks, or ones that need only the game interface.
const SearchHooks *search_hooks_for(const Game *game);

static inline int search_hooks_estimate(int value) {
    return value > MOST_ESTIMATE ? MOST_ESTIMATE : value < -MOST_ESTIMATE ? -MOST_ESTIMATE : value;
}
