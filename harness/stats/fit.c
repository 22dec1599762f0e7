#include "harness/stats/fit.h"

#include <glib.h>
#include <math.h>

Expectation fit_expect(const Meeting *meeting, double lead, double seat_odds) {
    double against = exp(-lead),
           odds[SEATINGS] = {against / seat_odds, against * seat_odds, against};
    Expectation all = {0};
    for (int seating = 0; seating < SEATINGS; seating++) {
        double games = (double)meeting->won[seating] + meeting->lost[seating];
        if (games == 0)
            continue;
        double score = 1 / (1 + odds[seating]);
        double information = games * MAX(score * (1 - score), 1e-15);
        int sign = (seating == FIRST_IS_A) - (seating == FIRST_IS_B);
        all.points += games * score;
        all.information += information;
        all.tilt += sign * information;
        all.seated += sign * sign * information;
        all.seat_surplus += sign * (meeting->won[seating] - games * score);
    }
    return all;
}

// Sets the curvature, and the vector to the likelihood's gradient.
static void weigh(Fit *fit, double *vector) {
    int seat = fit->players;
    double seat_odds = exp(fit->strengths[seat]), seated = 0;
    laplacian_clear(&fit->graph);
    for (int i = 0; i < seat; i++)
        vector[i] = fit->border[i] = 0;
    vector[seat] = -SEAT_PRECISION * fit->strengths[seat];
    for (int i = 0; i < fit->meeting_count; i++) {
        Meeting meeting = fit->meetings[i];
        float padding = pools_padding(&fit->pools, &meeting);
        meeting.won[FIRST_IS_OTHER] += padding / 2;
        meeting.lost[FIRST_IS_OTHER] += padding / 2;
        Expectation own =
            fit_expect(&meeting, fit->strengths[meeting.a] - fit->strengths[meeting.b], seat_odds);
        double lean = fit->leans ? fit->leans[i] * meeting.lean : 0;
        double surplus = meeting_won(&meeting) + lean - own.points;
        laplacian_add(&fit->graph, meeting.a, meeting.b, own.information);
        vector[meeting.a] += surplus;
        vector[meeting.b] -= surplus;
        vector[seat] += own.seat_surplus + lean * own.tilt / own.information;
        fit->border[meeting.a] += own.tilt;
        fit->border[meeting.b] -= own.tilt;
        seated += own.seated;
    }
    laplacian_factor(&fit->graph);
    memcpy(fit->answer, fit->border, (size_t)seat * sizeof *fit->answer);
    laplacian_solve(&fit->graph, fit->answer);
    for (int i = 0; i < seat; i++)
        seated -= fit->border[i] * fit->answer[i];
    fit->seat_curvature = fmax(0, seated) + SEAT_PRECISION;
}

void fit_solve(const Fit *fit, double *vector) {
    int seat = fit->players;
    for (int i = 0; i < seat; i++)
        vector[seat] -= fit->answer[i] * vector[i];
    vector[seat] /= fit->seat_curvature;
    laplacian_solve(&fit->graph, vector);
    for (int i = 0; i < seat; i++)
        vector[i] -= fit->answer[i] * vector[seat];
}

void fit_contrast(const Fit *fit, int player, int other, double *vector) {
    const int *pool = fit->pools.pool;
    double size = 0;
    for (int i = 0; i < fit->players; i++)
        size += pool[i] == pool[player];
    for (int i = 0; i < fit->players; i++)
        vector[i] =
            (i == player) - (other == NOBODY ? (pool[i] == pool[player]) / size : i == other);
    vector[fit->players] = 0;
}

// Newton's method. The curvature falls as two players move apart, so a step can overshoot only
// where it brings them together or moves the seat, and that is kept short.
static void climb(Fit *fit, double *step) {
    double longest = 1;
    for (int round = 0; round < 500 && longest > 1e-7; round++) {
        weigh(fit, step);
        fit_solve(fit, step);
        double closing = longest = fabs(step[fit->players]);
        for (const Meeting *own = fit->meetings; own < fit->meetings + fit->meeting_count; own++) {
            double change = step[own->a] - step[own->b], length = fabs(change);
            double gap = fit->strengths[own->a] - fit->strengths[own->b];
            longest = MAX(longest, length);
            if (length > closing && change * gap < length * fabs(fit->strengths[fit->players]))
                closing = length;
        }
        for (int i = 0; i <= fit->players; i++)
            fit->strengths[i] += step[i] / fmax(1, closing / 1.5);
    }
}

// A stopped match leans less, the more games it has. So where other matches help to place two
// players, the fit is right as it is: each lean counts by the share of the answer that rests on it.
static void weigh_leans(Fit *fit, double *vector) {
    fit->leans = g_new0(float, fit->meeting_count);
    for (int player = 0; player < fit->players; player++) {
        fit_contrast(fit, player, NOBODY, vector);
        laplacian_solve(&fit->graph, vector);
        for (int i = 0; i < fit->meeting_count; i++) {
            const Meeting *own = &fit->meetings[i];
            if (own->a != player && own->b != player)
                continue;
            Expectation expected = fit_expect(own, fit->strengths[own->a] - fit->strengths[own->b],
                                              exp(fit->strengths[fit->players]));
            double seats = own->stripes ? own->stripes->players : 2;
            fit->leans[i] += (float)((vector[player] - vector[own->a + own->b - player]) *
                                     expected.information * seats / 2);
        }
    }
}

bool fit_find(Fit *fit, const Meeting *meetings, int meeting_count, int players, Error *error) {
    *fit = (Fit){meetings, meeting_count, players, pools_find(meetings, meeting_count, players),
                 .strengths = g_new0(double, 3 * (size_t)players + 3)};
    fit->border = fit->strengths + players + 1;
    fit->answer = fit->border + players + 1;
    if (!laplacian_init(&fit->graph, players, meetings, meeting_count, error))
        return false;
    g_autofree double *vector = g_new(double, players + 1);
    climb(fit, vector);
    for (int i = 0; i < meeting_count && !fit->leans; i++)
        if (meetings[i].doubt != 0) {
            weigh_leans(fit, vector);
            climb(fit, vector);
        }
    return true;
}

void fit_destroy(Fit *fit) {
    laplacian_destroy(&fit->graph);
    pools_destroy(&fit->pools);
    g_free(fit->strengths);
    g_free(fit->leans);
}
