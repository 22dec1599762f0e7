#include "harness/stats/ratings.h"

#include <math.h>
#include <stdlib.h>

#include "harness/stats/likelihood.h"
#include "harness/stats/overlap.h"
#include "harness/stats/pools.h"

#define ELO_PER_UNIT (400 / M_LN10) // strengths are natural log-odds

// What is known of each player, and the vectors of solve().
typedef struct {
    int meetings;
    double strength, weight, residual, direction, product, solution;
} Node;

// Of a meeting's points at the present strengths: the model's variance, and the one seen.
typedef struct {
    double weight, variance;
} Edge;

typedef struct {
    const Pools *pools;
    const Meeting *meetings;
    Node *nodes;
    Edge *edges;
    Overlap *luck; // by meeting
    int count, edge_count;
} Fit;

// Solves H solution = residual by conjugate gradients, where H, the likelihood's curvature, is the
// Laplacian of the weighted meetings. The residual must sum to 0 in each pool.
static void solve(Fit *fit) {
    Node *nodes = fit->nodes, *end = nodes + fit->count;
    double first_size = 0, last_size = 0;
    for (Node *node = nodes; node < end; node++)
        node->solution = node->direction = 0;
    for (int round = 0; round < 10 * fit->count + 50; round++) {
        double size = 0, curvature = 0;
        for (Node *node = nodes; node < end; node++)
            size += node->residual * node->residual / node->weight;
        first_size = round == 0 ? size : first_size;
        if (size <= 1e-14 * first_size || size < 1e-20)
            return;
        for (Node *node = nodes; node < end; node++) {
            node->direction *= round == 0 ? 0 : size / last_size;
            node->direction += node->residual / node->weight;
            node->product = 0;
        }
        for (int i = 0; i < fit->edge_count; i++) {
            Node *a = &nodes[fit->meetings[i].a], *b = &nodes[fit->meetings[i].b];
            double pull = fit->edges[i].weight * (a->direction - b->direction);
            a->product += pull;
            b->product -= pull;
            curvature += pull * (a->direction - b->direction);
        }
        if (curvature <= 0)
            return;
        for (Node *node = nodes; node < end; node++) {
            node->solution += size / curvature * node->direction;
            node->residual -= size / curvature * node->product;
        }
        last_size = size;
    }
}

// Sets the weights, and the residuals to the likelihood's gradient. The variance is the one seen
// around the fit, not the model's: so draws and paired games narrow the margins, and cycles widen
// them. One imagined round a player, at the model's variance, keeps it above 0.
static void weigh(Fit *fit) {
    for (int i = 0; i < fit->count; i++) {
        fit->nodes[i].residual = 0;
        fit->nodes[i].weight = fit->nodes[i].meetings == 0;
    }
    for (int i = 0; i < fit->edge_count; i++) {
        const Sample *sample = &fit->meetings[i].sample;
        Node *a = &fit->nodes[fit->meetings[i].a], *b = &fit->nodes[fit->meetings[i].b];
        double score = elo_to_score((a->strength - b->strength) * ELO_PER_UNIT);
        double spread = fmax(score * (1 - score), 1e-15), round_games = (sample->steps - 1) / 2.0;
        double games = fit->pools->padding[i], surplus = games * (0.5 - score);
        double variance =
            surplus * (0.5 - score) + round_games * spread / fmin(a->meetings, b->meetings);
        for (int step = 0; step < sample->steps; step++) {
            double count = (double)sample->counts[step];
            double miss = round_games * (likelihood_step_score(sample->steps, step) - score);
            games += count * round_games;
            surplus += count * miss;
            variance += count * miss * miss;
        }
        fit->edges[i] = (Edge){games * spread, variance};
        a->weight += games * spread;
        b->weight += games * spread;
        a->residual += surplus;
        b->residual -= surplus;
    }
}

// Newton's method, with steps short enough not to overshoot.
static void find_strengths(Fit *fit) {
    double longest = 1;
    for (int round = 0; round < 500 && longest > 1e-7; round++) {
        weigh(fit);
        solve(fit);
        longest = 0;
        for (int i = 0; i < fit->edge_count; i++)
            longest = fmax(longest, fabs(fit->nodes[fit->meetings[i].a].solution -
                                         fit->nodes[fit->meetings[i].b].solution));
        for (int i = 0; i < fit->count; i++)
            fit->nodes[i].strength += fit->nodes[i].solution / fmax(1, longest / 1.5);
    }
}

// A rating is a strength less its pool's mean; its margin follows each meeting's noise into that.
static Rating rate(Fit *fit, int player) {
    const int *pool = fit->pools->pool;
    double size = 0, sum = 0, variance = 0;
    Overlap overlap = {0};
    for (int i = 0; i < fit->count; i++) {
        size += pool[i] == pool[player];
        sum += pool[i] == pool[player] ? fit->nodes[i].strength : 0;
    }
    for (int i = 0; i < fit->count; i++)
        fit->nodes[i].residual = (i == player) - (pool[i] == pool[player]) / size;
    solve(fit);
    for (int i = 0; i < fit->edge_count; i++) {
        double lever =
            fit->nodes[fit->meetings[i].a].solution - fit->nodes[fit->meetings[i].b].solution;
        variance += lever * lever * fit->edges[i].variance;
        overlap_merge(&overlap, &fit->luck[i], lever);
    }
    variance *= overlap_factor(&overlap);
    return (Rating){(fit->nodes[player].strength - sum / size) * ELO_PER_UNIT,
                    Z_95 * sqrt(variance) * ELO_PER_UNIT, pool[player], fit->pools->padded[player]};
}

bool ratings_fit(const Meeting *meetings, int meeting_count, Rating *ratings, int player_count,
                 Error *error) {
    Pools pools;
    if (!pools_find(&pools, meetings, meeting_count, player_count, error))
        return false;
    Fit fit = {.pools = &pools,
               .meetings = meetings,
               .nodes = allocate((size_t)player_count + 1, sizeof(Node), error),
               .edges = allocate((size_t)meeting_count + 1, sizeof(Edge), error),
               .luck = allocate((size_t)meeting_count + 1, sizeof(Overlap), error),
               .count = player_count,
               .edge_count = meeting_count};
    bool ready = fit.nodes && fit.edges && fit.luck;
    if (ready) {
        for (int i = 0; i < meeting_count; i++) {
            fit.nodes[meetings[i].a].meetings++;
            fit.nodes[meetings[i].b].meetings++;
            if (meetings[i].stripes)
                fit.luck[i] = overlap_of(meetings[i].stripes, 0);
        }
        find_strengths(&fit);
        for (int player = 0; player < player_count; player++)
            ratings[player] = rate(&fit, player);
    }
    free(fit.nodes);
    free(fit.edges);
    free(fit.luck);
    pools_destroy(&pools);
    return ready;
}
