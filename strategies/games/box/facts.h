// Plain facts about a Box move, for `tiles` to weigh. Most are changes that the move makes.
#pragma once

#include "engine/games/box/box.h"

enum {
    BOX_SCORE,
    BOX_SMALL,
    BOX_LARGE,
    BOX_PREPARE,
    BOX_BLOCK,
    BOX_SPOIL,
    BOX_FILL,
    BOX_LIES,
    BOX_STANDS,
    BOX_OVERLAP,
    BOX_TOUCH,
    BOX_END,
    BOX_FACTS,
};

enum { BOX_SMALL_SIDE = 3 };

// Sets values[i] to the weighted sum of the facts about moves[i].
typedef void BoxWeigh(const Box *box, const BoxState *state, const double weights[BOX_FACTS],
                      const Move *moves, int count, double *values);
CPU_DECLARE(BoxWeigh, box_weigh);
