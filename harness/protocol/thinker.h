// A built-in player that thinks on a thread of its own, so that its server goes on listening.
#pragma once

#include <pthread.h>

#include "strategies/strategy.h"

// A position with the moves that led to it.
typedef struct {
    State start, state;
    Line line;
} History;

// Start from a zeroed one with `output` set.
typedef struct {
    FILE *output; // for `bestmove`
    Game *game;
    Player *player;
    Rng rng;

    bool in_game; // the player has begun a game, in which `history` was its last turn
    History history;
    Limits limits;
    bool has_thread;
    pthread_t thread;
    atomic_bool stop;
} Thinker;

// Changes the game, or leaves everything as it was. A `position` sets the size of the board.
bool thinker_load(Thinker *thinker, const char *game, const char *position, const char *player,
                  Error *error);
void thinker_destroy(Thinker *thinker);

// Starts a search of an unfinished position, which ends by printing `bestmove`.
bool thinker_go(Thinker *thinker, const History *history, const Limits *limits, Error *error);
// Returns once the move is printed. A search is cut short if `hurry` is set or it has no limit.
void thinker_finish(Thinker *thinker, bool hurry);
// The next search belongs to a new game.
void thinker_forget(Thinker *thinker);
