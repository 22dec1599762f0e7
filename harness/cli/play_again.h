// Plays one stored game again, alone, with its conversations on standard error. It stores nothing.
#pragma once

#include "harness/cli/command.h"
#include "harness/store/store.h"

// Hands the new game to `visit`, with the match (from 1) as it was played now in *played.
bool play_again(const Call *call, const Run *run, int match, uint64_t number, const Match **played,
                GameVisitor *visit, void *context, Error *error);
