// Progress on standard error: a bar on a terminal, and an occasional plain line in a log.
#pragma once

#include <stdbool.h>

typedef struct {
    bool terminal, drawn;
    double started, shown;
} Progress;

Progress progress_begin(void);
// Whether it is time to call progress_show again.
bool progress_is_due(const Progress *progress);
// A `fraction` or `seconds_left` below 0 is unknown. `more`, unless empty, gets a second line.
void progress_show(Progress *progress, double fraction, double seconds_left, const char *status,
                   const char *more);
// Wipes the bar, so that other text can follow.
void progress_clear(Progress *progress);
