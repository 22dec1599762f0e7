// Hip and its relatives. Two players put stones on empty cells in turn; a move is the cell.
// The four games differ in what a pattern is, and in whether making one loses or scores.
#pragma once

#include "engine/base/variant.h"
#include "engine/game.h"

typedef enum {
    HIP_HIP,     // the corners of a square; it loses
    HIP_SQUARES, // the corners of a square; it scores
    HIP_TRIANON, // three cells of one line; it loses
    HIP_TRIPLES, // three adjacent cells of one line; those that do not overlap on it score
} HipKind;

typedef struct {
    HipKind kind;
    int columns, rows, layers;
    int stones; // for each player, at the start
} HipRules;

extern const GameType hip_type, squares_type, trianon_type, triples_type;

typedef Game *HipCreate(const HipRules *rules, Error *error);
BITS_DECLARE(HipCreate, hip_create);
