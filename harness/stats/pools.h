// What stands in the way of finite ratings: players who never met, and groups that swept others.
#pragma once

#include "harness/stats/meeting.h"

typedef struct {
    int *pool;       // by player
    bool *padded;    // by player
    double *padding; // by meeting: the share of a drawn game to add
} Pools;

// Leaves nothing to destroy when it fails.
bool pools_find(Pools *pools, const Meeting *meetings, int meeting_count, int player_count,
                Error *error);
void pools_destroy(Pools *pools);
