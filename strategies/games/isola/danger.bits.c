// A danger map for Isola: a move is rated by the exits that it leaves to each pawn.
#include "strategies/danger/danger.h"
#include "engine/games/isola/board.h"

enum { DECISIVE = 100 }; // more than any difference in room

// An exit counts 1, and at level 2 one more for each tile that it leads on to.
ALWAYS_INLINE int room(const Isola *isola, Bits tiles, Bits exits, int level) {
    int total = bits_count(exits);
    while (level == 2 && bits_any(exits))
        total += bits_count(isola->neighbours[bits_pop(&exits)] & tiles);
    return total;
}

static void rate(const Game *game, const State *state, int level, const Move *moves, int count,
                 float *ratings) {
    const Isola *isola = (const Isola *)game;
    const IsolaState *now = (const IsolaState *)state;
    for (int i = 0; i < count; i++) {
        IsolaState next = *now;
        isola_play(isola, &next, moves[i]);
        Bits own = isola_steps(isola, &next, now->turn),
             other = isola_steps(isola, &next, next.turn);
        int rating = room(isola, next.free, own, level);
        if (level > 0 && !bits_any(other))
            rating = DECISIVE;
        else if (level > 0)
            rating -= room(isola, next.free, other, level) + (bits_count(own) < 2 ? DECISIVE : 0);
        ratings[i] = (float)rating;
    }
}

static void title(int plane, char *text, size_t size) {
    snprintf(text, size, "danger map of %s", plane ? "removals" : "steps");
}

const DangerRater VARIANT(isola_danger) = {.rate = rate, .title = title};
