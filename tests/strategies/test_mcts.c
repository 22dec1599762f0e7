#include "strategies/mcts/tree.h"
#include "tests/strategies/perfect.h"
#include "tests/support/testing.h"

static int count_wins(const char *spec, const char *player, int games) {
    Game *game = testing_game(spec, NULL, NULL);
    Player *tested = testing_player(game, player), *random = testing_player(game, "random");
    int wins = 0;
    for (int number = 0; number < games; number++) {
        Player *players[MAX_PLAYERS] = {random, random, random};
        int seat = number % game->players;
        players[seat] = tested;
        Line line;
        wins += testing_play(game, players, (uint64_t)number, &line).winner == seat;
    }
    player_close(tested);
    player_close(random);
    game_close(game);
    return wins;
}

TEST(it_beats_random_players_at_every_game) {
    static const struct {
        const char *spec;
        int least_wins; // fewer against two opponents
    } games[] = {{"isola:size=5x5", 25},  {"hip:size=7", 25}, {"triples:size=5", 25},
                 {"dujoku:size=6x6", 25}, {"box", 25},        {"dujoku:players=3", 18}};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        int wins = count_wins(games[i].spec, "mcts:playouts=600,memory=1", 30);
        require(wins >= games[i].least_wins, "%s: %d wins in 30 games", games[i].spec, wins);
    }
}

TEST(proofs_agree_with_minimax) {
    static const char *const games[] = {"isola:size=4x4", "hip:size=5", "trianon:size=4",
                                        "squares:size=4", "dujoku:size=5x5"};
    Rng rng = rng_stream(2, 0, 0);
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        Game *game = testing_game(games[i], NULL, NULL);
        Player *player = testing_player(game, "mcts:playouts=1000000,exploration=10,memory=4");
        for (int sample = 0; sample < SAMPLES(20); sample++) {
            State state;
            Analysis analysis;
            perfect_late_position(game, 1000, &rng, &state);
            testing_analyze(player, &state, &analysis);
            assert_int_equal(analysis.kind, perfect_kind(perfect_value(game, &state)));
            for (int j = 0; j < analysis.best_count; j++)
                assert_int_equal(perfect_kind(perfect_move_value(game, &state, analysis.best[j])),
                                 analysis.kind);
        }
        player_close(player);
        game_close(game);
    }
}

// A game of bets. The first move picks one:
//   CALL    name a die's parity before it is thrown            wins 1/2
//   ANSWER  name its face after it is thrown, unless it is 0   wins 3/4
//   PRY     win at once if the opponent's secret die shows 0   wins 1/4
// A search that sees dice too early prefers CALL or PRY; one that ignores them fails at ANSWER.
enum { CALL, ANSWER, PRY, FACES = 4, UNSEEN = -1 };

typedef struct {
    int8_t to_move, plies, bet, named, die, secret, winner;
} Bets;

static int bets_moves(const Game *game, const State *state, Move moves[MAX_MOVES]) {
    (void)game;
    int count = ((const Bets *)state)->plies == 0 ? PRY + 1 : FACES;
    for (int i = 0; i < count; i++)
        moves[i] = (Move)i;
    return count;
}

static void bets_play(const Game *game, State *state, Move move) {
    (void)game;
    Bets *now = (Bets *)state;
    if (++now->plies <= 2)
        *(now->plies == 1 ? &now->bet : &now->named) = (int8_t)move;
    if (now->plies < (now->bet == PRY ? 1 : now->bet == ANSWER ? 2 : 3))
        return;
    bool wins = now->bet == PRY      ? now->secret == 0
                : now->bet == ANSWER ? now->die != 0 && now->named == now->die
                                     : now->named % 2 == now->die % 2;
    now->winner = (int8_t)!wins;
    now->to_move = NOBODY;
}

static Outcome bets_outcome(const Game *game, const State *state) {
    (void)game;
    return (Outcome){.winner = ((const Bets *)state)->winner};
}

static void bets_deal(const Game *game, State *state, Rng *rng) {
    (void)game;
    Bets *now = (Bets *)state;
    if (now->die == UNSEEN && now->plies == (now->bet == CALL ? 2 : 1))
        now->die = (int8_t)rng_below(rng, FACES);
}

static void bets_guess(const Game *game, State *state, Rng *rng) {
    (void)game;
    ((Bets *)state)->secret = (int8_t)rng_below(rng, FACES);
}

