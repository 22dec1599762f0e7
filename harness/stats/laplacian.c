#include "harness/stats/laplacian.h"

// Sets `product`, and returns its dot product with `direction`.
static double multiply(const Laplacian *graph) {
    const double *restrict direction = graph->direction;
    double *restrict product = graph->product, curvature = 0;
    for (int i = 0; i < graph->count; i++)
        product[i] = 0;
    // Links of one node tend to follow each other, so its sum stays in a register.
    for (const Link *link = graph->links, *end = link + graph->link_count; link < end;) {
        int a = link->a;
        double sum = 0;
        for (; link < end && link->a == a; link++) {
            double pull = link->weight * (direction[a] - direction[link->b]);
            sum += pull;
            product[link->b] -= pull;
        }
        product[a] += sum;
    }
    for (int i = 0; i < graph->count; i++)
        curvature += direction[i] * product[i];
    return curvature;
}

void laplacian_solve(const Laplacian *graph, double tolerance) {
    double first_size = 0, last_size = 0;
    for (int i = 0; i < graph->count; i++)
        graph->solution[i] = graph->direction[i] = 0;
    for (int round = 0; round < 10 * graph->count + 50; round++) {
        double size = 0;
        for (int i = 0; i < graph->count; i++)
            size += graph->residual[i] * graph->residual[i] / graph->degree[i];
        first_size = round == 0 ? size : first_size;
        if (size <= tolerance * tolerance * first_size || size < 1e-20)
            return;
        for (int i = 0; i < graph->count; i++) {
            graph->direction[i] *= round == 0 ? 0 : size / last_size;
            graph->direction[i] += graph->residual[i] / graph->degree[i];
        }
        double curvature = multiply(graph);
        if (curvature <= 0)
            return;
        for (int i = 0; i < graph->count; i++) {
            graph->solution[i] += size / curvature * graph->direction[i];
            graph->residual[i] -= size / curvature * graph->product[i];
        }
        last_size = size;
    }
}
