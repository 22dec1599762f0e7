// A few of a run's games, board by board, for the HTML page to step through.
#pragma once

#include "harness/report/model.h"

bool samples_write_json(const Report *report, FILE *out, Error *error);
