// Plays one game after another on one thread, and keeps its players between games. It owns the
// clocks and the cap on plies, and leaves the rest to the rules.
#pragma once

#include "harness/runner/move_notes.h"

// Start from a zeroed Referee, with any of the first three set.
typedef struct {
    bool records_moves; // of built-in players too
    bool reconfigures;  // an engine whose options change between matches is not restarted
    FILE *transcript;   // for the conversations of the next game

    const Match *match;
    const Game *game;
    Rules *rules;
    Player *players[MAX_PLAYERS]; // in the match's order
    char *specs[MAX_PLAYERS];
    bool has_engines;
    GameClock clocks[MAX_PLAYERS]; // by seat
    uint64_t games;                // played of this match
    int64_t last_nanoseconds;
    MoveNotes notes;
    Error reason;
} Referee;

// Fails as interrupted once *stop is set. The record's strings last until the next game. A match
// is known by its address, so set referee->match to NULL after changing one in place.
bool referee_play(Referee *referee, const Match *match, uint64_t seed, uint64_t number,
                  const atomic_bool *stop, GameRecord *record, Error *error);
void referee_destroy(Referee *referee);

bool referee_fingerprint_matches(const Match *match, const GameRecord *record);
