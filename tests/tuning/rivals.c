// All of these work on positions from 0 to 1, which `play` turns into values.
#include "tests/tuning/rivals.h"

#include <math.h>
#include <stdlib.h>

static double inside(double position) {
    return fmin(fmax(position, 0), 1);
}

static void values_at(const Problem *problem, const double *positions, double *values) {
    for (int i = 0; i < problem->count; i++) {
        double value = inside(positions[i]) * problem->ranges[i].high;
        values[i] = problem->ranges[i].whole ? round(value) : value;
    }
}

// From -1 to 1: how much better `a` did than `b`. Against opponents that takes two rounds.
static double play(Problem *problem, uint64_t *round, const double *a, const double *b) {
    double first[MAX_TUNED], second[MAX_TUNED];
    values_at(problem, a, first);
    values_at(problem, b, second);
    if (!problem->kind->opponents)
        return 2 * problem_play(problem, (*round)++, first, second) - 1;
    uint64_t opponent = (*round += 2) / 2;
    double score = problem_play(problem, opponent, first, NULL);
    return 2 * (score - problem_play(problem, opponent, second, NULL));
}

static void fill(double values[MAX_TUNED], double value) {
    for (int i = 0; i < MAX_TUNED; i++)
        values[i] = value;
}

void rival_spsa(Problem *problem, uint64_t rounds, int setting, double *best) {
    static const double steps[SPSA_SETTINGS] = {0.05, 0.12, 0.2}, rates[] = {0.002, 0.006, 0.002};
    double last_step = steps[setting], rate = rates[setting];
    double centre[MAX_TUNED], up[MAX_TUNED], down[MAX_TUNED], last = (double)rounds;
    fill(centre, 0.5);
    for (uint64_t round = 0; round < rounds;) {
        double step = last_step * pow(last / (double)(round + 1), 0.101);
        double gain = rate * last_step * last_step *
                      pow(1.1 * last / (0.1 * last + (double)(round + 1)), 0.602);
        uint64_t signs = rng_next(&problem->rng);
        for (int i = 0; i < problem->count; i++) {
            up[i] = centre[i] + (signs >> i & 1 ? step : -step);
            down[i] = 2 * centre[i] - up[i];
        }
        double change = gain / step * 2 * play(problem, &round, up, down);
        for (int i = 0; i < problem->count; i++)
            centre[i] = inside(centre[i] + (signs >> i & 1 ? change : -change));
    }
    values_at(problem, centre, best);
}

static void draw_near(Problem *problem, const double *centre, const double *deviations,
                      double *positions) {
    for (int i = 0; i < problem->count; i++)
        positions[i] = inside(centre[i] + deviations[i] * problem_normal(problem));
}

void rival_cross_entropy(Problem *problem, uint64_t rounds, double *best) {
    enum { GENERATIONS = 50 };
    double centre[MAX_TUNED], deviations[MAX_TUNED], pair[2][MAX_TUNED];
    fill(centre, 0.5);
    fill(deviations, 0.25);
    for (uint64_t generation = 1, round = 0; generation <= GENERATIONS; generation++) {
        double winners = 1e-9, sums[MAX_TUNED] = {0}, squares[MAX_TUNED] = {0};
        while (round < rounds * generation / GENERATIONS) {
            draw_near(problem, centre, deviations, pair[0]);
            draw_near(problem, centre, deviations, pair[1]);
            double lead = play(problem, &round, pair[0], pair[1]);
            winners += fabs(lead);
            for (int i = 0; i < problem->count; i++) {
                double away = pair[lead < 0][i] - centre[i];
                sums[i] += fabs(lead) * away;
                squares[i] += fabs(lead) * away * away;
            }
        }
        for (int i = 0; i < problem->count; i++) { // halfway, which does better than all the way
            centre[i] += sums[i] / winners / 2;
            deviations[i] = sqrt((deviations[i] * deviations[i] + squares[i] / winners) / 2);
        }
    }
    values_at(problem, centre, best);
}

// Products of two parameters are fitted for up to 12 parameters.
enum { MOST_CROSSED = 12, MOST_FEATURES = 2 * MAX_TUNED, STAGES = 20 };

static int list_features(int count, const double *positions, double *features) {
    int length = 0;
    for (int i = 0; i < count; i++)
        for (int j = count <= MOST_CROSSED ? 0 : i; j <= i + 1; j++)
            features[length++] = (positions[i] - 0.5) * (j > i ? 1 : positions[j] - 0.5);
    return length;
}

static double predict(int count, const double *model, const double *positions) {
    double features[MOST_FEATURES], sum = 0;
    for (int i = list_features(count, positions, features); i--;)
        sum += model[i] * features[i];
    return sum;
}

// Ridge regression by Gaussian elimination. Each row ends in its right-hand side.
static void solve(int size, double sums[][MOST_FEATURES + 1], double *model) {
    double rows[MOST_FEATURES][MOST_FEATURES + 1];
    for (int i = 0; i < size; i++)
        for (int j = 0; j <= size; j++)
            rows[i][j] = (j < i ? sums[j][i] : sums[i][j]) + (i == j);
    for (int pivot = 0; pivot < size; pivot++)
        for (int i = 0; i < size; i++) {
            double factor = i == pivot ? 0 : rows[i][pivot] / rows[pivot][pivot];
            for (int j = pivot; j <= size; j++)
                rows[i][j] -= factor * rows[pivot][j];
        }
    for (int i = 0; i < size; i++)
        model[i] = rows[i][size] / rows[i][i];
}

// Metropolis steps through the density exp(sharpness * model).
static void wander(Problem *problem, const double *model, double sharpness, double *positions) {
    double height = predict(problem->count, model, positions);
    for (int i = 0; i < problem->count; i++) {
        double old = positions[i];
        positions[i] = rng_unit(&problem->rng);
        double moved = predict(problem->count, model, positions);
        if (rng_unit(&problem->rng) < exp(sharpness * (moved - height)))
            height = moved;
        else
            positions[i] = old;
    }
}

void rival_quadratic(Problem *problem, uint64_t rounds, double *best) {
    double sums[MOST_FEATURES][MOST_FEATURES + 1] = {0}, model[MOST_FEATURES] = {0};
    double pair[2][MAX_TUNED], mean[MAX_TUNED] = {0}, a[MOST_FEATURES] = {0}, b[MOST_FEATURES];
    fill(pair[0], 0.5);
    fill(pair[1], 0.5);
    int size = list_features(problem->count, pair[0], b);
    for (uint64_t stage = 1, round = 0; stage <= STAGES; stage++) {
        for (int i = 0; i < size; i++) // old games were further from the peak, and count for less
            for (int j = i; j <= size; j++)
                sums[i][j] *= 0.9;
        while (round < rounds * stage / STAGES) {
            wander(problem, model, 20, pair[0]);
            wander(problem, model, 20, pair[1]);
            list_features(problem->count, pair[0], a);
            list_features(problem->count, pair[1], b);
            a[size] = play(problem, &round, pair[0], pair[1]);
            b[size] = 0;
            for (int i = 0; i < size; i++)
                for (int j = i; j <= size; j++)
                    sums[i][j] += (a[i] - b[i]) * (a[j] - b[j]);
        }
        solve(size, sums, model);
    }
    for (int step = 0; step < 2000; step++) {
        wander(problem, model, 200, pair[0]);
        for (int i = 0; i < problem->count; i++)
            mean[i] += pair[0][i] / 2000;
    }
    values_at(problem, mean, best);
}
