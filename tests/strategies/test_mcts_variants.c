// Each variant of mcts beside its slow twin. The search gets a game that reports every call, and
// the twin keeps a plain tree of its own, by which it checks each step that the search takes.
#include <math.h>

#include "engine/terms.h"
#include "tests/support/testing.h"

enum { PLAYOUTS = 400, OPEN = -100 };

typedef struct {
    const char *parameters;
    double exploration, bias; // no RAVE with a negative bias
    int grave, cutoff;        // no cutoff if it is negative
    bool solves, reuses;
} Variant;

typedef struct {
    int seat;
    Move move;
    double count, sum;
} Mean;

typedef struct Plain {
    struct Plain *parent, *children;
    int child_count, mover, proof;
    Mean own;   // of the move that leads here
    Mean *amaf; // of any side's moves from here on
    int amaf_count;
} Plain;

typedef struct {
    Game game;
    GameOps ops;
    const Game *real;
    Variant variant;
    Plain *root, *at;
    int searcher, simulations;
    int trial_plays;   // by which the solver is about to find the moves that end the game
    int playout_plies; // -1 within the tree
    Mean played[MAX_PLIES];
    int played_count;
} Spy;

static Mean *find_mean(const Plain *node, int seat, Move move) {
    for (int i = 0; i < node->amaf_count; i++)
        if (node->amaf[i].seat == seat && node->amaf[i].move == move)
            return &node->amaf[i];
    return NULL;
}

static bool is_lost(const Plain *child) {
    return child->proof >= 0 && child->proof != child->own.seat;
}

static double value_of(const Spy *spy, const Plain *child) {
    const Plain *node = child->parent, *reference = node;
    while (reference != spy->root && reference->own.count <= spy->variant.grave)
        reference = reference->parent;
    const Mean *any = find_mean(reference, child->own.seat, child->own.move);
    double n = child->own.count, m = any ? any->count : 0, b = spy->variant.bias;
    if (is_lost(child))
        return -1;
    if (n + m == 0)
        return 1000;
    double beta = m / (n + m + 4 * n * m * b * b);
    return (n ? (1 - beta) * child->own.sum / n : 0) + (any && m ? beta * any->sum / m : 0) +
           spy->variant.exploration * sqrt(log(node->own.count + 1) / fmax(n, 1));
}

static void prove(Plain *node) {
    int wins = 0, draws = 0, open = 0, alike = 0;
    for (int i = 0; i < node->child_count; i++) {
        wins += node->children[i].proof == node->mover;
        draws += node->children[i].proof == NOBODY;
        open += node->children[i].proof == OPEN;
        alike += node->children[i].proof == node->children[0].proof;
    }
    node->proof = alike == node->child_count ? node->children[0].proof
                  : node->mover < 0          ? OPEN
                  : wins                     ? node->mover
                  : draws && !open           ? NOBODY
                                             : OPEN;
}

static void count_moves_from(const Spy *spy, Plain *node, int first, const double *scores) {
    for (int i = first; i < spy->played_count; i++) {
        Mean move = spy->played[i];
        bool is_new = move.seat >= 0;
        for (int k = first; k < i; k++)
            is_new &= spy->played[k].seat != move.seat || spy->played[k].move != move.move;
        if (!is_new)
            continue;
        Mean *mean = find_mean(node, move.seat, move.move);
        if (!mean) {
            node->amaf = realloc(node->amaf, (size_t)(node->amaf_count + 1) * sizeof(Mean));
            require(node->amaf, "out of memory");
            *(mean = &node->amaf[node->amaf_count++]) = move;
        }
        mean->count++;
        mean->sum += scores[move.seat];
    }
}

