// A player's spec in which some numbers are ranges: `minimax:eval=own - k*opp,k=0..4`. A range may
// be a parameter's value or that of an engine's option or variable. This is all text, so that a
// stored tuning can be read without its player.
#pragma once

#include "harness/plan/plan.h"

enum { TUNED_NAME_TEXT = 128 };

typedef enum { PLACE_PARAMETER, PLACE_OPTION, PLACE_VARIABLE } PlaceKind;

// Where a range stands in the text.
typedef struct {
    char name[TUNED_NAME_TEXT];
    PlaceKind kind;
    size_t at, length;
} RangePlace;

typedef struct {
    const char *text; // the caller's
    int count;
    RangePlace places[MAX_TUNED];
    TunedRange ranges[MAX_TUNED];
} RangedSpec;

// Finds the ranges. One is whole if both its ends are written that way; `start` is left at 0.
bool ranges_read(RangedSpec *spec, const char *text, Error *error);
// Carries the ranges over to another spelling of the spec, which has numbers in their places.
// They take its order, so that they are the same as when that spelling is read from a database.
bool ranges_move(RangedSpec *spec, const char *text, Error *error);

// The spec with these values, for g_free.
char *ranged_spec_fill(const RangedSpec *spec, const double *values);
// Makes it the plan's tuned player. Its text has the starting values in the ranges' places.
void ranged_spec_add_to_plan(const RangedSpec *spec, Plan *plan);
