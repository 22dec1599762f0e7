#include "harness/stats/ratings.h"

#include <glib.h>
#include <math.h>

#include "harness/stats/laplacian.h"
#include "harness/stats/pools.h"

#define ELO_PER_UNIT (400 / M_LN10) // strengths are natural log-odds

typedef struct {
    int meetings;
    double strength;
    Overlap luck;
} Node;

// Of a meeting's points: their variance around the fit, and the squares of their luck by stripe.
typedef struct {
    int a, b;
    double variance, squares;
} Noise;

typedef struct {
    const Field *field;
    Pools pools;
    Laplacian graph;
    Node *nodes;
    Noise *noise;
    double *vector; // by player
} Fit;

// Sets the weights, and the vector to the likelihood's gradient. The variance is the one seen
// around the fit, not the model's: so draws and paired games narrow the margins, and cycles widen
// them. One imagined round a player, at the model's variance, keeps it above 0.
static void weigh(Fit *fit) {
    Laplacian *graph = &fit->graph;
    laplacian_clear(graph);
    memset(fit->vector, 0, (size_t)graph->count * sizeof *fit->vector);
    for (int i = 0; i < fit->field->meeting_count; i++) {
        const Meeting *meeting = &fit->field->meetings[i];
        const Node *a = &fit->nodes[meeting->a], *b = &fit->nodes[meeting->b];
        double score = elo_to_score((a->strength - b->strength) * ELO_PER_UNIT);
        double spread = fmax(score * (1 - score), 1e-15), padding = fit->pools.padding[i];
        double games = meeting->rounds * meeting->round_games, miss = meeting->score - score;
        double surplus = games * miss + padding * (0.5 - score);
        fit->noise[i].variance =
            games * meeting->round_games * (meeting->variance + miss * miss) +
            padding * (0.5 - score) * (0.5 - score) +
            meeting->round_games * spread / (a->meetings < b->meetings ? a->meetings : b->meetings);
        laplacian_add(graph, meeting->a, meeting->b, (games + padding) * spread);
        fit->vector[meeting->a] += surplus;
        fit->vector[meeting->b] -= surplus;
    }
    laplacian_factor(graph);
}

// Newton's method. The curvature falls as two players move apart, so a step can overshoot only
// where it brings them together, and that is kept short.
static void find_strengths(Fit *fit) {
    double longest = 1;
    for (int round = 0; round < 500 && longest > 1e-7; round++) {
        weigh(fit);
        laplacian_solve(&fit->graph, fit->vector);
        double closing = longest = 0;
        for (const Noise *own = fit->noise; own < fit->noise + fit->field->meeting_count; own++) {
            double step = fit->vector[own->a] - fit->vector[own->b], length = fabs(step);
            double gap = fit->nodes[own->a].strength - fit->nodes[own->b].strength;
            longest = length > longest ? length : longest;
            closing = length > closing && step * gap < 0 ? length : closing;
        }
        for (int i = 0; i < fit->graph.count; i++)
            fit->nodes[i].strength += fit->vector[i] / fmax(1, closing / 1.5);
    }
}

// A player's strength less another's, or less the pool's mean for NOBODY, in Elo. *deviation is
// its standard error, which follows each meeting's noise into it.
static double lead_over(Fit *fit, int player, int other, double *deviation) {
    const Laplacian *graph = &fit->graph;
    const int *pool = fit->pools.pool;
    double size = 0, lead = 0, variance = 0;
    for (int i = 0; i < graph->count; i++)
        size += pool[i] == pool[player];
    for (int i = 0; i < graph->count; i++) {
        double share = other == NOBODY ? (pool[i] == pool[player]) / size : i == other;
        fit->vector[i] = (i == player) - share;
        lead += fit->vector[i] * fit->nodes[i].strength;
    }
    laplacian_solve(graph, fit->vector);
    double squares = 0;
    for (const Noise *own = fit->noise; own < fit->noise + fit->field->meeting_count; own++) {
        double lever = fit->vector[own->a] - fit->vector[own->b];
        variance += lever * lever * own->variance;
        squares += lever * lever * own->squares;
    }
    Overlap overlap = {.squares = squares};
    for (int i = 0; i < graph->count; i++)
        for (int stripe = 0; stripe < STRIPES; stripe++)
            overlap.sums[stripe] += fit->vector[i] * fit->nodes[i].luck.sums[stripe];
    *deviation = sqrt(variance * overlap_factor(&overlap)) * ELO_PER_UNIT;
    return lead * ELO_PER_UNIT;
}

static void rate_all(Fit *fit, Rating *ratings) {
    const Field *field = fit->field;
    const int *pool = fit->pools.pool;
    int leader = NOBODY;
    double deviation;
    for (int i = 0; i < field->player_count; i++) {
        bool anchored = field->anchor && pool[*field->anchor] == pool[i];
        double elo = lead_over(fit, i, anchored ? *field->anchor : NOBODY, &deviation);
        ratings[i] = (Rating){elo, Z_95 * deviation, pool[i], fit->pools.padded[i]};
        if (field->contends && field->contends[i] && fit->nodes[i].meetings &&
            (leader == NOBODY || elo > ratings[leader].elo))
            leader = i;
    }
    for (int i = 0; leader != NOBODY && i < field->player_count; i++) {
        if (i == leader || !field->contends[i] || pool[i] != pool[leader])
            continue;
        // The two margins together bound that of the lead, which spares most players a solution.
        double lead = ratings[leader].elo - ratings[i].elo;
        deviation = (ratings[leader].margin + ratings[i].margin) / Z_95;
        if (lead < FAR_BEHIND * deviation)
            lead = lead_over(fit, leader, i, &deviation);
        ratings[i].behind = fmin(FAR_BEHIND, lead / deviation);
    }
}

static void meet(Fit *fit, int index) {
    const Meeting *meeting = &fit->field->meetings[index];
    Node *a = &fit->nodes[meeting->a], *b = &fit->nodes[meeting->b];
    fit->noise[index] = (Noise){meeting->a, meeting->b};
    a->meetings++;
    b->meetings++;
    if (meeting->stripes) {
        fit->noise[index].squares = overlap_add(&a->luck, meeting->stripes, 0, meeting->weight);
        overlap_add(&b->luck, meeting->stripes, 0, -meeting->weight);
    }
}

bool ratings_fit(const Field *field, Rating *ratings, Error *error) {
    int players = field->player_count, meetings = field->meeting_count;
    g_autofree Node *nodes = g_new0(Node, players);
    g_autofree Noise *noise = g_new(Noise, meetings + 1);
    g_autofree double *vector = g_new(double, players + 1);
    Fit fit = {field, pools_find(field->meetings, meetings, players), {0}, nodes, noise, vector};
    bool ready = laplacian_init(&fit.graph, players, field->meetings, meetings, error);
    if (ready) {
        for (int i = 0; i < field->meeting_count; i++)
            meet(&fit, i);
        find_strengths(&fit);
        rate_all(&fit, ratings);
    }
    laplacian_destroy(&fit.graph);
    pools_destroy(&fit.pools);
    return ready;
}
