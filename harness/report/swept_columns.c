#include "harness/report/swept_columns.h"

#include <stdlib.h>

#include "engine/base/text.h"

static bool is_same_column(const Swept *a, const Swept *b) {
    return a->player == b->player && strcmp(a->parameter, b->parameter) == 0;
}

// The game's come first, and then each player's.
static bool add(SweptColumns *swept, const Swept *value, Error *error) {
    int at = 0;
    for (; at < swept->count && swept->columns[at].first->player <= value->player; at++)
        if (is_same_column(swept->columns[at].first, value))
            return true;
    SweptColumn *columns = reallocarray(swept->columns, (size_t)swept->count + 1, sizeof *columns);
    if (!columns)
        return error_memory(error);
    memmove(&columns[at + 1], &columns[at], (size_t)(swept->count++ - at) * sizeof *columns);
    swept->columns = columns;
    columns[at].first = value;
    columns[at].heading =
        value->player == NOBODY
            ? text_printf(error, "game_%s", value->parameter)
            : text_printf(error, "player_%d_%s", value->player + 1, value->parameter);
    return columns[at].heading != NULL;
}

bool swept_columns_find(SweptColumns *swept, const Experiment *experiment, Error *error) {
    *swept = (SweptColumns){0};
    for (int match = 0; match < experiment->match_count; match++)
        for (int i = 0; i < experiment->matches[match].swept_count; i++)
            if (!add(swept, &experiment->matches[match].swept[i], error))
                return false;
    return true;
}

void swept_columns_write(const SweptColumns *swept, const Match *match, CsvWriter *csv) {
    for (int column = 0; column < swept->count; column++) {
        const char *value = NULL;
        for (int i = 0; i < match->swept_count; i++)
            if (is_same_column(swept->columns[column].first, &match->swept[i]))
                value = match->swept[i].value;
        // The tag 1.10 is not 1.1, nor the commit 12e3456 a number.
        bool is_name = strcmp(swept->columns[column].first->parameter, "git") == 0;
        (is_name ? csv_text : csv_value)(csv, swept->columns[column].heading, value);
    }
}

void swept_columns_destroy(SweptColumns *swept) {
    for (int column = 0; column < swept->count; column++)
        free(swept->columns[column].heading);
    free(swept->columns);
}
