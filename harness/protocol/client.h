// The `engine` player's side of a conversation with an outside program.
#pragma once

#include "harness/protocol/process.h"

typedef struct Client Client;

// What differs between the protocols. These fail as the functions of process.h do.
typedef struct {
    // Starts the program, unless it can reuse the one that runs, and readies it for a game.
    bool (*begin)(Client *client, uint64_t seed, Error *error);
    // Returns the text of the program's move.
    const char *(*ask)(Client *client, const Turn *turn, Error *error);
    const char *farewell;
    bool reuses_process;
} Dialect;

extern const Dialect ugi_dialect, codecup_dialect;

struct Client {
    Player base;
    const Game *game;
    const Dialect *dialect;
    char **command, **options; // these end in NULL
    char *folder;
    Limits limits;                   // clock_ms is the whole clock
    double margin, timeout, startup; // seconds

    Process process;
    bool wants_seed; // the program lists that option, and the user has not set it
    bool failed;     // before its first move, for the reason in `failure`
    Error failure;
    int moves_made;
    double clock_left_ms;
};

bool client_start(Client *client, Error *error);
// Turns the program's fault into "cannot start", which breaks the run. Always false.
bool client_cannot_start(Client *client, Error *error);
// Starts the program's clock for one move.
void client_allow_move(Client *client);

// The `engine` player's operations.
extern const PlayerOps client_ops;
