// Isola for the alpha-beta search.
#include "strategies/alphabeta/search_hooks.h"
#include "strategies/games/isola/survival.h"

static uint64_t hash(const Game *game, const State *state) {
    (void)game;
    const IsolaState *now = (const IsolaState *)state;
    uint64_t hash = hash_scramble(1 + (now->pawns[now->turn] | now->pawns[!now->turn] << 8));
    return bits_hash(hash, now->free);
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

// 256 * log2(number), with straight lines between the powers of two.
ALWAYS_INLINE int scaled_log(int number) {
    int exponent = 31 - __builtin_clz((unsigned)number);
    return 256 * (exponent - 1) + (number << 8 >> exponent);
}

// What a pawn's room is worth: how open its exits are, and its territory, the tiles that a flood
// fill reaches in three and in four steps. Sets *territory to the last.
ALWAYS_INLINE int room(const Isola *isola, Bits tiles, int pawn, Bits exits, const int weights[3],
                       Bits *territory) {
    int openness = 0;
    for (Bits rest = exits; bits_any(rest);) {
        int onward = bits_count(isola->neighbours[bits_pop(&rest)] & tiles);
        openness += onward * onward;
    }
    Bits three = isola_grow(isola, isola_grow(isola, exits) & tiles) & tiles;
    *territory = (isola_grow(isola, three) & tiles) | bits_cell(pawn);
    return (weights[0] * scaled_log(1 + openness) + weights[1] * scaled_log(1 + bits_count(three)) +
            weights[2] * scaled_log(1 + bits_count(*territory))) /
           256;
}

// The exact value if the pawns are separated and it is within reach, or else 0.
static int count_out(const Isola *isola, const IsolaState *now, Bits regions[2], int depth,
                     uint64_t *nodes) {
    Bits tiles = now->free | regions[0] | regions[1];
    regions[0] = isola_flood(isola, tiles, regions[0]);
    if (bits_any(regions[0] & regions[1]))
        return 0;
    regions[1] = isola_flood(isola, tiles, regions[1]);
    // The work about doubles with each tile of the smaller region.
    int level = depth < 12 ? depth : 12, most_tiles = 7 + level;
    if ((bits_count(regions[0]) > most_tiles && bits_count(regions[1]) > most_tiles) ||
        bits_any((regions[0] | regions[1]) & ~isola->removable))
        return 0;
    int allowed = 16 << level, effort = allowed;
    int plies = VARIANT(isola_separated_plies)(isola, now, regions, &effort);
    *nodes += (uint64_t)(allowed - (effort > 0 ? effort : 0));
    return plies == 0 ? 0 : plies & 1 ? WIN - plies : plies - WIN;
}

// The weights come from a logistic regression on the results of self-play.
static int evaluate(const Game *game, const State *state, int depth, uint64_t *nodes) {
    static const int mover_weights[3] = {242, 155, 419}, other_weights[3] = {294, 292, 297};
    enum { TEMPO = 600, SHARED_STEP = 80, ADJACENT = -205 };
    const Isola *isola = (const Isola *)game;
    const IsolaState *now = (const IsolaState *)state;
    if (wins_at_once(isola, now))
        return WIN - 1;
    int mover = (uint8_t)now->turn, own = now->pawns[mover], other = now->pawns[!mover];
    Bits tiles = isola_tiles(now), regions[2];
    Bits steps = isola_steps(isola, now, mover), exits = isola->neighbours[other] & tiles;
    int value = TEMPO + SHARED_STEP * bits_count(steps & exits) + ADJACENT * bits_has(exits, own) +
                room(isola, tiles, own, steps, mover_weights, &regions[mover]) -
                room(isola, tiles, other, exits, other_weights, &regions[!mover]);
    int exact =
        bits_any(regions[0] & regions[1]) ? 0 : count_out(isola, now, regions, depth, nodes);
    return exact ? exact : value;
}

// The removals worth trying are next to the opponent, or also next to those if it is cornered.
ALWAYS_INLINE int list_moves(const Isola *isola, const IsolaState *now, bool likely,
                             RankedMove *moves) {
    Bits tiles = now->free | bits_cell(now->pawns[now->turn]);
    Bits targets = isola->neighbours[now->pawns[!now->turn]] & tiles;
    Bits exits = targets;
    if (bits_count(exits) <= 4)
        targets = isola_grow(isola, exits) & tiles;
    int count = 0;
    for (Bits steps = isola_steps(isola, now, now->turn); bits_any(steps);) {
        int step = bits_pop(&steps);
        Bits all = isola_removals(isola, now, step), near = isola->neighbours[step];
        Bits chosen = bits_any(all & targets) ? all & targets : all;
        int rank = 32 * bits_count(near & tiles) +
                   16 * bits_count(isola_grow(isola, near & tiles) & tiles) +
                   64 * bits_has(exits, step);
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

static int other_moves(const Game *game, const State *state, RankedMove *moves) {
    return list_moves((const Isola *)game, (const IsolaState *)state, false, moves);
}

const SearchHooks VARIANT(isola_search_hooks) = {hash, evaluate, likely_moves, other_moves};
