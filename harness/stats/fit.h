// The likeliest strengths of a field, and the linear system that says how its games move them.
#pragma once

#include "harness/stats/laplacian.h"
#include "harness/stats/pools.h"

// Strengths are natural log-odds. Vectors have a value for each player, and then the first seat's.
#define ELO_PER_UNIT (400 / M_LN10)
// The first seat's advantage has a normal prior, which stands where the games say nothing of it.
#define SEAT_PRECISION (ELO_PER_UNIT * ELO_PER_UNIT / (250 * 250))

typedef struct {
    const Meeting *meetings;
    int meeting_count, players;
    Pools pools;
    Laplacian graph;
    double *strengths;
    float *leans; // by meeting: the share of its lean to take off; or NULL for none
    // The seat borders the graph: its curvature with each player, how the players answer a change
    // in it, and the curvature that is then left to it.
    double *border, *answer, seat_curvature;
} Fit;

// What the fit expects of a meeting. The tilt is the information with a first, less that with b.
typedef struct {
    double points, information, tilt, seated;
    double seat_surplus; // the first seat's points above those expected
} Expectation;

// For a's lead and the odds of the first seat between equals.
Expectation fit_expect(const Meeting *meeting, double lead, double seat_odds);

// Destroy the fit whatever this returns.
bool fit_find(Fit *fit, const Meeting *meetings, int meeting_count, int players, Error *error);
void fit_destroy(Fit *fit);
// Replaces surplus points, whose players' sum to 0 in each pool, by how they move the strengths.
void fit_solve(const Fit *fit, double *vector);
// Sets the vector to a player less another, or less the mean of its pool for NOBODY.
void fit_contrast(const Fit *fit, int player, int other, double *vector);
