// The minimax player: a search of fixed depth in which a leaf is worth the user's formula, always
// as the searching player sees it. A game may bring a faster search of its own.
#pragma once

#include "strategies/formula/evaluation.h"
#include "strategies/minimax/search.h"

typedef struct Minimax Minimax;

struct Minimax {
    Player base;
    Evaluation evaluation;
    int depth;
    // The rest is for a MinimaxInit to set.
    // Gives what fixed_depth_search would with this evaluation, apart from the count of nodes.
    void (*search)(Minimax *player, const Turn *turn, int depth, BestMoves *best);
    // Optional: picks one of the best moves at random without listing them, and fills in
    // turn->info; or returns false if it cannot.
    bool (*choose)(Minimax *player, const Turn *turn, int depth, Move *move);
    void (*begin)(Minimax *player); // optional, before each game
    void *tables;                   // one block for free()
};

// Fits a new player with a game's own search.
typedef bool MinimaxInit(Minimax *player, Error *error);

void minimax_search_any_game(Minimax *player, const Turn *turn, int depth, BestMoves *best);
