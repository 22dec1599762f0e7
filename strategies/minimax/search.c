#include "strategies/minimax/search.h"

#include <float.h>

#include "strategies/expectation.h"

typedef struct {
    LeafEvaluator evaluator;
    const Turn *turn;
    int seat;
    double draw;
    uint64_t nodes;
    Move killers[FIXED_DEPTH_MOST]; // by depth left: the move that was best last
} Search;

static double node_value(Search *search, const State *state, int depth, double low, double high);

static double final_value(const Search *search, const State *state) {
    int winner = search->evaluator.game->ops->outcome(search->evaluator.game, state).winner;
    return winner == NOBODY ? search->draw : FIXED_DEPTH_WIN * (winner == search->seat ? 1 : -1);
}

typedef struct {
    Search *search;
    int depth; // left after the move that chance follows
} AfterChance;

static double outcome_value(void *context, const State *state) {
    const AfterChance *after = context;
    Search *search = after->search;
    search->nodes++;
    return game_is_over(state) ? final_value(search, state)
           : after->depth == 0
               ? search->evaluator.leaf_value(search->evaluator.context, state, search->seat)
               : node_value(search, state, after->depth, -FIXED_DEPTH_WIN, FIXED_DEPTH_WIN);
}

// The value after a move: exact if it lies between low and high, else a bound on the same side.
static double move_value(Search *search, const State *state, Move move, int depth, double low,
                         double high) {
    const Game *game = search->evaluator.game;
    State next;
    game_copy(game, &next, state);
    game->ops->play(game, &next, move);
    search->nodes++;
    if (next.to_move >= 0)
        return depth == 1
                   ? search->evaluator.leaf_value(search->evaluator.context, &next, search->seat)
                   : node_value(search, &next, depth - 1, low, high);
    return game_is_over(&next)
               ? final_value(search, &next)
               : expectation(game, &next, outcome_value, &(AfterChance){search, depth - 1});
}

// The same guarantee, for a game that is not over. Once the turn is stopped it means nothing.
static double node_value(Search *search, const State *state, int depth, double low, double high) {
    if (turn_is_stopped(search->turn))
        return 0;
    const Game *game = search->evaluator.game;
    Move moves[MAX_MOVES];
    int count = game->ops->moves(game, state, moves);
    for (int i = 1; i < count; i++)
        if (moves[i] == search->killers[depth]) {
            moves[i] = moves[0];
            moves[0] = search->killers[depth];
            break;
        }
    bool own_turn = state->to_move == search->seat;
    for (int i = 0; i < count; i++) {
        double value = move_value(search, state, moves[i], depth, low, high);
        if (own_turn ? value <= low : value >= high)
            continue;
        search->killers[depth] = moves[i];
        if (own_turn ? value >= high : value <= low)
            return value;
        *(own_turn ? &low : &high) = value;
    }
    return own_turn ? low : high;
}

// Starts with best->moves[0], since a good move's value cuts the other searches short.
static void search_to(Search *search, int depth, BestMoves *best) {
    const State *state = search->turn->state;
    Move first = best->moves[0];
    double first_value = move_value(search, state, first, depth, -FIXED_DEPTH_WIN, FIXED_DEPTH_WIN);
    int count = search->evaluator.game->ops->moves(search->evaluator.game, state, best->moves);
    best->value = first_value;
    best->count = 0;
    for (int i = 0; i < count; i++)
        best_moves_offer(best, best->moves[i],
                         best->moves[i] == first
                             ? first_value
                             : move_value(search, state, best->moves[i], depth,
                                          window_floor(best->value), FIXED_DEPTH_WIN));
    best->nodes = search->nodes;
}

static void search_root(LeafEvaluator evaluator, const Turn *turn, int depth, double draw,
                        BestMoves *best) {
    Search search = {evaluator, turn, turn->state->to_move, draw};
    evaluator.game->ops->moves(evaluator.game, turn->state, best->moves);
    search_to(&search, 1, best);
    if (depth > 1 && best->value < FIXED_DEPTH_WIN)
        search_to(&search, depth, best);
}

void fixed_depth_search(LeafEvaluator evaluator, const Turn *turn, int depth, BestMoves *best) {
    search_root(evaluator, turn, depth, 0, best);
}

// The value then follows what a draw is worth.
bool fixed_depth_is_drawn(LeafEvaluator evaluator, const Turn *turn, int depth) {
    BestMoves best;
    for (int sign = -1; sign <= 1; sign += 2) {
        search_root(evaluator, turn, depth, sign * DBL_MIN, &best);
        if (best.value != sign * DBL_MIN)
            return false;
    }
    return true;
}

void fixed_depth_describe(const BestMoves *best, Analysis *analysis) {
    analysis->kind = best->value == FIXED_DEPTH_WIN    ? VALUE_WIN
                     : best->value == -FIXED_DEPTH_WIN ? VALUE_LOSS
                                                       : VALUE_NUMBER;
    analysis->value = analysis->kind == VALUE_NUMBER ? best->value : 0;
    analysis->nodes = best->nodes;
    analysis->best_count = best->count;
    memcpy(analysis->best, best->moves, (size_t)best->count * sizeof *best->moves);
}

void fixed_depth_report(double value, uint64_t nodes, int depth, SearchInfo *info) {
    if (value == FIXED_DEPTH_WIN || value == -FIXED_DEPTH_WIN)
        search_info_set_mate(info, value > 0, depth);
    else
        search_info_set_score(info, value);
    info->depth = depth;
    info->nodes = nodes;
}
