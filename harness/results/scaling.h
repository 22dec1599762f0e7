// What more search is worth. Players who differ only in their depth, playouts, nodes or time form a
// ladder, whether that number is a parameter, an option, an argument or a swept value in the label.
#pragma once

#include "harness/results/standings.h"

typedef struct {
    char *ladder;  // what its rungs have in common
    char unit[12]; // the number's name
    double amount;
    int player; // by arrival
    bool is_swept;
} Step;

// Of a ranking that is yet to be rated. Sets its `steps`, ladder by ladder in ascending order, and
// for each two `gains` for the fit to fill in: over the step below, and at the top, over the
// lowest.
void scaling_find(Ranking *ranking);

static inline const Step *scaling_step(const Ranking *ranking, guint index) {
    return &g_array_index(ranking->steps, Step, index);
}
static inline bool step_counts_plies(const Step *step) {
    return g_str_equal(step->unit, "depth");
}
// The step's gain for each ply or doubling, over the step below or over the whole ladder. Its Elo
// is NAN where there is none, or where no games link the two.
Lead scaling_gain(const Ranking *ranking, guint index, bool is_mean);
