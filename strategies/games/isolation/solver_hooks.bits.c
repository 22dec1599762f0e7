// What the solver knows about Isolation: tiles that no pawn can reach do not matter.
#include "strategies/games/isolation/separated.h"
#include "strategies/solver/symmetry.h"

enum { PATH_EFFORT = 2000 };

static void look(const SolverHooks *hooks, const State *state, Outlook *outlook) {
    const Isolation *isolation = (const Isolation *)hooks->game;
    const IsolationState *now = (const IsolationState *)state;
    const Bits areas[2] = {isolation_area(isolation, now, 0), isolation_area(isolation, now, 1)};
    int plies = separated_plies(isolation, now, areas, &(int){PATH_EFFORT});
    const KeyPart parts[] = {{areas[0] | areas[1], 0},
                             {isolation_pawn(now, now->turn), 1},
                             {isolation_pawn(now, !now->turn), 2}};
    int value = plies & 1 ? 1 : -1;
    *outlook = plies ? (Outlook){0, value, value}
                     : (Outlook){0, -1, 1, VARIANT(symmetric_key)(hooks, parts, 3, 0)};
}

// Moves that cramp the opponent and keep the mover's room come first.
static int candidates(const SolverHooks *hooks, const State *state, int ply,
                      RankedMove moves[MAX_MOVES]) {
    (void)ply;
    const Isolation *isolation = (const Isolation *)hooks->game;
    const IsolationState *now = (const IsolationState *)state;
    int count = 0;
    for (Bits steps = isolation_steps(isolation, now, now->turn); bits_any(steps);) {
        IsolationState next = *now;
        Move move = (Move)bits_pop(&steps);
        isolation_play(isolation, &next, move);
        if (next.to_move == NOBODY) {
            moves[0] = (RankedMove){move};
            return 1;
        }
        int own = bits_count(isolation_steps(isolation, &next, now->turn));
        int other = bits_count(isolation_steps(isolation, &next, next.turn));
        moves[count++] = (RankedMove){move, own - 2 * other};
    }
    return count;
}

SolverHooksCreate VARIANT(isolation_solver_hooks_create);
SolverHooks *VARIANT(isolation_solver_hooks_create)(const Game *game, Error *error) {
    return VARIANT(symmetric_create)((SolverHooks){game, look, candidates},
                                     ((const Isolation *)game)->board, error);
}
