// The `alphabeta` player: iterative deepening within a budget, and the analysis of its result.
#include "strategies/alphabeta/pvs.h"
#include "strategies/game_hooks.h"

typedef struct {
    Move move;
    Score score;
    int depth; // the last one that was searched in full
} Choice;

static ValueKind proven_kind(Score score) {
    if (score.value >= DECISIVE && score.proven & BOUND_LOWER)
        return VALUE_WIN;
    if (score.value <= -DECISIVE && score.proven & BOUND_UPPER)
        return VALUE_LOSS;
    return score.proven == BOUND_EXACT ? VALUE_DRAW : VALUE_NUMBER;
}

// Once a win, a loss or half of a draw is proven, only a full search can add to it.
static bool has_proof(Score score) {
    return proven_kind(score) != VALUE_NUMBER || (score.value == 0 && score.proven);
}

static double shown_value(const Search *search, Score score) {
    int estimate = search_hooks_estimate(score.value);
    return search->formula ? formula_of_estimate(estimate) : estimate;
}

static int most_depth(const Search *search) {
    return search->budget.depth < MOST_DEPTH ? search->budget.depth : MOST_DEPTH;
}

// With no limit on nodes, so that there is always a move and a win on the spot is not missed.
static void search_first_ply(Search *search, const State *root) {
    uint64_t most_nodes = search->budget.nodes;
    search->budget.nodes = search->next_poll = UINT64_MAX;
    pvs_search_root(search, root, 1);
    search->budget.nodes = most_nodes;
    search->next_poll = 0;
}

// What an unfinished depth has found still counts, since it searched the old choice first; but
// nothing unproven displaces a proof.
static void update_choice(const Search *search, Choice *choice, int depth) {
    ValueKind old = proven_kind(choice->score), new = proven_kind(search->root_score);
    if (old == VALUE_NUMBER || new == old) {
        choice->move = search->root_move;
        if (!search->is_aborted || new == VALUE_WIN)
            choice->score = search->root_score;
    }
    if (!search->is_aborted)
        choice->depth = depth;
}

// The hooks may know the root's exact value, if they may work as hard as a whole search to this
// depth would. Then one move that keeps the value is all there is to find.
static bool choose_by_exact_value(Search *search, const State *root, int depth, Choice *choice) {
    int effort = depth < 5 ? 3 * depth : 12;
    int value = search_evaluate(search, root, effort);
    if (!value_is_decisive(value))
        return false;
    RankedMove *moves = search->moves[0];
    int count = search->hooks->likely_moves(search->game, root, moves);
    for (int i = -1; i < count && !search->is_aborted; i++) {
        Move move = i < 0 ? choice->move : moves[i].move;
        if (pvs_move_reaches(search, root, move, effort + 1, value)) {
            *choice = (Choice){move, {value, BOUND_EXACT}, choice->depth};
            return true;
        }
    }
    return false;
}

// Under a clock a short search comes first, so that a busy machine, on which the fitting can use up
// the whole time, does not cause a blunder.
static void fit_if_due(Search *search, const State *root, int depth, bool *is_ready) {
    enum { FIRST_NODES = 256 };
    if (*is_ready || (budget_is_timed(&search->budget) && search->nodes < FIRST_NODES &&
                      depth < most_depth(search)))
        return;
    estimator_fit(&search->estimator, root, &search->budget);
    transpositions_begin_game(&search->table); // its values are the old model's
    *is_ready = true;
}

// Only time can cut depth 1 short.
static Choice deepen(Search *search, const State *root) {
    search->seat = (uint8_t)root->to_move;
    transpositions_begin_search(&search->table);
    search->is_exhaustive = false;
    search->nodes = 0;
    search->is_aborted = false;
    bool is_ready = !search->estimator.is_fitted;
    fit_if_due(search, root, 1, &is_ready);
    search->awaits_move = true;
    search_first_ply(search, root);
    search->awaits_move = false;
    Choice choice = {search->root_move, search->root_score, 1};
    while (choice.score.proven != BOUND_EXACT && !search->is_aborted) {
        int depth = choice.depth;
        if (!search->is_exhaustive && has_proof(choice.score))
            search->is_exhaustive = true;
        else if (++depth > most_depth(search) ||
                 choose_by_exact_value(search, root, depth, &choice))
            break;
        fit_if_due(search, root, depth, &is_ready);
        if (depth == 1)
            search_first_ply(search, root);
        else
            pvs_search_root(search, root, depth);
        update_choice(search, &choice, depth);
    }
    return choice;
}

