// A built-in player as an engine. Each serves until it is told to quit or its input ends.
#pragma once

#include "strategies/strategy.h"

typedef struct {
    const Catalog *games, *players;
    const char *game, *player; // specs
    uint64_t seed;
    double clock_seconds; // for a whole CodeCup game; 0 leaves the player its own limits
    int input;            // a descriptor
    FILE *output, *log;
} Service;

bool serve_ugi(const Service *service, Error *error);
bool serve_codecup(const Service *service, Error *error);
