// Gaussian elimination that never subtracts, so weights of any sizes keep their digits.
#include "harness/stats/laplacian.h"

#include <glib.h>

static int by_links(const void *left, const void *right) {
    const Elimination *a = left, *b = right;
    return a->links != b->links ? a->links - b->links : a->node - b->node;
}

// Taking out a node links all its neighbours, so those with few go first: a gauntlet stays sparse.
bool laplacian_init(Laplacian *graph, int count, const Meeting *links, int link_count,
                    Error *error) {
    size_t size = (size_t)count + 1;
    *graph = (Laplacian){count, g_new0(Elimination, size), g_new0(int, size),
                         g_try_new0(double, size *size), g_new0(double, size)};
    if (!graph->weights)
        return error_memory(error);
    for (int i = 0; i < count; i++)
        graph->order[i].node = i;
    for (int i = 0; i < link_count; i++) {
        graph->order[links[i].a].links++;
        graph->order[links[i].b].links++;
    }
    qsort(graph->order, (size_t)count, sizeof *graph->order, by_links);
    for (int i = 0; i < count; i++)
        graph->place[graph->order[i].node] = i;
    return true;
}

void laplacian_destroy(Laplacian *graph) {
    g_free(graph->order);
    g_free(graph->place);
    g_free(graph->weights);
    g_free(graph->work);
}

static double *row_at(const Laplacian *graph, int place) {
    return &graph->weights[(size_t)place * (size_t)graph->count];
}

void laplacian_clear(Laplacian *graph) {
    for (int i = 0; i < graph->count; i++)
        for (int j = graph->order[i].first; j < graph->order[i].end; j++)
            row_at(graph, i)[j] = 0;
}

void laplacian_add(Laplacian *graph, int a, int b, double weight) {
    int one = graph->place[a], other = graph->place[b];
    row_at(graph, one < other ? one : other)[one < other ? other : one] += weight;
}

// Two at a time, which the compiler makes one vector operation.
static void add_scaled(double *restrict sum, const double *restrict row, double scale, int first,
                       int end) {
    int i = first;
    for (; i + 1 < end; i += 2) {
        sum[i] += scale * row[i];
        sum[i + 1] += scale * row[i + 1];
    }
    if (i < end)
        sum[i] += scale * row[i];
}

void laplacian_factor(Laplacian *graph) {
    for (int i = 0; i < graph->count; i++) {
        Elimination *own = &graph->order[i];
        const double *row = row_at(graph, i);
        own->pivot = own->first = own->end = 0;
        for (int j = i + 1; j < graph->count; j++)
            if (row[j] > 0) {
                own->first = own->first ? own->first : j;
                own->end = j + 1;
                own->pivot += row[j];
            }
        for (int j = own->first; j < own->end; j++)
            if (row[j] > 0)
                add_scaled(row_at(graph, j), row, row[j] / own->pivot, j + 1, own->end);
    }
}

void laplacian_solve(const Laplacian *graph, double *vector) {
    const Elimination *order = graph->order;
    double *work = graph->work;
    for (int i = 0; i < graph->count; i++)
        work[i] = vector[order[i].node];
    for (int i = 0; i < graph->count; i++)
        if (order[i].pivot > 0)
            add_scaled(work, row_at(graph, i), work[i] / order[i].pivot, order[i].first,
                       order[i].end);
    for (int i = graph->count - 1; i >= 0; i--) {
        const double *row = row_at(graph, i);
        double sums[4] = {work[i]}; // which need not wait for each other
        int j = order[i].first;
        for (; j + 4 <= order[i].end; j += 4)
            for (int k = 0; k < 4; k++)
                sums[k] += row[j + k] * work[j + k];
        double sum = sums[0] + sums[1] + sums[2] + sums[3];
        for (; j < order[i].end; j++)
            sum += row[j] * work[j];
        vector[order[i].node] = work[i] = order[i].pivot > 0 ? sum / order[i].pivot : 0;
    }
}
