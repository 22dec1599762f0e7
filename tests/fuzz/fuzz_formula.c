// A formula. One that is refused names a column; any other compiles, and gives a finite value that
// keeps to its trend.
#include "strategies/formula/trends.h"
#include "tests/fuzz/fuzz.h"

static void check_formula(const Formula *formula) {
    Error error;
    double constants[FORMULA_MAX_NAMES];
    Trend names[FORMULA_MAX_NAMES], trend;
    for (int i = 0; i < FORMULA_MAX_NAMES; i++) {
        constants[i] = i % 3 == 2 ? -0.5 : NAN;
        names[i] = (Trend){0, 4, i == 0};
    }
    Program *program = program_compile(formula, constants, &error);
    promise(program && trend_of_program(program, names, &trend, &error), "%s", error.message);
    double before = 0;
    for (int first = 0; first <= 4; first++) {
        for (int i = 0; i < formula->name_count; i++)
            program->slots[i] = i ? i % 5 : first;
        double value = program_run(program);
        promise(fabs(value) <= MOST_VALUE, "the value is %g", value);
        promise(!first || value == before || (value > before ? trend.rises : trend.falls),
                "it went from %g to %g", before, value);
        before = value;
    }
    free(program);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    Error error = {0};
    Formula *formula = formula_parse(text, &error);
    if (formula) {
        check_formula(formula);
    } else {
        promise_refusal(&error);
        promise(strncmp(error.message, "column ", 7) == 0, "%s", error.message);
    }
    free(formula);
    free(text);
    return 0;
}
