#include "harness/stats/meeting.h"

#include <math.h>

double meeting_squares(const Meeting *meeting, double expected) {
    double surplus = meeting_won(meeting) - expected;
    return meeting->rounds > 0 ? meeting->spread + surplus * surplus / meeting->rounds : 0;
}

void meeting_add(Meeting *sum, const Meeting *more) {
    double own = meeting_games(sum), added = meeting_games(more);
    if (added == 0)
        return;
    double score = (meeting_won(sum) + meeting_won(more)) / (own + added);
    sum->spread = (float)(meeting_squares(sum, own * score) + meeting_squares(more, added * score));
    sum->crowding = (float)((own * sum->crowding + added * more->crowding) / (own + added));
    sum->rounds += more->rounds;
    for (int seating = 0; seating < SEATINGS; seating++) {
        sum->won[seating] += more->won[seating];
        sum->lost[seating] += more->lost[seating];
    }
}

// Wilson's interval, for as many single games as would vary this much. Two imagined rounds of such
// games keep the variance above 0.
Estimate meeting_score(const Meeting *meeting) {
    double games = meeting_games(meeting), score = meeting_won(meeting) / games;
    double plain = games * score * (1 - score), rounds = meeting->rounds;
    double dispersion = plain > 0 ? (rounds * meeting->spread / plain + 2) / (rounds + 1) : 1;
    return (Estimate){score, score_wilson_around(score, games / dispersion)};
}
