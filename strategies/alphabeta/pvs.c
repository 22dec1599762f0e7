#include "strategies/alphabeta/pvs.h"

#include <stdlib.h>

#include "engine/base/variant.h"
#include "strategies/expectation.h"

// On a large board a node is slow enough to look at the clock each time.
enum { NODES_PER_POLL = 64, MOST_HISTORY = LOGIT, FUTILITY_MARGIN = LOGIT / 2 };

// A position being searched, and the best that its moves have shown so far.
typedef struct {
    const State *state;
    int ply, depth, alpha, beta;
    int tried;
    Move move;
    int value;
    bool is_at_least, is_at_most; // whether perfect play is proven to be so, of the moves tried
} Frame;

static Score search_position(Search *search, const State *state, int ply, int depth, int alpha,
                             int beta);

static bool is_out_of_budget(Search *search) {
    if (search->nodes >= search->next_poll) {
        search->next_poll =
            search->nodes + (search->game->cells > NARROW_CELLS ? 1 : NODES_PER_POLL);
        search->is_aborted |= budget_is_out_of_time(&search->budget);
    }
    search->is_aborted |= search->nodes >= search->budget.nodes;
    return search->is_aborted;
}

// Counts a win's or a loss's plies from `plies` earlier.
static int value_shift(int value, int plies) {
    return value >= DECISIVE ? value - plies : value <= -DECISIVE ? value + plies : value;
}

static bool may_reduce(const Search *search) {
    return search->reduces && !search->is_exhaustive;
}

static int16_t *history_of(Search *search, int seat, Move move) {
    return &search->history[seat][move * UINT32_C(0x9e3779b1) >> (32 - HISTORY_BITS)];
}

static void add_history(int16_t *history, int bonus) {
    *history = (int16_t)(*history + bonus - *history * abs(bonus) / MOST_HISTORY);
}

// The score of `next` for the frame's mover, who may be the one to move again.
static Score search_next(Search *search, const Frame *frame, const State *next, int depth,
                         int beta) {
    if (next->to_move == frame->state->to_move)
        return search_position(search, next, frame->ply + 1, depth, frame->alpha, beta);
    Score score = search_position(search, next, frame->ply + 1, depth, -beta, -frame->alpha);
    return (Score){-score.value, (score.proven & BOUND_LOWER) << 1 | score.proven >> 1};
}

static int reduction(int depth, int tried) {
    return (tried >= 2 && depth >= 2) + (tried >= 6 && depth >= 3) + (tried >= 14 && depth >= 5) +
           (tried >= 4 && depth >= 7);
}

static Score final_score(const Game *game, const Frame *frame, const State *end) {
    int winner = game->ops->outcome(game, end).winner, win = WIN - frame->ply - 1;
    return (Score){winner == NOBODY                  ? 0
                   : winner == frame->state->to_move ? win
                                                     : -win,
                   BOUND_EXACT};
}

// The outcomes of chance after a move, each searched with a full window.
typedef struct {
    Search *search;
    Frame frame;
    int lowest, highest, proven;
} Outcomes;

// The mean is taken of a formula's own values, and otherwise of something like the chance to win,
// from -1 to 1.
static double outcome_worth(void *context, const State *state) {
    Outcomes *all = context;
    Search *search = all->search;
    search->nodes++;
    Score score = game_is_over(state)
                      ? final_score(search->game, &all->frame, state)
                      : search_next(search, &all->frame, state, all->frame.depth - 1, INFINITE);
    all->lowest = score.value < all->lowest ? score.value : all->lowest;
    all->highest = score.value > all->highest ? score.value : all->highest;
    all->proven &= score.proven;
    double value = search_hooks_estimate(score.value);
    return search->formula ? formula_of_estimate((int)value)
                           : value / sqrt(value * value + 4 * LOGIT * LOGIT);
}

