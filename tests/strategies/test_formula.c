#include "strategies/formula/trends.h"
#include "tests/strategies/formula_plain.h"
#include "tests/support/testing.h"

typedef struct {
    Formula *formula;
    Program *program;
} Compiled;

// The name k is the constant 0.7; the others vary.
static Compiled compile(const char *text) {
    Error error;
    Formula *formula = formula_parse(text, &error);
    require(formula, "%s: %s", text, error.message);
    double constants[FORMULA_MAX_NAMES];
    for (int i = 0; i < FORMULA_MAX_NAMES; i++)
        constants[i] = i == formula_find(formula, "k") ? 0.7 : NAN;
    Program *program = program_compile(formula, constants, &error);
    require(program, "%s", error.message);
    return (Compiled){formula, program};
}

static void destroy(Compiled compiled) {
    free(compiled.formula);
    free(compiled.program);
}

static double value_at(Compiled compiled, double a, double b) {
    for (int i = 0; i < compiled.formula->name_count; i++) {
        char letter = (char)(compiled.formula->names[i].text[0] | ' ');
        compiled.program->slots[i] = letter == 'a' ? a : letter == 'b' ? b : 0.7;
    }
    return program_run(compiled.program);
}

static void check_value(const char *text, double wanted) {
    Compiled compiled = compile(text);
    double value = value_at(compiled, 3, 7);
    require(value == wanted, "%s is %.17g, not %.17g", text, value, wanted);
    destroy(compiled);
}

#define CHECK_AS_IN_C(expression) check_value(#expression, expression)

TEST(a_formula_means_what_it_does_in_c) {
    const double a = 3, b = 7, k = 0.7;
    CHECK_AS_IN_C(a - b - 2 * k);
    CHECK_AS_IN_C(0.1 * a * 3);
    CHECK_AS_IN_C(0.1 * a + 0.2 * a);
    CHECK_AS_IN_C(a + 0.1 + .2e0);
    CHECK_AS_IN_C(a / b / k * -a + +b);
    CHECK_AS_IN_C(a - (b - k) / (a + 1));
    CHECK_AS_IN_C(a > b ? 1 : a < k ? 2 : b + 1);
    CHECK_AS_IN_C(a + 4 == b ? a - 1 >= 2 : 5);
    check_value("1 || 0 && 0", 1);
    check_value("a < b == 1", 1);
    check_value("!a + !0 * 2", 2);
    check_value("1/2", 0.5);
    check_value(" MAX(a, 2, b) - min (A,B) + abs(-a)*sqrt(4)\n", 10);
}

TEST(every_result_is_a_finite_number) {
    check_value("sqrt(a - b)", 0);
    check_value("0/(a - 3) + 1", 0);
    check_value("b/(a - 3)", 1e300);
    check_value("-1e305*a", -1e300);
    check_value("1/(1/(a - 3))", 0);
}

static void check_refusal(const char *text, const char *wanted) {
    Error error;
    require(!formula_parse(text, &error), "%s was accepted", text);
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_contains(error.message, wanted);
}

