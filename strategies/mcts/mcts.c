// The `mcts` player: runs UCT within a budget, and carries its tree from move to move.
#include <math.h>
#include <stdlib.h>

#include "strategies/budget.h"
#include "strategies/mcts/uct.h"

enum { PLAYOUTS, MS, CLOCK, EXPLORATION, MEMORY, REUSE, SOLVER, RAVE, GRAVE, CUTOFF, EVAL, TABLE };
enum { MOST_VISITS = 1000000000 }; // a node's reward must fit in 32 bits
enum { PLAYOUTS_PER_POLL = 16 };

static const Param params[] = {
    [PLAYOUTS] = {"playouts", PARAM_INTEGER, NULL, 1, MOST_VISITS,
                  .help = "random games a move; 1000 if there is no other limit"},
    [MS] = BUDGET_MS_PARAM,
    [CLOCK] = BUDGET_CLOCK_PARAM,
    [EXPLORATION] = {"exploration", PARAM_REAL, "0.7", 0, 100,
                     .help = "c in mean + c * sqrt(ln N / n), where a win is 1"},
    [MEMORY] = {"memory", PARAM_INTEGER, "64", 1, 65536,
                .help = "the most megabytes for the tree, on each thread"},
    [REUSE] = {"reuse", PARAM_BOOLEAN, "true", .help = "keep the tree from move to move"},
    [SOLVER] = {"solver", PARAM_BOOLEAN, "true", .never_shown = true,
                .help = "pass proven results up the tree"},
    [RAVE] = {"rave", PARAM_REAL, NULL, 0, 100,
              .help = "use RAVE with this bias b, such as 0.02; a larger one fades it sooner"},
    [GRAVE] = {"grave", PARAM_INTEGER, NULL, 0, MOST_VISITS,
               .help = "take RAVE's counts from the nearest node with more visits than this"},
    [CUTOFF] = {"cutoff", PARAM_INTEGER, NULL, 0, MAX_PLIES,
                .help = "end a playout after this many plies, and judge it by eval"},
    [EVAL] = {"eval", PARAM_FORMULA,
              .help = "a formula for the cutoff; 0 is even, and 1 is odds of 2 to 1"},
    [TABLE] = EVALUATION_TABLE_PARAM,
};

typedef struct {
    Player base;
    const UctOps *search;
    Uct uct;
    Budget budget;
    bool reuses;
    int root_ply; // -1 while there is no tree
    Node arena[];
} Mcts;

static bool begin(Player *player, int seat, uint64_t seed, const atomic_bool *stop, Error *error) {
    (void)seat, (void)seed, (void)stop, (void)error;
    Mcts *mcts = (Mcts *)player;
    mcts->root_ply = -1;
    budget_begin_game(&mcts->budget);
    return true;
}

// The last search's node for this turn's position, or NULL.
static const Node *find_position(const Mcts *mcts, const Turn *turn) {
    const Uct *uct = &mcts->uct;
    if (!mcts->reuses || mcts->root_ply < 0 || uct_has_luck(uct) ||
        (uct->playout.evaluation.program && uct->playout.searcher != turn->state->to_move))
        return NULL;
    const Node *node = uct->tree.nodes;
    State state;
    game_copy(uct->game, &state, &uct->root);
    for (int ply = mcts->root_ply; ply < turn->line->count; ply++) {
        node = tree_find_move(&uct->tree, node, turn->line->moves[ply]);
        if (!node)
            return NULL;
        uct->game->ops->play(uct->game, &state, node->move);
    }
    bool is_same = memcmp(&state, turn->state, uct->game->state_size) == 0;
    return is_same && node->child_count ? node : NULL;
}

static int count_moves_not_lost(const Uct *uct) {
    const Node *root = uct->tree.nodes, *children = tree_children(&uct->tree, root);
    int count = 0;
    for (int i = 0; i < root->child_count; i++)
        count += !uct_is_lost(&children[i], uct->root.to_move);
    return count;
}

