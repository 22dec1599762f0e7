// Runs the program on ranges. Rounding never reverses an order, so what holds for the real numbers
// holds here, as long as every value is finite.
#include "strategies/formula/trends.h"

#include <stdlib.h>
#include <string.h>

static uint32_t depends(Trend a) {
    return a.rises | a.falls;
}

static Trend unknown(uint32_t names) {
    return (Trend){-INFINITY, INFINITY, names, names};
}

static bool is_finite(Trend a) {
    return isfinite(a.low) && isfinite(a.high);
}

// Adds what `a` passes on to a result that rises with it, falls with it, or may do either.
static void follow(Trend *result, Trend a, bool rises, bool falls) {
    result->rises |= (rises ? a.rises : 0) | (falls ? a.falls : 0);
    result->falls |= (rises ? a.falls : 0) | (falls ? a.rises : 0);
}

// For an operation whose extremes lie at the ends of its operands' ranges.
static Trend span(FormulaOp op, Trend a, Trend b) {
    Trend result = {INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        double value = program_apply(op, corner & 1 ? a.low : a.high, corner & 2 ? b.low : b.high);
        result.low = fmin(result.low, value);
        result.high = fmax(result.high, value);
    }
    return result;
}

static Trend apply_to_finite(FormulaOp op, Trend a, Trend b) {
    if ((op == FORMULA_DIVIDE && b.low <= 0 && b.high >= 0) || (op == FORMULA_SQRT && a.low < 0))
        return unknown(depends(a) | depends(b));
    Trend result = span(op, a, b);
    if (op == FORMULA_MULTIPLY || op == FORMULA_DIVIDE) {
        bool is_product = op == FORMULA_MULTIPLY;
        follow(&result, a, b.high > 0, b.low < 0);
        follow(&result, b, is_product ? a.high > 0 : a.low < 0,
               is_product ? a.low < 0 : a.high > 0);
    } else if (op == FORMULA_ABS) {
        result.low = a.low < 0 && a.high > 0 ? 0 : result.low;
        follow(&result, a, a.high > 0, a.low < 0);
    } else if (op == FORMULA_NOT || op >= FORMULA_EQUAL) {
        result = (Trend){0, 1, depends(a) | depends(b), depends(a) | depends(b)};
    } else {
        bool a_falls = op == FORMULA_NEGATE || op == FORMULA_LESS || op == FORMULA_AT_MOST;
        bool b_falls = op == FORMULA_MORE || op == FORMULA_AT_LEAST;
        follow(&result, a, !a_falls, a_falls);
        follow(&result, b, !b_falls, b_falls);
    }
    return result;
}

static Trend apply(FormulaOp op, Trend a, Trend b) {
    Trend result = is_finite(a) && is_finite(b) ? apply_to_finite(op, a, b) : unknown(0);
    return is_finite(result) ? result : unknown(depends(a) | depends(b));
}

static Trend choose(Trend condition, Trend a, Trend b) {
    return (Trend){fmin(a.low, b.low), fmax(a.high, b.high), depends(condition) | a.rises | b.rises,
                   depends(condition) | a.falls | b.falls};
}

static Trend operand(const Instruction *at, const Trend *slots) {
    return apply(FORMULA_MULTIPLY, (Trend){at->factor, at->factor}, slots[at->slot]);
}

bool trend_of_program(const Program *program, const Trend names[FORMULA_MAX_NAMES], Trend *trend,
                      Error *error) {
    Trend *slots = allocate((size_t)program->slot_count, sizeof *slots, error);
    if (!slots)
        return false;
    memcpy(slots, names, FORMULA_MAX_NAMES * sizeof *slots);
    slots[SLOT_ONE] = (Trend){1, 1};
    *trend = (Trend){0};
    for (const Instruction *at = program->code; at < program->end; at++)
        if (at->op == FORMULA_NUMBER) {
            *trend = operand(at, slots);
        } else if (at->op == FORMULA_NAME) {
            slots[at->slot] = *trend;
        } else if (at->op == FORMULA_CHOOSE) {
            *trend = choose(*trend, operand(at, slots), operand(at + 1, slots));
            at++;
        } else {
            *trend = apply(at->op, *trend, operand(at, slots));
        }
    free(slots);
    return true;
}