TEST(it_knows_chance_and_secrets_only_when_a_player_would) {
    static const GameOps ops = {.moves = bets_moves,
                                .play = bets_play,
                                .outcome = bets_outcome,
                                .deal = bets_deal,
                                .guess = bets_guess};
    const Game game = {.ops = &ops, .players = 2, .state_size = sizeof(Bets)};
    State state;
    *(Bets *)&state = (Bets){.die = UNSEEN};
    Player *player = testing_player(&game, "mcts:playouts=30000,memory=1");
    Analysis analysis;
    testing_analyze(player, &state, &analysis);
    assert_int_equal(analysis.kind, VALUE_NUMBER);
    assert_int_equal(analysis.best_count, 1);
    assert_int_equal(analysis.best[0], ANSWER);
    assert_near(analysis.value, 0.75, 0.02);
    player_close(player);
}

static uint64_t subtree_hash(const Tree *tree, const Node *node, uint32_t *size) {
    uint64_t hash = hash_add(node->move, node->child_count);
    ++*size;
    for (int i = 0; i < node->child_count; i++)
        hash = hash_add(hash, subtree_hash(tree, tree_children(tree, node) + i, size));
    return hash;
}

TEST(compacting_keeps_exactly_the_subtree) {
    enum { CAPACITY = 2000 };
    Node nodes[CAPACITY];
    Tree tree = {nodes, .capacity = CAPACITY};
    Rng rng = rng_stream(3, 0, 0);
    tree_clear(&tree);
    for (int round = 0; round < SAMPLES(100); round++) {
        while (tree_has_room(&tree, 4)) {
            Node *node = &nodes[rng_below(&rng, (int)tree.used)];
            if (node->child_count)
                continue;
            Node *children = tree_add_children(&tree, node, 1 + rng_below(&rng, 4));
            for (int i = 0; i < node->child_count; i++)
                children[i].move = (Move)rng_next(&rng);
        }
        const Node *root = &nodes[rng_below(&rng, 8)];
        uint32_t size = 0, kept = 0;
        uint64_t before = subtree_hash(&tree, root, &size);
        tree_keep(&tree, root);
        assert_int_equal(subtree_hash(&tree, nodes, &kept), before);
        assert_int_equal(tree.used, size);
    }
}

// How many playouts it takes to prove the position after the first move of its own proof.
static uint64_t playouts_to_prove_again(const char *spec) {
    static const atomic_bool never = false;
    State start, state;
    Game *game = testing_game("isola:size=3x3", NULL, &start);
    Player *player = testing_player(game, spec);
    Analysis analysis;
    testing_analyze(player, &start, &analysis);
    assert_int_equal(analysis.kind, VALUE_WIN);
    Line line = {.count = 1, .moves = {analysis.line.moves[0]}};
    game_copy(game, &state, &start);
    game->ops->play(game, &state, line.moves[0]);
    Rng rng = rng_stream(4, 0, 0);
    analysis = (Analysis){0};
    player->ops->analyze(player, &(Turn){&state, &start, &line, &rng, &never}, &analysis);
    assert_int_equal(analysis.kind, VALUE_LOSS);
    player_close(player);
    game_close(game);
    return analysis.nodes;
}

TEST(the_tree_is_reused) {
    assert_int_equal(playouts_to_prove_again("mcts:playouts=1000000"), 0);
    assert_true(playouts_to_prove_again("mcts:playouts=1000000,reuse=false") > 0);
}

TEST(a_full_arena_does_not_end_the_search) {
    static const char *const runs[][2] = {
        {"dujoku:size=4x4,colours=8", "mcts:playouts=50000,memory=1"},
        {"dujoku:size=4x4,colours=8", "mcts:playouts=50000,memory=1,rave=0.02"},
        {"box", "mcts:playouts=50000,memory=1,grave=50"}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        State state;
        Game *game = testing_game(runs[i][0], NULL, &state);
        game_deal(game, &state, &(Rng){1});
        Player *player = testing_player(game, runs[i][1]);
        Analysis analysis;
        testing_analyze(player, &state, &analysis);
        assert_int_equal(analysis.nodes, 50000);
        player_close(player);
        game_close(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_beats_random_players_at_every_game),
        cmocka_unit_test(proofs_agree_with_minimax),
        cmocka_unit_test(it_knows_chance_and_secrets_only_when_a_player_would),
        cmocka_unit_test(compacting_keeps_exactly_the_subtree),
        cmocka_unit_test(the_tree_is_reused),
        cmocka_unit_test(a_full_arena_does_not_end_the_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
