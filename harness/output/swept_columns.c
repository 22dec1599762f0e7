#include "harness/output/swept_columns.h"

#include <stdlib.h>

#include "engine/base/text.h"

// The game's come first, and then each player's.
static bool add(SweptColumns *swept, int player, const Swept *value, Error *error) {
    int at = 0;
    for (; at < swept->count && swept->columns[at].player <= player; at++)
        if (swept->columns[at].player == player &&
            strcmp(swept->columns[at].parameter, value->parameter) == 0)
            return true;
    SweptColumn *columns = reallocarray(swept->columns, (size_t)swept->count + 1, sizeof *columns);
    if (!columns)
        return error_memory(error);
    memmove(&columns[at + 1], &columns[at], (size_t)(swept->count++ - at) * sizeof *columns);
    swept->columns = columns;
    columns[at].player = player;
    columns[at].parameter = value->parameter;
    columns[at].heading = player == NOBODY
                              ? text_printf(error, "game_%s", value->parameter)
                              : text_printf(error, "player_%d_%s", player + 1, value->parameter);
    return columns[at].heading != NULL;
}

bool swept_columns_find(SweptColumns *swept, const Plan *plan, Error *error) {
    *swept = (SweptColumns){0};
    const Swept *value;
    for (int number = 1; plan->swept->len && number <= plan->match_count; number++) {
        Match match = plan_match(plan, number);
        for (int player = NOBODY; player < match.game->players; player++)
            for (int i = 0; (value = match_swept(&match, player, i)); i++)
                if (!add(swept, player, value, error))
                    return false;
    }
    return true;
}

void swept_columns_write(const SweptColumns *swept, const Match *match, CsvWriter *csv) {
    for (int column = 0; column < swept->count; column++) {
        const char *value = NULL;
        const SweptColumn *own = &swept->columns[column];
        const Swept *other;
        for (int i = 0;
             own->player < match->game->players && (other = match_swept(match, own->player, i));
             i++)
            if (strcmp(own->parameter, other->parameter) == 0)
                value = other->value;
        // The tag 1.10 is not 1.1, nor the commit 12e3456 a number.
        bool is_name = strcmp(own->parameter, "git") == 0;
        (is_name ? csv_text : csv_value)(csv, swept->columns[column].heading, value);
    }
}

void swept_columns_destroy(SweptColumns *swept) {
    for (int column = 0; column < swept->count; column++)
        free(swept->columns[column].heading);
    free(swept->columns);
}
