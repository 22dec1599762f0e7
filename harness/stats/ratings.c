#include "harness/stats/ratings.h"

#include <glib.h>
#include <math.h>

#include "harness/stats/fit.h"
#include "harness/stats/significance.h"

// A variance from few rounds is drawn toward a wider one's by so many imagined rounds: a meeting's
// toward the field's, and the field's toward the model's.
enum { IMAGINED_ROUNDS = 8 };
enum { LEAST_STRIPES = 4 }; // to measure one variance by
// The correlation of two of a player's comparisons on the same random streams, until it is seen.
#define USUAL_SHARING 0.2

typedef struct {
    int meetings, stripes;
    double information;
    // For the seed so far, the sum of the meetings' deviations. Over all seeds, the sum of their
    // products between different matches, and the part of that which the stripes can show.
    int seed;
    double deviations, company, visible;
    Overlap luck;
} Node;

// Of a meeting's points: their variance, the squares of their luck by stripe, and the share of
// them that is the first seat's.
typedef struct {
    uint16_t a, b;
    float variance, squares, tilt;
} Noise;

typedef struct {
    const Field *field;
    Fit fit;
    Node *nodes; // the players, the first seat where it rotates, and where it is fixed
    Noise *noise;
    double sharing, seat_variance, *contrast, *levers;
    int stripes;
} Margins;

double ratings_expect(const Meeting *meeting, double lead, double first_seat) {
    return fit_expect(meeting, lead / ELO_PER_UNIT, exp(first_seat / ELO_PER_UNIT)).points;
}

static Expectation expect(const Fit *fit, const Meeting *meeting) {
    return fit_expect(meeting, fit->strengths[meeting->a] - fit->strengths[meeting->b],
                      exp(fit->strengths[fit->players]));
}

// A match has `count` meetings that each bring the same column.
static void add_luck(Node *node, const Meeting *meeting, int column, double information,
                     int count) {
    int stripes = meeting->stripes ? meeting->stripes->count : 0;
    node->meetings++;
    node->information += information;
    node->stripes = MAX(node->stripes, stripes);
    if (stripes > 1) {
        double before = node->luck.squares;
        overlap_add(&node->luck, meeting->stripes, column, meeting->weight / 2 / count);
        node->luck.squares = before + (node->luck.squares - before) * count;
    }
    if (!meeting->seed)
        return;
    double deviation = sqrt(information),
           earlier = node->seed == meeting->seed ? node->deviations : 0;
    double products = 2 * earlier * deviation - (count - 1) * information;
    node->company += products;
    node->visible += stripes ? products * (stripes - 1) / stripes : 0;
    node->deviations = earlier + deviation;
    node->seed = meeting->seed;
}

// Luck sums to 0 over a match's players. So the variance of any sum of it is that of independent
// meetings, each with minus the covariance of its two players.
static float squares_of(const Meeting *meeting) {
    double luck[2][STRIPES], squares = 0;
    for (int side = 0; meeting->stripes && side < 2; side++)
        stripes_luck(meeting->stripes, meeting->columns[side], luck[side]);
    for (int i = 0; meeting->stripes && i < meeting->stripes->count; i++)
        squares -= luck[0][i] * luck[1][i];
    return (float)(squares * meeting->weight * meeting->weight / 4);
}

// Returns how much the rounds vary around the fit, as a multiple of the model's variance: draws and
// paired games make it less, and cycles more.
static double meet_all(Margins *margins) {
    const Fit *fit = &margins->fit;
    double squares = 0, information = 0, rounds = 0, fitted = 0;
    for (int i = 0; i < fit->meeting_count; i++) {
        const Meeting *own = &fit->meetings[i];
        Expectation expected = expect(fit, own);
        int seats = own->stripes ? own->stripes->players : 2;
        double tilt = expected.tilt / expected.information;
        double rotating = expected.seated - tilt * expected.tilt;
        add_luck(&margins->nodes[own->a], own, own->columns[0], expected.information, seats - 1);
        add_luck(&margins->nodes[own->b], own, own->columns[1], expected.information, seats - 1);
        if (rotating > 1e-9 * expected.information)
            add_luck(&margins->nodes[fit->players], own, stripes_compared(seats, seats), rotating,
                     seats * (seats - 1) / 2);
        else if (own->rounds * 1.5 > meeting_games(own)) // a round is one game
            add_luck(&margins->nodes[fit->players + 1], own, stripes_compared(seats, seats), 0,
                     seats * (seats - 1) / 2);
        margins->seat_variance += fmax(0, rotating) * own->crowding;
        margins->noise[i] = (Noise){own->a, own->b, .squares = squares_of(own), (float)tilt};
        squares += meeting_squares(own, expected.points);
        information += expected.information;
        rounds += own->rounds;
    }
    for (int i = 0; i < fit->players; i++)
        fitted += fit->graph.order[i].pivot > 0;
    return (squares / information * rounds + IMAGINED_ROUNDS) /
           (fmax(0, rounds - fitted) + IMAGINED_ROUNDS);
}

