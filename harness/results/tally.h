// The counts of one match: all that statistics and reports know of its games.
// Players are in the match's order, whatever their seats; scores are the first player's.
// A tournament has up to half a million tallies, so what few of them need is allocated on demand.
#pragma once

#include "harness/play/record.h"
#include "harness/results/key_set.h"
#include "harness/stats/meeting.h"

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
    uint64_t games;
    double llr;
} LlrPoint;

// Where a stopping rule has got to. It sees only the rounds before the first missing game.
typedef struct {
    uint64_t rounds, games;
    uint64_t due; // no round before this one can end the match by its score
    bool has_draws;
    double llr;
    LlrPoint *path; // thinned to at most SPRT_PATH_POINTS, ending at the last judged round
    int path_count;
} Judged;

typedef struct {
    uint64_t wins, losses; // a loss gives no part of the point
    uint64_t parts;        // see parts_of_a_point
    uint64_t seat_wins;    // of the seat with this index
    Moments think;         // seconds a move: one value for each game that was timed
} PlayerTally;

typedef struct {
    uint8_t players, round_games;
    uint8_t stop;  // a Stop
    bool complete; // every game is there, or the match has stopped
    int bin_count;
    uint64_t *bins; // sparse counts: of lengths, the rounds' scores and places, and forfeits
    // A draw has no sole winner. A disputed game has no result: it counts in `games` and in
    // `forfeits` alone, and its round is not counted.
    uint64_t games, draws, disputed, forfeits, distinct_games;
    uint64_t forfeited, failed; // games: with any seat's forfeit, and disputed as a referee failed
    uint64_t rounds, repeats;   // whole rounds, and those of them that repeat an earlier one
    uint64_t repeats_in_a_row, first_seat_parts;
    PlayerTally *by_player;
    Stripes stripes;
    Moments *marks; // by player, the mean score and the mean points of each round; or NULL for 0
    double seconds; // spent on the games, summed over the threads
    uint64_t signature;                 // of every game's start, moves and result
    uint64_t first_loss, first_win;     // the first player's, as game numbers; 0 for none
    uint64_t first_draw, first_forfeit; // likewise, anybody's; a dispute counts as a forfeit
    Judged *judged;                     // or NULL
} Tally;

Tally tally_begin(int players, int round_games);
void tally_destroy(Tally *tally);

// What the games of one round add up to so far.
typedef struct {
    uint64_t index, course;
    bool is_random;
    int games, first_seat_parts;
    struct {
        int parts;
        double score, points;
    } players[MAX_SEATS];
    uint8_t places[MAX_SEATS][MAX_SEATS]; // by game and player, where there are three or more
} Round;

// What a tally needs while it gets games: the round so far, and what would be a repeat.
typedef struct {
    Round round;
    KeySet games, rounds;
    bool has_courses, has_chance; // in any game
} Counter;

// It counts the distinct games only while there are at most `most_games`.
Counter counter_begin(uint64_t most_games);
// Games come in the order of their numbers.
bool counter_add(Counter *counter, Tally *tally, const GameRecord *record, Error *error);
// Sets tally->distinct_games, or else is false.
bool counter_end(Counter *counter, Tally *tally);
void tally_add_round(Tally *tally, const Round *round, bool is_repeat);

// As a player in the functions below: whoever sat in the first seat.
enum { FIRST_SEAT = MAX_SEATS };

// Every whole round. Repeats take away from its weight, and leave its mean as it is.
Sample tally_sample(const Tally *tally, int player);
// The score of every game that has a result, with the sample's interval.
Estimate tally_score(const Tally *tally, int player);
// Likewise, but a game scores 1 if `a` is placed ahead of `b`, and a half if they are tied.
Sample tally_ahead(const Tally *tally, int a, int b);
// What ratings need of two of its players, with `a` and `b` left for the caller to number. It may
// be empty, and it refers to the tally's stripes.
Meeting tally_meeting(const Tally *tally, int a, int b);
// The mean place, from 1.
Estimate tally_place(const Tally *tally, int player);
// The share of the rounds that repeat no earlier one.
double tally_weight(const Tally *tally);
// How many independent observations so many of the tally's games or rounds are worth.
uint64_t tally_independent(const Tally *tally, uint64_t count);
// So many games as a share of those with a result, with Wilson's interval.
Estimate tally_share(const Tally *tally, uint64_t games);
// The mean of values from the tally's games or rounds, with an interval that allows for repeats.
Estimate tally_mean(const Tally *tally, const Moments *moments);
Estimate tally_game_score(const Tally *tally, int player);
Estimate tally_points(const Tally *tally, int player);
Estimate tally_plies(const Tally *tally);
uint64_t tally_forfeits(const Tally *tally, int player, Termination kind);

// The games in which the player was one of the tied leaders.
static inline uint64_t tally_draws(const Tally *tally, int player) {
    const PlayerTally *own = &tally->by_player[player];
    return tally->games - tally->disputed - own->wins - own->losses;
}

static inline uint64_t tally_repeated_games(const Tally *tally) {
    return tally->repeats * tally->round_games;
}

static inline Judged tally_judged(const Tally *tally) {
    return tally->judged ? *tally->judged : (Judged){0};
}

typedef struct {
    int plies;
    uint64_t games;
} Length;

// The lengths that occur, shortest first; no games past the last.
Length tally_length(const Tally *tally, int index);
void tally_pool_lengths(Tally *pool, const Tally *tally);
