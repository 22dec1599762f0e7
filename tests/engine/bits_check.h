#pragma once

#include "engine/base/variant.h"

// Compares one compiled copy of the bitboard routines with loops over single cells.
typedef void BitsCheck(void);
BITS_DECLARE(BitsCheck, bits_check);
