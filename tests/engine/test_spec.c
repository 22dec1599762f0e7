#include "tests/support/testing.h"

static const Param params[] = {
    {"depth", PARAM_INTEGER, "1", 1, 64, .help = "plies"},
    {"weight", PARAM_REAL, "0.5", -10, 10, .help = "a weight"},
    {"size", PARAM_SIZE, "7", 3, 16, .always_shown = true, .help = "the board"},
    {"mode", PARAM_CHOICE, "slow", .choices = (const char *const[]){"slow", "quick", NULL},
     .help = "a pace"},
    {"cube", PARAM_BOOLEAN, "false", .help = "three dimensions"},
    {"cmd", PARAM_COMMAND, .help = "a program"},
};

static const Param judge_params[] = {
    {"eval", PARAM_FORMULA, .help = "a formula"},
    {"depth", PARAM_INTEGER, "1", 1, 64, .help = "plies"},
    {"table", PARAM_TABLE, .help = "a table"},
};

static const Schema *schema_at(int index) {
    static const Schema schemas[] = {{"thing", "for tests", params, COUNT_OF(params)},
                                     {"judge", "likewise", judge_params, COUNT_OF(judge_params)}};
    return index < 2 ? &schemas[index] : NULL;
}

static const Catalog catalog = {"item", schema_at};

static void check_spelling(const char *text, SpecForm form, const char *wanted) {
    Spec spec;
    Error error;
    require(spec_parse(&spec, &catalog, text, &error), "%s: %s", text, error.message);
    char *spelled = spec_format(&spec, form, &error);
    assert_string_equal(spelled, wanted);
    free(spelled);
    spec_destroy(&spec);
}

TEST(each_meaning_has_one_spelling) {
    static const char *const cases[][2] = {
        {"thing", "thing:size=7x7"},
        {" Thing : SIZE = 8 X 6 , Mode=QUICK, ", "thing:size=8x6,mode=quick"},
        {"thing:size=8\u00d76,depth=010", "thing:depth=10,size=8x6"},
        {"thing:depth=1,weight=0.10,cube=TRUE", "thing:weight=0.1,size=7x7,cube=true"},
        {"thing:cmd=\"a,b \"\"c\"\"\",depth=2", "thing:depth=2,size=7x7,cmd=\"a,b \"\"c\"\"\""},
        {"thing:cmd=\"my bot\" -v", "thing:size=7x7,cmd=\"\"\"my bot\"\" -v\""},
        {"judge:K=2.0,eval=max(own, 2) - k*a,a=-1,depth=3",
         "judge:eval=max(own, 2) - k*a,depth=3,a=-1,k=2"},
        {"judge:eval=\"min(a,b==1)\",table=1 -2/.5 4", "judge:eval=min(a,b==1),table=1 -2/.5 4"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_spelling(cases[i][0], SPEC_SHORT, cases[i][1]);
        check_spelling(cases[i][1], SPEC_SHORT, cases[i][1]);
    }
    check_spelling("thing", SPEC_FULL, "thing:depth=1,weight=0.5,size=7x7,mode=slow,cube=false");
}

TEST(errors_say_what_was_found_and_what_is_allowed) {
    static const char *const cases[][2] = {
        {"thnig", "did you mean \"thing\"?"},
        {"thing:dpeth=2", "did you mean \"depth\"?"},
        {"thing:mode=quik", "allowed: slow, quick; did you mean \"quick\"?"},
        {"thing:depth=2.9", "depth: found \"2.9\"; allowed: a whole number from 1 to 64"},
        {"thing:depth=", "found \"\""},
        {"thing:depth=99999999999999999999", "from 1 to 64"},
        {"thing:depth=2,DEPTH=3", "given twice"},
        {"thing:depth", "NAME=VALUE"},
        {"thing:weight=nan", "a number from -10 to 10"},
        {"thing:weight=0x1", "a number from -10 to 10"},
        {"thing:size=2x9", "from 3x3 to 16x16"},
        {"thing:size=8x6x2", "from 3x3 to 16x16"},
        {"thing:cube=2", "true or false"},
        {"thing:k=2", "unknown parameter \"k\" of thing"},
        {"judge:dpeth=2", "did you mean \"depth\"?"},
        {"judge:evl=own - opp", "did you mean \"eval\"?"},
        {"judge:eval=own,k=2", "\"k\" of judge, and its formula uses no such constant"},
        {"judge:eval=k,k=two", "k: found \"two\"; allowed: a number"},
        {"judge:eval=k,k=1,K=2", "given twice"},
        {"judge:eval=max(own, 2,depth=3", "eval: column 11: the formula ends"},
        {"judge:table=1 2/3", "table: row 2 has 1 numbers and row 1 has 2"},
        {"judge:table=1 2/", "row 2 is empty"},
        {"judge:table=1 inf", "found \"inf\"; allowed: numbers separated by blanks"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Spec spec;
        Error error;
        assert_false(spec_parse(&spec, &catalog, cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_meaning_has_one_spelling),
        cmocka_unit_test(errors_say_what_was_found_and_what_is_allowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
