#include "strategies/isola/survival.h"

typedef struct {
    const Isola *isola;
    int effort; // once it is below 0, every answer is meaningless
} Chase;

static int roomiest(const Isola *isola, Bits tiles, Bits free) {
    int best = 0, most = -1;
    while (bits_any(tiles)) {
        int tile = bits_pop(&tiles), room = bits_count(isola->neighbours[tile] & free);
        if (room > most) {
            most = room;
            best = tile;
        }
    }
    return best;
}

static bool lasts_removal(Chase *chase, Bits free, int pawn, int steps, Bits *needed);

// Whether the pawn can make `steps` more steps, at least one, starting now. If so, it could do that
// on any board that has the tiles added to *needed.
static bool lasts_step(Chase *chase, Bits free, int pawn, int steps, Bits *needed) {
    for (Bits options = chase->isola->neighbours[pawn] & free; bits_any(options);) {
        int step = roomiest(chase->isola, options, free);
        options ^= bits_cell(step);
        Bits after = free ^ bits_cell(step) ^ bits_cell(pawn);
        if (lasts_removal(chase, after, step, steps - 1, needed)) {
            *needed |= bits_cell(step);
            return true;
        }
    }
    return false;
}

// The same when a tile is removed first. An escape from one removal answers every other removal
// that spares the tiles it needs, so few have to be tried.
static bool lasts_removal(Chase *chase, Bits free, int pawn, int steps, Bits *needed) {
    if (steps == 0)
        return true;
    Bits near = chase->isola->neighbours[pawn], all_needed = BITS_NONE;
    if (bits_count(near & free) < 2 || bits_count(free) <= steps || --chase->effort < 0)
        return false;
    for (Bits threats = free; bits_any(threats);) {
        int tile =
            roomiest(chase->isola, bits_any(threats & near) ? threats & near : threats, free);
        Bits escape = BITS_NONE;
        if (!lasts_step(chase, free ^ bits_cell(tile), pawn, steps, &escape))
            return false;
        threats &= escape;
        all_needed |= escape;
    }
    *needed |= all_needed;
    return true;
}

int VARIANT(isola_separated_plies)(const Isola *isola, const IsolaState *state,
                                   const Bits regions[2], int *effort) {
    Chase chase = {isola, *effort};
    int mover = state->turn, plies = 1;
    for (Bits unused = BITS_NONE;; plies++) {
        int seat = mover ^ (plies & 1), steps = plies / 2 + 1;
        Bits free = regions[seat] & state->free;
        if (!(seat == mover ? lasts_step : lasts_removal)(&chase, free, state->pawns[seat], steps,
                                                          &unused))
            break;
    }
    *effort = chase.effort;
    return chase.effort < 0 ? 0 : plies;
}
