// What a match is held to: `published`, `expect` and `sprt`.
#pragma once

#include "harness/config/keys.h"

// Sets those of the match's goals that `fields` names; null clears one.
bool goals_read(const Reader *reader, const Fields *fields, Series *series);
// Whether they suit the game and its seats.
bool goals_check(const Reader *reader, const Fields *fields, const Series *series,
                 const Game *game);
