// A danger map for Dujoku: a move is rated by the moves that it closes to each side.
#include "strategies/danger/danger.h"
#include "engine/games/dujoku/board.h"

static Bits reached_from(const Dujoku *dujoku, int colour, Bits cells) {
    Bits reached = BITS_NONE;
    while (bits_any(cells))
        reached |= dujoku_reached(dujoku, colour, bits_pop(&cells));
    return reached;
}

// The mover's share of a colour's open cells less the others', as one number. At level 2 a cell
// counts double if the other side cannot close it with that colour.
ALWAYS_INLINE float balance(const Dujoku *dujoku, int colour, Bits open, Bits own, int level) {
    Bits mine = open & own, theirs = open & ~own;
    int ahead = bits_count(mine), behind = level > 0 ? bits_count(theirs) : 0;
    if (level == 2) {
        ahead += bits_count(mine & ~reached_from(dujoku, colour, theirs));
        behind += bits_count(theirs & ~reached_from(dujoku, colour, mine));
    }
    return (float)ahead - (float)behind / (float)(dujoku->base.players - 1);
}

static void rate(const Game *game, const State *state, int level, const Move *moves, int count,
                 float *ratings) {
    const Dujoku *dujoku = (const Dujoku *)game;
    const DujokuState *now = (const DujokuState *)state;
    Bits own = dujoku->owned[now->turn];
    float before[DUJOKU_COLOURS];
    for (int colour = 0; colour < dujoku->colours; colour++)
        before[colour] = balance(dujoku, colour, now->open[colour], own, level);
    for (int i = 0; i < count; i++) {
        int colour = dujoku_colour(moves[i]), cell = dujoku_cell(moves[i]);
        // The move itself is no loss, but the other colours that fitted its cell are.
        int lost = -1;
        for (int other = 0; other < dujoku->colours; other++)
            lost += other != colour && bits_has(now->open[other], cell);
        Bits open = now->open[colour] & ~dujoku_reached(dujoku, colour, cell);
        ratings[i] = balance(dujoku, colour, open, own, level) - before[colour] - (float)lost;
    }
}

static void title(int plane, char *text, size_t size) {
    snprintf(text, size, "danger map of colour %c", DUJOKU_LETTERS[plane]);
}

const DangerRater VARIANT(dujoku_danger) = {.rate = rate, .title = title};
