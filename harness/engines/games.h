// The games without rules here: outside programs judge them.
#pragma once

#include "strategies/strategy.h"

// A game ends once both engines' scores have said so for `plies` in a row.
typedef struct {
    bool is_on;
    double score;
    int plies;
    int after; // plies that must have been played
} Adjudication;

// Any game of two, judged by the engines that play it. Its type names their protocol.
typedef struct {
    Game base;
    int max_plies;
    bool may_resign;
    Adjudication win, draw;
    int size; // these three are GTP's
    double komi;
    bool compares_leads;
} EngineGame;

// A user's program plays each game between the engines, and prints the result.
typedef struct {
    Game base;
    double timeout;
    bool negative_is_score;
    const char *folder;
    char command[]; // with its placeholders; `folder` follows it
} RefereeGame;

extern const GameType ugi_game_type, gtp_game_type, referee_game_type;
// The games that a match can be of: the built-in ones, and these.
extern const Catalog match_game_catalog;

// Start each game from a zeroed one.
typedef struct {
    int winner; // whom the last scores favour; NOBODY if they say draw
    int plies;  // in a row that said so
    bool agrees[2];
} Adjudicator;

// Takes in the search behind move number `ply`. True if the game ends, with that `winner`.
bool adjudicator_decides(Adjudicator *adjudicator, const EngineGame *game, int ply, int seat,
                         const SearchInfo *info);
