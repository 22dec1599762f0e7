// A built-in player that thinks on a thread of its own, so that its server goes on listening.
#pragma once

#include "engine/base/worker_pool.h"
#include "strategies/strategy.h"

// A position with the moves that led to it.
typedef struct {
    State start, state;
    Line line;
} History;

// Start from a zeroed one with the first three set.
typedef struct {
    const Catalog *games, *players;
    FILE *output; // for `bestmove`
    Game *game;
    Player *player;
    Rng rng;

    bool in_game; // the player has begun a game, in which `history` was its last turn
    History history;
    Limits limits;
    WorkerPool *thread; // or NULL
    atomic_bool stop;
} SearchThread;

// Changes the game, or leaves everything as it was. A `position` sets the size of the board.
bool search_thread_load(SearchThread *search, const char *game, const char *position,
                        const char *player, Error *error);
void search_thread_destroy(SearchThread *search);

// Starts a search of an unfinished position, which ends by printing `bestmove`.
bool search_thread_go(SearchThread *search, const History *history, const Limits *limits,
                      Error *error);
// Returns once the move is printed. A search is cut short if `hurry` is set or it has no limit.
void search_thread_finish(SearchThread *search, bool hurry);
// The next search belongs to a new game.
void search_thread_forget(SearchThread *search);
