// Takes a stored game through the rules again.
#pragma once

#include "harness/store/store.h"

typedef struct {
    State start, end;
    Line line;
} Replay;

// Fails if the start or a move is illegal.
bool replay_game(const Game *game, const GameRecord *record, Replay *replay, Error *error);
// Fails also if anything stored with the game is not what the rules give.
bool replay_verify(const Match *match, const GameRecord *record, Error *error);
