#include "engine/base/param.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/formula.h"

void param_describe(const Param *param, char text[PARAM_RANGE_TEXT]) {
    static const char *const plain[] = {
        [PARAM_BOOLEAN] = "true or false",
        [PARAM_CHOICE] = "",
        [PARAM_FORMULA] = "a formula",
        [PARAM_TABLE] = "a number for each cell, rows from the top",
        [PARAM_TEXT] = "text",
        [PARAM_FILE] = "a file",
        [PARAM_FOLDER] = "a folder",
        [PARAM_COMMAND] = "a program and its arguments",
        [PARAM_FILES] = "a list of files",
        [PARAM_PAIRS] = "NAME=VALUE pairs",
    };
    double min = param->min, max = param->max;
    if (param->allowed)
        snprintf(text, PARAM_RANGE_TEXT, "%s", param->allowed);
    else if (param->type == PARAM_INTEGER)
        snprintf(text, PARAM_RANGE_TEXT, "a whole number from %.0f to %.0f", min, max);
    else if (param->type == PARAM_REAL)
        snprintf(text, PARAM_RANGE_TEXT, "a number from %.15g to %.15g", min, max);
    else if (param->type == PARAM_SIZE)
        snprintf(text, PARAM_RANGE_TEXT, "COLUMNSxROWS from %gx%g to %gx%g", min, min, max, max);
    else
        snprintf(text, PARAM_RANGE_TEXT, "%s", plain[param->type]);
    for (int i = 0; param->type == PARAM_CHOICE && param->choices[i]; i++) {
        size_t used = strlen(text);
        snprintf(text + used, PARAM_RANGE_TEXT - used, "%s%s", i ? ", " : "", param->choices[i]);
    }
}

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t\r\n");
}

static bool is_word(const char *text, const char *word) {
    text = skip_blanks(text);
    return strncasecmp(text, word, strlen(word)) == 0 && !*skip_blanks(text + strlen(word));
}

// Returns what follows the number, or NULL if there is none in range.
static const char *read_integer(const Param *param, const char *text, int64_t *integer) {
    char *end;
    errno = 0;
    *integer = strtoll(text, &end, 10);
    bool in_range = !errno && (double)*integer >= param->min && (double)*integer <= param->max;
    return end != text && in_range ? skip_blanks(end) : NULL;
}

static bool read_real(const Param *param, const char *text, double *real) {
    char *end;
    *real = strtod(text, &end) + 0.0; // never -0
    return end != text && !*skip_blanks(end) && !strpbrk(text, "xX") && *real >= param->min &&
           *real <= param->max;
}

static bool read_size(const Param *param, const char *text, ParamValue *value) {
    static const char times[] = "\u00d7";
    int64_t columns;
    text = read_integer(param, text, &columns);
    int64_t rows = columns;
    if (text && tolower((unsigned char)*text) == 'x')
        text = read_integer(param, text + 1, &rows);
    else if (text && strncmp(text, times, strlen(times)) == 0)
        text = read_integer(param, text + strlen(times), &rows);
    value->columns = (int)columns;
    value->rows = (int)rows;
    return text && !*text;
}

bool param_read_table(const char *text, double *numbers, int most, TableShape *shape,
                      Error *error) {
    *shape = (TableShape){0};
    for (int row = 1;; row++, text++) {
        int first = shape->count;
        for (char *end; *(text = skip_blanks(text)) && *text != '/'; text = end, shape->count++) {
            double number = strtod(text, &end);
            size_t length = strcspn(text, " \t\r\n/");
            if (end != text + length || !isfinite(number) || strcspn(text, "xX") < length)
                return error_input(error, "found \"%.*s\"; allowed: numbers separated by blanks",
                                   length < 200 ? (int)length : 200, text);
            if (shape->count < most)
                numbers[shape->count] = number;
        }
        int count = shape->count - first;
        if (count == 0)
            return error_input(error, "row %d is empty; give a number for each cell", row);
        if (row > 1 && count != shape->columns)
            return error_input(error, "row %d has %d numbers and row 1 has %d; make them equal",
                               row, count, shape->columns);
        if (!*text)
            return true;
        shape->columns = count;
    }
}

// For the types that say where their mistakes are.
static bool check_syntax(const Param *param, const char *text, Error *error) {
    if (param->type == PARAM_TABLE)
        return param_read_table(text, NULL, 0, &(TableShape){0}, error);
    if (param->type != PARAM_FORMULA)
        return true;
    Formula *formula = formula_parse(text, error);
    bool ok = formula != NULL;
    free(formula);
    return ok;
}

static bool read_value(const Param *param, const char *text, ParamValue *value) {
    switch (param->type) {
    case PARAM_INTEGER:
        text = read_integer(param, text, &value->integer);
        return text && !*text;
    case PARAM_REAL:
        return read_real(param, text, &value->real);
    case PARAM_BOOLEAN:
        value->integer = is_word(text, "true");
        return value->integer || is_word(text, "false");
    case PARAM_CHOICE:
        while (param->choices[value->integer] && !is_word(text, param->choices[value->integer]))
            value->integer++;
        return param->choices[value->integer] != NULL;
    case PARAM_SIZE:
        return read_size(param, text, value);
    default:
        return *skip_blanks(text) || param->may_be_empty || param->type > PARAM_COMMAND;
    }
}

bool param_parse(const Param *param, const char *text, ParamValue *value, Error *error) {
    ParamValue parsed = {.given = true, .set = true};
    if (!check_syntax(param, text, error))
        return false;
    if (!read_value(param, text, &parsed)) {
        char allowed[PARAM_RANGE_TEXT];
        param_describe(param, allowed);
        error_input(error, "found \"%.200s\"", text);
        if (param->type == PARAM_CHOICE)
            error_suggest(error, text, param->choices, (size_t)parsed.integer);
        else
            error_append(error, "; allowed: %s", allowed);
        return false;
    }
    if (param->type >= PARAM_FORMULA) {
        parsed.text = duplicate(text, error);
        if (!parsed.text)
            return false;
    }
    param_destroy(value);
    *value = parsed;
    return true;
}

void param_destroy(ParamValue *value) {
    free(value->text);
    *value = (ParamValue){0};
}

const char *param_text(const Param *param, const ParamValue *value, char room[PARAM_VALUE_TEXT]) {
    if (value->text)
        return value->text;
    switch (param->type) {
    case PARAM_BOOLEAN:
        return value->integer ? "true" : "false";
    case PARAM_CHOICE:
        return param->choices[value->integer];
    case PARAM_REAL:
        snprintf(room, PARAM_VALUE_TEXT, "%.15g", value->real);
        if (strtod(room, NULL) != value->real)
            snprintf(room, PARAM_VALUE_TEXT, "%.17g", value->real);
        return room;
    case PARAM_SIZE:
        if (param->side_only && value->rows == value->columns)
            snprintf(room, PARAM_VALUE_TEXT, "%d", value->columns);
        else
            snprintf(room, PARAM_VALUE_TEXT, "%dx%d", value->columns, value->rows);
        return room;
    default:
        snprintf(room, PARAM_VALUE_TEXT, "%" PRId64, value->integer);
        return room;
    }
}
