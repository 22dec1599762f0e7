// The functions that a plug-in's strategy calls through its WinrateTurn.
#pragma once

#include "engine/terms.h"
#include "engine/winrate.h"
#include "strategies/budget.h"

typedef struct {
    WinrateTurn turn; // first, so that the functions find the rest
    const Game *game;
    const Turn *asked;
    Budget budget;
    State position;
    Term terms[MAX_TERMS]; // those in use move to the front, where they are found soonest
    int term_count;
    bool failed;
    Error failure;
} Host;

// Sets the functions and the game; the turn's board, parameters and memory are the caller's.
void host_init(Host *host, const Game *game);
void host_begin_turn(Host *host, const Turn *turn);