static void end_with_scores(Spy *spy, const double *scores) {
    int depth = 0;
    for (const Plain *node = spy->at; node != spy->root; node = node->parent)
        depth++;
    for (Plain *node = spy->at; node != spy->root; node = node->parent) {
        node->own.count++;
        node->own.sum += node->own.seat >= 0 ? scores[node->own.seat] : 0;
        prove(node->parent);
        if (spy->variant.bias >= 0)
            count_moves_from(spy, node->parent, --depth, scores);
    }
    spy->root->own.count++;
    spy->at = spy->root;
    spy->played_count = 0;
    spy->playout_plies = -1;
    spy->simulations++;
}

static void end_with_winner(Spy *spy, int winner) {
    double scores[MAX_PLAYERS];
    for (int seat = 0; seat < MAX_PLAYERS; seat++)
        scores[seat] = winner == NOBODY ? 1.0 / spy->game.players : winner == seat;
    end_with_scores(spy, scores);
}

static bool is_due_to_expand(const Spy *spy) {
    bool waits = spy->variant.solves && spy->variant.bias < 0;
    return spy->at == spy->root ||
           (int)spy->at->own.count > (waits ? spy->at->parent->child_count / 16 : 0);
}

static int spy_moves(const Game *game, const State *state, Move moves[MAX_MOVES]) {
    Spy *spy = (Spy *)game;
    Plain *node = spy->at;
    require(!node->child_count && is_due_to_expand(spy), "it expands too soon");
    node->mover = (int)state->to_move;
    node->child_count = spy->real->ops->moves(spy->real, state, moves);
    node->children = calloc((size_t)node->child_count, sizeof(Plain));
    for (int i = 0; i < node->child_count; i++) {
        State next = *state;
        spy->real->ops->play(spy->real, &next, moves[i]);
        bool proven = spy->variant.solves && game_is_over(&next);
        node->children[i] =
            (Plain){node, .own = {node->mover, moves[i]},
                    .proof = proven ? game->ops->outcome(game, &next).winner : OPEN};
    }
    prove(node);
    spy->trial_plays = spy->variant.solves ? node->child_count : 0;
    if (node->proof != OPEN && node != spy->root)
        end_with_winner(spy, node->proof);
    return node->child_count;
}

static Plain *child_of(const Plain *node, Move move) {
    for (int i = 0; node && i < node->child_count; i++)
        if (node->children[i].own.move == move)
            return &node->children[i];
    return NULL;
}

static void spy_play(const Game *game, State *state, Move move) {
    Spy *spy = (Spy *)game;
    int mover = (int)state->to_move;
    spy->real->ops->play(spy->real, state, move);
    if (spy->trial_plays) {
        spy->trial_plays--;
        return;
    }
    spy->played[spy->played_count++] = (Mean){mover, move};
    if (spy->playout_plies < 0) {
        Plain *child = child_of(spy->at, move);
        require(child, "it plays on below a leaf");
        for (int i = 0; mover >= 0 && i < spy->at->child_count; i++)
            require(value_of(spy, child) > value_of(spy, &spy->at->children[i]) - 2e-4,
                    "%s, %s: it tries a move worth %g, not %g", spy->real->spec,
                    spy->variant.parameters, value_of(spy, child),
                    value_of(spy, &spy->at->children[i]));
        spy->at = child;
    }
    if (game_is_over(state))
        end_with_winner(spy, game->ops->outcome(game, state).winner);
    else if (spy->at->proof != OPEN)
        end_with_winner(spy, spy->at->proof);
}

static Outcome spy_outcome(const Game *game, const State *state) {
    const Game *real = ((const Spy *)game)->real;
    return real->ops->outcome(real, state);
}

static void leave_tree(Spy *spy) {
    if (spy->playout_plies < 0) {
        require(!spy->at->child_count && !is_due_to_expand(spy), "it leaves the tree too soon");
        spy->playout_plies = 0;
    }
}

static Move spy_random_move(const Game *game, const State *state, Rng *rng) {
    Spy *spy = (Spy *)game;
    leave_tree(spy);
    require(spy->variant.cutoff < 0 || spy->playout_plies < spy->variant.cutoff ||
                state->to_move < 0,
            "it plays past the cutoff");
    spy->playout_plies++;
    return game_random_move(spy->real, state, rng);
}

