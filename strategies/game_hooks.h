// All that the players know about one game beyond its rules. Any member may be NULL: the general
// searches then work from the rules and the terms alone.
#pragma once

#include "strategies/alphabeta/search_hooks.h"
#include "strategies/danger/danger.h"
#include "strategies/minimax/minimax.h"
#include "strategies/minimax/mobility.h"
#include "strategies/solver/solver_hooks.h"

typedef struct {
    const SearchHooks *search;
    const CachedHooks *thermographs; // for alphabeta:thermographs=true
    SolverHooksCreate *solver;
    const DangerRater *danger; // without it, `danger-map` does not play the game
    MinimaxInit *minimax;
    MobilitySearch *mobility_search;
    // Players of the game's own, which stand in for the general ones.
    MobilityCreate *mobility;
    Player *(*alphabeta)(const Game *game, Limits limits, size_t table_bytes, Error *error);
} GameHooks;

// Too slow for a hot loop.
GameHooks game_hooks(const Game *game);

// Each folder of strategies/games has one such function, which engine/games/list.h names.
#define GAME(name, hooks) GameHooks hooks(const Game *game);
#define PLUGIN_GAME(...)
#include "engine/games/list.h"
#undef GAME
#undef PLUGIN_GAME
GameHooks no_hooks(const Game *game);
