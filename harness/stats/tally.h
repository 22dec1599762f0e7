// The counts of one match: all that statistics and reports know of its games.
// Players are in the match's order, whatever their seats; scores are the first player's.
#pragma once

#include "harness/stats/overlap.h"
#include "harness/stats/score.h"

enum { SPRT_PATH_POINTS = 128 };

// Why a match needs no more games; see stopping.h.
typedef enum {
    STOP_NONE,
    STOP_SPRT,          // the LLR crossed a bound
    STOP_NEITHER_BOUND, // the games rule out both of the SPRT's hypotheses
    STOP_PRECISION,     // the score's interval is narrow enough
    STOP_FORFEITS,      // the gate has failed, whatever else is played
    STOP_REPEATS,       // a match with no limit has long brought nothing new
    STOP_DISPUTES,      // a match with no limit has few rounds with a result
} Stop;

typedef struct {
    int plies;
    uint64_t games;
} Length;

typedef struct {
    int players, round_games;
    // A draw has no sole winner. A loss gives a player nothing. A disputed game has no
    // result: it counts in `games` alone, and its round is not counted.
    uint64_t games, draws, disputed, distinct_games;
    uint64_t wins[MAX_PLAYERS], losses[MAX_PLAYERS], seat_wins[MAX_PLAYERS];
    uint64_t parts[MAX_PLAYERS], first_seat_parts; // see parts_of_a_point
    uint64_t forfeits[MAX_PLAYERS][TERMINATION_KINDS];
    Length *lengths; // those that occur, shortest first
    int length_count;
    bool complete; // every game is there, or the match has stopped

    uint64_t rounds, repeats; // whole rounds, and those of them that repeat an earlier one
    uint64_t repeats_in_a_row;
    uint64_t *round_counts; // behind tally_sample
    Stripes stripes;
    Moments scores[MAX_PLAYERS], points[MAX_PLAYERS]; // of each round's mean

    Moments think[MAX_PLAYERS]; // seconds a move: one value for each game that was timed
    double seconds;             // spent on the games, summed over the threads

    uint64_t signature;                 // of every game's start, moves and result
    uint64_t first_loss, first_win;     // the first player's, as game numbers; 0 for none
    uint64_t first_draw, first_forfeit; // likewise, anybody's; a dispute counts as a forfeit

    Stop stop;
    uint64_t judged_rounds; // behind `stop` and `llr`: those before the first missing game
    double llr;
    struct {
        uint64_t games;
        double llr;
    } * path; // thinned to at most SPRT_PATH_POINTS, ending at the last judged round
    int path_count;
} Tally;

// What counting needs to know of a game.
typedef struct {
    uint64_t number, fingerprint;
    int players[MAX_PLAYERS]; // by seat
    const Outcome *outcome;
    Termination termination;
    int forfeiter; // a seat; NOBODY makes any ending but a normal one a dispute
    int plies;
    int64_t nanoseconds;
    const int64_t *think; // nanoseconds a move, by seat; 0 where not timed
} CountedGame;

// What the games of one round add up to so far.
typedef struct {
    uint64_t index, fingerprint;
    int games, first_seat_parts, parts[MAX_PLAYERS];
    double scores[MAX_PLAYERS], points[MAX_PLAYERS];
} Round;

static inline Tally tally_begin(int players, int round_games) {
    return (Tally){.players = players, .round_games = round_games};
}

// The leaders split the point. Between two players, a game without a winner is a tie.
void split_point(int players, const Outcome *outcome, int forfeiter, int parts[MAX_PLAYERS]);

// Games come in the order of their numbers. The round is whole at tally->round_games games.
bool tally_add_game(Tally *tally, Round *round, const CountedGame *game, Error *error);
bool tally_add_round(Tally *tally, const Round *round, bool is_repeat, Error *error);
bool tally_add_length(Tally *tally, Length length, Error *error);
void tally_destroy(Tally *tally);

// As a player in the functions below: whoever sat in the first seat.
enum { FIRST_SEAT = MAX_PLAYERS };

// Every whole round. Repeats take away from its weight, and leave its mean as it is.
Sample tally_sample(const Tally *tally, int player);
// The score of every game that has a result, with the sample's interval.
Estimate tally_score(const Tally *tally, int player);
// The share of the rounds that repeat no earlier one.
double tally_weight(const Tally *tally);
// How many independent observations so many of the tally's games or rounds are worth.
uint64_t tally_independent(const Tally *tally, uint64_t count);
// So many games as a share of those with a result, with Wilson's interval.
Estimate tally_share(const Tally *tally, uint64_t games);
// The mean of values from the tally's games or rounds, with an interval that allows for repeats.
Estimate tally_mean(const Tally *tally, const Moments *moments);
Estimate tally_plies(const Tally *tally);
// The games in which the player was one of the tied leaders.
static inline uint64_t tally_draws(const Tally *tally, int player) {
    return tally->games - tally->disputed - tally->wins[player] - tally->losses[player];
}
// Everybody's, and the disputes.
uint64_t tally_forfeits(const Tally *tally);
