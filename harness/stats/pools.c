#include "harness/stats/pools.h"

#include <glib.h>
#include <math.h>

// A group is as many players as all took points off each other, directly or through others.
// Between two groups, one side won everything.
typedef struct {
    int group;            // its first player
    int outside_meetings; // of the group, kept in that player
    int group_size;       // likewise
    bool above, below;    // the marks of spread()
} Node;

typedef struct {
    const Meeting *meetings;
    Node *nodes;
    int meeting_count, count;
} Graph;

static bool took_points(const Meeting *meeting, bool first_player) {
    return first_player ? meeting->score > 0 : meeting->score < 1;
}

// Marks those who, at some remove, took points off `start`, and those who gave it some.
static void spread(Graph *graph, int start, bool any_meeting_counts) {
    for (int i = 0; i < graph->count; i++)
        graph->nodes[i].above = graph->nodes[i].below = i == start;
    for (bool grew = true; grew;) {
        grew = false;
        for (int i = 0; i < 2 * graph->meeting_count; i++) {
            const Meeting *meeting = &graph->meetings[i / 2];
            Node *taker = &graph->nodes[i % 2 ? meeting->a : meeting->b];
            Node *giver = &graph->nodes[i % 2 ? meeting->b : meeting->a];
            bool news = (giver->above && !taker->above) || (taker->below && !giver->below);
            if (news && (any_meeting_counts || took_points(meeting, i % 2))) {
                taker->above |= giver->above;
                giver->below |= taker->below;
                grew = true;
            }
        }
    }
}

static void label_players(Graph *graph, int *pool) {
    Node *nodes = graph->nodes;
    for (int i = 0; i < graph->count; i++)
        pool[i] = nodes[i].group = NOBODY;
    for (int first = 0, pool_count = 0; first < graph->count; first++) {
        if (pool[first] == NOBODY) {
            spread(graph, first, true);
            for (int i = first; i < graph->count; i++)
                pool[i] = nodes[i].above ? pool_count : pool[i];
            pool_count++;
        }
        if (nodes[first].group != NOBODY)
            continue;
        spread(graph, first, false);
        for (int i = first; i < graph->count; i++)
            if (nodes[i].above && nodes[i].below) {
                nodes[i].group = first;
                nodes[first].group_size++;
            }
    }
}

static void pad_between_groups(const Graph *graph, Pools *pools) {
    Node *nodes = graph->nodes;
    for (int i = 0; i < graph->meeting_count; i++) {
        Node *a = &nodes[nodes[graph->meetings[i].a].group];
        Node *b = &nodes[nodes[graph->meetings[i].b].group];
        a->outside_meetings += a != b;
        b->outside_meetings += a != b;
    }
    for (int i = 0; i < graph->meeting_count; i++) {
        const Meeting *meeting = &graph->meetings[i];
        const Node *a = &nodes[nodes[meeting->a].group], *b = &nodes[nodes[meeting->b].group];
        if (a == b)
            continue;
        pools->padding[i] = 1 / fmin(a->outside_meetings, b->outside_meetings);
        // It is the smaller group that stands apart from the rest.
        pools->padded[meeting->a] |= a->group_size <= b->group_size;
        pools->padded[meeting->b] |= b->group_size <= a->group_size;
    }
}

Pools pools_find(const Meeting *meetings, int meeting_count, int player_count) {
    g_autofree Node *nodes = g_new0(Node, player_count);
    Graph graph = {meetings, nodes, meeting_count, player_count};
    Pools pools = {g_new0(int, player_count), g_new0(bool, player_count),
                   g_new0(double, meeting_count)};
    label_players(&graph, pools.pool);
    pad_between_groups(&graph, &pools);
    return pools;
}

void pools_destroy(Pools *pools) {
    g_free(pools->pool);
    g_free(pools->padded);
    g_free(pools->padding);
}
