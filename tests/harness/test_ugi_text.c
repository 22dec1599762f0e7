// The lines of UGI that carry data, and the arithmetic of a clock.
#include <math.h>

#include "harness/engines/client.h"
#include "harness/engines/ugi/ugi_text.h"
#include "tests/support/testing.h"

static void expect_info(const char *const *lines, double score, int depth, uint64_t nodes,
                        const char *pv) {
    SearchInfo info = {0};
    g_autoptr(GString) line = g_string_new(NULL);
    char copy[200];
    for (; *lines; lines++) {
        snprintf(copy, sizeof copy, "%s", *lines);
        ugi_info_read(copy, &info, line);
    }
    require(info.has_score ? info.score == score : isnan(score), "the score is %g", info.score);
    assert_int_equal(info.depth, depth);
    assert_int_equal(info.nodes, nodes);
    assert_string_equal(line->str, pv);
}

#define LINES(...) ((const char *const[]){__VA_ARGS__, NULL})

TEST(info_keeps_the_last_word_on_the_best_move) {
    expect_info(LINES("depth 3 seldepth 9 score cp -25 time 7 nodes 5000000000 pv a1  b2\tc3"), -25,
                3, 5000000000, "a1 b2 c3");
    expect_info(LINES("pv 3 1 nodes 8 score mate -4"), 4 - MATE_SCORE, 0, 8, "3 1");
    expect_info(LINES("depth 1 score cp 5 pv a", "depth 2 multipv 2 score cp 1 pv b", "nodes 9"), 5,
                1, 9, "a");
    expect_info(LINES("score cp 5", "depth 2 score cp 900 lowerbound"), 5, 2, 0, "");
    expect_info(LINES("book depth 2 time 0 score -0.5 pv g6g5"), -0.5, 2, 0, "g6g5");
    expect_info(LINES("string depth 4 score cp 1", "score cp nan depth -1 nodes 1e99 pv"), NAN, 0,
                0, "");
}

TEST(a_huge_score_is_sent_with_its_sign) {
    for (int sign = -1; sign <= 1; sign += 2) {
        char text[200] = "";
        FILE *out = fmemopen(text, sizeof text, "w");
        ugi_info_print(NULL, &(SearchInfo){.has_score = true, .score = sign * 1e300}, 0, out);
        fclose(out);
        assert_contains(text, sign > 0 ? "score cp 2147483647 " : "score cp -2147483647 ");
    }
}

TEST(an_option_takes_only_what_it_lists) {
    static const char *const listed[] = {
        "name Hash type spin default 16 min 1 max 1024",
        "name Threads type spin default 8",
        "name C type spin default 1.5 min 0 max 4",
        "name Own Book type check default false",
        "name Style type combo default Solid var Solid var Very Risky",
        "name File type string",
        "nonsense"};
    g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);
    Error error;
    const char *value;
    for (size_t i = 0; i < COUNT_OF(listed); i++)
        ugi_options_add(options, listed[i]);
    for (const char *const *good = LINES("hash=1", "Hash=1024", "Threads=-3", "C=0.25",
                                         "Own Book=True", "Style=very risky", "File=");
         *good; good++)
        require(ugi_options_check(options, *good, &value, &error), "%s", error.message);
    for (const char *const *bad =
             LINES("Hash=0", "Hash=1025", "Hash=2.5", "Hash=", "Hash=0x10", "Threads=many", "C=nan",
                   "Own Book=1", "Style=Very", "Own=true");
         *bad; bad++)
        require(!ugi_options_check(options, *bad, &value, &error), "%s was taken", *bad);
}

TEST(the_margin_of_a_clock_lasts_one_game_and_that_of_a_move_returns) {
    GameClock clock = game_clock_start(&(TimeControl){.game = 4, .increment = 1, .margin = 3});
    assert_true(game_clock_allowance(&clock) == 7);
    game_clock_charge(&clock, 6);
    assert_true(clock.left == 1 && game_clock_allowance(&clock) == 2 && clock.overruns == 1);
    game_clock_charge(&clock, 0.5);
    assert_true(clock.left == 1.5 && clock.overruns == 1 && clock.slowest == 6);
    clock = game_clock_start(&(TimeControl){.move = 1, .margin = 3});
    game_clock_charge(&clock, 3);
    assert_true(game_clock_allowance(&clock) == 4 && clock.overruns == 1);
    clock = game_clock_start(&(TimeControl){.margin = 3});
    assert_true(isinf(game_clock_allowance(&clock)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(info_keeps_the_last_word_on_the_best_move),
        cmocka_unit_test(a_huge_score_is_sent_with_its_sign),
        cmocka_unit_test(an_option_takes_only_what_it_lists),
        cmocka_unit_test(the_margin_of_a_clock_lasts_one_game_and_that_of_a_move_returns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
