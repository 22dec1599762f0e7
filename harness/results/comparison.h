// Which matches changed between two runs by more than chance.
#pragma once

#include "harness/results/report.h"

typedef enum {
    CHANGE_IDENTICAL, // the very same games
    CHANGE_NONE,      // within chance
    CHANGE_UNKNOWN,   // within chance, but unfinished or with too few distinct games
    CHANGE_BETTER,    // for the player whom the first run names first
    CHANGE_WORSE,
    CHANGE_KINDS,
} Change;

typedef struct {
    const Result *before, *after;
    int side; // where `after` has the first player of `before`
    Estimate difference;
    Significance test;
    Change change;
    bool rules_changed; // the game's spec is the same, but its referee or plug-in is not
} ComparedMatch;

typedef struct {
    const Report *before, *after;
    ComparedMatch *matches;
    int count, changes[CHANGE_KINDS], rules_changed;
    const char *changed_game; // the first whose rules changed
    Verdict verdict;
} Comparison;

// The reports must outlive it. Fails if they share no match.
bool comparison_build(Comparison *comparison, const Report *before, const Report *after,
                      bool better_passes, Error *error);
void comparison_clear(Comparison *comparison);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Comparison, comparison_clear)
