// Takes a stored game through the rules again.
#pragma once

#include "harness/plan/plan.h"
#include "harness/play/record.h"
#include "strategies/live_game.h"

// Fails if the start or a move is illegal.
bool replay_game(const Game *game, const GameRecord *record, LiveGame *replay, Error *error);
// How many of the stored moves are a line of the book.
int replay_book_plies(const Match *match, const GameRecord *record);
// Fails also if anything stored with the game is not what the rules give. Of a game without
// rules, only the moves and the notes on them are checked, against their count and fingerprint.
bool replay_verify(const Match *match, const GameRecord *record, Error *error);
