// What the solver knows about Isola. Tiles that no pawn can reach are only counted, and the
// mobility search, asked for a win, rules out most removals when a pawn is in danger.
#include "strategies/games/isola/mobility_greedy.h"
#include "strategies/games/isola/mobility_proof.h"
#include "strategies/games/isola/solver_table.h"
#include "strategies/solver/symmetry.h"

enum { MANY_TILES = 15, THREAT_PLIES = 3 };

ALWAYS_INLINE Bits reachable(const Isola *isola, const IsolaState *now) {
    Bits tiles = isola_tiles(now), pawns = tiles ^ now->free;
    return isola_flood(isola, tiles, pawns) ^ pawns;
}

static void look(const SolverHooks *hooks, const State *state, Outlook *outlook) {
    const Isola *isola = (const Isola *)hooks->game;
    const IsolaState *now = (const IsolaState *)state;
    Bits tiles = reachable(isola, now), mover = bits_cell(now->pawns[now->turn]);
    const KeyPart parts[] = {{tiles, 0}, {mover, 1}, {bits_cell(now->pawns[!now->turn]), 2}};
    int spare = bits_count(now->free & ~tiles & isola->removable);
    *outlook = (Outlook){0, -1, 1, VARIANT(symmetric_key)(hooks, parts, 3, (uint64_t)spare)};
}

// A prover whose goal is to strand the other pawn, for a search that ends `plies` from now.
ALWAYS_INLINE void prepare(Prover *prover, const Isola *isola, const IsolaState *now, int plies) {
    static const atomic_bool never = false;
    *prover = (Prover){isola, .leaf_tiles = proof_leaf_tiles(isola, now, plies), .stop = &never};
    memset(&prover->goal.needs[GOAL_PADDING + 1], GOAL_UNREACHABLE, MAX_STEPS);
}

// Looks further ahead where a short win would save a larger search.
ALWAYS_INLINE bool find_short_win(const Isola *isola, const IsolaState *now, int ply, Move *move) {
    MoveSet wins;
    if (greedy_wins(isola, now, &wins)) {
        *move = isola_move(wins.steps[0], bits_first(wins.removals[0]));
        return true;
    }
    int furthest = bits_count(now->free) < MANY_TILES ? 3 : ply >= ROOT_PLIES ? 5 : 7;
    for (int plies = 3; plies <= furthest; plies += 2) {
        Prover prover;
        prepare(&prover, isola, now, plies);
        int me = now->pawns[now->turn], you = now->pawns[!now->turn];
        if (VARIANT(mobility_prove)(&prover, now->free, me, you, plies).wins) {
            *move = isola_move(prover.killers[plies].step, prover.killers[plies].removal);
            return true;
        }
    }
    return false;
}

static int candidates(const SolverHooks *hooks, const State *state, int ply,
                      RankedMove moves[MAX_MOVES]) {
    const Isola *isola = (const Isola *)hooks->game;
    const IsolaState *now = (const IsolaState *)state;
    moves[0].rank = 0;
    if (find_short_win(isola, now, ply, &moves[0].move))
        return 1;
    int me = now->pawns[now->turn], you = now->pawns[!now->turn], count = 0;
    Prover prover;
    prepare(&prover, isola, now, 1 + THREAT_PLIES);
    Bits spare = now->free & ~reachable(isola, now) & isola->removable;
    Bits repeats = bits_any(spare) ? spare ^ bits_cell(bits_first(spare)) : BITS_NONE;
    for (Bits steps = isola_steps(isola, now, now->turn); bits_any(steps);) {
        int step = bits_pop(&steps);
        Bits after = now->free ^ bits_cell(me) ^ bits_cell(step), spoilers;
        Bits removals = move_set_removals(isola, now, step) & ~repeats;
        if (VARIANT(mobility_probe)(&prover, after, you, step, THREAT_PLIES, &spoilers).wins)
            removals &= spoilers & after;
        while (bits_any(removals)) { // cramping the opponent makes for the smallest proofs
            int removal = bits_pop(&removals);
            Bits free = after & ~bits_cell(removal), exits = isola->neighbours[you] & free;
            int room = 2 * bits_count(exits) + 3 * bits_count(isola_grow(isola, exits) & free);
            moves[count++] = (RankedMove){isola_move(step, removal), -room};
        }
    }
    return count;
}

SolverHooksCreate VARIANT(isola_solver_hooks_create);
SolverHooks *VARIANT(isola_solver_hooks_create)(const Game *game, Error *error) {
    SolverHooks hooks = {game, look, candidates, VARIANT(isola_table_cost),
                         VARIANT(isola_tabulate)};
    return VARIANT(symmetric_create)(hooks, ((const Isola *)game)->removable, error);
}
