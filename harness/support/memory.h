// Small allocations go through GLib and do not fail: the program exits instead, which loses no more
// than a kill does. Large tables use g_try_new and report an Error.
#pragma once

// Makes a failed GLib allocation end the program with a message and `code`, in place of an abort.
void memory_exit_when_exhausted(int code);
