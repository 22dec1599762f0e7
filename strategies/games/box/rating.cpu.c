#include "strategies/games/box/rating.h"

#include "engine/games/box/legal.h"

typedef uint8_t Bytes __attribute__((vector_size(32), aligned(1)));

// A byte for each cell, between margins of zeros.
enum { MARGIN = 96 };
typedef struct {
    _Alignas(32) uint8_t bytes[MARGIN + BOX_CELLS + MARGIN];
} Plane;

#define CELL(plane, cell) ((plane).bytes[MARGIN + (cell)])
#define BYTES(plane, cell) (*(Bytes *)&CELL(plane, cell))
// Steps `cell` over the board, a vector at a time.
#define FOR_CELLS \
    _Pragma("GCC unroll 10") for (int cell = 0; cell < BOX_CELLS; cell += (int)sizeof(Bytes))

// The chances of two cells, one above the other.
typedef float Pair __attribute__((vector_size(32), aligned(16)));

// A column of chances is followed by as many zeros, so that squares off the board count nothing.
enum { STRIDE = 2 * BOX_ROWS };

typedef struct {
    Plane contents, fits[2], filled, twos[2], weights[2], exposure; // [2] is by direction
    _Alignas(32) BoxLanes chances[BOX_ROWS + STRIDE * BOX_COLUMNS];
} Scratch;

ALWAYS_INLINE BoxLanes *chance_at(Scratch *scratch, int cell) {
    return &scratch->chances[BOX_ROWS + cell + (cell & -BOX_ROWS)];
}

ALWAYS_INLINE Pair pair_at(const BoxLanes *chances) {
    return *(const Pair *)chances;
}

ALWAYS_INLINE Pair both(BoxLanes lanes) {
    return __builtin_shufflevector(lanes, lanes, 0, 1, 2, 3, 0, 1, 2, 3);
}

ALWAYS_INLINE Bytes sum_six(const Plane *plane, int cell, int step) {
    return BYTES(*plane, cell) + BYTES(*plane, cell + step) + BYTES(*plane, cell + 2 * step) +
           BYTES(*plane, cell + 3 * step) + BYTES(*plane, cell + 4 * step) +
           BYTES(*plane, cell + 5 * step);
}

ALWAYS_INLINE Bytes weigh(Bytes overlap) {
    return (BOX_FULL_EXPOSURE - overlap) & (Bytes)(overlap <= BOX_MAX_OVERLAP);
}

// Sums the filled cells under each placement, then the placements' weights over each cell.
// Returns the room.
static int find_exposure(Scratch *s) {
    FOR_CELLS {
        BYTES(s->filled, cell) = -(Bytes)(BYTES(s->contents, cell) != BOX_EMPTY);
    }
    FOR_CELLS {
        BYTES(s->twos[0], cell) = BYTES(s->filled, cell) + BYTES(s->filled, cell + 1);
        BYTES(s->twos[1], cell) = BYTES(s->filled, cell) + BYTES(s->filled, cell + BOX_ROWS);
    }
    FOR_CELLS {
        BYTES(s->weights[0], cell) =
            weigh(sum_six(&s->twos[0], cell, BOX_ROWS)) & BYTES(s->fits[0], cell);
        BYTES(s->weights[1], cell) = weigh(sum_six(&s->twos[1], cell, 1)) & BYTES(s->fits[1], cell);
    }
    FOR_CELLS {
        BYTES(s->twos[0], cell) = BYTES(s->weights[0], cell) + BYTES(s->weights[0], cell - 1);
        BYTES(s->twos[1], cell) =
            BYTES(s->weights[1], cell) + BYTES(s->weights[1], cell - BOX_ROWS);
    }
    Bytes open = {0};
    FOR_CELLS {
        Bytes exposure = sum_six(&s->twos[0], cell, -BOX_ROWS) + sum_six(&s->twos[1], cell, -1);
        BYTES(s->exposure, cell) = exposure;
        open += (Bytes)(exposure != 0) & (1 - BYTES(s->filled, cell));
    }
    int room = 0;
    for (size_t i = 0; i < sizeof open; i++)
        room += open[i];
    return room;
}

static float sum_squares(Scratch *scratch, const BoxTable *table) {
    const BoxLanes *board = chance_at(scratch, 0);
    Pair total = {0};
#pragma GCC unroll 15
    for (int side = 1; side < BOX_ROWS; side++) {
        Pair sum = {0};
        for (int row = 0; row + side < BOX_ROWS; row += 2) {
            Pair edges[BOX_COLUMNS], sums[2] = {{0}, {0}};
#pragma GCC unroll 20
            for (int column = 0; column < BOX_COLUMNS; column++)
                edges[column] = pair_at(&board[STRIDE * column + row]) *
                                pair_at(&board[STRIDE * column + row + side]);
#pragma GCC unroll 19
            for (int column = 0; column < BOX_COLUMNS - 1; column++)
                if (column + side < BOX_COLUMNS)
                    sums[column % 2] += edges[column] * edges[column + side];
            sum += sums[0] + sums[1];
        }
        total += sum * both(table->sides[side]);
    }
    // Each player's sum on its own first, which keeps equal sums equal.
    return ((total[0] + total[4]) + (total[1] + total[5])) +
           ((total[2] + total[6]) + (total[3] + total[7])) + table->bias;
}

