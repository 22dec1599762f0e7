#include "harness/play/record.h"

const char *const termination_names[TERMINATION_KINDS] = {"normal", "illegal", "timeout", "crash",
                                                          "memory", "referee", "disputed"};

void result_take_outcome(GameResult *result, const Game *game, const Outcome *outcome) {
    result->winner = outcome->winner;
    for (int seat = 0; seat < game->players; seat++) {
        result->seats[seat].score = game->has_scores ? outcome->scores[seat] : 0;
        result->seats[seat].points = game->has_points ? outcome->points[seat] : 0;
    }
}

GameResult result_of_state(const Game *game, const State *state) {
    Outcome outcome = game->ops->outcome(game, state);
    GameResult result = {0};
    result_take_outcome(&result, game, &outcome);
    return result;
}

void record_forfeit(GameRecord *record, int seat, Termination kind) {
    record->result.seats[seat].forfeit = kind;
    if (record->termination == TERMINATION_NORMAL)
        record->termination = kind;
}

static int64_t standing(const GameResult *result, int seats, int seat) {
    return seat == result->winner        ? INT64_MAX
           : result->seats[seat].forfeit ? INT64_MIN
           : seats > 2                   ? result->seats[seat].score
                                         : 0;
}

void record_place_seats(GameRecord *record, int seats) {
    GameResult *result = &record->result;
    for (int seat = 0; seat < seats && record->termination != TERMINATION_DISPUTED; seat++) {
        result->seats[seat].place = 1;
        for (int other = 0; other < seats; other++)
            result->seats[seat].place +=
                standing(result, seats, other) > standing(result, seats, seat);
    }
}

int record_forfeiter(const GameRecord *record) {
    if (record->termination == TERMINATION_NORMAL || record->termination == TERMINATION_DISPUTED)
        return NOBODY;
    int seat = 0;
    while (!record->result.seats[seat].forfeit)
        seat++;
    return seat;
}

const char *record_termination(const GameRecord *record) {
    return record->termination == TERMINATION_NORMAL && record->ending
               ? record->ending
               : termination_names[record->termination];
}

void result_split_point(const GameResult *result, int seats, int parts[MAX_SEATS]) {
    int leaders = 0, share = parts_of_a_point(seats);
    for (int seat = 0; seat < seats; seat++)
        leaders += result->seats[seat].place == 1;
    if (leaders > 1)
        share /= leaders;
    for (int seat = 0; seat < seats; seat++)
        parts[seat] = result->seats[seat].place == 1 ? share : 0;
}
