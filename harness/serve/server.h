// A built-in player as an engine. Each server goes on until it is told to quit or its input ends.
#pragma once

#include <stdio.h>

#include "strategies/live_game.h"

typedef struct {
    const Catalog *games, *players;
    const char *game, *player; // specs
    uint64_t seed;
    double clock_seconds; // for a whole game, where the protocol sends none; or 0
    int input;            // a descriptor
    FILE *output, *log;
} Service;

typedef struct {
    const char *protocol; // its name
    bool (*serve)(const Service *service, Error *error);
} Server;

extern const Server ugi_server, codecup_server;
