// Typed parameters. One table of them drives parsing, validation, defaults and help.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "engine/base/error.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef enum {
    PARAM_INTEGER,
    PARAM_REAL,
    PARAM_BOOLEAN, // in `integer`
    PARAM_CHOICE,  // its index in `integer`
    PARAM_SIZE,    // 8x6 or 7; min and max bound each side
    PARAM_FORMULA, // this and the rest are in `text`; a spec may also give the formula's constants
    PARAM_TABLE,   // numbers separated by blanks, with `/` between rows if wished; never swept
    PARAM_TEXT,    // the harness resolves the paths in those after this
    PARAM_FILE,
    PARAM_FOLDER,
    PARAM_COMMAND, // this and the rest are words with shell-style quoting, and are never swept
    PARAM_FILES,
    PARAM_PAIRS, // each word is NAME=VALUE
} ParamType;

typedef struct {
    const char *name;
    ParamType type;
    const char *fallback; // the default as a user would write it; NULL for none
    double min, max;
    const char *const *choices; // ends in NULL
    bool required;
    bool may_be_empty; // for text
    bool is_untyped;   // text that a config may also write as a number
    bool always_shown; // a short spec has it even at its default
    bool never_shown;  // even a full spec leaves it out at its default, as stored runs expect
    bool side_only;    // a square size is written 7, not 7x7
    const char *help;
    const char *allowed; // in place of what param_describe says of its type
} Param;

typedef struct {
    bool given; // by the user
    bool set;   // given or defaulted
    int64_t integer;
    double real;
    int columns, rows;
    char *text; // owned
} ParamValue;

// Replaces *value, which must be zeroed or parsed before. The caller names the place of an error.
bool param_parse(const Param *param, const char *text, ParamValue *value, Error *error);
void param_destroy(ParamValue *value);
// The text that parses back to `value`; or its own text, which for a number is a tuned range.
enum { PARAM_VALUE_TEXT = 32 };
const char *param_text(const Param *param, const ParamValue *value, char room[PARAM_VALUE_TEXT]);

// Whether a list of values in a config is a sweep, and not one value.
static inline bool param_can_sweep(const Param *param) {
    return param->type != PARAM_TABLE && param->type < PARAM_COMMAND;
}

typedef struct {
    int count;
    int columns; // of each row; 0 if the text has no `/`
} TableShape;

// Reads a PARAM_TABLE, and keeps the first `most` of its numbers.
bool param_read_table(const char *text, double *numbers, int most, TableShape *shape, Error *error);

// What is allowed, in words: "a whole number from 1 to 64".
enum { PARAM_RANGE_TEXT = 256 };
void param_describe(const Param *param, char text[PARAM_RANGE_TEXT]);
