// A game in progress, and asking a player about it out of turn.
#pragma once

#include "strategies/strategy.h"

typedef struct {
    const Game *game;
    State start, state;
    Line line; // from `start` to `state`
} LiveGame;

// Plays a legal move, and deals the next mover what chance owes them.
void live_game_play(LiveGame *live, Move move, Rng *deals);
// The position as a seat may see it.
State live_game_view(const LiveGame *live, int seat);

// The move of a player that has begun this game; `info` may be NULL. A forfeit breaks the command.
bool live_game_choose(const LiveGame *live, Player *player, Rng *rng, const atomic_bool *stop,
                      Move *move, SearchInfo *info, Error *error);
// The same as a game of its own, so that the answer depends on `seed` and on no earlier question.
bool live_game_ask(const LiveGame *live, Player *player, uint64_t seed, const atomic_bool *stop,
                   Move *move, SearchInfo *info, Error *error);

// The spec of a good general player of the game, whose answers repeat.
const char *usual_judge(const Game *game);
