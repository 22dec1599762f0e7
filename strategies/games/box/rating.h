// Rates every placement for every tile at once. Between two known colours a tile is only the pair
// of slots that hold them, and each colour's worth depends on its own slot alone.
#pragma once

#include <math.h>

#include "engine/games/box/board.h"
#include "strategies/games/box/model.h"

enum { BOX_SLOT_PAIRS = BOX_SLOTS * (BOX_SLOTS - 1) };

// A position as the mover sees it, with only the two colours that count.
typedef struct {
    BoxCells filled, own, other;
} BoxView;

typedef struct {
    int placement;
    int room;                  // empty cells that can still be filled afterwards; 0 ends the game
    float blank;               // the mover's expected lead if the tile held neither colour
    float gains[2][BOX_SLOTS]; // to that lead, from the mover's colour and the other, by slot
    uint8_t matters[2];        // a bit for each slot where that colour can still join a square
} BoxRating;

typedef struct {
    int phase, count;
    BoxRating of[BOX_MAX_PLACEMENTS];
} BoxRatings;

// In the order of the game's own moves.
typedef void BoxRate(const BoxModel *model, const BoxView *view, BoxRatings *ratings);
CPU_DECLARE(BoxRate, box_rate);

static inline BoxView box_view(const Box *box, const BoxState *state, int plies, int own,
                               int other) {
    BoxView view = {.own = box_colour_cells(box, state, plies, own),
                    .other = box_colour_cells(box, state, plies, other)};
    for (int i = 0; i <= plies; i++)
        box_fill(&view.filled, box_placement(state->laid[i]));
    return view;
}

// The view of the next mover.
ALWAYS_INLINE BoxView box_view_after(const BoxView *view, int placement, int own_slot,
                                     int other_slot) {
    BoxView next = {view->filled, view->other, view->own};
    box_fill(&next.filled, placement);
    box_paint(&next.other, placement, own_slot);
    box_paint(&next.own, placement, other_slot);
    return next;
}

// The mover's expected final lead; exact if the move ends the game.
ALWAYS_INLINE float box_lead(const BoxRating *rating, int own_slot, int other_slot) {
    return rating->blank + rating->gains[0][own_slot] + rating->gains[1][other_slot];
}