// Returns the number of playouts. It stops early at a proof, or with fewer than `least_moves` left
// to choose from.
static uint64_t search(Mcts *mcts, const Turn *turn, int least_moves) {
    Uct *uct = &mcts->uct;
    budget_begin_move(&mcts->budget, turn, 0);
    const Node *known = find_position(mcts, turn);
    if (known)
        tree_keep(&uct->tree, known);
    else
        tree_clear(&uct->tree);
    game_copy(uct->game, &uct->root, turn->state);
    mcts->root_ply = turn->line->count;
    uct->playout.searcher = (uint8_t)turn->state->to_move;
    mcts->search->open_root(uct, turn->rng);

    const Node *root = uct->tree.nodes;
    uint64_t playouts = 0;
    uint32_t most_visits = MOST_VISITS / uct->playout.draw;
    while (playouts < mcts->budget.nodes && root->proof == UNPROVEN && root->visits < most_visits) {
        if (playouts % (16 * PLAYOUTS_PER_POLL) == 0 && count_moves_not_lost(uct) < least_moves)
            break;
        mcts->search->simulate(uct, turn->rng);
        if (++playouts % PLAYOUTS_PER_POLL == 0 && budget_is_out_of_time(&mcts->budget))
            break;
    }
    budget_end_move(&mcts->budget);
    return playouts;
}

// Positive if `a` is the better move: by what is proven, then by visits, then by reward.
static int64_t compare_moves(const Node *a, const Node *b, int mover) {
    int proven = (a->proof == mover) - (b->proof == mover);
    if (proven || a->proof == mover)
        return proven;
    proven = uct_is_lost(b, mover) - uct_is_lost(a, mover);
    if (proven)
        return proven;
    return a->visits != b->visits ? (int64_t)a->visits - b->visits : (int64_t)a->reward - b->reward;
}

// Children are in random order, so the first of the best is a fair choice among them.
static const Node *best_child(const Tree *tree, const Node *node, int mover) {
    const Node *children = tree_children(tree, node), *best = children;
    for (int i = 1; i < node->child_count; i++)
        if (compare_moves(&children[i], best, mover) > 0)
            best = &children[i];
    return best;
}

static void expected_line(const Uct *uct, Line *line) {
    State state;
    game_copy(uct->game, &state, &uct->root);
    const Node *node = uct->tree.nodes;
    do {
        node = best_child(&uct->tree, node, state.to_move);
        line->moves[line->count++] = node->move;
        if (uct_has_luck(uct))
            return;
        uct->game->ops->play(uct->game, &state, node->move);
    } while (node->child_count && state.to_move >= 0);
}

// The score runs from -100, a certain loss, to 100.
static void report(const Uct *uct, const Node *best, int mover, SearchInfo *info) {
    if (best->proof == mover || uct_is_lost(best, mover))
        search_info_set_score(info, best->proof == mover ? 100 : -100);
    else if (best->visits)
        search_info_set_score(info,
                              round(200.0 * best->reward / best->visits / uct->playout.win) - 100);
    if (info->line)
        expected_line(uct, info->line);
}

static Termination choose(Player *player, const Turn *turn, Move *move, Error *error) {
    (void)error;
    Mcts *mcts = (Mcts *)player;
    uint64_t playouts = search(mcts, turn, 2);
    int mover = (uint8_t)turn->state->to_move;
    const Node *best = best_child(&mcts->uct.tree, mcts->uct.tree.nodes, mover);
    if (turn->info) {
        turn->info->nodes = playouts;
        report(&mcts->uct, best, mover, turn->info);
    }
    *move = best->move;
    return TERMINATION_NORMAL;
}

