#include "harness/config/ranges.h"
#include "tests/support/testing.h"

static void check_fill(const char *text, const char *names, const char *filled) {
    RangedSpec spec;
    Error error;
    require(ranges_read(&spec, text, &error), "%s", error.message);
    char found[256] = "";
    for (int i = 0; i < spec.count; i++)
        snprintf(found + strlen(found), sizeof found - strlen(found), "%s%s;", spec.places[i].name,
                 spec.ranges[i].whole ? "" : "~");
    assert_string_equal(found, names);
    char *result = ranges_fill(&spec, (double[]){7, 8, 9}, &error);
    assert_string_equal(result, filled);
    free(result);
}

TEST(finds_ranges_in_parameters_and_options_only) {
    check_fill("random", "", "random");
    check_fill("m:eval=max(a, b==1),A = -1..1e1 ,b=\"0..2\",", "a~;b;",
               "m:eval=max(a, b==1),A = 7 ,b=\"8\",");
    check_fill("e:cmd=\"x,k=1..2 \"\",j=3..4\",dir=..,files=../1,nodes=1..5", "nodes;",
               "e:cmd=\"x,k=1..2 \"\",j=3..4\",dir=..,files=../1,nodes=7");
    check_fill("e:options=A=0..4 'Skill Level=0.5..2' Book=../b C\\ D='1..3',ms=5",
               "A;Skill Level~;C D;", "e:options=A=7 'Skill Level=8' Book=../b C\\ D='9',ms=5");
    check_fill("e:options=\"P=a,b \"\"My Hash\"\"=1..9\"", "My Hash;",
               "e:options=\"P=a,b \"\"My Hash\"\"=7\"");
}

TEST(keeps_its_ranges_in_another_spelling) {
    RangedSpec spec;
    Error error;
    assert_true(ranges_read(&spec, "e:options=B=0.0..1,n=1..5", &error));
    assert_true(ranges_move(&spec, "e:dir=/,n=3,options=n=2 B=0.5", &error));
    assert_string_equal(spec.places[0].name, "n");
    char *text = ranges_fill(&spec, NULL, &error);
    assert_string_equal(text, "e:dir=/,n=1..5,options=n=2 B=0.0..1");
    free(text);
}

TEST(rounds_within_the_range) {
    assert_true(ranges_round(&(TunedRange){0, 4}, 1.23456) == 1.235);
    assert_true(ranges_round(&(TunedRange){0, 0.01}, 0.00123456) == 0.00123);
    assert_true(ranges_round(&(TunedRange){0.00001, 1}, 0.0001) == 0.00001);
    assert_true(ranges_round(&(TunedRange){0, 9, .whole = true}, 4.5) == 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_ranges_in_parameters_and_options_only),
        cmocka_unit_test(keeps_its_ranges_in_another_spelling),
        cmocka_unit_test(rounds_within_the_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
