// Expectimax between two known colours. A value is half of the difference in competition points
// that the mover expects: the lead in square scores, and 50 more for a win or 50 less for a loss.
#pragma once

#include "strategies/budget.h"
#include "strategies/games/box/rating.h"

// Depth counts in parts of a ply. A move that looks worse than the best gets less of it, so more
// depth also means more width, and enough depth leaves no move out.
enum { BOX_PLY = 8, BOX_MAX_DEPTH = 250 * BOX_PLY };

typedef struct {
    float value;
    bool exact; // no move was left out, and every line reached the end of the game
} BoxValue;

typedef struct {
    uint64_t key;
    float value;
    int depth; // BOX_MAX_DEPTH if exact
} BoxEntry;

typedef struct {
    BoxModel model;
    BoxRate *rate;
    BoxEntry *table;
    size_t table_size;
    uint64_t salt;  // a new one empties the table
    uint64_t nodes; // placements rated
    Budget budget;
    bool aborted; // by the budget; the value being sought is then meaningless
    BoxRatings levels[BOX_MAX_PLIES + 1];
} BoxSearch;

// A move's value without search.
ALWAYS_INLINE float box_rated_value(const BoxRating *rating, int own_slot, int other_slot) {
    const float win = (BOX_WIN_POINTS - BOX_LOSS_POINTS) / 2.0f;
    float lead = box_lead(rating, own_slot, other_slot), room = (float)rating->room;
    // This follows the variance of the final lead in self-play; with no room, a lead is a sure win.
    float doubt = 70 * room / (room + 100) + 1e-9f;
    return lead + win * lead / sqrtf(lead * lead + doubt);
}

// The depth lost by the move of that rank, which looks worse than the best by `gap`.
static inline int box_reduction(int rank, float gap) {
    return (int)(2 * sqrtf(gap) + (float)rank / 4);
}

// The value of a move, with `depth` for what follows it; below 0 that is box_rated_value.
BoxValue box_search_move(BoxSearch *search, const BoxView *view, const BoxRating *rating,
                         int own_slot, int other_slot, int depth);
