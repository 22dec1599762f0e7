#include "tests/support/testing.h"

TEST(it_beats_random) {
    Game *game = testing_game("isola:size=5x5", NULL, NULL);
    Player *players[] = {testing_player(game, "mcts:playouts=2000,memory=1"),
                         testing_player(game, "random")};
    int wins = 0;
    Line line;
    for (uint64_t seed = 0; seed < 20; seed++)
        wins += testing_play(game, players, seed, &line).winner == 0;
    assert_in_range(wins, 19, 20);
    player_close(players[0]);
    player_close(players[1]);
    game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_beats_random)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