TEST(a_mistake_is_shown_with_its_column) {
    static const char *const cases[][2] = {
        {"", "column 1: the formula ends where it needs a number, a name or \"(\""},
        {"own - ", "column 7: the formula ends"},
        {"2 own", "column 3: found \"own\" where the formula needs an operator"},
        {"(own - opp", "column 11: the formula ends where it needs an operator or \")\""},
        {"own)", "column 4: found \")\""},
        {"own = 2", "column 5: found \"=\""},
        {"own^2", "column 4: found \"^\" where the formula needs an operator; write a power as"},
        {"own**2", "write a power as"},
        {"own \u2212 opp", "column 5: found \"\u2212\""},
        {"own ? 1", "needs an operator or \":\""},
        {"1 + sqr(own)", "column 5: unknown function \"sqr\""},
        {"1 + sqr(own)", "did you mean \"sqrt\"?"},
        {"max(own)", "column 8: found \")\" where the formula needs \",\" and a second"},
        {"abs(own, 1)", "column 8: found \",\""},
        {"abs + 1", "column 5: found \"+\" where the formula needs \"(\""},
        {"0x10", "a decimal number"},
        {"1e999", "a decimal number up to 1e308"},
        {"a_name_that_goes_on_for_far_too_long", "allowed: 31"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_refusal(cases[i][0], cases[i][1]);
}

TEST(the_limits_are_as_stated) {
    char text[FORMULA_MAX_LENGTH + 2] = "";
    for (int i = 0; i < FORMULA_MAX_LENGTH; i++)
        text[i] = i == 0 ? ' ' : i % 2 ? 'a' : '+';
    check_value(text, 1.5 * FORMULA_MAX_LENGTH);
    text[FORMULA_MAX_LENGTH] = ' ';
    check_refusal(text, "too long; allowed: 2000 characters");

    memset(text, 0, sizeof text);
    memset(text, '(', FORMULA_MAX_NESTING + 1);
    text[FORMULA_MAX_NESTING + 1] = 'a';
    memset(text + FORMULA_MAX_NESTING + 2, ')', FORMULA_MAX_NESTING);
    check_value(text + 1, 3);
    check_refusal(text, "nests too deeply; allowed: 50 levels");

    for (int i = 0, length = 0; i <= FORMULA_MAX_NAMES; i++)
        length += snprintf(text + length, sizeof text - (size_t)length, "+n%d", i);
    check_refusal(text, "too many names");
}

// The bit of a is 1 and that of b is 2; both lie from 0 to 8.
static Trend trend_of(Compiled compiled) {
    Trend names[FORMULA_MAX_NAMES] = {0}, trend;
    for (int i = 0; i < compiled.formula->name_count; i++)
        names[i] = (Trend){0, 8, compiled.formula->names[i].text[0] == 'a' ? 1 : 2};
    Error error;
    require(trend_of_program(compiled.program, names, &trend, &error), "%s", error.message);
    return trend;
}

TEST(the_usual_formulas_are_seen_to_be_monotone) {
    static const char *const texts[] = {"a - 2*b", "a/(b + 1)", "a*a - k*sqrt(b)",
                                        "(a > b) - max(b, 2)", "k < 1 ? a - b : 2*a"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Compiled compiled = compile(texts[i]);
        Trend trend = trend_of(compiled);
        require(trend.rises == 1 && trend.falls == 2, "%s", texts[i]);
        destroy(compiled);
    }
}

TEST(random_formulas_equal_their_twins_and_keep_to_their_trends) {
    Rng rng = {1};
    for (int round = 0; round < SAMPLES(10000); round++) {
        char *text = formula_random((const char *[]){"a", "b", "k"}, 3, 1 + round % 4, &rng);
        Compiled compiled = compile(text);
        Trend trend = trend_of(compiled);
        for (int i = 0; i < 64; i++) {
            int a = i / 8, b = i % 8;
            double grown[] = {value_at(compiled, a + 1, b), value_at(compiled, a, b + 1)};
            double value = value_at(compiled, a, b);
            require(value == formula_plain_value(compiled.formula, compiled.program->slots),
                    "%s at %d, %d", text, a, b);
            for (int name = 0; name < 2; name++)
                require((grown[name] <= value || trend.rises >> name & 1) &&
                            (grown[name] >= value || trend.falls >> name & 1),
                        "%s moves the other way at %d, %d", text, a, b);
        }
        destroy(compiled);
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_formula_means_what_it_does_in_c),
        cmocka_unit_test(every_result_is_a_finite_number),
        cmocka_unit_test(a_mistake_is_shown_with_its_column),
        cmocka_unit_test(the_limits_are_as_stated),
        cmocka_unit_test(the_usual_formulas_are_seen_to_be_monotone),
        cmocka_unit_test(random_formulas_equal_their_twins_and_keep_to_their_trends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
