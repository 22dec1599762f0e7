// A danger map for Isolation: a move is rated by the exits that it leaves to each pawn.
#include "strategies/danger/danger.h"
#include "engine/games/isolation/board.h"

enum { DECISIVE = 9999 }; // more than any difference in room

// An exit counts 1, and at level 2 one more for each tile that it leads on to.
static int room(const Isolation *isolation, Bits free, Bits exits, int level) {
    int total = bits_count(exits);
    while (level == 2 && bits_any(exits))
        total += bits_count(isolation_steps_from(isolation, free, bits_pop(&exits)));
    return total;
}

static void rate(const Game *game, const State *state, int level, const Move *moves, int count,
                 float *ratings) {
    const Isolation *isolation = (const Isolation *)game;
    const IsolationState *now = (const IsolationState *)state;
    for (int i = 0; i < count; i++) {
        IsolationState next = *now;
        isolation_play(isolation, &next, moves[i]);
        Bits own = isolation_steps(isolation, &next, now->turn),
             other = isolation_steps(isolation, &next, next.turn);
        bool can_be_stranded = bits_count(own) == bits_any(own & other);
        int rating = room(isolation, next.free, own, level);
        if (level > 0 && !bits_any(other))
            rating = DECISIVE;
        else if (level > 0 && can_be_stranded)
            rating = -DECISIVE;
        else if (level > 0 && next.pawns[next.turn] != NOBODY)
            rating -= room(isolation, next.free, other, level);
        ratings[i] = (float)rating;
    }
}

const DangerRater VARIANT(isolation_danger) = {.rate = rate};
