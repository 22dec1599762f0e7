#include "harness/config/config.h"
#include "harness/config/tuning.h"
#include "tests/support/testing.h"

static void check_fill(const char *text, const char *names, const char *filled) {
    g_autoptr(Plan) plan = plan_new(NULL, PLUGINS_LISTED);
    Error error, found = {0};
    require(tuning_find_ranges(plan, text, false, &error), "%s", error.message);
    int count = (int)plan->ranges->len;
    for (int i = 0; i < count; i++)
        error_append(&found, "%s%s;", plan_range(plan, i)->name,
                     plan_range(plan, i)->whole ? "" : "~");
    assert_string_equal(found.message, names);
    tuning_set_player(plan, text);
    g_autofree char *result = ranges_fill(plan->tuning.player, (TunedRange *)plan->ranges->data,
                                          count, (double[]){7, 8, 9});
    assert_string_equal(result, filled);
}

TEST(finds_ranges_in_parameters_and_options_only) {
    check_fill("random", "", "random");
    check_fill("minimax:eval=max(a, b==1),A = -1..1e1 ,depth=\"1..2\",", "a~;depth;",
               "minimax:eval=max(a, b==1),A = 7 ,depth=\"8\",");
    check_fill("engine:cmd=\"x,k=1..2 \"\",j=3..4\",dir=..,files=../1,nodes=1..5", "nodes;",
               "engine:cmd=\"x,k=1..2 \"\",j=3..4\",dir=..,files=../1,nodes=7");
    check_fill("engine:options=A=0..4 'Skill Level=0.5..2' Book=../b C\\ D='1..3',ms=5",
               "A;Skill Level~;C D;",
               "engine:options=A=7 'Skill Level=8' Book=../b C\\ D='9',ms=5");
    check_fill("engine:options=\"P=a,b \"\"My Hash\"\"=1..9\"", "My Hash;",
               "engine:options=\"P=a,b \"\"My Hash\"\"=7\"");
    check_fill("engine:options=P=x1..2y Q=... A=1..2", "A;", "engine:options=P=x1..2y Q=... A=7");
}

TEST(finds_switches_and_arguments) {
    check_fill("mcts:solver=TRUE..false", "solver;", "mcts:solver=true");
    check_fill("engine:cmd=../a {x..y} --max-depth '{1..9}' k={0.0..1} {false..true},dir=..",
               "max-depth;k~;arg5;", "engine:cmd=../a {x..y} --max-depth '7' k=8 true,dir=..");
    check_fill("engine:cmd=a -k{1..2} -k {1..2} -k={1..2} {1} 3..4", "arg1;k;arg4;",
               "engine:cmd=a -k7 -k 8 -k=9 {1} 3..4");
}

TEST(keeps_its_ranges_in_another_spelling) {
    Error error;
    g_autoptr(Plan) plan =
        plan_from_text("a",
                       "{\"game\": \"isola\", \"tune\": {\"start\": {\"nodes\": 10}, \"player\": "
                       "\"engine:env=nodes=2 B=0.0..1,NODES=1..50,cmd=a\"}}",
                       NULL, &(Overrides){0}, &error);
    require(plan, "%s", error.message);
    assert_contains(plan->tuning.player, "engine:cmd=a,");
    assert_contains(plan->tuning.player, ",nodes=10");
    assert_contains(plan->tuning.player, ",env=nodes=2 B=0.5");
    double values[2];
    for (int i = 0; i < 2; i++)
        values[i] = plan_range(plan, i)->high;
    g_autofree char *text = ranges_fill(plan->tuning.player, plan_range(plan, 0), 2, values);
    assert_contains(text, ",nodes=50");
    assert_contains(text, ",env=nodes=2 B=1");
}

TEST(rounds_within_the_range) {
    assert_true(range_round(&(TunedRange){0, 4}, 1.23456, USUAL_GRAIN) == 1.235);
    assert_true(range_round(&(TunedRange){0, 0.01}, 0.00123456, USUAL_GRAIN) == 0.00123);
    assert_true(range_round(&(TunedRange){0.00001, 1}, 0.0001, USUAL_GRAIN) == 0.00001);
    assert_true(range_round(&(TunedRange){0, 9, .whole = true}, 4.5, USUAL_GRAIN) == 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_ranges_in_parameters_and_options_only),
        cmocka_unit_test(finds_switches_and_arguments),
        cmocka_unit_test(keeps_its_ranges_in_another_spelling),
        cmocka_unit_test(rounds_within_the_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
