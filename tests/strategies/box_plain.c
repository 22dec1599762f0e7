#include "tests/strategies/box_plain.h"

static void expose(const BoxView *view, int corner, int height, int width, int *exposures) {
    if (corner % BOX_ROWS + height > BOX_ROWS || corner / BOX_ROWS + width > BOX_COLUMNS)
        return;
    int cells[12], overlap = 0;
    for (int i = 0; i < 12; i++) {
        cells[i] = corner + i / height * BOX_ROWS + i % height;
        overlap += box_has(&view->filled, cells[i]);
    }
    for (int i = 0; i < 12 && overlap <= BOX_MAX_OVERLAP; i++)
        exposures[cells[i]] += BOX_FULL_EXPOSURE - overlap;
}

static void add_square(const BoxTable *table, int cell, int side, BoxPlain *plain) {
    int corners[] = {cell, cell + side, cell + BOX_ROWS * side, cell + BOX_ROWS * side + side};
    BoxLanes chances[4];
    for (int i = 0; i < 4; i++)
        chances[i] = table->chances[plain->contents[corners[i]]][plain->exposures[corners[i]]];
    plain->side_slopes[side] += chances[0] * chances[1] * chances[2] * chances[3];
    for (int i = 0; i < 4; i++)
        plain->chance_slopes[corners[i]] +=
            table->sides[side] * chances[i ^ 1] * chances[i ^ 2] * chances[i ^ 3];
}

void box_plain_evaluate(const BoxTable *table, const BoxView *view, BoxPlain *plain) {
    *plain = (BoxPlain){.lead = table->bias};
    for (int cell = 0; cell < BOX_CELLS; cell++) {
        plain->contents[cell] = box_has(&view->other, cell)    ? BOX_OWN
                                : box_has(&view->own, cell)    ? BOX_OTHER
                                : box_has(&view->filled, cell) ? BOX_NEUTRAL
                                                               : BOX_EMPTY;
        expose(view, cell, 2, 6, plain->exposures);
        expose(view, cell, 6, 2, plain->exposures);
    }
    for (int side = 1; side < BOX_ROWS; side++) {
        for (int cell = 0; cell + BOX_ROWS * side < BOX_CELLS; cell++)
            if (cell % BOX_ROWS + side < BOX_ROWS)
                add_square(table, cell, side, plain);
        for (int lane = 0; lane < BOX_LANES; lane++)
            plain->lead += table->sides[side][lane] * plain->side_slopes[side][lane];
    }
}