// Follows the table's moves for as long as they are known to reach their values. The last ply of a
// win or a loss is often not in the table, since the evaluation foresees it; only with
// `may_search` is it looked for.
static void find_line(Search *search, const State *root, Choice choice, bool may_search,
                      Line *line) {
    const Game *game = search->game;
    State state;
    game_copy(game, &state, root);
    for (Move move = choice.move;;) {
        line->moves[line->count++] = move;
        game->ops->play(game, &state, move);
        if (game_is_over(&state) || game_is_chance(&state))
            return;
        const Entry *entry = transpositions_find(&search->table, search_hash(search, &state));
        if (entry && (entry->bound | entry->proven) & BOUND_LOWER &&
            game_is_legal(game, &state, entry->move)) {
            move = entry->move;
        } else if (may_search && line->count + 1 == WIN - abs(choice.score.value)) {
            search_first_ply(search, &state);
            move = search->root_move;
        } else {
            return;
        }
    }
}

static void report(Search *search, const State *root, Choice choice, SearchInfo *info) {
    ValueKind kind = proven_kind(choice.score);
    if (kind == VALUE_WIN || kind == VALUE_LOSS)
        search_info_set_mate(info, kind == VALUE_WIN, WIN - abs(choice.score.value));
    else
        search_info_set_score(info, shown_value(search, choice.score));
    info->depth = choice.depth;
    info->nodes = search->nodes;
    if (info->line)
        find_line(search, root, choice, false, info->line);
}

// An exact result may have come from a shallow search; its equals need not.
static void find_equal_moves(Search *search, const State *root, Choice choice, Analysis *analysis) {
    if (choice.score.proven == BOUND_EXACT) {
        search->is_exhaustive = true;
        choice.depth = most_depth(search);
    }
    Move moves[MAX_MOVES];
    int count = search->game->ops->moves(search->game, root, moves);
    for (int i = 0; i < count; i++)
        if (moves[i] == choice.move ||
            (!search->is_aborted &&
             pvs_move_reaches(search, root, moves[i], choice.depth, choice.score.value)))
            analysis->best[analysis->best_count++] = moves[i];
}

static void describe(Choice choice, bool has_all_moves, Analysis *analysis) {
    analysis->kind = proven_kind(choice.score);
    analysis->depth = choice.depth;
    char length[80] = "";
    int plies = WIN - abs(choice.score.value);
    if (analysis->kind == VALUE_WIN || analysis->kind == VALUE_LOSS)
        snprintf(length, sizeof length, "%s %s %d %s", choice.score.value > 0 ? "wins" : "loses",
                 choice.score.proven == BOUND_EXACT ? "in" : "within", plies,
                 plies == 1 ? "ply" : "plies");
    snprintf(analysis->note, sizeof analysis->note, "%s%s%s", length,
             *length && !has_all_moves ? "; " : "",
             has_all_moves ? "" : "the limit ended the search for equally good moves");
}

enum { DEPTH, NODES, MS, CLOCK, MEMORY, SELECTIVE, REDUCTIONS, EVAL, TABLE, THERMOGRAPHS };

static const Param params[] = {
    [DEPTH] = {"depth", PARAM_INTEGER, NULL, 1, MOST_DEPTH, .help = "plies to look ahead"},
    [NODES] = {"nodes", PARAM_INTEGER, NULL, 1, 1e15,
               .help = "positions a move; 100000 if there is no other limit"},
    [MS] = BUDGET_MS_PARAM,
    [CLOCK] = BUDGET_CLOCK_PARAM,
    [MEMORY] = {"memory", PARAM_INTEGER, "16", 1, 65536,
                .help = "megabytes for the transposition table, on each thread"},
    [SELECTIVE] = {"selective", PARAM_BOOLEAN, "true",
                   .help = "try unlikely moves, such as distant removals, only for a proof"},
    [REDUCTIONS] = {"reductions", PARAM_BOOLEAN,
                    .help = "search unpromising lines less deeply; true unless depth is given"},
    [EVAL] = {"eval", PARAM_FORMULA,
              .help = "a formula, as for minimax, in place of the game's own"},
    [TABLE] = EVALUATION_TABLE_PARAM,
    [THERMOGRAPHS] = {"thermographs", PARAM_BOOLEAN,
                      .help = "in a sum of small games, evaluate by solving each alone"},
};

typedef struct {
    Player base;
    Evaluation formula;
    Search search;
    char table[];
} Alphabeta;

static bool begin(Player *player, int seat, uint64_t seed, const atomic_bool *stop, Error *error) {
    (void)seat, (void)seed, (void)stop, (void)error;
    Search *search = &((Alphabeta *)player)->search;
    budget_begin_game(&search->budget);
    transpositions_begin_game(&search->table);
    estimator_begin_game(&search->estimator);
    memset(search->history, 0, sizeof search->history);
    return true;
}

static Termination choose(Player *player, const Turn *turn, Move *move, Error *error) {
    (void)error;
    Search *search = &((Alphabeta *)player)->search;
    budget_begin_move(&search->budget, turn, 0);
    Choice choice = deepen(search, turn->state);
    budget_end_move(&search->budget);
    if (turn->info)
        report(search, turn->state, choice, turn->info);
    *move = choice.move;
    return TERMINATION_NORMAL;
}

