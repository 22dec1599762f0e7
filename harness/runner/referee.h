// Plays one game after another on one thread, and keeps its players between games.
#pragma once

#include "harness/store/store.h"

// Start from a zeroed Referee.
typedef struct {
    const Match *match;
    Player *players[MAX_PLAYERS]; // in the match's order
    uint64_t games;               // played of this match
    int64_t last_nanoseconds;
    // The strings of the last record.
    char start[POSITION_TEXT], moves[MAX_PLIES * MOVE_TEXT];
    Error forfeit;
} Referee;

// Fails as interrupted once *stop is set. Earlier matches must still be there.
bool referee_play(Referee *referee, const Match *match, uint64_t seed, uint64_t number,
                  const atomic_bool *stop, GameRecord *record, Error *error);
void referee_destroy(Referee *referee);

// What a game's result is when the seat to move forfeits in this state.
Outcome referee_forfeit_outcome(const Game *game, const State *state);
uint64_t referee_fingerprint(const Match *match, const GameRecord *record);
