// Learning goes in rounds. In a round, one thread learns from the games of the rounds before, while
// the others play new games with the network as it was when the round began. So what is learned
// depends on the seed alone: not on the threads, nor on where a training was interrupted.
#pragma once

#include "harness/training/gradient.h"

enum { ROUND_GAMES = 64 };

typedef struct {
    uint64_t seed;
    int width, layers, playouts, threads;
} LearnerOptions;

typedef struct {
    uint64_t games, positions;
    uint64_t examples_due; // how many are still to be drawn and learned from
    Loss loss_sum;         // over `loss_steps` steps; the caller may reset both
    uint64_t loss_steps;
} LearnerCounts;

// AdamW keeps running means of the gradient and of its square. What plays is a running average of
// the weights: it is free of the noise of the last steps, so the learning rate need not know when a
// training will end. A checkpoint holds those before NET_GRADIENT, in this order.
enum { NET_PLAYING, NET_CURRENT, NET_AVERAGE, NET_MEAN, NET_SQUARE, NET_GRADIENT, NETS };

typedef struct {
    const Game *game;
    LearnerOptions options;

    // These four are all that it has to remember.
    Network nets[NETS];
    uint64_t steps;
    Examples replay;
    LearnerCounts counts;

    Batch batch;
    Puct *players; // one a thread
    Examples fresh[ROUND_GAMES];
    int round_games;
    atomic_int next_task;
    atomic_bool stop;
} Learner;

// The learner must stay where it is. Destroy it even if this fails.
bool learner_create(Learner *learner, const Game *game, const LearnerOptions *options,
                    Error *error);
void learner_destroy(Learner *learner);

// Called about every 50 ms of a round, on the caller's thread; it must not read the learner.
// Returning false gives the round up: its games are dropped, to be played again in the next.
typedef bool LearnerWatch(void *context);

// Plays at most ROUND_GAMES games; with none, it only catches up on learning.
bool learner_round(Learner *learner, int games, LearnerWatch *watch, void *context, Error *error);
