// The slow, obvious twin of a compiled formula, and random formulas to compare them on.
#pragma once

#include "engine/base/formula.h"
#include "engine/base/rng.h"

// `names` has the value of each of the formula's names.
double formula_plain_value(const Formula *formula, const double *names);
// Uses every operator, and the given names; for free().
char *formula_random(const char *const *names, int name_count, int depth, Rng *rng);
