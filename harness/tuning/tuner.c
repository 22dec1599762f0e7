#include "harness/tuning/tuner.h"

#include <glib.h>
#include <math.h>

#include "engine/base/rng.h"

enum { LEAST_BATCH_ROUNDS = 8, STREAM = 0x74756e65 };

// Opposite offsets show the slope best, but only unrelated ones show the bend.
#define OPPOSITE_SHARE 0.75
// In standard errors of a mean over all the rounds. More would see the slope better, but where only
// ratios matter, weights then grow just to drown out the trial values of the others.
#define WANTED_BEND 3.5

struct Tuner {
    TunerSetup setup;
    int batches;
    Evidence evidence;
    uint64_t scored;      // rounds so far
    double squares;       // of the surprises so far
    double *usual_scores; // against opponents: each match's recent mean, less 1/2
    struct {
        TunedRange range;
        Window windows[MOST_BATCHES + WINDOW_DELAY];
    } parameters[];
};

Tuner *tuner_create(const TunerSetup *setup) {
    Tuner *tuner = g_malloc0(sizeof *tuner + (size_t)setup->count * sizeof *tuner->parameters);
    tuner->usual_scores = g_new0(double, setup->matches);
    tuner->setup = *setup;
    uint64_t batches = setup->rounds / LEAST_BATCH_ROUNDS;
    tuner->batches = batches < 1 ? 1 : batches > MOST_BATCHES ? MOST_BATCHES : (int)batches;
    for (int i = 0; i < setup->count; i++) {
        tuner->parameters[i].range = setup->ranges[i];
        for (int batch = 0; batch < WINDOW_DELAY; batch++)
            tuner->parameters[i].windows[batch] = window_first(&setup->ranges[i]);
    }
    return tuner;
}

void tuner_destroy(Tuner *tuner) {
    if (tuner)
        g_free(tuner->usual_scores);
    g_free(tuner);
}

int tuner_batches(const Tuner *tuner) {
    return tuner->batches;
}

uint64_t tuner_batch_start(const Tuner *tuner, int batch) {
    return tuner->setup.rounds * (uint64_t)batch / (uint64_t)tuner->batches;
}

int tuner_batch_of(const Tuner *tuner, uint64_t round) {
    return (int)(((round + 1) * (uint64_t)tuner->batches - 1) / tuner->setup.rounds);
}

// The cosine of twice the angle of a point in a disc.
static double draw_offset(Rng *rng) {
    for (;;) {
        uint64_t bits = rng_next(rng);
        double x = (double)(uint32_t)(bits >> 32) + 0.5, y = (double)(uint32_t)bits + 0.5;
        if (x * x + y * y < 0x1p64)
            return (x * x - y * y) / (x * x + y * y);
    }
}

static void draw_offsets(Rng *rng, double offsets[2]) {
    offsets[0] = draw_offset(rng);
    offsets[1] = rng_unit(rng) < OPPOSITE_SHARE ? -offsets[0] : draw_offset(rng);
}

void tuner_candidates(const Tuner *tuner, uint64_t round, double *first, double *second) {
    int batch = tuner_batch_of(tuner, round);
    Rng rng = rng_stream(tuner->setup.seed, round, STREAM);
    for (int i = 0; i < tuner->setup.count; i++) {
        const TunedRange *range = &tuner->parameters[i].range;
        double offsets[2];
        draw_offsets(&rng, offsets);
        first[i] = window_value(range, &tuner->parameters[i].windows[batch], offsets[0]);
        second[i] = window_value(range, &tuner->parameters[i].windows[batch], offsets[1]);
    }
}

static double surprise_of(Tuner *tuner, uint64_t round, double score) {
    if (tuner->setup.self_play)
        return score - 0.5;
    uint64_t matches = (uint64_t)tuner->setup.matches, earlier = round / matches;
    double *usual = &tuner->usual_scores[round % matches], surprise = score - 0.5 - *usual;
    *usual += surprise / (2 + 0.1 * (double)earlier);
    return surprise;
}

void tuner_learn(Tuner *tuner, const double *scores) {
    const TunerSetup *setup = &tuner->setup;
    Evidence *evidence = &tuner->evidence;
    int batch = evidence->batches++;
    uint64_t start = tuner_batch_start(tuner, batch), end = tuner_batch_start(tuner, batch + 1);
    for (uint64_t round = start; round < end; round++) {
        if (isnan(scores[round - start]))
            continue;
        tuner->scored++;
        double surprise = surprise_of(tuner, round, scores[round - start]);
        tuner->squares += surprise * surprise;
        Rng rng = rng_stream(setup->seed, round, STREAM);
        for (int i = 0; i < setup->count; i++) {
            double offsets[2];
            draw_offsets(&rng, offsets);
            window_observe(&tuner->parameters[i].windows[batch], offsets, setup->self_play ? 2 : 1,
                           surprise);
        }
    }
    // One imagined pair of coin tosses keeps the variance above 0 when every round is a tie.
    evidence->variance = (tuner->squares + 0.125) / (double)(tuner->scored + 1);
    double scored = fmax((double)tuner->scored, 1);
    evidence->wanted_bend =
        WANTED_BEND * sqrt(evidence->variance / sqrt(scored * (double)setup->rounds));
    for (int i = 0; i < setup->count; i++) {
        Window *windows = tuner->parameters[i].windows;
        windows[batch + WINDOW_DELAY] = window_next(&tuner->parameters[i].range, windows, evidence);
    }
}

void tuner_best(const Tuner *tuner, double *values) {
    for (int i = 0; i < tuner->setup.count; i++) {
        const TunedRange *range = &tuner->parameters[i].range;
        values[i] = tuner->squares > 0
                        ? window_best(range, tuner->parameters[i].windows, &tuner->evidence)
                        : range->start;
    }
}

Window *tuner_window(Tuner *tuner, int batch, int parameter) {
    return &tuner->parameters[parameter].windows[batch];
}

bool tuner_matters(const Tuner *tuner, int parameter) {
    return window_matters(tuner->parameters[parameter].windows, &tuner->evidence);
}
