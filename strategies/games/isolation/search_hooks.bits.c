// Isolation for the alpha-beta search.
#include "strategies/alphabeta/search_hooks.h"
#include "strategies/games/isolation/separated.h"

static uint64_t hash(const Game *game, const State *state) {
    (void)game;
    const IsolationState *now = (const IsolationState *)state;
    int pawns = (now->pawns[now->turn] + 1) << 9 | (now->pawns[!now->turn] + 1);
    return bits_hash(hash_scramble(1 + (uint64_t)pawns), now->free);
}

// Both pawns spread at once: a tile belongs to whoever gets there first, and ties go to the mover.
// The value is the mover's lead in those tiles and in moves, each as a share of both sides' sum.
static int evaluate(const Game *game, const State *state, int depth, uint64_t *nodes) {
    const Isolation *isolation = (const Isolation *)game;
    const IsolationState *now = (const IsolationState *)state;
    int mover = (uint8_t)now->turn;
    Bits own = isolation_steps(isolation, now, mover),
         other = isolation_steps(isolation, now, !mover);
    int steps = bits_count(own), exits = bits_count(other);
    if (exits == 0 || (exits == 1 && bits_any(own & other)))
        return WIN - 1;
    Bits areas[2], contested = own & other;
    areas[mover] = own;
    areas[!mover] = other &= ~own;
    for (Bits rest = now->free & ~(own | other); bits_any(own | other); rest &= ~(own | other)) {
        own = isolation_spread(isolation, now->free, own);
        other = isolation_spread(isolation, now->free, other);
        contested |= (own & (areas[!mover] | other)) | (other & areas[mover]);
        areas[mover] |= own &= rest;
        areas[!mover] |= other &= rest & ~own;
    }
    if (!bits_any(contested)) {
        int allowed = 64 << (depth < 10 ? depth : 10), effort = allowed;
        int plies = separated_plies(isolation, now, areas, &effort);
        *nodes += (uint64_t)(allowed - (effort > 0 ? effort : 0)) / 8;
        if (plies)
            return plies & 1 ? WIN - plies : plies - WIN;
    }
    int tiles = bits_count(areas[mover]), lost = bits_count(areas[!mover]);
    return 3 * LOGIT * (tiles - lost) / (tiles + lost) + LOGIT * (steps - exits) / (steps + exits);
}

static int likely_moves(const Game *game, const State *state, RankedMove moves[MAX_MOVES]) {
    const Isolation *isolation = (const Isolation *)game;
    const IsolationState *now = (const IsolationState *)state;
    Bits exits = isolation_steps(isolation, now, !now->turn);
    int count = 0;
    for (Bits steps = isolation_steps(isolation, now, now->turn); bits_any(steps);) {
        int step = bits_pop(&steps), onward = bits_count(isolation->neighbours[step] & now->free);
        moves[count++] = (RankedMove){(Move)step, 32 * (onward + bits_has(exits, step))};
    }
    return count;
}

const SearchHooks VARIANT(isolation_search_hooks) = {hash, evaluate, likely_moves};