// The squares from two cells to the column `across` from theirs, without the cells' own chances.
ALWAYS_INLINE Pair squares_towards(const BoxLanes *here, int across, int side) {
    const BoxLanes *there = here + STRIDE * across;
    return pair_at(there) * (pair_at(here + side) * pair_at(there + side) +
                             pair_at(here - side) * pair_at(there - side));
}

// How the sum grows with the chance of a cell, and with that of the cell below it.
ALWAYS_INLINE Pair find_slopes(Scratch *scratch, const BoxTable *table, int cell) {
    const BoxLanes *here = chance_at(scratch, cell);
    int column = cell / BOX_ROWS;
    Pair left = {0}, right = {0};
    for (int side = 1; side < BOX_ROWS && side <= column; side++)
        left += squares_towards(here, -side, side) * both(table->sides[side]);
    for (int side = 1; side < BOX_ROWS && column + side < BOX_COLUMNS; side++)
        right += squares_towards(here, side, side) * both(table->sides[side]);
    return left + right;
}

// The sum is linear in each chance, so a slot's gain follows from the slopes at its two cells. Only
// the two middle slots have both cells on one square, whose other corners are the mirrored slot.
static void find_gains(Scratch *scratch, const BoxTable *table, BoxRating *rating) {
    int placement = rating->placement, corner = box_corner(placement);
    BoxLanes slopes[BOX_SLOTS * BOX_ROWS];
    for (int i = 0; i < BOX_SLOTS; i++) {
        int offset = placement & BOX_VERTICAL ? i / 3 * BOX_ROWS + i % 3 * 2 : i * BOX_ROWS;
        *(Pair *)&slopes[offset] = find_slopes(scratch, table, corner + offset);
    }
    for (int slot = 0; slot < BOX_SLOTS; slot++) {
        BoxLanes gain = {0}, slope = {0}, rises[2];
        for (int half = 0; half < 2; half++) {
            int cell = box_slot_cell(placement, slot, half);
            int exposure = CELL(scratch->exposure, cell);
            rises[half] = __builtin_shufflevector(table->chances[BOX_OWN][exposure],
                                                  table->chances[BOX_OTHER][exposure], 0, 1, 6, 7) -
                          table->chances[BOX_NEUTRAL][exposure];
            gain += rises[half] * slopes[cell - corner];
            slope += slopes[cell - corner];
        }
        if (slot == 2 || slot == 3) {
            BoxLanes middle = table->sides[1] *
                              *chance_at(scratch, box_slot_cell(placement, 5 - slot, 0)) *
                              *chance_at(scratch, box_slot_cell(placement, 5 - slot, 1));
            gain += rises[0] * rises[1] * middle;
            slope += middle;
        }
        for (int who = 0; who < 2; who++) {
            rating->gains[who][slot] = gain[2 * who] + gain[2 * who + 1];
            rating->matters[who] |= (uint8_t)((slope[2 * who] != 0) << slot);
        }
    }
}

static void rate_placement(Scratch *scratch, const BoxModel *model, int phase, BoxRating *rating) {
    Plane before = scratch->contents;
    for (int slot = 0; slot < BOX_SLOTS; slot++)
        for (int half = 0; half < 2; half++)
            CELL(scratch->contents, box_slot_cell(rating->placement, slot, half)) = BOX_NEUTRAL;
    rating->room = find_exposure(scratch);
    const BoxTable *table = rating->room ? &model->phases[phase] : &model->final;
    for (int top = 0; top < BOX_CELLS; top += BOX_ROWS) {
        BoxLanes *chances = chance_at(scratch, top);
#pragma GCC unroll 16
        for (int row = 0; row < BOX_ROWS; row++)
            chances[row] = table->chances[CELL(scratch->contents, top + row)]
                                         [CELL(scratch->exposure, top + row)];
    }
    rating->blank = sum_squares(scratch, table);
    find_gains(scratch, table, rating);
    scratch->contents = before;
}

void VARIANT(box_rate)(const BoxModel *model, const BoxView *view, BoxRatings *ratings) {
    Scratch scratch = {0};
    for (int cell = 0; cell < BOX_CELLS; cell++) {
        int row = cell % BOX_ROWS, column = cell / BOX_ROWS;
        CELL(scratch.fits[0], cell) = -(row + 2 <= BOX_ROWS && column + 6 <= BOX_COLUMNS);
        CELL(scratch.fits[1], cell) = -(row + 6 <= BOX_ROWS && column + 2 <= BOX_COLUMNS);
        CELL(scratch.contents, cell) = box_has(&view->filled, cell) + box_has(&view->own, cell) +
                                       2 * box_has(&view->other, cell);
    }
    BoxPlacements legal;
    Move placements[BOX_MAX_PLACEMENTS];
    box_find_legal(&view->filled, &legal);
    ratings->count = box_list(&legal, placements, 0);
    ratings->phase = find_exposure(&scratch) / BOX_PHASE_CELLS;
    for (int i = 0; i < ratings->count; i++) {
        ratings->of[i] = (BoxRating){.placement = (int)placements[i]};
        rate_placement(&scratch, model, ratings->phase, &ratings->of[i]);
    }
}
