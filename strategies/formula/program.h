// A formula compiled for speed. It gives the same bits as working it out in the order written.
//
// The machine has one accumulator, and each operand is a factor times a slot, so
// `own - 2*opp - k*own_centre` is one load and two additions.
#pragma once

#include <math.h>

#include "engine/base/formula.h"
#include "engine/base/variant.h"

#define MOST_VALUE 1e300

// FORMULA_NUMBER loads its operand, and FORMULA_NAME stores the accumulator in its slot.
// FORMULA_CHOOSE takes the operand of the next instruction too.
typedef struct {
    FormulaOp op;
    int slot;
    double factor;
} Instruction;

// The first slots are the formula's names, by index; the caller fills in those that vary.
enum { SLOT_UNUSED = FORMULA_MAX_NAMES, SLOT_ONE };

typedef struct {
    const Instruction *code, *end;
    int slot_count;
    double slots[];
} Program;

// `constants` has the value of each name, or NAN for one that varies. One block for free().
Program *program_compile(const Formula *formula, const double *constants, Error *error);

// An operation on one or two operands.
ALWAYS_INLINE double program_apply(FormulaOp op, double a, double b) {
    // clang-format off
    switch (op) {
    case FORMULA_NEGATE:   return -a;
    case FORMULA_NOT:      return a == 0;
    case FORMULA_ABS:      return fabs(a);
    case FORMULA_SQRT:     return sqrt(a);
    case FORMULA_ADD:      return a + b;
    case FORMULA_SUBTRACT: return a - b;
    case FORMULA_MULTIPLY: return a * b;
    case FORMULA_DIVIDE:   return a / b;
    case FORMULA_MIN:      return a < b ? a : b;
    case FORMULA_MAX:      return a > b ? a : b;
    case FORMULA_LESS:     return a < b;
    case FORMULA_AT_MOST:  return a <= b;
    case FORMULA_MORE:     return a > b;
    case FORMULA_AT_LEAST: return a >= b;
    case FORMULA_EQUAL:    return a == b;
    case FORMULA_UNEQUAL:  return a != b;
    case FORMULA_AND:      return a != 0 && b != 0;
    case FORMULA_OR:       return a != 0 || b != 0;
    default:               return b;
    }
    // clang-format on
}

// A result that is no number counts as 0, and none lies beyond MOST_VALUE.
ALWAYS_INLINE double program_run(Program *program) {
    double *slots = program->slots;
    const Instruction *at = program->code, *end = program->end;
    double value = at->factor * slots[at->slot];
    while (++at < end) {
        double operand = at->factor * slots[at->slot];
        if (__builtin_expect(at->op == FORMULA_ADD, true)) {
            value += operand;
        } else if (at->op == FORMULA_NAME) {
            slots[at->slot] = value;
        } else if (at->op == FORMULA_CHOOSE) {
            at++;
            value = value != 0 ? operand : at->factor * slots[at->slot];
        } else {
            value = program_apply(at->op, value, operand);
        }
    }
    if (__builtin_expect(fabs(value) <= MOST_VALUE, true))
        return value;
    return isnan(value) ? 0 : copysign(MOST_VALUE, value);
}
