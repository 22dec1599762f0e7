// Solves the linear system of a weighted graph: the curvature of the ratings' likelihood.
#pragma once

#include "harness/stats/meeting.h"

// A node, in the order of elimination.
typedef struct {
    int node, links;
    int first, end; // its links to later ones lie between these
    double pivot;   // their sum; 0 for the last of a connected part
} Elimination;

typedef struct {
    int count;
    Elimination *order;
    int *place;      // of each node in that order
    double *weights; // count by count, above the diagonal
    double *work;
} Laplacian;

// Destroy the graph whatever this returns.
bool laplacian_init(Laplacian *graph, int count, const Meeting *links, int link_count,
                    Error *error);
void laplacian_destroy(Laplacian *graph);

// Clear the graph, add each link, and factor it; it can then be solved any number of times.
void laplacian_clear(Laplacian *graph);
void laplacian_add(Laplacian *graph, int a, int b, double weight);
void laplacian_factor(Laplacian *graph);
// Replaces a right-hand side that sums to 0 in each connected part by a solution.
void laplacian_solve(const Laplacian *graph, double *vector);
