// Drives an engine over UGI. These fail as the functions of process.h do.
//
// Each new position follows an `isready`, and all before its `readyok` is dropped, so that a line
// sent unasked is never taken for an answer. The specification has `isready` after the position,
// but its own runner sends it before, and some engines go back to the start when they read it.
#pragma once

#include "harness/engines/client.h"

// Skips lines up to one that starts with `keyword`, and returns its rest.
char *ugi_await(Client *client, const char *keyword, Error *error);
// Dialect.begin.
bool ugi_begin(Client *client, uint64_t seed, Error *error);

// Searches `position`, or the one sent last if that is NULL, and returns the move.
char *ugi_search(Client *client, const char *position, Error *error);
