// The position that a command is given, and how commands describe positions, moves and results.
#pragma once

#include "harness/cli/command.h"
#include "harness/output/board.h"
#include "harness/output/document.h"
#include "strategies/live_game.h"

// What to do for a game with a random start when no position is given.
typedef enum { RANDOM_START_FROM_SEED, RANDOM_START_REFUSED } RandomStart;

// From the first argument, --position and --moves. Returns the game, which the caller closes.
Game *position_open(LiveGame *live, const Call *call, RandomStart random_start, Error *error);

// For people: the board, or a map of it, and an empty line.
void describe_board(Sink *sink, const LiveGame *live, const float *values);
// The game, the position and who is to move. People get the position only under a `heading`.
void describe_position(Sink *sink, const LiveGame *live, const char *heading);
// People get them after a `label`, if there is one and there are any.
void describe_moves(Sink *sink, const char *key, const char *label, const Game *game,
                    const Move *moves, int count);
// For programs: the winner, and the scores and points where the game has them.
void describe_result(Sink *sink, const Game *game, const GameResult *result, bool is_over);
