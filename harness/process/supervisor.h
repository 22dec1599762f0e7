// Each engine is the child of a supervisor: a second copy of this executable that outlives the
// harness just long enough to kill the engine and all its descendants, even after a `kill -9`.
//
//     harness <-- lifeline --> supervisor --> engine --> whatever that starts
//
// On the lifeline the supervisor sends the errno of the launch, as an int, and later an Exit. It
// ends the engine as soon as the lifeline closes, or the engine goes over its memory. It answers
// each byte that it is sent with an Exit, at once.
#pragma once

#include <stdbool.h>

#include "harness/process/usage.h"

// The supervisor's descriptors. The engine gets the first three.
enum { STREAM_INPUT, STREAM_OUTPUT, STREAM_LOG, STREAM_LIFELINE, STREAM_COUNT };

typedef struct {
    const char *folder;
    char *const *command;     // ends in NULL
    char *const *environment; // NAME=VALUE, on top of ours; ends in NULL, or is NULL
    uint64_t memory;          // in bytes; 0 for no limit
    int sightings;            // where to report the files that it uses; 0 not to watch it
    int reader;               // under this number
    const char *bots;         // for a referee: "\nREADER COMMAND" for each
} Launch;

enum { STILL_RUNNING = -1 };

typedef struct {
    int64_t status; // as from wait, or STILL_RUNNING
    Usage usage;
} Exit;

// Returns 0 or an errno.
int supervisor_spawn(const Launch *launch, const int streams[STREAM_COUNT], pid_t *supervisor);
