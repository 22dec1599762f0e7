// What a match is held to: `published`, `expect` and `sprt`.
#pragma once

#include "harness/experiment/keys.h"

// Sets those of the match's goals that `fields` names; null clears one.
bool goals_read(const Reader *reader, const Fields *fields, Match *match);
// Whether they suit match->game and its seats.
bool goals_check(const Reader *reader, const Fields *fields, const Match *match);
