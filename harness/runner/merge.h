// Joins the shards of one experiment into a run, as if one machine had played it.
#pragma once

#include "harness/store/store.h"

typedef struct {
    int64_t run;
    char *missing; // the shards that are missing or unfinished, as "2/8, 5/8"; for free()
} Merged;

// Opens `path` only once all the inputs have been found to fit together.
Store *merge_shards(const char *path, const char *const *inputs, int input_count, Merged *merged,
                    Error *error);
