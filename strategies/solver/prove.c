#include "strategies/solver/prove.h"

#include "engine/base/worker_pool.h"

enum { POLL_NODES = 128, SHARED_PLIES = 12, PUT_OFF = INT32_MIN };

typedef struct {
    const State *state;
    int target, ply;
    RankedMove *candidates; // free room
    double share;           // of the whole question
} Node;

static bool is_done(const Member *member) {
    return atomic_load_explicit(&member->team->done, memory_order_relaxed);
}

static bool is_leader(const Member *member) {
    return member == member->team->members;
}

static uint64_t add_nodes(Member *member) {
    uint64_t fresh = member->nodes - member->reported;
    member->reported = member->nodes;
    return atomic_fetch_add_explicit(&member->team->nodes, fresh, memory_order_relaxed) + fresh;
}

static void report(Member *member) {
    Team *team = member->team;
    uint64_t nodes = add_nodes(member);
    if (!is_leader(member))
        return;
    memo_reserve(&team->memo, team->earlier_nodes + nodes);
    team->solution->nodes = nodes;
    if (!watcher_goes_on(team->watcher, team->solution) || nodes >= team->node_limit)
        atomic_store(&team->done, true);
}

static int final_value(const Game *game, const State *state, int seat) {
    Outcome outcome = game->ops->outcome(game, state);
    if (game->has_scores)
        return outcome.scores[seat] - outcome.scores[!seat];
    return outcome.winner == NOBODY ? 0 : outcome.winner == seat ? 1 : -1;
}

static int prove(Member *member, const Node *node, bool may_put_off);

// As prove, for the position after the move, but from the mover's side.
static int prove_move(Member *member, Node node, Move move, bool may_put_off) {
    const Game *game = member->team->hooks->game;
    int mover = (unsigned char)node.state->to_move;
    State next;
    game_copy(game, &next, node.state);
    game->ops->play(game, &next, move);
    if (game_is_over(&next))
        return final_value(game, &next, mover);
    node.state = &next;
    node.ply++;
    if (next.to_move == mover)
        return prove(member, &node, may_put_off);
    node.target = 1 - node.target;
    int bound = prove(member, &node, may_put_off);
    return bound == PUT_OFF ? PUT_OFF : -bound;
}

// As prove, by trying the moves; sets `best` if one reaches the target.
static int prove_moves(Member *member, const Node *node, Move *best) {
    const SolverHooks *hooks = member->team->hooks;
    RankedMove *candidates = node->candidates;
    int count = hooks->candidates(hooks, node->state, node->ply, candidates), put_off = 0;
    int most = hooks->game->has_scores ? -SOLVER_MOST : -1;
    Node below = *node;
    below.candidates += count;
    below.share /= count + !count;
    double *progress =
        is_leader(member) && node->ply < 3 ? &member->team->solution->progress : NULL;
    // Moves that are put off gather at the front, for a second round.
    for (int i = 0; i < count + put_off && !is_done(member); i++) {
        if (i < count)
            bring_best_forward(&candidates[i], count - i);
        Move move = candidates[i < count ? i : i - count].move;
        double before = progress ? *progress : 0;
        int bound = prove_move(member, below, move, i > 0 && i < count);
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
// It may instead return PUT_OFF if that is allowed. Once the team is done it means nothing.
static int prove(Member *member, const Node *node, bool may_put_off) {
    Team *team = member->team;
    if (++member->nodes % POLL_NODES == 0 || node->ply < ROOT_PLIES)
        report(member);
    Outlook outlook;
    team->hooks->look(team->hooks, node->state, &outlook);
    int wanted = node->target - outlook.banked;
    if (outlook.low < wanted && outlook.high >= wanted)
        memo_recall(&team->memo, &outlook);
    if (outlook.low >= wanted || outlook.high < wanted)
        return outlook.banked + (outlook.low >= wanted ? outlook.low : outlook.high);

    uint64_t mark = outlook.key.words[0], nodes = member->nodes;
    _Atomic uint64_t *busy =
        team->size > 1 && node->ply <= SHARED_PLIES ? &team->busy[mark % BUSY_SLOTS] : NULL;
    if (busy && atomic_exchange_explicit(busy, mark, memory_order_relaxed) == mark && may_put_off)
        return PUT_OFF;
    Move best;
    int bound = prove_moves(member, node, &best);
    *(bound >= node->target ? &outlook.low : &outlook.high) = bound - outlook.banked;
    if (!is_done(member))
        memo_store(&team->memo, &outlook, member->nodes - nodes);
    if (busy)
        atomic_store_explicit(busy, 0, memory_order_relaxed);
    return bound;
}

static void prove_root(void *context, int index) {
    Team *team = context;
    Member *member = &team->members[index];
    const Game *game = team->hooks->game;
    Move legal[MAX_MOVES];
    game->ops->moves(game, team->root, legal);
    Move best = legal[0]; // stands if every move loses, and so none is a candidate
    int bound =
        prove_moves(member, &(Node){team->root, team->target, 0, member->candidates, 1}, &best);
    add_nodes(member);
    if (!atomic_exchange(&team->done, true)) {
        team->has_answer = true;
        team->bound = bound;
        team->best = best;
    }
}

bool prove_target(Team *team, int target) {
    Solution *solution = team->solution;
    solution->progress = 0;
    team->target = target;
    team->done = team->has_answer = false;
    worker_pool_run(team->size, prove_root, team);
    solution->nodes = team->nodes;
    if (team->has_answer && team->bound >= target) {
        solution->low = team->bound;
        solution->best = team->best;
        solution->has_best = true;
    } else if (team->has_answer) {
        solution->high = team->bound;
    }
    return team->has_answer;
}
