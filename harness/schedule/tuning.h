// Steers a tuning: the search batch by batch, and then the check of its best values.
#pragma once

#include "harness/schedule/scheduler.h"

Steering *tuning_steering_new(const Plan *plan);
