#pragma once

#include "engine/game.h"

// The games that a match can be of: the built-in ones, and those that outside programs referee.
extern const Catalog match_game_catalog;
