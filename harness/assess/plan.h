// The experiment behind an assessment. Each variant of the game gets the same row of matches.
#pragma once

#include "harness/config/config.h"

enum {
    MATCH_RANDOM_PLAY,    // random players only, in fixed seats
    MATCH_THINKING_PLAY,  // the thinker in every seat
    MATCH_AGAINST_RANDOM, // the thinker against random players, in rotating seats
    MATCH_FIRST_DOUBLING, // this and the rest: a budget against half of it, the smallest first
};

enum { MAX_DOUBLINGS = 20 };

typedef struct {
    Plugins *plugins;
    const char *const *games; // specs, in which a value may be a list: size=5/6/7
    int game_count;
    const char *thinker;
    int doublings, opening_plies;
    Overrides overrides;
} AssessRequest;

Plan *assess_plan(const AssessRequest *request, Error *error);
// How many doublings each variant has; -1 if the experiment is no assessment.
int plan_doublings(const Plan *plan);

// What a player's search is limited by.
typedef struct {
    const char *unit; // the parameter's name
    double amount;
} Effort;

bool plan_effort(const Catalog *players, const char *player, Effort *effort, Error *error);
