// What a referee prints of one game: the scores, its facts, and the rest, which is its log.
#pragma once

#include <cJSON.h>
#include <glib.h>

#include "harness/play/record.h"

// One way to find the scores among the lines.
typedef struct {
    double numbers[MAX_SEATS];
    int count;
    uint64_t log; // a hash of the other lines, without the facts and the seed
} Scores;

// Start with the first two set.
typedef struct {
    int seats;
    const char *seed;
    Scores alone;   // the numbers that have a line each
    Scores leading; // the first numbers with which lines begin, as cg-brutaltester reads them
    uint64_t hash;  // of every line
    cJSON *facts;   // each value's text, by KEY or KEY.SEAT; or NULL
} Printed;

static inline void printed_clear(Printed *printed) {
    cJSON_Delete(printed->facts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Printed, printed_clear)

// A LineVisitor for a Printed.
void printed_add_line(void *context, const char *line);

// Their count is too low if the referee gave none.
static inline const Scores *printed_scores(const Printed *printed) {
    return printed->alone.count == printed->seats ? &printed->alone : &printed->leading;
}
