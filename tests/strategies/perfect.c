#include "tests/strategies/perfect.h"

int perfect_move_value(const Game *game, const State *state, Move move) {
    State next;
    game_copy(game, &next, state);
    game->ops->play(game, &next, move);
    int value = 0;
    if (!game_is_over(&next))
        value = (next.to_move == state->to_move ? 1 : -1) * perfect_value(game, &next);
    else if (game->ops->outcome(game, &next).winner != NOBODY)
        value = (game->ops->outcome(game, &next).winner == state->to_move ? 1 : -1) * PERFECT_WIN;
    return value - (value > 0) + (value < 0);
}

int perfect_value(const Game *game, const State *state) {
    Move moves[MAX_MOVES];
    int best = -PERFECT_WIN;
    for (int i = game->ops->moves(game, state, moves); i-- > 0;) {
        int value = perfect_move_value(game, state, moves[i]);
        best = value > best ? value : best;
    }
    return best;
}

static bool has_few_leaves(const Game *game, const State *state, long *allowed) {
    Move moves[MAX_MOVES];
    int count = game->ops->moves(game, state, moves);
    *allowed -= count == 0;
    for (int i = 0; i < count && *allowed >= 0; i++) {
        State next;
        game_copy(game, &next, state);
        game->ops->play(game, &next, moves[i]);
        has_few_leaves(game, &next, allowed);
    }
    return *allowed >= 0;
}

// Steps back from the end of the longest of a few random games, since those fill the board.
void perfect_late_position(const Game *game, long leaves, Rng *rng, State *state) {
    for (bool found = false; !found;) {
        State start, now;
        Line longest = {.count = 0}, line;
        game->ops->start(game, &start, rng);
        for (int attempt = 0; attempt < 30; attempt++) {
            game_copy(game, &now, &start);
            for (line.count = 0; !game_is_over(&now); line.count++) {
                line.moves[line.count] = game_random_move(game, &now, rng);
                game->ops->play(game, &now, line.moves[line.count]);
            }
            if (line.count > longest.count)
                longest = line;
        }
        for (int plies = longest.count; plies-- > 0; found = true) {
            game_copy(game, &now, &start);
            for (int ply = 0; ply < plies; ply++)
                game->ops->play(game, &now, longest.moves[ply]);
            long allowed = leaves;
            if (!has_few_leaves(game, &now, &allowed))
                break;
            game_copy(game, state, &now);
        }
    }
}