// Values whose rewards need no rounding.
static double spy_term(const Game *game, const State *state, int seat, int index) {
    static const double values[2][4] = {{0, 2, -2, -6}, {0, 1, 5, -1.5}};
    (void)index;
    Spy *spy = (Spy *)game;
    leave_tree(spy);
    assert_true(seat == spy->searcher && state->to_move >= 0);
    assert_true(spy->playout_plies >= spy->variant.cutoff);
    double value = values[game->players - 2][hash_bytes(0, state, game->state_size) % 4];
    double odds = value >= 0 ? 1 + value : 1 / (1 - value), scores[MAX_PLAYERS];
    for (int other = 0; other < MAX_PLAYERS; other++)
        scores[other] = (other == seat ? odds : 1) / (odds + game->players - 1);
    end_with_scores(spy, scores);
    return value;
}

static void free_below(Plain *node) {
    for (int i = 0; i < node->child_count; i++)
        free_below(&node->children[i]);
    free(node->children);
    free(node->amaf);
    *node = (Plain){.proof = OPEN};
}

static void check_choice(const Spy *spy, Move move) {
    const Plain *chosen = child_of(spy->root, move);
    require(chosen, "its move is illegal");
    for (int i = 0; i < spy->root->child_count && chosen->proof != spy->searcher; i++) {
        const Plain *other = &spy->root->children[i];
        assert_true(other->proof != spy->searcher && is_lost(chosen) <= is_lost(other));
        assert_true(is_lost(other) || chosen->own.count >= other->own.count);
    }
}

// The search has the first seat for a whole game against random moves.
static void follow_game(const Game *real, Variant variant, Rng *rng) {
    static const Term terms[] = {{"spied", "", spy_term}, {NULL}};
    static const atomic_bool never = false;
    static Spy spy;
    static Line line;
    spy = (Spy){*real,
                {.moves = spy_moves,
                 .play = spy_play,
                 .outcome = spy_outcome,
                 .random_move = spy_random_move,
                 .terms = terms},
                real,
                variant,
                .playout_plies = -1};
    spy.game.ops = &spy.ops;
    char spec[200];
    snprintf(spec, sizeof spec, "mcts:playouts=%d,exploration=%g,solver=%s,reuse=%s%s", PLAYOUTS,
             variant.exploration, variant.solves ? "true" : "false",
             variant.reuses ? "true" : "false", variant.parameters);
    Player *player = testing_player(&spy.game, spec);
    Plain top = {.proof = OPEN};
    State start, state;
    real->ops->start(real, &start, rng);
    state = start;
    int followed = 0; // the plies since the last search that its tree holds
    for (line.count = 0; !game_is_over(&state) && line.count < (real->cells > 100 ? 1 : 30);) {
        Move move = game_random_move(real, &state, rng);
        if (state.to_move == spy.searcher) {
            spy.trial_plays = variant.reuses ? followed : 0; // as it looks for the position
            followed = spy.simulations = 0;
            if (!variant.reuses || !spy.root || !spy.root->child_count)
                free_below(spy.root = &top);
            spy.at = spy.root;
            SearchInfo info = {0};
            Turn turn = {&state, &start, &line, rng, &never, .info = &info};
            player->ops->choose(player, &turn, &move, &(Error){0});
            assert_int_equal(spy.simulations, info.nodes);
            assert_true(variant.solves || spy.root->child_count == 1 || info.nodes == PLAYOUTS);
            check_choice(&spy, move);
        }
        spy.root = child_of(spy.root, move);
        followed += spy.root != NULL;
        real->ops->play(real, &state, line.moves[line.count++] = move);
    }
    free_below(&top);
    spy.root = spy.at = NULL;
    player_close(player);
}

// A race to 7, drawn after 16 plies. A player steps 1, or throws a die with the faces 0, 2 and 3.
enum { THROW = 9, GOAL = 7 };

typedef struct {
    int8_t to_move, runner, places[2], plies;
} Race;

