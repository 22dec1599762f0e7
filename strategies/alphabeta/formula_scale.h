// A formula's values as the search's whole numbers. Nothing is known of their scale, so an estimate
// is 1024 log2(1 + |value|), with straight lines between the powers of two: about three digits.
#pragma once

#include <math.h>
#include <stdlib.h>

#include "strategies/alphabeta/search_hooks.h"

enum { ESTIMATES_AN_OCTAVE = 1024 };

static inline int estimate_of_formula(double value) {
    int exponent;
    double fraction = frexp(1 + fabs(value), &exponent); // from 0.5 to 1
    int size =
        ESTIMATES_AN_OCTAVE * (exponent - 2) + (int)(2 * ESTIMATES_AN_OCTAVE * fraction + 0.5);
    return search_hooks_estimate(value < 0 ? -size : size);
}

static inline double formula_of_estimate(int estimate) {
    div_t size = div(abs(estimate), ESTIMATES_AN_OCTAVE);
    return copysign(ldexp(1 + (double)size.rem / ESTIMATES_AN_OCTAVE, size.quot) - 1, estimate);
}