static void analyze(Player *player, const Turn *turn, Analysis *analysis) {
    Mcts *mcts = (Mcts *)player;
    const Uct *uct = &mcts->uct;
    analysis->nodes = search(mcts, turn, 1);
    int mover = (uint8_t)turn->state->to_move;
    const Node *root = uct->tree.nodes, *children = tree_children(&uct->tree, root);
    const Node *best = best_child(&uct->tree, root, mover);
    for (int i = 0; i < root->child_count; i++)
        if (compare_moves(&children[i], best, mover) == 0)
            analysis->best[analysis->best_count++] = children[i].move;
    expected_line(uct, &analysis->line);
    analysis->depth = analysis->line.count;

    if (root->proof == mover) {
        analysis->kind = VALUE_WIN;
    } else if (root->proof == NOBODY) {
        analysis->kind = VALUE_DRAW;
    } else if (uct_is_lost(best, mover)) {
        analysis->kind = VALUE_LOSS;
    } else if (best->visits) {
        analysis->kind = VALUE_NUMBER;
        analysis->value = (double)best->reward / best->visits / uct->playout.win;
        snprintf(analysis->note, sizeof analysis->note,
                 "the value is the mean score, from 0 to 1, of the best move's %u playouts",
                 best->visits);
    }
}

static void destroy(Player *player) {
    evaluation_destroy(&((Mcts *)player)->uct.playout.evaluation);
    free(player);
}

static const PlayerOps ops = {
    .begin = begin, .choose = choose, .analyze = analyze, .destroy = destroy};

static bool complete(Spec *spec, Error *error) {
    const ParamValue *values = spec->values;
    if (values[CUTOFF].set != values[EVAL].set)
        return error_input(error, "cutoff and eval go together; give both, as in "
                                  "mcts:cutoff=10,eval=own-opp");
    if (values[CUTOFF].set && values[PLAYOUTS].integer > MOST_VISITS / FORMULA_GRAIN)
        return error_input(error, "playouts: too many for a cutoff; allowed: up to %d",
                           MOST_VISITS / FORMULA_GRAIN);
    return (!values[GRAVE].set || spec_default(spec, RAVE, "0.02", error)) &&
           (values[MS].set || values[CLOCK].set || spec_default(spec, PLAYOUTS, "1000", error));
}

static Player *create(const Game *game, const Spec *spec, Error *error) {
    const ParamValue *values = spec->values;
    size_t bytes = (size_t)values[MEMORY].integer << 20;
    Mcts *mcts = allocate(1, sizeof *mcts + bytes + SPARE_NODES * sizeof(Node), error);
    if (!mcts ||
        (values[EVAL].set && !evaluation_init(&mcts->uct.playout.evaluation, game, spec, error))) {
        free(mcts);
        return NULL;
    }
    mcts->base.ops = &ops;
    mcts->search = &CPU_PICK(uct_ops);
    Uct *uct = &mcts->uct;
    uct->game = uct->playout.game = game;
    uct->exploration = (float)values[EXPLORATION].real;
    uct->solves = values[SOLVER].integer;
    uct->has_rave = uct->playout.tells = values[RAVE].set;
    uct->rave_bias = (float)(4 * values[RAVE].real * values[RAVE].real);
    uct->grave_visits = (uint32_t)values[GRAVE].integer;
    uct->playout.cutoff = (int)values[CUTOFF].integer;
    uct->playout.draw = values[CUTOFF].set ? FORMULA_GRAIN : 1;
    uct->playout.win = (uint32_t)game->players * uct->playout.draw;
    tree_init(&uct->tree, mcts->arena, bytes);
    uct->tree.extras = uct->has_rave ? game->players : 0;
    mcts->budget = (Budget){.game = game,
                            .own = {.nodes = (uint64_t)values[PLAYOUTS].integer,
                                    .move_ms = values[MS].real,
                                    .clock_ms = 1000 * values[CLOCK].real}};
    mcts->reuses = values[REUSE].integer;
    mcts->root_ply = -1;
    return &mcts->base;
}

const Strategy mcts_strategy = {
    .schema = {"mcts", "Monte Carlo tree search with random playouts", params, COUNT_OF(params),
               complete, .shared = &epsilon_param},
    .plays = strategy_plays_all,
    .check = evaluation_check,
    .create = create,
};
