// What stands in the way of finite ratings: players who never met, and groups that swept others.
#pragma once

#include <glib.h>

#include "harness/stats/meeting.h"

typedef struct {
    int *pool;    // by player
    bool *padded; // by player
    // By player: the first of its group, who all took points off each other, directly or through
    // others; and the group's meetings with others, in which one side won everything.
    int *group, *outside_meetings;
} Pools;

Pools pools_find(const Meeting *meetings, int meeting_count, int player_count);
void pools_destroy(Pools *pools);

// The share of a drawn game to add to a meeting.
static inline float pools_padding(const Pools *pools, const Meeting *meeting) {
    int a = pools->group[meeting->a], b = pools->group[meeting->b];
    return a == b ? 0 : 1.0F / (float)MIN(pools->outside_meetings[a], pools->outside_meetings[b]);
}
