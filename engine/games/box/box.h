// Box: lay dealt tiles of six colours, so that your secret colour ends on the corners of squares.
//
//     A  0 16 32 ..      cell = 16 * column + row, with row 0 at the top,
//     B  1 17 33 ..      so that a column is one 16-bit word
//        a  b  c
//
// A placement is  cell | vertical << 9,  by the tile's top-left cell, and a move is
// placement | tile << 10.  Tiles count from 1 in the order of their names; tile 0 is none.
#pragma once

#include "engine/base/variant.h"
#include "engine/terms.h"

enum {
    BOX_ROWS = 16,
    BOX_COLUMNS = 20,
    BOX_CELLS = BOX_ROWS * BOX_COLUMNS,
    BOX_COLOURS = 6, // from 1; colour 0 is unknown
    BOX_SLOTS = 6,   // a tile has one colour in each slot, and a slot is two cells
    BOX_TILES = 720,
    BOX_MAX_OVERLAP = 4,
    BOX_MAX_PLACEMENTS = 15 * 15 + 11 * 19,
    BOX_MAX_PLIES = (BOX_CELLS - 12) / (12 - BOX_MAX_OVERLAP),
    BOX_VERTICAL = 1 << 9,
    BOX_CENTRE = 7 * BOX_ROWS + 7, // the start tile's placement, Hh
    BOX_WIN_POINTS = 200,
    BOX_LOSS_POINTS = 100,
};

typedef uint16_t BoxColumns __attribute__((vector_size(32), aligned(2))); // sixteen of them

// A set of cells. The columns past the board are empty.
typedef union {
    BoxColumns halves[2];
    uint16_t columns[32];
    uint64_t words[BOX_CELLS / 64];
} BoxCells;

// A set of placements: the horizontal ones in four words, then the vertical ones in five.
enum { BOX_PLACEMENT_WORDS = 9 };
typedef union {
    uint16_t columns[4 * BOX_PLACEMENT_WORDS];
    uint64_t words[BOX_PLACEMENT_WORDS];
} BoxPlacements;

// The colours on the board are not kept: few moves need them, and `laid` gives them.
typedef struct {
    int8_t to_move;
    uint8_t plies;
    uint8_t colours[2];
    uint32_t hand; // the mover's tile
    BoxCells filled;
    BoxPlacements legal;
    Move laid[BOX_MAX_PLIES + 2]; // the start tile, then the moves
} BoxState;

typedef struct {
    Game base;
    char tile_names[BOX_TILES + 1][BOX_SLOTS + 1];
    uint8_t slots[BOX_TILES + 1][BOX_COLOURS + 1]; // where a tile has a colour
} Box;

extern const GameType box_type;
CPU_DECLARE(const GameOps, box_ops);

static inline bool box_is(const Game *game) {
    return game->type == &box_type;
}

static inline Move box_move(int placement, int tile) {
    return (Move)(placement | tile << 10);
}

static inline int box_placement(Move move) {
    return (int)(move & 0x3ff);
}

static inline int box_tile(Move move) {
    return (int)(move >> 10);
}

static inline int box_corner(int placement) {
    return placement & (BOX_VERTICAL - 1);
}

// One of a slot's two cells; `half` is 0 or 1.
//
//     0 1 2 3 4 5      and a vertical tile is this one turned clockwise
//     5 4 3 2 1 0
static inline int box_slot_cell(int placement, int slot, int half) {
    int along = half ? BOX_SLOTS - 1 - slot : slot;
    return box_corner(placement) +
           (placement & BOX_VERTICAL ? along + BOX_ROWS * !half : BOX_ROWS * along + half);
}

// The cell's number in a Picture.
static inline int box_grid_cell(int cell) {
    return (BOX_ROWS - 1 - cell % BOX_ROWS) * BOX_COLUMNS + cell / BOX_ROWS;
}

// Competition points for a final lead in square scores.
static inline int box_points(int lead) {
    if (lead == 0)
        return (BOX_WIN_POINTS + BOX_LOSS_POINTS) / 2;
    int points = lead + (lead > 0 ? BOX_WIN_POINTS : BOX_LOSS_POINTS);
    return points > 0 ? points : 0;
}

// The cells of each slot, of no slot and of the whole tile, in row 0 from column BOX_SHAPE_COLUMN.
enum { BOX_WHOLE_TILE = BOX_SLOTS + 1, BOX_SHAPE_COLUMN = BOX_COLUMNS };
extern const uint16_t box_shapes[2][BOX_WHOLE_TILE + 1][BOX_SHAPE_COLUMN + 32];

// terms.cpu.c
int VARIANT(box_ply)(const Game *game, const State *state);
int VARIANT(box_holder)(const Game *game, const State *state, int cell);
extern const Term VARIANT(box_terms)[];

// notation.c
bool box_parse_position(const Game *game, const char *text, State *state, Error *error);
void box_format_position(const Game *game, const State *state, char text[POSITION_TEXT]);
bool box_parse_move(const Game *game, const State *state, const char *text, Move *move,
                    Error *error);
int box_format_move(const Game *game, Move move, char text[MOVE_TEXT]);
void box_draw(const Game *game, const State *state, Picture *picture);
