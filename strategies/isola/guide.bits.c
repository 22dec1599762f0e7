// Isola for the alpha-beta search.
#include "strategies/alphabeta/guide.h"
#include "strategies/isola/survival.h"

static uint64_t hash(const Game *game, const State *state) {
    (void)game;
    const IsolaState *now = (const IsolaState *)state;
    uint64_t hash = hash_scramble(1 + (now->pawns[now->turn] | now->pawns[!now->turn] << 8));
    for (int i = 0; i < BITS_WORDS; i++)
        hash = hash_add(hash, BITS_WORD(now->free, i));
    return hash;
}

// The opponent's last exit is removed, or stepped on, or one of each.
ALWAYS_INLINE bool wins_at_once(const Isola *isola, const IsolaState *now) {
    Bits exits =
        isola->neighbours[now->pawns[!now->turn]] & (now->free | bits_cell(now->pawns[now->turn]));
    int count = bits_count(exits);
    if (count > 2)
        return false;
    for (Bits steps = exits & isola_steps(isola, now, now->turn); bits_any(steps);)
        if (!bits_any(exits & ~bits_cell(bits_pop(&steps)) & ~isola->removable))
            return true;
    return count < 2 && !bits_any(exits & ~isola->removable);
}

// The tiles that each pawn reaches no later than the other does.
ALWAYS_INLINE void flood(const Isola *isola, const IsolaState *now, Bits regions[2]) {
    Bits red = bits_cell(now->pawns[0]), blue = bits_cell(now->pawns[1]);
    for (Bits open = now->free;;) {
        Bits new_red = isola_grow(isola, red) & open, new_blue = isola_grow(isola, blue) & open;
        if (!bits_any(new_red | new_blue))
            break;
        red |= new_red;
        blue |= new_blue;
        open &= ~(new_red | new_blue);
    }
    regions[0] = red;
    regions[1] = blue;
}

ALWAYS_INLINE int freedom(const Isola *isola, const IsolaState *now, int seat, Bits region) {
    static const int by_steps[9] = {-600, -300, -100, 0, 60, 100, 130, 150, 170};
    Bits steps = isola_steps(isola, now, seat);
    return by_steps[bits_count(steps)] + 20 * bits_count(isola_grow(isola, steps) & now->free) +
           15 * bits_count(region);
}

static int evaluate(const Game *game, const State *state, int depth, uint64_t *nodes) {
    const Isola *isola = (const Isola *)game;
    const IsolaState *now = (const IsolaState *)state;
    if (wins_at_once(isola, now))
        return WIN - 1;
    Bits regions[2];
    flood(isola, now, regions);
    if (!bits_any(isola_grow(isola, regions[0]) & regions[1]) &&
        !bits_any((regions[0] | regions[1]) & ~isola->removable)) {
        int allowed = 16 << (depth < 12 ? depth : 12), effort = allowed;
        int plies = VARIANT(isola_separated_plies)(isola, now, regions, &effort);
        *nodes += (uint64_t)(allowed - (effort > 0 ? effort : 0));
        if (plies)
            return plies & 1 ? WIN - plies : plies - WIN;
    }
    int mover = now->turn;
    return guide_estimate(freedom(isola, now, mover, regions[mover]) -
                          freedom(isola, now, !mover, regions[!mover]) + 100);
}

// The removals worth trying are next to the opponent, or also next to those if it is cornered.
ALWAYS_INLINE int list_moves(const Isola *isola, const IsolaState *now, bool likely,
                             RankedMove moves[MAX_MOVES]) {
    Bits tiles = now->free | bits_cell(now->pawns[now->turn]);
    Bits targets = isola->neighbours[now->pawns[!now->turn]] & tiles;
    Bits exits = targets;
    if (bits_count(exits) <= 2)
        targets = isola_grow(isola, exits) & tiles;
    int count = 0;
    for (Bits steps = isola_steps(isola, now, now->turn); bits_any(steps);) {
        int step = bits_pop(&steps);
        Bits all = isola_removals(isola, now, step), near = isola->neighbours[step];
        Bits chosen = bits_any(all & targets) ? all & targets : all;
        int rank = 64 * bits_count(near & tiles) + 64 * bits_has(exits, step);
        if (likely && !bits_any(all))
            moves[count++] = (RankedMove){isola_move(step, step), rank};
        for (Bits removals = likely ? chosen : all ^ chosen; bits_any(removals);) {
            int tile = bits_pop(&removals);
            moves[count++] =
                (RankedMove){isola_move(step, tile),
                             rank + 32 * bits_count(isola->neighbours[tile] & tiles) +
                                 128 * bits_has(exits, tile) - 64 * bits_has(near, tile)};
        }
    }
    return count;
}

static int likely_moves(const Game *game, const State *state, RankedMove moves[MAX_MOVES]) {
    return list_moves((const Isola *)game, (const IsolaState *)state, true, moves);
}

static int other_moves(const Game *game, const State *state, RankedMove moves[MAX_MOVES]) {
    return list_moves((const Isola *)game, (const IsolaState *)state, false, moves);
}

const Guide VARIANT(isola_guide) = {hash, evaluate, likely_moves, other_moves};
