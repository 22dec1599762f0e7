#include "harness/play/record.h"

const char *const termination_names[TERMINATION_KINDS] = {"normal", "illegal", "timeout", "crash",
                                                          "memory", "referee", "disputed"};

// The seat to move forfeits. Of several other players, the one who leads wins.
static void walk_over(const Game *game, const State *state, Outcome *outcome) {
    int best = NOBODY;
    for (int seat = 0; seat < game->players; seat++) {
        outcome->points[seat] = seat == state->to_move ? 0 : game->walkover_points;
        if (seat == state->to_move)
            continue;
        if (best == NOBODY || outcome->scores[seat] > outcome->scores[best])
            outcome->winner = best = seat;
        else if (outcome->scores[seat] == outcome->scores[best])
            outcome->winner = NOBODY;
    }
}

void record_take_state(GameRecord *record, const Game *game, const State *state) {
    Outcome outcome = game->ops->outcome(game, state);
    if (record_is_given_up(record))
        walk_over(game, state, &outcome);
    record->result.winner = outcome.winner;
    for (int seat = 0; seat < game->players; seat++) {
        record->result.seats[seat].score = game->has_scores ? outcome.scores[seat] : 0;
        record->result.seats[seat].points = game->has_points ? outcome.points[seat] : 0;
    }
}

GameResult result_of_state(const Game *game, const State *state) {
    GameRecord record = {0};
    record_take_state(&record, game, state);
    return record.result;
}

void record_forfeit(GameRecord *record, int seat, Termination kind) {
    record->result.seats[seat].forfeit = kind;
    if (record->termination == TERMINATION_NORMAL)
        record->termination = kind;
}

static int64_t standing(const GameResult *result, bool by_score, int seat) {
    return seat == result->winner        ? INT64_MAX
           : result->seats[seat].forfeit ? INT64_MIN
           : by_score                    ? result->seats[seat].score
                                         : 0;
}

void record_place_seats(GameRecord *record, int seats) {
    GameResult *result = &record->result;
    bool by_score = seats > 2 && !(record->ending && strcmp(record->ending, "max_plies") == 0);
    for (int seat = 0; seat < seats && record->termination != TERMINATION_DISPUTED; seat++) {
        result->seats[seat].place = 1;
        for (int other = 0; other < seats; other++)
            result->seats[seat].place +=
                standing(result, by_score, other) > standing(result, by_score, seat);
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

void result_print_by_seat(const Game *game, const GameResult *result, bool points, FILE *out) {
    const char *before = points ? ", points " : ", score ";
    for (int seat = 0; seat < game->players; seat++) {
        int number = points ? result->seats[seat].points : result->seats[seat].score;
        fprintf(out, number < 0 ? "%s(%d)" : "%s%d", seat ? "-" : before, number);
    }
}

void result_print(const Game *game, const GameResult *result, FILE *out) {
    if (result->winner == NOBODY)
        fputs(game->players > 2 ? "a tie for the lead" : "a draw", out);
    else
        fprintf(out, "%s (seat %d) wins", game->seat_names[result->winner], result->winner + 1);
    if (game->has_scores)
        result_print_by_seat(game, result, false, out);
    if (game->has_points)
        result_print_by_seat(game, result, true, out);
}
