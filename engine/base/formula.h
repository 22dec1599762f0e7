// The syntax of formulas: C expressions on doubles, such as `max(own, 2) - k*opp`.
#pragma once

#include "engine/base/error.h"

enum {
    FORMULA_MAX_LENGTH = 2000,
    FORMULA_MAX_NESTING = 50,
    FORMULA_MAX_NAMES = 96,
    FORMULA_NAME_TEXT = 32, // with the terminator
};

typedef enum {
    FORMULA_NUMBER,
    FORMULA_NAME,
    FORMULA_NEGATE, // one operand from here on
    FORMULA_NOT,
    FORMULA_ABS,
    FORMULA_SQRT,
    FORMULA_ADD, // two from here on
    FORMULA_SUBTRACT,
    FORMULA_MULTIPLY,
    FORMULA_DIVIDE,
    FORMULA_MIN,
    FORMULA_MAX,
    FORMULA_LESS,
    FORMULA_AT_MOST,
    FORMULA_MORE,
    FORMULA_AT_LEAST,
    FORMULA_EQUAL,
    FORMULA_UNEQUAL,
    FORMULA_AND,
    FORMULA_OR,
    FORMULA_CHOOSE, // three
} FormulaOp;

typedef struct {
    FormulaOp op;
    int operands[3]; // earlier nodes; for FORMULA_NAME, the first is its index in `names`
    double number;
} FormulaNode;

typedef struct {
    struct {
        char text[FORMULA_NAME_TEXT];
        int column; // of its first use, from 1
    } names[FORMULA_MAX_NAMES];
    int name_count, node_count;
    FormulaNode nodes[]; // the last is the whole formula
} Formula;

// One block for free(). An error names the column.
Formula *formula_parse(const char *text, Error *error);
// The index of a name in any letter case, or -1.
int formula_find(const Formula *formula, const char *name);
// The length of the name that starts `text`; 0 if none does.
size_t formula_name_length(const char *text);
