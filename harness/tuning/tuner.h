// The tuning method. It says which values each round tries, and learns from the rounds' scores.
// It uses only + - * / and sqrt, so a seed gives the same bits on every machine. A stored tuning
// has its windows, but not its candidates: the batches' bounds and tuner_candidates must not
// change.
#pragma once

#include <stdint.h>

#include "harness/tuning/window.h"

typedef struct {
    const TunedRange *ranges;
    int count;
    uint64_t rounds, seed;
    bool self_play; // a round sets two candidates against each other; otherwise it has one
    int matches;    // round r is played in match r % matches: on one board, against one opponent
} TunerSetup;

enum { MOST_BATCHES = 128 };

typedef struct Tuner Tuner;

Tuner *tuner_create(const TunerSetup *setup);
void tuner_destroy(Tuner *tuner);

// Rounds count from 0 and come in batches. The scores of one batch decide the batch after the
// next, so that the workers have games to play while the last ones of a batch end.
int tuner_batches(const Tuner *tuner);
uint64_t tuner_batch_start(const Tuner *tuner, int batch); // up to tuner_batches
int tuner_batch_of(const Tuner *tuner, uint64_t round);

// The values of a decided round's two candidates. Any thread may ask, even during tuner_learn.
void tuner_candidates(const Tuner *tuner, uint64_t round, double *first, double *second);
// Takes the first candidate's score, from 0 to 1, in each round of the next batch. A round whose
// score is NAN is left out.
void tuner_learn(Tuner *tuner, const double *scores);

// The best values so far.
void tuner_best(const Tuner *tuner, double *values);
// Of a decided batch.
Window *tuner_window(Tuner *tuner, int batch, int parameter);
// Whether the scores so far depend on the parameter. It says so of about 4 in 100 that do nothing.
bool tuner_matters(const Tuner *tuner, int parameter);