// Only what holds for every outcome is proven.
static __attribute__((noinline)) Score search_chance(Search *search, const Frame *frame,
                                                     const State *state) {
    Outcomes all = {search,
                    {frame->state, frame->ply, frame->depth, -INFINITE},
                    INFINITE,
                    -INFINITE,
                    BOUND_EXACT};
    double mean = expectation(search->game, state, outcome_worth, &all);
    if (all.lowest >= DECISIVE || all.highest <= -DECISIVE || all.lowest == all.highest)
        return (Score){all.lowest > 0 ? all.lowest : all.highest, all.proven};
    return (Score){search->formula ? estimate_of_formula(mean)
                                   : (int)round(2 * LOGIT * mean / sqrt(1 - mean * mean))};
}

// After the first move, a cheap search asks only whether this one is better.
static Score search_move(Search *search, const Frame *frame, Move move) {
    const Game *game = search->game;
    State next;
    game_copy(game, &next, frame->state);
    game->ops->play(game, &next, move);
    search->nodes++;
    if (next.to_move < 0)
        return game_is_over(&next) ? final_score(game, frame, &next)
                                   : search_chance(search, frame, &next);
    int depth = frame->depth - 1;
    if (frame->tried > 0 && depth > 0) {
        int less = may_reduce(search) ? reduction(frame->depth, frame->tried) : 0;
        Score score = search_next(search, frame, &next, depth - less, frame->alpha + 1);
        if (less && score.value > frame->alpha)
            score = search_next(search, frame, &next, depth, frame->alpha + 1);
        if (score.value <= frame->alpha || score.value >= frame->beta)
            return score;
    }
    return search_next(search, frame, &next, depth, frame->beta);
}

static void record(Search *search, Frame *frame, Move move, Score score) {
    frame->is_at_most &= (score.proven & BOUND_UPPER) != 0;
    if (score.value > frame->value) {
        frame->value = score.value;
        frame->move = move;
        frame->is_at_least = score.proven & BOUND_LOWER;
        if (frame->ply == 0) {
            search->root_move = move;
            search->root_score = (Score){score.value, score.proven & BOUND_LOWER};
            if (search->awaits_move && score.value > -DECISIVE)
                search->next_poll = 0;
        }
    }
    if (score.value > frame->alpha)
        frame->alpha = score.value;
    frame->tried++;
}

// Searches the `count` moves in this ply's list, best first, until one reaches beta.
static void search_moves(Search *search, Frame *frame, int count, const Move *hint) {
    RankedMove *moves = search->moves[frame->ply];
    int seat = (uint8_t)frame->state->to_move;
    for (int i = 0; i < count; i++) {
        moves[i].rank += *history_of(search, seat, moves[i].move);
        moves[i].rank += hint && moves[i].move == *hint ? 1 << 24 : 0;
    }
    for (int i = 0; i < count; i++) {
        bring_best_forward(moves + i, count - i);
        Score score = search_move(search, frame, moves[i].move);
        if (search->is_aborted)
            return;
        record(search, frame, moves[i].move, score);
        if (frame->alpha >= frame->beta) {
            int bonus = frame->depth < 8 ? frame->depth * frame->depth : 64;
            add_history(history_of(search, seat, moves[i].move), 2 * bonus);
            while (i-- > 0)
                add_history(history_of(search, seat, moves[i].move), -bonus);
            frame->is_at_most = false;
            return;
        }
    }
}

static bool is_listed(const RankedMove *moves, int count, Move move) {
    for (int i = 0; i < count; i++)
        if (moves[i].move == move)
            return true;
    return false;
}

