#include "strategies/solver/prove.h"

#include "engine/base/worker_pool.h"

enum { POLL_NODES = 128, SHARED_PLIES = 12, PUT_OFF = INT32_MIN };

typedef struct {
    const State *state;
    int target, ply;
    RankedMove *candidates; // free room
    double share;           // of the whole question
} Node;

static bool is_done(const ProofThread *thread) {
    return atomic_load_explicit(&thread->search->done, memory_order_relaxed);
}

static bool is_main(const ProofThread *thread) {
    return thread == thread->search->threads;
}

static uint64_t add_nodes(ProofThread *thread) {
    uint64_t fresh = thread->nodes - thread->reported;
    thread->reported = thread->nodes;
    return atomic_fetch_add_explicit(&thread->search->nodes, fresh, memory_order_relaxed) + fresh;
}

static void report(ProofThread *thread) {
    ProofSearch *search = thread->search;
    uint64_t nodes = add_nodes(thread);
    if (!is_main(thread))
        return;
    memo_reserve(&search->memo, search->earlier_nodes + nodes);
    search->solution->nodes = nodes;
    if (!watcher_goes_on(search->watcher, search->solution) || nodes >= search->node_limit)
        atomic_store(&search->done, true);
}

// The winner decides the sign, even if a plug-in's scores disagree.
static int final_value(const Game *game, const State *state, int seat) {
    Outcome outcome = game->ops->outcome(game, state);
    if (outcome.winner == NOBODY)
        return 0;
    int margin =
        game->has_scores ? outcome.scores[outcome.winner] - outcome.scores[!outcome.winner] : 1;
    margin = margin < 1 ? 1 : margin;
    return outcome.winner == seat ? margin : -margin;
}

static int prove(ProofThread *thread, const Node *node, bool may_put_off);

// As prove, for the position after the move, but from the mover's side.
static int prove_move(ProofThread *thread, Node node, Move move, bool may_put_off) {
    const Game *game = thread->search->hooks->game;
    int mover = (unsigned char)node.state->to_move;
    State next;
    game_copy(game, &next, node.state);
    game->ops->play(game, &next, move);
    if (game_is_over(&next))
        return final_value(game, &next, mover);
    node.state = &next;
    node.ply++;
    if (next.to_move == mover)
        return prove(thread, &node, may_put_off);
    node.target = 1 - node.target;
    int bound = prove(thread, &node, may_put_off);
    return bound == PUT_OFF ? PUT_OFF : -bound;
}

// As prove, by trying the moves; sets `best` if one reaches the target.
static int prove_moves(ProofThread *thread, const Node *node, Move *best) {
    const SolverHooks *hooks = thread->search->hooks;
    RankedMove *candidates = node->candidates;
    int count = hooks->candidates(hooks, node->state, node->ply, candidates), put_off = 0;
    int most = hooks->game->has_scores ? -SOLVER_MOST : -1;
    Node below = *node;
    below.candidates += count;
    if (below.candidates > thread->candidates + CANDIDATE_ROOM)
        atomic_store(&thread->search->done, true);
    below.share /= count + !count;
    double *progress =
        is_main(thread) && node->ply < 3 ? &thread->search->solution->progress : NULL;
    // Moves that are put off gather at the front, for a second round.
    for (int i = 0; i < count + put_off && !is_done(thread); i++) {
        if (i < count)
            bring_best_forward(&candidates[i], count - i);
        Move move = candidates[i < count ? i : i - count].move;
        double before = progress ? *progress : 0;
        int bound = prove_move(thread, below, move, i > 0 && i < count);
        if (bound == PUT_OFF) {
            candidates[put_off++].move = move;
            continue;
        }
        if (bound >= node->target) {
            *best = move;
            return bound;
        }
        most = bound > most ? bound : most;
        if (progress)
            *progress = before + below.share;
    }
    return most;
}

// Returns a bound on the value: a lower one that reaches the target, or an upper one that does not.
// It may instead return PUT_OFF if that is allowed. Once the search is done it means nothing.
static int prove(ProofThread *thread, const Node *node, bool may_put_off) {
    ProofSearch *search = thread->search;
    if (++thread->nodes % POLL_NODES == 0 || node->ply < ROOT_PLIES)
        report(thread);
    Outlook outlook;
    search->hooks->look(search->hooks, node->state, &outlook);
    int wanted = node->target - outlook.banked;
    if (outlook.low < wanted && outlook.high >= wanted)
        memo_recall(&search->memo, &outlook);
    if (outlook.low >= wanted || outlook.high < wanted)
        return outlook.banked + (outlook.low >= wanted ? outlook.low : outlook.high);

    uint64_t mark = outlook.key.words[0], nodes = thread->nodes;
    _Atomic uint64_t *busy = search->thread_count > 1 && node->ply <= SHARED_PLIES
                                 ? &search->busy[mark % BUSY_SLOTS]
                                 : NULL;
    if (busy && atomic_exchange_explicit(busy, mark, memory_order_relaxed) == mark && may_put_off)
        return PUT_OFF;
    Move best;
    int bound = prove_moves(thread, node, &best);
    *(bound >= node->target ? &outlook.low : &outlook.high) = bound - outlook.banked;
    if (!is_done(thread))
        memo_store(&search->memo, &outlook, thread->nodes - nodes);
    if (busy)
        atomic_store_explicit(busy, 0, memory_order_relaxed);
    return bound;
}

static void prove_root(void *context, int index) {
    ProofSearch *search = context;
    ProofThread *thread = &search->threads[index];
    const Game *game = search->hooks->game;
    Move legal[MAX_MOVES];
    game->ops->moves(game, search->root, legal);
    Move best = legal[0]; // stands if every move loses, and so none is a candidate
    int bound =
        prove_moves(thread, &(Node){search->root, search->target, 0, thread->candidates, 1}, &best);
    add_nodes(thread);
    if (!atomic_exchange(&search->done, true)) {
        search->has_answer = true;
        search->bound = bound;
        search->best = best;
    }
}

bool prove_target(ProofSearch *search, int target) {
    Solution *solution = search->solution;
    solution->progress = 0;
    search->target = target;
    search->done = search->has_answer = false;
    worker_pool_run(search->thread_count, prove_root, search);
    solution->nodes = search->nodes;
    if (search->has_answer && search->bound >= target) {
        solution->low = search->bound;
        solution->best = search->best;
        solution->has_best = true;
    } else if (search->has_answer) {
        solution->high = search->bound;
    }
    return search->has_answer;
}
