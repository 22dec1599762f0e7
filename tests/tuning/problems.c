#include "tests/tuning/problems.h"

#include <glib.h>
#include <math.h>

#include "engine/base/param.h"

const ProblemKind problem_kinds[] = {
    {"Bowl, 2 parameters", HILL_BOWL, 2},
    {"Bowl, 6", HILL_BOWL, 6},
    {"Bowl, 12", HILL_BOWL, 12},
    {"Skewed, 4", HILL_SKEWED, 4},
    {"Bowl, 4, and 8 that do nothing", HILL_BOWL, 4, .idle = 8},
    {"Cliff, 4", HILL_CLIFF, 4},
    {"Bowl, 30", HILL_BOWL, 30},
    {"Bowl, 6, 80% draws", HILL_BOWL, 6, .draws = 0.8},
    {"Skewed, 4, ten times as steep", HILL_SKEWED, 4, .steep = 10},
    {"Bowl, 6, a tenth as steep", HILL_BOWL, 6, .steep = 0.1},
    {"Ranges far too wide, 3", HILL_NEEDLE, 3},
    {"Best at the edge, 4", HILL_BOWL, 4, .at_edge = true},
    {"Whole numbers 0 to 8, 6", HILL_BOWL, 6, .levels = 9},
    {"Only ratios matter, 4", HILL_RATIOS, 4},
    {"Only ratios matter, 12", HILL_RATIOS, 12},
    {"Skewed, 4, against opponents", HILL_SKEWED, 4, .opponents = true},
    {"Lopsided, at a twentieth of the range", HILL_LOPSIDED, 1, .scale = 0.05},
    {"Lopsided, at a thousandth", HILL_LOPSIDED, 1, .scale = 0.001},
    {"Lopsided, near the high end", HILL_LOPSIDED, 1, .scale = -0.05},
    {"Lopsided, 3", HILL_LOPSIDED, 3, .scale = 0.05},
    {"Lopsided, against opponents", HILL_LOPSIDED, 1, .opponents = true, .scale = 0.05},
};
const int problem_kind_count = COUNT_OF(problem_kinds);

double problem_normal(Problem *problem) {
    Rng *rng = &problem->rng;
    double radius = sqrt(-2 * log(1 - rng_unit(rng)));
    return radius * cos(2 * M_PI * rng_unit(rng));
}

