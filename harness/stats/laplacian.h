// Solves the linear system of a weighted graph: the curvature of the ratings' likelihood.
#pragma once

typedef struct {
    int a, b;
    double weight;
} Link;

// The vectors have an entry for each of `count` nodes.
typedef struct {
    Link *links;
    int link_count, count;
    double *degree;   // the sum of a node's weights; 1 if it has no link
    double *residual; // the right-hand side, which sums to 0 in each connected part; used up
    double *solution, *direction, *product;
} Laplacian;

// By conjugate gradients, until the residual has shrunk by `tolerance`.
void laplacian_solve(const Laplacian *graph, double tolerance);
