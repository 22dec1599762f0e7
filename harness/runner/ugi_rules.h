// The rules of the game `ugi`. Both engines are asked of every position whether the game is over
// and whose turn it is, so that neither one's word decides alone.
#pragma once

#include "harness/runner/rules.h"

extern const RulesOps ugi_rules;
