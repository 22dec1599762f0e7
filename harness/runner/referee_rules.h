// The rules of the game `referee`: one run of a user's program is one game.
#pragma once

#include "harness/protocol/referee_game.h"
#include "harness/runner/rules.h"

extern const RulesOps referee_rules;
