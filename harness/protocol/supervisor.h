// Each engine is the child of a supervisor: a second copy of this executable that outlives the
// harness just long enough to kill the engine and all its descendants, even after a `kill -9`.
//
//     harness <-- lifeline --> supervisor --> engine --> whatever that starts
//
// The supervisor sends two ints on the lifeline: the errno of the launch, and later the engine's
// wait status. It ends the engine as soon as the lifeline closes.
#pragma once

#include <sys/types.h>

// The supervisor's descriptors. The engine gets the first three.
enum { STREAM_INPUT, STREAM_OUTPUT, STREAM_LOG, STREAM_LIFELINE, STREAM_COUNT };

// Returns 0 or an errno. `command` ends in NULL.
int supervisor_spawn(const char *folder, char *const *command, const int streams[STREAM_COUNT],
                     pid_t *supervisor);
