#include "engine/games/box/box.h"

#include "engine/grid.h"

_Static_assert(sizeof(BoxState) <= sizeof(State), "a State has room for Box");

// clang-format off
const uint16_t box_shapes[2][BOX_WHOLE_TILE + 1][BOX_SHAPE_COLUMN + 32] = {
    {
        {[BOX_SHAPE_COLUMN] = 1, 0, 0, 0, 0, 2},
        {[BOX_SHAPE_COLUMN] = 0, 1, 0, 0, 2, 0},
        {[BOX_SHAPE_COLUMN] = 0, 0, 1, 2, 0, 0},
        {[BOX_SHAPE_COLUMN] = 0, 0, 2, 1, 0, 0},
        {[BOX_SHAPE_COLUMN] = 0, 2, 0, 0, 1, 0},
        {[BOX_SHAPE_COLUMN] = 2, 0, 0, 0, 0, 1},
        {0},
        {[BOX_SHAPE_COLUMN] = 3, 3, 3, 3, 3, 3},
    },
    {
        {[BOX_SHAPE_COLUMN] = 32, 1},
        {[BOX_SHAPE_COLUMN] = 16, 2},
        {[BOX_SHAPE_COLUMN] = 8, 4},
        {[BOX_SHAPE_COLUMN] = 4, 8},
        {[BOX_SHAPE_COLUMN] = 2, 16},
        {[BOX_SHAPE_COLUMN] = 1, 32},
        {0},
        {[BOX_SHAPE_COLUMN] = 63, 63},
    },
};
// clang-format on

static void name_tile(Box *box, int tile) {
    char unused[] = "123456";
    int rank = tile - 1, orders = BOX_TILES;
    for (int slot = 0; slot < BOX_SLOTS; slot++) {
        orders /= BOX_SLOTS - slot;
        char *colour = &unused[rank / orders];
        rank %= orders;
        box->tile_names[tile][slot] = *colour;
        box->slots[tile][*colour - '0'] = (uint8_t)slot;
        memmove(colour, colour + 1, strlen(colour));
    }
}

static Game *create(const Spec *spec, Error *error) {
    (void)spec;
    Box *box = allocate(1, sizeof *box, error);
    if (!box)
        return NULL;
    box->base = (Game){.ops = &CPU_PICK(box_ops),
                       .players = 2,
                       .state_size = sizeof(BoxState),
                       .has_random_start = true,
                       .has_scores = true,
                       .has_points = true,
                       .has_lettered_rows = true,
                       .walkover_points = BOX_WIN_POINTS,
                       .seat_names = {"first", "second"}};
    grid_init(&box->base, BOX_COLUMNS, BOX_ROWS, 1);
    memset(box->slots, BOX_SLOTS, sizeof box->slots); // no slot, for tile 0 and colour 0
    for (int tile = 1; tile <= BOX_TILES; tile++)
        name_tile(box, tile);
    return &box->base;
}

const GameType box_type = {
    .schema = {"box", "lay dealt tiles so that your secret colour makes squares (CodeCup 2025)"},
    .create = create,
    .protocol = "codecup",
};
