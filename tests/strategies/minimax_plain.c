#include "tests/strategies/minimax_plain.h"

#include <math.h>

#include "engine/terms.h"
#include "tests/strategies/formula_plain.h"
#include "tests/support/testing.h"

typedef struct {
    const Game *game;
    Formula *formula;
    Term terms[FORMULA_MAX_NAMES]; // no measure for own_table and opp_table
    int seat;
} Plain;

double minimax_plain_table(int cell) {
    return cell * 7 % 5 - 1.5;
}

static double plain_leaf(const Plain *plain, const State *state) {
    const Game *game = plain->game;
    double names[FORMULA_MAX_NAMES];
    for (int i = 0; i < plain->formula->name_count; i++) {
        const Term *term = &plain->terms[i];
        names[i] = term->measure ? term_value(term, game, state, plain->seat) : 0;
        for (int cell = 0; !term->measure && cell < game->cells; cell++) {
            int holder = game->ops->holder(game, state, cell);
            bool is_own = strcmp(plain->formula->names[i].text, "own_table") == 0;
            if (holder != NOBODY && (holder == plain->seat) == is_own)
                names[i] += minimax_plain_table(cell);
        }
    }
    return formula_plain_value(plain->formula, names);
}

// The value after a move.
static double plain_value(const Plain *plain, const State *state, Move move, int depth) {
    const Game *game = plain->game;
    State next;
    game_copy(game, &next, state);
    game->ops->play(game, &next, move);
    if (game_is_over(&next)) {
        int winner = game->ops->outcome(game, &next).winner;
        return winner == NOBODY ? 0 : winner == plain->seat ? INFINITY : -INFINITY;
    }
    if (depth == 1)
        return plain_leaf(plain, &next);
    Move moves[MAX_MOVES];
    double sign = next.to_move == plain->seat ? 1 : -1, best = -INFINITY;
    for (int i = game->ops->moves(game, &next, moves); i-- > 0;)
        best = fmax(best, sign * plain_value(plain, &next, moves[i], depth - 1));
    return sign * best;
}

static double plain_best(const Plain *plain, const State *state, int depth, BestList *best) {
    Move moves[MAX_MOVES];
    int count = plain->game->ops->moves(plain->game, state, moves);
    double top = -INFINITY;
    best->count = 0;
    for (int i = 0; i < count; i++) {
        double value = plain_value(plain, state, moves[i], depth);
        best->count = value > top ? 0 : best->count;
        top = fmax(top, value);
        if (value == top)
            best->moves[best->count++] = moves[i];
    }
    return top;
}

double minimax_plain(const Game *game, const State *state, const char *formula, int depth,
                     BestList *best) {
    Error error;
    Plain plain = {game, formula_parse(formula, &error), .seat = state->to_move};
    require(plain.formula, "%s", error.message);
    for (int i = 0; i < plain.formula->name_count; i++)
        terms_find(game, plain.formula->names[i].text, &plain.terms[i]);
    double value = plain_best(&plain, state, 1, best);
    if (value < INFINITY)
        value = plain_best(&plain, state, depth, best);
    free(plain.formula);
    return value;
}
