// The tuning method. It says which values each round tries, and learns from the rounds' scores.
// It uses only + - * / and sqrt, so a seed gives the same bits on every machine. No decision
// depends on the budget, so a longer search begins with the games of a shorter one. A stored tuning
// has its windows, but not its candidates: tuner_candidates must not change.
#pragma once

#include <stdint.h>

#include "harness/tuning/scout.h"

typedef struct {
    const TunedRange *ranges;
    int count;
    uint64_t rounds, seed;
    bool self_play; // a round sets two candidates against each other; otherwise it has one
    int matches;    // round r is played in match r % matches: on one board, against one opponent
} TunerSetup;

enum { MOST_BATCHES = 360 }; // enough for MAX_TUNING_GAMES

typedef struct {
    Window windows[MOST_BATCHES + WINDOW_DELAY];
    Scout scout;
    double proof; // the most that the scores have yet shown that the parameter matters
    int since;    // the batch at which the scout last moved the window, or 0
} Climb;

typedef struct {
    TunerSetup setup;
    Evidence evidence;
    uint64_t scored;      // rounds so far
    double squares;       // of the surprises so far
    double *usual_scores; // against opponents: each match's recent mean, less 1/2
    Climb climbs[];       // by parameter
} Tuner;

Tuner *tuner_create(const TunerSetup *setup);
void tuner_destroy(Tuner *tuner);

// Rounds count from 0 and come in batches. The scores of one batch decide the batch after the
// next, so that the workers have games to play while the last ones of a batch end.
static inline uint64_t tuner_batch_start(const Tuner *tuner, int batch) {
    return batch ? (uint64_t)tuner->climbs->windows[batch - 1].end : 0;
}
static inline uint64_t tuner_batch_rounds(uint64_t start) {
    return start < 160 ? 8 : start / 20;
}
static inline bool tuner_is_over(const Tuner *tuner) {
    return tuner_batch_start(tuner, tuner->evidence.batches) == tuner->setup.rounds;
}
// The window that was decided last. It has the best value so far, and says whether the scores
// depend on the parameter, as it does of about 4 in 100 that do nothing.
static inline const Window *tuner_latest(const Tuner *tuner, int parameter) {
    return &tuner->climbs[parameter].windows[tuner->evidence.batches + WINDOW_DELAY - 1];
}

// The values of a decided round's two candidates, which are yet to be rounded to the grain. Any
// thread may ask, even during tuner_learn.
void tuner_candidates(const Tuner *tuner, uint64_t round, double *first, double *second);
// Takes the first candidate's score, from 0 to 1, in each round of the next batch. A round whose
// score is NAN is left out.
void tuner_learn(Tuner *tuner, const double *scores);
// The first half of that, which decides nothing.
void tuner_observe(Tuner *tuner, const double *scores);
