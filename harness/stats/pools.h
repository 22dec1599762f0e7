// What stands in the way of finite ratings: players who never met, and groups that swept others.
#pragma once

#include "harness/stats/overlap.h"

typedef struct {
    int *pool;       // by player
    bool *padded;    // by player
    double *padding; // by meeting: the share of a drawn game to add
} Pools;

Pools pools_find(const Meeting *meetings, int meeting_count, int player_count);
void pools_destroy(Pools *pools);
