// Takes a stored game through the rules again.
#pragma once

#include "harness/store/store.h"

typedef struct {
    State start, end;
    Line line;
} Replay;

// How the game ended, as game_log says it.
static inline const char *record_termination(const GameRecord *record) {
    return record->termination == TERMINATION_NORMAL && record->ending
               ? record->ending
               : termination_names[record->termination];
}

// Fails if the start or a move is illegal.
bool replay_game(const Game *game, const GameRecord *record, Replay *replay, Error *error);
// Fails also if anything stored with the game is not what the rules give. Of a game without
// rules, only the moves and the notes on them are checked, against their count and fingerprint.
bool replay_verify(const Match *match, const GameRecord *record, Error *error);
