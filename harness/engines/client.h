// The `engine` player: the life of an outside program, which starts, plays on a clock, forfeits and
// leaves. All times are in seconds, and all functions fail as those of process.h do.
#pragma once

#include <glib.h>

#include "harness/process/process.h"

typedef struct {
    double move, game; // 0 where there is no such limit
    double increment;
    double margin; // by which `move` may be overrun each time, and `game` in all
} TimeControl;

// One seat's, through one game.
typedef struct {
    TimeControl control;
    double left, margin_left;
    int moves, overruns;
    double spent, slowest;
} GameClock;

GameClock game_clock_start(const TimeControl *control);
// How long the next move may take before it is a forfeit; INFINITY without a time limit.
double game_clock_allowance(const GameClock *clock);
void game_clock_charge(GameClock *clock, double seconds);

typedef struct Client Client;
typedef struct Queries Queries; // see judge.h

// All that differs between the protocols.
typedef struct {
    const char *name;
    bool (*suits)(const Game *game); // optional: besides the games that name it as theirs,
    const char *needs;               // and the same in words
    double clock, margin, grace;     // where an engine sets none
    bool plays_one_game;             // with each process
    bool takes_openings;
    const char *unsent[6]; // an engine's parameters that it cannot send
    // Optional: refuses an engine that lacks a parameter.
    bool (*check)(const Game *game, const Spec *engine, Error *error);

    size_t client_size; // of a struct that starts with a Client, and is zeroed at first
    // Optional, both or neither: the first words with a new process, and those before each game.
    bool (*greet)(Client *client, Error *error);
    bool (*announce)(Client *client, bool is_new, Error *error);
    // Returns the text of the program's move.
    const char *(*ask)(Client *client, const Turn *turn, Error *error);
    const Queries *queries; // optional: for its own game without rules
    const char *farewell, *farewell_in_search;
    void (*clear)(Client *client); // optional: frees what that struct holds
} Protocol;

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
    const Protocol *protocol;
    Launch launch; // owns its strings
    char *fixed;   // its spec, without the settings
    ClientSettings settings;
    bool has_new_settings;
    bool restarts; // for each game
    double timeout, startup, grace;

    // An arbiter sets these. Without one, each move has a full clock.
    const GameClock *clocks;        // by seat
    const atomic_bool *interrupted; // while it is raised, there is little time to leave

    int seat, moves_made;
    uint64_t seed;
    bool failed; // before its first move, for the reason in `failure`
    Error failure;
    bool is_greeting, is_searching;
    bool has_resigned; // in place of its last move
    SearchInfo info;   // of its last move,
    GString *line;     // with the play that it expected,
    double seconds;    // and the time that it took
    double cpu_before; // what the process had used when this game began
    Usage usage;       // in its last game
    Process process;
};

extern const PlayerOps client_ops;

// NULL for a built-in player.
static inline Client *client_of(Player *player) {
    return player && player->ops == &client_ops ? (Client *)player : NULL;
}

// Whether a line shows that the program does not understand its greeting. If so, that has failed.
bool client_is_baffled(Client *client, const char *line, Error *error);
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
