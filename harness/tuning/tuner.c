// The constants were chosen on the simulated problems of tests/tuning/bench_tuning.c.
#include "harness/tuning/tuner.h"

#include <glib.h>
#include <math.h>

#include "engine/base/rng.h"

enum { STREAM = 0x74756e65, PROBE_STREAM };

// Opposite offsets show the slope best, but only unrelated ones show the bend.
#define OPPOSITE_SHARE 0.75
// In standard errors of a mean over the rounds so far. More would see the slope better, but where
// only ratios matter, weights then grow just to drown out the trial values of the others.
#define WANTED_BEND 4.1
#define GRAIN 1e-6
// A wide window finds out soonest whether a parameter matters, and a narrower one misleads less.
#define WIDEST_IN_DOUBT 0.31
#define WIDEST 0.2
#define SPRING 4 // draws a window back to the start, while it is in full doubt
#define SURE 11  // the proof that ends the doubt; chance reaches it about once in 25 searches
#define SCOUT_DELAY 400 // rounds, in which plain slopes show without its help

static void begin_window(Tuner *tuner, Window *windows, int batch) {
    uint64_t start = batch ? (uint64_t)windows[batch - 1].end : 0;
    uint64_t end = start + tuner_batch_rounds(start);
    windows[batch].end = (double)MIN(end, tuner->setup.rounds);
    windows[batch].weight = windows[batch].end - (double)start;
    windows[batch].grain = GRAIN;
    windows[batch].widest = WIDEST_IN_DOUBT;
}

Tuner *tuner_create(const TunerSetup *setup) {
    Tuner *tuner = g_malloc0(sizeof *tuner + (size_t)setup->count * sizeof *tuner->climbs);
    tuner->usual_scores = g_new0(double, setup->matches);
    tuner->setup = *setup;
    for (int i = 0; i < setup->count; i++) {
        const TunedRange *range = &setup->ranges[i];
        Window *windows = tuner->climbs[i].windows;
        scout_begin(&tuner->climbs[i].scout, range);
        for (int batch = 0; batch < WINDOW_DELAY; batch++) {
            begin_window(tuner, windows, batch);
            window_place(&windows[batch], range, position_of_start(range), 1);
            windows[batch].best = range->start;
        }
    }
    return tuner;
}

void tuner_destroy(Tuner *tuner) {
    g_free(tuner->usual_scores);
    g_free(tuner);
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

static void draw_offsets(const Tuner *tuner, int batch, uint64_t round, double offsets[][2]) {
    Rng rng = rng_stream(tuner->setup.seed, round, STREAM);
    Rng probes = rng_stream(tuner->setup.seed, round, PROBE_STREAM);
    for (int i = 0; i < tuner->setup.count; i++) {
        offsets[i][0] = draw_offset(&rng);
        offsets[i][1] = rng_unit(&rng) < OPPOSITE_SHARE ? -offsets[i][0] : draw_offset(&rng);
        for (int side = 0; side < 2; side++)
            if (rng_unit(&probes) < tuner->climbs[i].windows[batch].probe_share)
                offsets[i][side] = NAN;
    }
}

void tuner_candidates(const Tuner *tuner, uint64_t round, double *first, double *second) {
    int batch = 0;
    while (tuner_batch_start(tuner, batch + 1) <= round)
        batch++;
    double offsets[MAX_TUNED][2];
    draw_offsets(tuner, batch, round, offsets);
    for (int i = 0; i < tuner->setup.count; i++) {
        const Window *window = &tuner->climbs[i].windows[batch];
        first[i] = position_value(&tuner->setup.ranges[i], window_position(window, offsets[i][0]));
        second[i] = position_value(&tuner->setup.ranges[i], window_position(window, offsets[i][1]));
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

void tuner_observe(Tuner *tuner, const double *scores) {
    int batch = tuner->evidence.batches++;
    uint64_t start = tuner_batch_start(tuner, batch), end = tuner_batch_start(tuner, batch + 1);
    for (uint64_t round = start; round < end; round++) {
        if (isnan(scores[round - start]))
            continue;
        tuner->scored++;
        double surprise = surprise_of(tuner, round, scores[round - start]), offsets[MAX_TUNED][2];
        tuner->squares += surprise * surprise;
        draw_offsets(tuner, batch, round, offsets);
        for (int i = 0; i < tuner->setup.count; i++)
            window_observe(&tuner->climbs[i].windows[batch], offsets[i],
                           tuner->setup.self_play ? 2 : 1, surprise);
    }
    // One imagined pair of coin tosses keeps the variance above 0 when every round is a tie.
    tuner->evidence.variance = (tuner->squares + 0.125) / (double)(tuner->scored + 1);
}

// Places the next window by the slope and the bend, and returns the best position so far.
static double climb_on(const TunedRange *range, Climb *climb, const Evidence *own, Window *next) {
    Window *windows = climb->windows + climb->since;
    if (own->batches < 1) { // it has just moved
        window_place(next, range, next[-1].centre, next[-1].reach);
        return next->centre;
    }
    climb->proof =
        fmax(climb->proof, fmax(window_pull(windows, own), 0.8 * window_effect(windows, own)));
    next->widest = climb->proof < SURE ? WIDEST_IN_DOUBT : WIDEST;
    window_advance(range, windows, own);
    return window_best(range, windows, own);
}

static void decide(Tuner *tuner, const TunedRange *range, Climb *climb) {
    int batch = tuner->evidence.batches - 1;
    Window *scored = &climb->windows[batch], *next = scored + WINDOW_DELAY;
    begin_window(tuner, climb->windows, batch + WINDOW_DELAY);
    double rounds = (double)tuner->scored + 1, variance = tuner->evidence.variance;
    Evidence own = {batch + 1 - climb->since,
                    variance,
                    WANTED_BEND * sqrt(variance / sqrt(rounds * (rounds + 2500))),
                    .centre_gain = 1.1,
                    .reach_gain = 1.3,
                    .inertia =
                        200 + 0.4 * (double)tuner_batch_start(tuner, MIN(climb->since, batch))};
    double best = climb_on(range, climb, &own, next), belief = fmin(climb->proof / SURE, 1);
    double pull = fmin(SPRING * (1 - belief) * scored->weight / (rounds + own.inertia), 1);
    window_place(next, range, next->centre + pull * (position_of_start(range) - next->centre),
                 next->reach);

    // Each probe blurs the round for the other parameters, and a window that sees a slope needs
    // few.
    double share = fmin(0.3, 0.6 / tuner->setup.count) * (belief < 1 ? 1 : 0.4);
    if (own.batches > 0)
        scout_observe(&climb->scout, scored);
    if (rounds > SCOUT_DELAY && scout_direct(&climb->scout, range, &own, share, next)) {
        climb->since = batch + WINDOW_DELAY;
        climb->proof = SURE;
        best = next->centre;
        belief = 1;
    }
    double move = sqrt(belief) * (position_value(range, best) - range->start);
    // Among a few whole numbers one step is a long way, and takes full belief.
    move = range->whole && range->high - range->low < 5 ? trunc(move) : move;
    next->best = move == 0 || tuner->squares == 0
                     ? range->start
                     : range_round(range, range->start + move, fmin(USUAL_GRAIN, next->reach / 20));
    next->matters = belief == 1;
}

void tuner_learn(Tuner *tuner, const double *scores) {
    tuner_observe(tuner, scores);
    for (int i = 0; i < tuner->setup.count; i++)
        decide(tuner, &tuner->setup.ranges[i], &tuner->climbs[i]);
}
