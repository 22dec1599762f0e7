#include "harness/stats/pools.h"

typedef struct {
    int group_size;    // kept in the group's first player
    bool above, below; // the marks of spread()
} Node;

typedef struct {
    const Meeting *meetings;
    Node *nodes;
    int meeting_count, count;
} Graph;

static bool took_points(const Meeting *meeting, bool first_player) {
    return (first_player ? meeting_won(meeting) : meeting_lost(meeting)) > 0;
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

static void label_players(Graph *graph, int *pool, int *group) {
    Node *nodes = graph->nodes;
    for (int i = 0; i < graph->count; i++)
        pool[i] = group[i] = NOBODY;
    for (int first = 0, pool_count = 0; first < graph->count; first++) {
        if (pool[first] == NOBODY) {
            spread(graph, first, true);
            for (int i = first; i < graph->count; i++)
                pool[i] = nodes[i].above ? pool_count : pool[i];
            pool_count++;
        }
        if (group[first] != NOBODY)
            continue;
        spread(graph, first, false);
        for (int i = first; i < graph->count; i++)
            if (nodes[i].above && nodes[i].below) {
                group[i] = first;
                nodes[first].group_size++;
            }
    }
}

static void pad_between_groups(const Graph *graph, Pools *pools) {
    for (const Meeting *own = graph->meetings; own < graph->meetings + graph->meeting_count;
         own++) {
        int a = pools->group[own->a], b = pools->group[own->b];
        if (a == b)
            continue;
        pools->outside_meetings[a]++;
        pools->outside_meetings[b]++;
        // It is the smaller group that stands apart from the rest.
        pools->padded[own->a] |= graph->nodes[a].group_size <= graph->nodes[b].group_size;
        pools->padded[own->b] |= graph->nodes[b].group_size <= graph->nodes[a].group_size;
    }
}

Pools pools_find(const Meeting *meetings, int meeting_count, int player_count) {
    g_autofree Node *nodes = g_new0(Node, player_count);
    Graph graph = {meetings, nodes, meeting_count, player_count};
    Pools pools = {g_new0(int, player_count), g_new0(bool, player_count), g_new0(int, player_count),
                   g_new0(int, player_count)};
    label_players(&graph, pools.pool, pools.group);
    pad_between_groups(&graph, &pools);
    return pools;
}

void pools_destroy(Pools *pools) {
    g_free(pools->pool);
    g_free(pools->padded);
    g_free(pools->group);
    g_free(pools->outside_meetings);
}
