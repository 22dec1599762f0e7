// Simulated tuning problems, whose best values are known, and games played by their Elo.
#pragma once

#include "engine/base/rng.h"
#include "harness/tuning/tuner.h"

typedef enum { HILL_BOWL, HILL_SKEWED, HILL_CLIFF, HILL_NEEDLE, HILL_RATIOS, HILL_LOPSIDED } Hill;

typedef struct {
    const char *name;
    Hill hill;
    int count;      // of the parameters that matter
    int idle;       // further ones that do nothing
    double steep;   // a factor on the Elo lost; 0 for 1
    double draws;   // the share of draws between equals
    int levels;     // whole numbers from 0 to levels - 1; 0 for real numbers from 0 to 1
    bool at_edge;   // every other parameter is best at an end of its range
    bool opponents; // the candidates meet two fixed opponents
    double scale; // of a lopsided hill: about where its top is; below 0, that far from the high end
} ProblemKind;

enum { USUAL_PROBLEMS = 4 }; // the first ones
extern const ProblemKind problem_kinds[];
extern const int problem_kind_count;

typedef struct {
    const ProblemKind *kind;
    int count;
    TunedRange ranges[MAX_TUNED];
    double best[MAX_TUNED], weights[MAX_TUNED], axes[MAX_TUNED][MAX_TUNED];
    bool matters[MAX_TUNED]; // as problem_tune found
    Rng rng;
} Problem;

void problem_init(Problem *problem, const ProblemKind *kind, uint64_t seed);
// A standard normal number from the problem's stream.
double problem_normal(Problem *problem);
// The Elo that these values lose against the best.
double problem_loss(const Problem *problem, const double *values);
// The score of `first` in a pair of games against `second`, or against that round's opponent.
double problem_play(Problem *problem, uint64_t round, const double *first, const double *second);
// Runs the product's method.
void problem_tune(Problem *problem, uint64_t rounds, double *best);