// The hint, if there is one, is searched first. No loss is proven without trying every move.
static Score search_frame(Search *search, Frame *frame, const Move *hint) {
    const SearchHooks *hooks = search->hooks;
    RankedMove *moves = search->moves[frame->ply];
    int count = hooks->likely_moves(search->game, frame->state, moves);
    if (search->thermographs)
        search->thermographs->rank(search->game, frame->state, search->cache, moves, count);
    bool has_all = !hooks->other_moves;
    if (!has_all && (!search->is_selective || search->is_exhaustive ||
                     (hint && !is_listed(moves, count, *hint)))) {
        count += hooks->other_moves(search->game, frame->state, moves + count);
        has_all = true;
    }
    frame->value = -INFINITE;
    frame->is_at_most = true;
    search_moves(search, frame, count, hint);
    if (!has_all && frame->is_at_most && !search->is_aborted)
        search_moves(search, frame, hooks->other_moves(search->game, frame->state, moves), NULL);
    return (Score){frame->value,
                   frame->is_at_least * BOUND_LOWER | frame->is_at_most * BOUND_UPPER};
}

static bool bound_settles(int bound, int value, int alpha, int beta) {
    return bound == BOUND_EXACT || (bound == BOUND_LOWER && value >= beta) ||
           (bound == BOUND_UPPER && value <= alpha);
}

// Fail-soft: a value at or below alpha is an upper bound, one at or above beta a lower bound.
static Score search_position(Search *search, const State *state, int ply, int depth, int alpha,
                             int beta) {
    int quickest = WIN - ply - 1;
    if (alpha >= quickest)
        return (Score){quickest, BOUND_UPPER};
    if (beta <= -quickest)
        return (Score){-quickest, BOUND_LOWER};
    if (is_out_of_budget(search))
        return (Score){0};

    uint64_t hash = depth > 0 ? search_hash(search, state) : 0;
    const Entry *entry = depth > 0 ? transpositions_find(&search->table, hash) : NULL;
    Move hint = entry ? entry->move : 0;
    if (entry) {
        int value = value_shift(entry->value, ply);
        bool is_enough = entry->depth >= depth && entry->is_exhaustive >= search->is_exhaustive;
        if (bound_settles(entry->proven, value, alpha, beta) ||
            (is_enough && bound_settles(entry->bound, value, alpha, beta)))
            return (Score){value, entry->proven};
    }

    // A formula is never decisive and has no margin, so it is needed only at the leaves.
    int estimate = search->formula && depth > 0 ? 0 : search_evaluate(search, state, depth);
    if (value_is_decisive(estimate))
        return (Score){value_shift(estimate, ply), BOUND_EXACT};
    if (depth <= 0 || (may_reduce(search) && depth <= 3 && beta > -DECISIVE && !search->formula &&
                       estimate - FUTILITY_MARGIN * depth >= beta))
        return (Score){estimate};

    Frame frame = {state, ply, depth, alpha, beta};
    Score score = search_frame(search, &frame, entry ? &hint : NULL);
    if (!search->is_aborted)
        transpositions_store(&search->table, hash,
                             (Entry){.move = frame.move,
                                     .value = (int16_t)value_shift(score.value, -ply),
                                     .depth = (uint8_t)depth,
                                     .bound = (score.value > alpha) * BOUND_LOWER |
                                              (score.value < beta) * BOUND_UPPER,
                                     .proven = score.proven,
                                     .is_exhaustive = search->is_exhaustive});
    return score;
}

void pvs_search_root(Search *search, const State *root, int depth) {
    Frame frame = {root, 0, depth, -INFINITE, INFINITE};
    Move hint = search->root_move;
    Score score = search_frame(search, &frame, depth > 1 ? &hint : NULL);
    if (!search->is_aborted)
        search->root_score = score;
}

bool pvs_move_reaches(Search *search, const State *root, Move move, int depth, int value) {
    Frame frame = {root, 0, depth, value - 1, value};
    frame.tried = value_is_decisive(value) ? 0 : MAX_MOVES;
    Score score = search_move(search, &frame, move);
    return score.value >= value && !search->is_aborted &&
           (score.proven & BOUND_LOWER || !value_is_decisive(value));
}
