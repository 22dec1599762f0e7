// The thermograph of one colour of queens in Dujoku, from its definition and with no cache.
#pragma once

#include <stdint.h>

enum { PLAIN_TAXES_A_PIECE = 64, PLAIN_TAXES = 8 * PLAIN_TAXES_A_PIECE };

// The first seat's lead in pieces, by who moves first and by the tax on each move.
typedef struct {
    double lead[2][PLAIN_TAXES];
} PlainThermograph;

// `open` has a bit for each cell that a queen can still take.
PlainThermograph thermograph_plain(int columns, uint64_t open);