static void race_start(const Game *game, State *state, Rng *rng) {
    (void)game, (void)rng;
    *(Race *)state = (Race){0};
}

static int race_moves(const Game *game, const State *state, Move moves[MAX_MOVES]) {
    static const Move choices[3] = {1, THROW}, faces[3] = {0, 2, 3};
    (void)game;
    memcpy(moves, game_is_chance(state) ? faces : choices, sizeof faces);
    return game_is_chance(state) ? 3 : 2;
}

static void race_play(const Game *game, State *state, Move move) {
    (void)game;
    Race *now = (Race *)state;
    bool has_won = move != THROW && (now->places[now->runner] += (int8_t)move) >= GOAL;
    now->runner ^= move != THROW;
    now->to_move = (int8_t)(++now->plies == 16 || has_won ? NOBODY
                            : move == THROW               ? CHANCE
                                                          : now->runner);
}

static Outcome race_outcome(const Game *game, const State *state) {
    (void)game;
    const int8_t *places = ((const Race *)state)->places;
    return (Outcome){places[0] >= GOAL ? 0 : places[1] >= GOAL ? 1 : NOBODY};
}

static const GameOps race_ops = {race_start, race_moves, race_play, race_outcome};
static const Game race = {&race_ops, .spec = "race", .players = 2, .state_size = sizeof(Race)};

TEST(every_step_of_every_variant_is_the_twins) {
    static const Variant variants[] = {
        {"", 0.25, -1, 0, -1},
        {"", 0.7, -1, 0, -1, true, true},
        {",rave=0.02", 0, 0.02, 0, -1},
        {",rave=0.3", 0.4, 0.3, 0, -1, true, true},
        {",grave=20", 0, 0.02, 20, -1},
        {",rave=0,grave=5", 0.2, 0, 5, -1, true, true},
        {",cutoff=0,eval=spied", 0.7, -1, 0, 0},
        {",cutoff=3,eval=spied,grave=10", 0.3, 0.02, 10, 3, true, true},
    };
    // Moves that are cells, that repeat, that collide in a table, that skip a seat, that are many,
    // and three seats.
    static const char *const games[] = {
        "hex:size=4",     "connect4:size=5x4",         "isola:size=4x3",
        "othello:size=4", "dujoku:size=4x4,players=3", "hex:size=17"};
    Rng rng = rng_stream(1, 0, 0);
    for (size_t i = 0; i < COUNT_OF(games); i++)
        for (size_t k = 0; k < 2 * COUNT_OF(variants); k++) {
            setenv("WINRATE_CPU", k % 2 ? "portable" : "", 1);
            Game *game = testing_game(games[i], NULL, NULL);
            follow_game(game, variants[k / 2], &rng);
            game_close(game);
            follow_game(&race, variants[k / 2], &rng);
        }
    unsetenv("WINRATE_CPU");
}

// Two steps from the goal and with the other about to arrive, a step loses and a throw wins two
// times in three. A search that saw the die would call it a win.
TEST(chance_is_weighed_and_never_foreseen) {
    static const char *const specs[] = {"mcts:playouts=20000", "mcts:playouts=20000,solver=false",
                                        "mcts:playouts=20000,grave=10"};
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        Player *player = testing_player(&race, specs[i]);
        State state;
        *(Race *)&state = (Race){.places = {GOAL - 2, GOAL - 1}};
        Analysis analysis;
        testing_analyze(player, &state, &analysis);
        assert_true(analysis.kind == VALUE_NUMBER && analysis.best[0] == THROW);
        assert_near(analysis.value, 2.0 / 3, 0.015);
        *(Race *)&state = (Race){.plies = 14};
        testing_analyze(player, &state, &analysis);
        assert_true(i == 1 ? analysis.value == 0.5 : analysis.kind == VALUE_DRAW);
        player_close(player);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_step_of_every_variant_is_the_twins),
        cmocka_unit_test(chance_is_weighed_and_never_foreseen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
