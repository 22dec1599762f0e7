// Joins the shards of one experiment into a run, as if one machine had played it.
#pragma once

#include "harness/store/store.h"

// Opens `path` only once all the inputs have been found to fit together. Adds the shards that are
// missing or unfinished to `missing`, as "2/8, 5/8".
Store *merge_shards(const char *path, const char *const *inputs, int input_count, int64_t *run,
                    GString *missing, Error *error);