// Where rounds hardly vary, one more a player at the model's variance keeps a margin from falling
// faster than the rounds grow.
static void measure_noise(Margins *margins, double dispersion) {
    const Fit *fit = &margins->fit;
    for (int i = 0; i < fit->meeting_count; i++) {
        const Meeting *own = &fit->meetings[i];
        Expectation expected = expect(fit, own);
        double floor = fmax(0, 1 - dispersion) /
                       MIN(margins->nodes[own->a].meetings, margins->nodes[own->b].meetings);
        double variance = (own->rounds * meeting_squares(own, expected.points) +
                           expected.information * (IMAGINED_ROUNDS * dispersion + floor)) /
                          (own->rounds + IMAGINED_ROUNDS);
        double doubt = fit->leans ? fit->leans[i] * own->doubt : 0;
        margins->noise[i].variance =
            (float)(variance * own->crowding * (1 + doubt) + pools_padding(&fit->pools, own) / 4);
    }
}

static double studentised(int stripes) {
    return pow(student_95((uint64_t)MAX(stripes, LEAST_STRIPES) - 1) / Z_95, 2);
}

// A player's luck in one match goes with its luck in others on the same seed. The whole field shows
// by how much, unless no match has two rounds.
static void measure_sharing(Margins *margins) {
    double seen = 0, visible = 0, freedom = 0;
    for (const Node *own = margins->nodes; own < margins->nodes + margins->fit.players; own++) {
        margins->stripes = MAX(margins->stripes, own->stripes);
        if (own->visible <= 1e-9 * own->information)
            continue;
        seen += overlap_together(&own->luck) - own->luck.squares;
        visible += own->visible;
        freedom += own->stripes - 1;
    }
    // An estimate from few rounds is raised, as Student's interval is.
    margins->sharing =
        ((freedom > 0 ? (freedom + 6) * fmax(0, seen / visible) : 0) + USUAL_SHARING) /
        (freedom + 1);
    const Node *seat = &margins->nodes[margins->fit.players];
    double shown = seat->stripes < LEAST_STRIPES
                       ? margins->seat_variance + USUAL_SHARING * fmax(0, seat->company)
                       : overlap_together(&seat->luck) * seat->stripes / (seat->stripes - 1) *
                             studentised(seat->stripes);
    margins->seat_variance = fmax(shown, margins->seat_variance);
}

// The variance that shared luck adds to a player's strength, by what the field shows.
static double shared_variance(const Margins *margins, int player) {
    const Node *node = &margins->nodes[player];
    return node->company > 0
               ? margins->sharing * node->company / (node->information * node->information)
               : 0;
}

// The Elo and the margin of the contrast. It follows each meeting's noise into the fit, and then
// allows for shared luck: as its own stripes show it, and as the field's do.
static Rating measure(Margins *margins) {
    const Fit *fit = &margins->fit;
    const double *contrast = margins->contrast;
    double *levers = memcpy(margins->levers, contrast, ((size_t)fit->players + 1) * sizeof *levers);
    fit_solve(fit, levers);
    double seat = levers[fit->players], variance = 0, squares = 0, shared = 0;
    for (const Noise *own = margins->noise; own < margins->noise + fit->meeting_count; own++) {
        double lever = levers[own->a] - levers[own->b] + seat * own->tilt;
        variance += lever * lever * own->variance;
        squares += lever * lever * own->squares;
    }
    Rating rating = {contrast[fit->players] * fit->strengths[fit->players] * ELO_PER_UNIT};
    for (int i = 0; i < fit->players; i++) {
        const Node *node = &margins->nodes[i];
        rating.elo += contrast[i] * fit->strengths[i] * ELO_PER_UNIT;
        shared += contrast[i] * contrast[i] * shared_variance(margins, i);
        for (int stripe = 0; stripe < node->stripes; stripe++)
            rating.luck.sums[stripe] += levers[i] * node->luck.sums[stripe];
    }
    for (int stripe = 0; stripe < margins->stripes; stripe++)
        rating.luck.sums[stripe] += seat * margins->nodes[fit->players + 1].luck.sums[stripe];
    double trust = squares > 1e-18 ? (margins->stripes - 1.0) / (margins->stripes + 15) : 0;
    double shown = trust > 0 ? variance * (overlap_together(&rating.luck) / squares - 1) : 0;
    if (contrast[fit->players] != 0 && trust > 0) // the players' sharing says nothing of the seat's
        shared = shown * studentised(margins->stripes);
    variance += fmax(0, trust * shown + (1 - trust) * shared) +
                seat * seat * (margins->seat_variance + SEAT_PRECISION);
    rating.margin = Z_95 * sqrt(variance) * ELO_PER_UNIT;
    return rating;
}