// The search for equal moves gets the last third of the time, or as many nodes again.
static void analyze(Player *player, const Turn *turn, Analysis *analysis) {
    Search *search = &((Alphabeta *)player)->search;
    const State *root = turn->state;
    Budget *budget = &search->budget;
    budget_begin_move(budget, turn, 0);
    int64_t deadline = budget->deadline;
    if (budget_is_timed(budget))
        budget->deadline -= (deadline - budget->started) / 3;
    Choice choice = deepen(search, root);
    analysis->nodes = search->nodes;

    budget->deadline = deadline;
    search->nodes = search->next_poll = 0;
    search->is_aborted = false;
    find_line(search, root, choice, true, &analysis->line);
    find_equal_moves(search, root, choice, analysis);
    analysis->nodes += search->nodes;
    describe(choice, !search->is_aborted, analysis);
    analysis->value = shown_value(search, choice.score);
    if (search->formula)
        evaluation_explain(search->formula, root, analysis);
    budget_end_move(budget);
}

static void destroy(Player *player) {
    evaluation_destroy(&((Alphabeta *)player)->formula);
    free(((Alphabeta *)player)->search.cache);
    free(player);
}

static const PlayerOps ops = {
    .begin = begin, .choose = choose, .analyze = analyze, .destroy = destroy};

static bool complete(Spec *spec, Error *error) {
    const ParamValue *values = spec->values;
    bool is_limited = values[DEPTH].set || values[MS].set || values[CLOCK].set;
    return (is_limited || spec_default(spec, NODES, "100000", error)) &&
           spec_default(spec, REDUCTIONS, values[DEPTH].set ? "false" : "true", error);
}

static bool is_open_duel(const Game *game) {
    return game->players == 2 && !game->ops->deal && !game->ops->conceal;
}

static bool check(const Game *game, const Spec *spec, Error *error) {
    if (spec->values[EVAL].set && !is_open_duel(game))
        return error_input(error, "eval: %s has secrets, so it takes no formula; leave eval out",
                           game->spec);
    if (spec->values[THERMOGRAPHS].integer) {
        const CachedHooks *thermographs = game_hooks(game).thermographs;
        if (!thermographs)
            return error_input(error, "thermographs: %s has none; leave thermographs out",
                               game->spec);
        if (!thermographs->suits(game))
            return error_input(error, "thermographs: only for %s, not %s; leave thermographs out",
                               thermographs->suited, game->spec);
        if (spec->values[EVAL].set)
            return error_input(error, "thermographs and eval are both evaluations; give only one");
    }
    return evaluation_check(game, spec, error);
}

static Player *create(const Game *game, const Spec *spec, Error *error) {
    const ParamValue *values = spec->values;
    size_t bytes = (size_t)values[MEMORY].integer << 20;
    Limits limits = {.depth = (int)values[DEPTH].integer,
                     .nodes = (uint64_t)values[NODES].integer,
                     .move_ms = values[MS].real,
                     .clock_ms = 1000 * values[CLOCK].real};
    if (game_hooks(game).alphabeta)
        return game_hooks(game).alphabeta(game, limits, bytes, error);
    Alphabeta *player = allocate(1, sizeof *player + bytes, error);
    if (!player)
        return NULL;
    player->base.ops = &ops;
    Search *search = &player->search;
    if (values[EVAL].set) {
        if (!evaluation_init(&player->formula, game, spec, error)) {
            destroy(&player->base);
            return NULL;
        }
        search->formula = &player->formula;
    }
    if (values[THERMOGRAPHS].integer) {
        search->thermographs = game_hooks(game).thermographs;
        search->cache = allocate(1, search->thermographs->cache_bytes, error);
        if (!search->cache) {
            destroy(&player->base);
            return NULL;
        }
        search->thermographs->prepare(game, search->cache);
    }
    search->game = game;
    search->hooks = search_hooks_for(game);
    if (!search->formula && !search->hooks->evaluate)
        estimator_init(&search->estimator, game);
    search->budget = (Budget){.game = game, .own = limits, .counts_depth = true};
    search->is_selective = values[SELECTIVE].integer;
    search->reduces = values[REDUCTIONS].integer;
    transpositions_init(&search->table, player->table, bytes);
    return &player->base;
}

static bool plays(const Game *game) {
    return is_open_duel(game) || game_hooks(game).alphabeta;
}

const Strategy alphabeta_strategy = {
    .schema = {"alphabeta", "iterative deepening with each game's own evaluation, or your formula",
               params, COUNT_OF(params), complete, .shared = &epsilon_param},
    .plays = plays,
    .check = check,
    .create = create,
};
