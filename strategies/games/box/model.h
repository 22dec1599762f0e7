// What a Box position is worth. A colour expects, from each of the board's 1,720 squares,
//
//     weight(side) * chance(corner 1) * chance(corner 2) * chance(corner 3) * chance(corner 4)
//
// where a corner's chance depends on what it shows and on its exposure: how many placements could
// still cover it, the roomy ones counting for more. Each colour has two such terms and the second
// is subtracted: a product alone cannot say that a square which is nearly done will be attacked.
#pragma once

#include "engine/games/box/box.h"

// Two terms for the player who has just laid a tile, then two for the other player.
enum { BOX_LANES = 4 };
typedef float BoxLanes __attribute__((vector_size(16)));

typedef enum { BOX_EMPTY, BOX_NEUTRAL, BOX_OWN, BOX_OTHER, BOX_CONTENTS } BoxContent;

enum {
    BOX_FULL_EXPOSURE = 7, // from a placement that covers nothing; one less for each filled cell
    BOX_EXPOSURES = 24 * BOX_FULL_EXPOSURE + 1,
    BOX_PHASE_CELLS = 8, // the phase is the room, in these steps: empty cells that can be filled
    BOX_PHASES = BOX_CELLS / BOX_PHASE_CELLS,
};

typedef struct {
    BoxLanes chances[BOX_CONTENTS][BOX_EXPOSURES];
    BoxLanes sides[BOX_ROWS]; // with the signs turned in the other player's lanes
    float bias;
} BoxTable;

typedef struct {
    BoxTable phases[BOX_PHASES];
    BoxTable final; // gives the exact scores
} BoxModel;

// The fitted numbers stand at a few knots of phase, exposure and side, with straight lines between.
enum { BOX_PHASE_KNOTS = 4, BOX_EXPOSURE_KNOTS = 9, BOX_SIDE_KNOTS = 5 };
enum { BOX_SHOWS_NOTHING, BOX_SHOWS_ANOTHER, BOX_SHOWS_COLOUR, BOX_SHOWINGS };

typedef struct {
    float chances[BOX_SHOWINGS][BOX_EXPOSURE_KNOTS];
    float sides[BOX_SIDE_KNOTS]; // per unit of side
} BoxTerm;

typedef struct {
    BoxTerm terms[BOX_PHASE_KNOTS][BOX_LANES];
    float biases[BOX_PHASE_KNOTS];
} BoxWeights;

extern const BoxWeights box_weights;

// A place between two knots.
typedef struct {
    int knot;
    float past; // from 0 at this knot to 1 at the next
} BoxBlend;

BoxBlend box_blend_phase(int phase);
BoxBlend box_blend_exposure(int exposure);
BoxBlend box_blend_side(int side);
// What a lane's colour sees in a cell.
int box_showing(BoxContent content, int lane);

void box_model_build(BoxModel *model, const BoxWeights *weights);
