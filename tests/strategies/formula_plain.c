#include "tests/strategies/formula_plain.h"

#include <math.h>

#include "tests/support/testing.h"

static double node_value(const Formula *formula, int index, const double *names) {
    const FormulaNode *node = &formula->nodes[index];
    if (node->op <= FORMULA_NAME)
        return node->op == FORMULA_NAME ? names[node->operands[0]] : node->number;
    double a = node_value(formula, node->operands[0], names);
    if (node->op == FORMULA_CHOOSE)
        return node_value(formula, node->operands[a != 0 ? 1 : 2], names);
    double b = node->op >= FORMULA_ADD ? node_value(formula, node->operands[1], names) : 0;
    const double results[] = {
        [FORMULA_NEGATE] = -a,
        [FORMULA_NOT] = a == 0,
        [FORMULA_ABS] = fabs(a),
        [FORMULA_SQRT] = sqrt(a),
        [FORMULA_ADD] = a + b,
        [FORMULA_SUBTRACT] = a - b,
        [FORMULA_MULTIPLY] = a * b,
        [FORMULA_DIVIDE] = a / b,
        [FORMULA_MIN] = a < b ? a : b,
        [FORMULA_MAX] = a > b ? a : b,
        [FORMULA_LESS] = a<b, [FORMULA_AT_MOST] = a <= b, [FORMULA_MORE] = a> b,
        [FORMULA_AT_LEAST] = a >= b,
        [FORMULA_EQUAL] = a == b,
        [FORMULA_UNEQUAL] = a != b,
        [FORMULA_AND] = a != 0 && b != 0,
        [FORMULA_OR] = a != 0 || b != 0,
    };
    return results[node->op];
}

double formula_plain_value(const Formula *formula, const double *names) {
    double value = node_value(formula, formula->node_count - 1, names);
    return isnan(value) ? 0 : value > 1e300 ? 1e300 : value < -1e300 ? -1e300 : value;
}

static void print_random(const char *const *names, int name_count, int depth, Rng *rng, FILE *out) {
    static const char *const numbers[] = {"0", "1", "2", "3", "0.1", "1.5", "1e200"};
    static const char *const shapes[] = {
        "# + #",    "# - #",    "# - #",     "# + #",     "# * #",    "# / #",     "(# - #)",
        "0.3*#",    "-#",       "abs(#)",    "sqrt(#)",   "min(#,#)", "max(#, #)", "(# ? # : #)",
        "(# < #)",  "(# <= #)", "(# > #)",   "(# >= #)",  "(# == #)", "(# != #)",  "(# && #)",
        "(# || #)", "!#",       "#/(# + 1)", "(# + #)*2",
    };
    if (depth == 0 && rng_below(rng, 4))
        fputs(names[rng_below(rng, name_count)], out);
    else if (depth == 0)
        fputs(numbers[rng_below(rng, COUNT_OF(numbers))], out);
    else
        for (const char *at = shapes[rng_below(rng, COUNT_OF(shapes))]; *at; at++)
            if (*at == '#')
                print_random(names, name_count, rng_below(rng, 3) ? depth - 1 : 0, rng, out);
            else
                fputc(*at, out);
}

char *formula_random(const char *const *names, int name_count, int depth, Rng *rng) {
    char *formula;
    size_t length;
    FILE *out = open_memstream(&formula, &length);
    require(out, "out of memory");
    print_random(names, name_count, depth, rng, out);
    require(fclose(out) == 0, "out of memory");
    return formula;
}