static Rating lead_over(Margins *margins, int player, int other) {
    fit_contrast(&margins->fit, player, other, margins->contrast);
    return measure(margins);
}

// The two margins together are the most that the lead's can be, and with a single round the shared
// luck is the least. That spares most players a solution.
static bool is_behind(Margins *margins, const Rating *ratings, int leader, int player, int count) {
    double lead = ratings[leader].elo - ratings[player].elo;
    double least =
        ELO_PER_UNIT * sqrt(shared_variance(margins, leader) + shared_variance(margins, player));
    if (margins->stripes == 1 && least > 0 && !significance_is_behind(lead / least, count))
        return false;
    return significance_is_behind(Z_95 * lead / (ratings[leader].margin + ratings[player].margin),
                                  count) ||
           significance_is_behind(Z_95 * lead / lead_over(margins, leader, player).margin, count);
}

static void rate_all(Margins *margins, Rating *ratings) {
    const Field *field = margins->field;
    const int *pool = margins->fit.pools.pool;
    int leader = NOBODY, contenders = 0;
    for (int i = 0; i < field->player_count; i++) {
        const Node *node = &margins->nodes[i];
        bool anchored = field->anchor && pool[*field->anchor] == pool[i];
        ratings[i] = lead_over(margins, i, anchored ? *field->anchor : NOBODY);
        ratings[i].pool = pool[i];
        ratings[i].padded = margins->fit.pools.padded[i];
        if (node->stripes < LEAST_STRIPES)
            ratings[i].unseen_overlap = 1 + shared_variance(margins, i) * node->information;
        if (!field->contends || !field->contends[i] || !node->meetings)
            continue;
        contenders++;
        leader = leader == NOBODY || ratings[i].elo > ratings[leader].elo ? i : leader;
    }
    for (int i = 0; leader != NOBODY && i < field->player_count; i++)
        ratings[i].is_behind = i != leader && field->contends[i] && pool[i] == pool[leader] &&
                               is_behind(margins, ratings, leader, i, contenders);
    for (Lead *own = field->leads; own && own < field->leads + field->lead_count; own++) {
        bool is_known = own->player != own->other && pool[own->player] == pool[own->other];
        Rating lead = is_known ? lead_over(margins, own->player, own->other) : (Rating){NAN, NAN};
        own->elo = lead.elo;
        own->margin = lead.margin;
    }
    for (int i = 0; i <= field->player_count; i++)
        margins->contrast[i] = i == field->player_count;
    if (field->first_seat)
        *field->first_seat = measure(margins);
}

// A race stops playing a player when its results are poor, so they lean low: in simulations, by
// this many standard errors once it is well behind. That differs between fields, so a share of what
// it moves a rating goes into the margin. The leader stays ahead. Who may be best stays as it was,
// since a race goes on playing those who may.
static void correct_races(Margins *margins, Rating *ratings) {
    static const double lean = 0.7, share_of_gap = 0.45, doubt = 0.45;
    Fit *fit = &margins->fit;
    const double *raced = margins->field->raced;
    double *variances = memset(margins->contrast, 0, (size_t)fit->players * sizeof *variances);
    for (const Noise *own = margins->noise; own < margins->noise + fit->meeting_count; own++) {
        variances[own->a] += own->variance;
        variances[own->b] += own->variance;
    }
    double top = -INFINITY;
    for (int i = 0; i < fit->players; i++)
        top = raced[i] > 0 ? fmax(top, fit->strengths[i]) : top;
    for (int i = 0; i < fit->players; i++)
        if (raced[i] > 0 && margins->nodes[i].meetings && !fit->pools.padded[i])
            fit->strengths[i] +=
                fmin(lean * sqrt(raced[i] * variances[i]) / margins->nodes[i].information,
                     share_of_gap * (top - fit->strengths[i]));
    g_autofree Rating *plain = g_memdup2(ratings, (size_t)fit->players * sizeof *ratings);
    rate_all(margins, ratings);
    for (int i = 0; i < fit->players; i++) {
        ratings[i].is_behind = plain[i].is_behind;
        ratings[i].margin = hypot(ratings[i].margin, doubt * (ratings[i].elo - plain[i].elo));
    }
}

bool ratings_fit(const Field *field, Rating *ratings, Error *error) {
    int players = field->player_count;
    g_autofree Node *nodes = g_new0(Node, players + 2);
    g_autofree Noise *noise = g_new(Noise, field->meeting_count + 1);
    g_autofree double *vectors = g_new(double, 2 * (size_t)players + 2);
    Margins margins = {field, .nodes = nodes, noise, .contrast = vectors, vectors + players + 1};
    bool ok = fit_find(&margins.fit, field->meetings, field->meeting_count, players, error);
    if (ok) {
        measure_noise(&margins, meet_all(&margins));
        measure_sharing(&margins);
        rate_all(&margins, ratings);
        if (field->raced)
            correct_races(&margins, ratings);
    }
    fit_destroy(&margins.fit);
    return ok;
}
