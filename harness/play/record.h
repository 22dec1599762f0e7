// One finished game, as it is stored and counted.
#pragma once

#include <stdio.h>

#include "strategies/strategy.h"

typedef struct {
    int place; // from 1; tied seats share the better one; 0 in a disputed game
    int score, points;
    Termination forfeit; // TERMINATION_NORMAL for none
    int64_t think;       // mean nanoseconds a move; 0 where not timed
} SeatResult;

typedef struct {
    int winner; // NOBODY unless the rules name a sole one
    SeatResult seats[MAX_SEATS];
} GameResult;

// Its strings belong to whoever hands it out, and all but `moves` may be NULL.
typedef struct {
    uint64_t number;
    uint64_t fingerprint; // of the seating, the start and the moves
    uint64_t course;      // if not 0, it tells repeated games in place of the fingerprint
    int64_t nanoseconds;
    int plies;
    Termination termination; // normal, disputed, or the forfeit of the first seat that has one
    bool randomised;         // a built-in player or a deal drew a random choice
    const char *start;       // NULL for the game's one fixed start
    const char *moves;
    const char *reason;           // of a forfeit or a dispute, with the end of the engine's log
    const char *ending;           // how a game without either ended, if not by the rules
    const char *thoughts, *usage; // JSON: each move's search, and what the engines used
    const char *facts;            // JSON: what the referee said of the game
    const char *command;          // for a shell: how the referee was run
    GameResult result;
} GameRecord;

// Of a referee's game: the course where the referee failed, and a bit where more than the scores
// made it.
enum { COURSE_OF_A_FAILURE = 1, COURSE_HAS_LOG = 2 };

// The part of a record that a game with so many seats uses.
static inline size_t record_size(int seats) {
    return offsetof(GameRecord, result.seats) + (size_t)seats * sizeof(SeatResult);
}

extern const char *const termination_names[TERMINATION_KINDS];

// By a forfeit or a resignation of the seat to move.
static inline bool record_is_given_up(const GameRecord *record) {
    return record->termination != TERMINATION_NORMAL ||
           (record->ending && strcmp(record->ending, "resigned") == 0);
}

// Sets the winner, and the scores and points where the game has them.
void record_take_state(GameRecord *record, const Game *game, const State *state);
// Before the end: the scores as they stand.
GameResult result_of_state(const Game *game, const State *state);
void record_forfeit(GameRecord *record, int seat, Termination kind);
// Works out the places: the winner first, those who forfeit last, and the others by their scores.
// Between two players, a game without a winner is a tie.
void record_place_seats(GameRecord *record, int seats);

// The first seat that forfeited, or NOBODY.
int record_forfeiter(const GameRecord *record);
// How the game ended, as game_log says it.
const char *record_termination(const GameRecord *record);
// As in ", score 3-2".
void result_print_by_seat(const Game *game, const GameResult *result, bool points, FILE *out);
// Who won, and by what.
void result_print(const Game *game, const GameResult *result, FILE *out);

// A game's one point is counted in parts, which any number of tied leaders can share.
static inline int parts_of_a_point(int players) {
    return (const int[]){1, 1, 2, 6, 12, 60, 60, 420, 840}[players];
}
// By seat: the leaders split the point.
void result_split_point(const GameResult *result, int seats, int parts[MAX_SEATS]);
