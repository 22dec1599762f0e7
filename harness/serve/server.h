// A built-in player as an engine. Each server goes on until it is told to quit or its input ends.
#pragma once

#include <semaphore.h>
#include <stdio.h>

#include "engine/base/worker_pool.h"
#include "harness/process/lines.h"
#include "strategies/live_game.h"

typedef struct {
    const Catalog *games, *players;
    const char *game, *player; // specs
    uint64_t seed;
    double clock_seconds; // for a whole game, where the protocol sends none; or 0
    int input;            // a descriptor
    FILE *output, *log;
} Service;

typedef struct Session {
    const Service *service;
    Lines input;
    bool has_quit;
    char *game;   // as it was asked for; NULL if we cannot play that
    bool resized; // by a position, where `game` leaves the size open
    bool is_lost; // the last position was refused
    LiveGame live;
    Player *player;
    Rng rng;
    bool in_game; // the player has begun a game, in which `searched` was its last turn
    LiveGame searched;
    Limits limits;
    // A search goes on while the server listens. Its thread is kept, as its large stack is slow to
    // make.
    WorkerPool *thread;
    void (*search)(struct Session *); // NULL between searches
    sem_t asked, answered;
    atomic_bool stop;
} Session;

typedef struct {
    const char *protocol; // its name
    size_t size;          // of a struct that starts with a Session, and is zeroed at first
    bool (*obey)(Session *session, char *line, Error *error); // a failure ends the serving
    bool takes_clock;                                         // from the Service
} Server;

extern const Server ugi_server, codecup_server, gtp_server;

bool serve(const Server *server, const Service *service, Error *error);

bool session_start_search(Session *self, void (*search)(Session *), Error *error);
// Returns once the move is printed. A search is cut short if `hurry` is set or it has no limit.
void session_finish_search(Session *self, bool hurry);
// Changes the game, or leaves everything as it was. A `position` sets the size of the board.
bool session_load_game(Session *self, const char *spec, const char *position, Error *error);
void session_new_game(Session *self);
bool session_seed(Session *self, const char *text, Error *error);
// Readies the player to move in the live game, and sets `searched` to what it may see of that.
bool session_begin_turn(Session *self, Error *error);
// Searches that within `limits`, and writes the move. `info` may be NULL.
void session_search(Session *self, SearchInfo *info, char text[MOVE_TEXT]);
