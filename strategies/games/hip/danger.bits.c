// Van Maanen's danger map, for Hip and Trianon.
#include "strategies/danger/danger.h"
#include "engine/games/hip/board.h"

static void rate(const Game *game, const State *state, int level, const Move *moves, int count,
                 float *ratings) {
    const Hip *hip = (const Hip *)game;
    const HipState *now = (const HipState *)state;
    Bits own_fatal = now->completing[now->turn];
    Bits other_fatal = level >= 1 ? now->completing[!now->turn] : BITS_NONE;
    Bits own_warned = level == 2 ? hip_warned(hip, now, now->turn) : BITS_NONE;
    Bits other_warned = level == 2 ? hip_warned(hip, now, !now->turn) : BITS_NONE;
    for (int i = 0; i < count; i++) {
        int cell = (int)moves[i]; // dangers are in half points
        int fatal = 4 * bits_has(own_fatal, cell) + 2 * bits_has(other_fatal, cell);
        int warning = 3 * bits_has(own_warned, cell) | bits_has(other_warned, cell);
        ratings[i] = (float)-(fatal > warning ? fatal : warning) / 2;
    }
}

// The fewest cells fatal to the mover, then the fewest others warned. A move lifts a warning only
// from its own cell and from cells that it makes fatal, so the rest need no second look.
static void break_ties(const Game *game, const State *state, const Move *moves, int count,
                       float *ratings) {
    const Hip *hip = (const Hip *)game;
    const HipState *now = (const HipState *)state;
    Bits warned_before = hip_warned(hip, now, now->turn), other = now->stones[!now->turn];
    for (int i = 0; i < count; i++) {
        int cell = (int)moves[i];
        Bits own = now->stones[now->turn] | bits_cell(cell), empty = ~(own | other);
        Bits fatal = (now->completing[now->turn] | hip_completing(hip, own, cell)) & empty;
        Bits warned = warned_before |
                      hip_warned_among(hip, hip->first[cell], hip->first[cell + 1], own, other);
        ratings[i] = (float)-(bits_count(fatal) * BITS_CELLS + bits_count(warned & empty & ~fatal));
    }
}

const DangerRater VARIANT(hip_danger) = {rate, break_ties};
