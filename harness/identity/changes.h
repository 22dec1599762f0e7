// Why a plan is not the one that a stored run played.
#pragma once

#include "harness/plan/plan.h"

// The likeliest cause, for g_free: a file's content, a setting, or a file that came or went.
char *changes_describe(const Plan *before, const Plan *now);
