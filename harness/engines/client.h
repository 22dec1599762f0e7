// The `engine` player's side of a conversation with an outside program.
#pragma once

#include "harness/engines/game_clock.h"
#include "harness/engines/ugi/ugi_options.h"
#include "harness/process/process.h"

typedef struct Client Client;

// What differs between the protocols. These fail as the functions of process.h do.
typedef struct {
    // Starts the program, unless it can reuse the one that runs, and readies it for a game.
    bool (*begin)(Client *client, uint64_t seed, Error *error);
    // Returns the text of the program's move.
    const char *(*ask)(Client *client, const Turn *turn, Error *error);
    const char *farewell, *farewell_in_search;
} Dialect;

extern const Dialect ugi_dialect, codecup_dialect;

// What can change between two games of one process.
typedef struct {
    char **options; // NAME=VALUE; ends in NULL
    int depth;
    uint64_t nodes;
    TimeControl time;
} ClientSettings;

struct Client {
    Player base;
    const Game *game;
    const Dialect *dialect;
    Launch launch; // owns its strings
    char *fixed;   // its spec, without the settings
    ClientSettings settings;
    bool restarts;                  // for each game
    double timeout, startup, grace; // seconds

    // An arbiter sets these. Without one, each move has a full clock.
    const GameClock *clocks;        // by seat
    const atomic_bool *interrupted; // while it is raised, there is little time to leave

    int seat, moves_made;
    uint64_t seed;
    bool failed; // before its first move, for the reason in `failure`
    Error failure;
    bool is_searching;
    SearchInfo info;   // of its last move,
    char *line;        // with the play that it expected, or NULL,
    double seconds;    // and the time that it took
    double cpu_before; // what the process had used when this game began
    Usage usage;       // in its last game

    UgiOption *listed;
    bool has_new_options, has_answered_query;
    enum {
        ISLEGAL_UNTRIED,
        ISLEGAL_ANSWERED,
        ISLEGAL_UNKNOWN
    } islegal;                // that query, to this engine
    bool has_allowed_move[2]; // of that seat, so its "false" is no stock answer

    Process process;
};

extern const PlayerOps client_ops;

// NULL for a built-in player.
static inline Client *client_of(Player *player) {
    return player && player->ops == &client_ops ? (Client *)player : NULL;
}

// Gives the engine another spec for its next game, with no restart. False if the spec differs in
// more than the limits and the values of the options.
bool client_reconfigure(Client *client, const char *spec);

bool client_start(Client *client, Error *error);
// Readies a new process for the game in progress.
bool client_restart(Client *client, Error *error);
// Turns the program's fault into "cannot start", which breaks the run. Always false.
bool client_cannot_start(Client *client, Error *error);
GameClock client_clock(const Client *client, int seat);
// Sets the deadline for one move.
void client_begin_search(Client *client);
// Notes the time that the move took, and fails if it took too much memory.
bool client_end_search(Client *client, Error *error);
// Ends a program that has failed, and adds its last words. The next game starts a new process.
Termination client_dismiss(Client *client, Error *error);