static double dot(const double *a, const double *b, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

// Gram-Schmidt on normal vectors gives a uniformly random rotation.
static void turn_axes(Problem *problem, int count) {
    for (int i = 0; i < count; i++) {
        double *axis = problem->axes[i];
        for (int j = 0; j < count; j++)
            axis[j] = problem_normal(problem);
        for (int earlier = 0; earlier < i; earlier++) {
            double shared = dot(axis, problem->axes[earlier], count);
            for (int j = 0; j < count; j++)
                axis[j] -= shared * problem->axes[earlier][j];
        }
        double length = sqrt(dot(axis, axis, count));
        for (int j = 0; j < count; j++)
            axis[j] /= length;
    }
}

void problem_init(Problem *problem, const ProblemKind *kind, uint64_t seed) {
    *problem = (Problem){kind, kind->count + kind->idle,
                         .rng = rng_stream(seed, (uint64_t)(kind - problem_kinds), 0)};
    double top = kind->levels ? kind->levels - 1 : 1;
    for (int i = 0; i < problem->count; i++)
        problem->ranges[i] = (TunedRange){0, top, top / 2, kind->levels > 0};
    for (int i = 0; i < kind->count; i++) {
        double unit = rng_unit(&problem->rng), best = 0.2 + 0.6 * unit;
        problem->best[i] = kind->hill == HILL_NEEDLE ? best / 10
                           : kind->scale             ? 2 * best * fabs(kind->scale)
                           : kind->levels            ? round(best * top) / top
                           : kind->at_edge && i % 2  ? round(unit)
                                                     : best;
        problem->weights[i] = 1200 * pow(1.0 / 12, (double)i / (kind->count - 1));
    }
    turn_axes(problem, kind->count);
}

// Fitted to the exploration of mcts on Connect Four: a cliff below the top, and a plateau above it.
static double lopsided_loss(double value, double best) {
    double z = log(value / best + 1e-9);
    return z > 0 ? 80 * z * z / (z * z + 0.6) : 200 * z * z / (z * z + 2.2);
}

double problem_loss(const Problem *problem, const double *values) {
    const ProblemKind *kind = problem->kind;
    double away[MAX_TUNED] = {0}, loss = 0;
    double scale = 1;
    if (kind->hill == HILL_RATIOS) { // one more weight is held at 1/2, and is as steep as any
        scale = sqrt((dot(problem->best, problem->best, kind->count) + 0.25) /
                     (dot(values, values, kind->count) + 0.25));
        loss = problem->weights[0] * 0.25 * (scale - 1) * (scale - 1);
    }
    for (int i = 0; i < kind->count; i++)
        away[i] = scale * values[i] / problem->ranges[i].high - problem->best[i];
    for (int i = 0; i < kind->count; i++) {
        if (kind->hill == HILL_LOPSIDED) {
            loss += lopsided_loss(kind->scale > 0 ? values[i] : 1 - values[i], problem->best[i]);
        } else if (kind->hill == HILL_SKEWED || kind->hill == HILL_NEEDLE) {
            double shift = kind->hill == HILL_SKEWED ? 0.1 : 0.01;
            double ratio = log((values[i] + shift) / (problem->best[i] + shift));
            loss += problem->weights[i] / 4 * ratio * ratio;
        } else {
            double along = dot(problem->axes[i], away, kind->count);
            loss += problem->weights[i] * along * along;
        }
        if (kind->at_edge && i % 2)
            loss += 100 * fabs(away[i]);
    }
    if (kind->hill == HILL_CLIFF) // 200 Elo down, a twentieth of the range beyond the best
        loss += 200 * fmin(fmax((away[0] - 0.05) / 0.02, 0), 1);
    return kind->steep ? kind->steep * loss : loss;
}

double problem_play(Problem *problem, uint64_t round, const double *first, const double *second) {
    double rival = !problem->kind->opponents ? problem_loss(problem, second) : round % 2 ? 150 : 0;
    double mean = 1 / (1 + exp((problem_loss(problem, first) - rival) * M_LN10 / 400));
    double draws = problem->kind->draws * 2 * fmin(mean, 1 - mean), score = 0;
    for (int game = 0; game < 2; game++) {
        double luck = rng_unit(&problem->rng);
        score += luck < draws ? 0.25 : luck < mean + draws / 2 ? 0.5 : 0;
    }
    return score;
}

void problem_tune(Problem *problem, uint64_t rounds, double *best) {
    bool opponents = problem->kind->opponents;
    TunerSetup setup = {problem->ranges,         problem->count, rounds,
                        rng_next(&problem->rng), !opponents,     opponents ? 2 : 1};
    Tuner *tuner = tuner_create(&setup);
    g_autofree double *scores = g_new(double, rounds);
    for (int batch = 0; !tuner_is_over(tuner); batch++) {
        uint64_t start = tuner_batch_start(tuner, batch);
        for (uint64_t round = start; round < tuner_batch_start(tuner, batch + 1); round++) {
            double first[MAX_TUNED], second[MAX_TUNED];
            tuner_candidates(tuner, round, first, second);
            scores[round - start] = problem_play(problem, round, first, second);
        }
        tuner_learn(tuner, scores);
    }
    for (int i = 0; i < problem->count; i++) {
        best[i] = tuner_latest(tuner, i)->best;
        problem->matters[i] = tuner_latest(tuner, i)->matters != 0;
    }
    tuner_destroy(tuner);
}
