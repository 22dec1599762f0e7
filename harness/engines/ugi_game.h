// The game `ugi`: any game of two players, refereed by the engines that play it.
#pragma once

#include "engine/game.h"

enum { LONGEST_UGI_MOVE = 32 };

// A game ends once both engines' scores have said so for `plies` in a row.
typedef struct {
    bool is_on;
    double score;
    int plies;
    int after; // plies that must have been played
} Adjudication;

typedef struct {
    Game base;
    int max_plies;
    bool may_resign;
    Adjudication win, draw;
} UgiGame;

extern const GameType ugi_game_type;
