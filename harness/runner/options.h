#pragma once

#include "harness/runner/scheduler.h"

typedef enum { RESUME_IF_UNFINISHED, RESUME_NEVER, RESUME_ONLY } Resume;

typedef struct {
    int threads;
    Shard shard;
    Resume resume;
    bool reuse;           // take the games that other runs have stored for the same pairings
    bool record_moves;    // of built-in players too
    bool pin;             // each worker to a CPU
    const char *logs;     // a folder for a file about each game; or NULL
    bool quiet;           // no progress and no notices
    Scheduler *scheduler; // NULL to play each match to its limit, or until its own rule stops it
    // Optional, and called several times a second. False interrupts the run as a signal would.
    bool (*watch)(void *context);
    void *watcher;
} RunOptions;
