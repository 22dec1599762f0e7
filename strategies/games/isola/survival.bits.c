#include "strategies/games/isola/survival.h"

enum { MOST_ANSWERS = 4096 };

// What lasts_removal has found. The chase reaches most positions in many ways.
typedef struct {
    Bits free, needed; // nothing is needed if the pawn does not last
    int pawn, steps;
} Answer;

typedef struct {
    const Isola *isola;
    int effort; // once it is below 0, every answer is meaningless
    int answer_count;
    Answer answers[MOST_ANSWERS];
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

// The tiles needed against every removal, or none if one of them is fatal. An escape from one
// removal answers every other that spares the tiles it needs, so few have to be tried.
static Bits try_removals(Chase *chase, Bits free, int pawn, int steps) {
    Bits near = chase->isola->neighbours[pawn], needed = BITS_NONE;
    for (Bits threats = free; bits_any(threats);) {
        Bits first = bits_any(threats & near) ? threats & near : threats, escape = BITS_NONE;
        int tile = roomiest(chase->isola, first, free);
        if (!lasts_step(chase, free ^ bits_cell(tile), pawn, steps, &escape))
            return BITS_NONE;
        threats &= escape;
        needed |= escape;
    }
    return needed;
}

static Answer *answer_for(Chase *chase, Bits free, int pawn, int steps) {
    uint64_t hash = bits_hash((uint64_t)(pawn << 8 | steps), free);
    return &chase->answers[(hash >> 32) * (uint64_t)chase->answer_count >> 32];
}

// Like lasts_step, when a tile is removed first.
static bool lasts_removal(Chase *chase, Bits free, int pawn, int steps, Bits *needed) {
    if (steps == 0)
        return true;
    Bits exits = chase->isola->neighbours[pawn] & free;
    if (bits_count(exits) < 2 || bits_count(free) <= steps)
        return false;
    if (steps == 1) {
        *needed |= bits_cell(bits_pop(&exits));
        *needed |= bits_cell(bits_first(exits));
        return true;
    }
    Answer *answer = answer_for(chase, free, pawn, steps);
    if (answer->steps != steps || answer->pawn != pawn || bits_any(answer->free ^ free)) {
        if (--chase->effort < 0)
            return false;
        *answer = (Answer){free, try_removals(chase, free, pawn, steps), pawn, steps};
    }
    *needed |= answer->needed;
    return bits_any(answer->needed);
}

int VARIANT(isola_separated_plies)(const Isola *isola, const IsolaState *state,
                                   const Bits regions[2], int *effort) {
    Chase chase; // only the answers in use are cleared
    chase.isola = isola;
    chase.effort = *effort;
    chase.answer_count = *effort / 4 < MOST_ANSWERS ? *effort / 4 + 1 : MOST_ANSWERS;
    memset(chase.answers, 0, (size_t)chase.answer_count * sizeof(Answer));
    int mover = (uint8_t)state->turn, plies = 1;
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
