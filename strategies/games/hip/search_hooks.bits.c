// The Hip family for the alpha-beta search.
#include "strategies/alphabeta/search_hooks.h"

#include "engine/games/hip/board.h"

static uint64_t hash(const Game *game, const State *state) {
    (void)game;
    const HipState *now = (const HipState *)state;
    uint64_t hash = hash_scramble(1 + (uint64_t)now->turn);
    for (int i = 0; i < BITS_WORDS; i++)
        hash = hash_add(hash_add(hash, BITS_WORD(now->stones[0], i)), BITS_WORD(now->stones[1], i));
    return hash;
}

// From a logistic regression on the results of self-play.
typedef struct {
    int tempo, safe, unpaired, reserve;
    int burden[5]; // of a pattern, by how many cells it lacks, all of them safe
} SafetyWeights;

static const SafetyWeights hip_weights = {-300, 521, 30, 214, {0, 0, 93, 35}};
static const SafetyWeights trianon_weights = {-311, 291, 5, 140, {0, 0, 32, 10}};

// A seat's safe cells, less what it will lose of them: of a pair that would finish a pattern, it
// can use only one. A cell in no such pair, and fatal to the opponent, is a move in reserve.
ALWAYS_INLINE int safety(const Hip *hip, const HipState *now, int seat,
                         const SafetyWeights *weights) {
    Bits safe = hip_safe(hip, now, seat), paired = BITS_NONE;
    int burden = 0;
    for (int i = 0; i < hip->pattern_count; i++) {
        Bits lacking = hip->patterns[i] & ~now->stones[seat];
        int count = bits_count(lacking) & -!bits_any(lacking & ~safe);
        burden += weights->burden[count];
        paired |= lacking & -(uint64_t)(count == 2);
    }
    return weights->safe * bits_count(safe) - burden +
           weights->unpaired * bits_count(safe & ~paired) +
           weights->reserve * bits_count(safe & ~paired & now->completing[!seat]);
}

// Where patterns score: the points so far, and the patterns that the seat can still finish.
ALWAYS_INLINE int prospects(const Hip *hip, const HipState *now, int seat) {
    static const int by_lacking[5] = {0, 96, 32, 8, 2};
    int value = LOGIT * now->scores[seat];
    for (int i = 0; i < hip->pattern_count; i++)
        value += by_lacking[bits_count(hip->patterns[i] & ~now->stones[seat])] &
                 -!bits_any(hip->patterns[i] & now->stones[!seat]);
    return value;
}

static int evaluate(const Game *game, const State *state, int depth, uint64_t *nodes) {
    (void)depth, (void)nodes;
    const Hip *hip = (const Hip *)game;
    const HipState *now = (const HipState *)state;
    int mover = (uint8_t)now->turn;
    if (game->has_scores)
        return search_hooks_estimate(prospects(hip, now, mover) - prospects(hip, now, !mover));
    if (!bits_any(hip_safe(hip, now, mover)))
        return 1 - WIN;
    const SafetyWeights *weights = hip->kind == HIP_HIP ? &hip_weights : &trianon_weights;
    return search_hooks_estimate(weights->tempo + safety(hip, now, mover, weights) -
                                 safety(hip, now, !mover, weights));
}

// A fatal cell is listed only when no other is left.
static int list_moves(const Game *game, const State *state, RankedMove moves[MAX_MOVES]) {
    const Hip *hip = (const Hip *)game;
    const HipState *now = (const HipState *)state;
    Bits cells = hip_safe(hip, now, now->turn);
    if (game->has_scores || !bits_any(cells))
        cells = hip_empty(hip, now);
    int count = 0;
    while (bits_any(cells))
        moves[count++] = (RankedMove){(Move)bits_pop(&cells), 0};
    return count;
}

const SearchHooks VARIANT(hip_search_hooks) = {
    .hash = hash, .evaluate = evaluate, .likely_moves = list_moves};
