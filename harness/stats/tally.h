// The counts of one match: all that statistics and reports know of its games.
// Players are in the match's order, whatever their seats; scores are the first player's.
#pragma once

#include "strategies/strategy.h"

// A round is one opening played in every seat order: 1 game, a pair, or 6 games.
enum { MAX_ROUND_GAMES = 6, MAX_SCORE_STEPS = 2 * MAX_ROUND_GAMES + 1, SPRT_PATH_POINTS = 128 };

// How many rounds gave each score, from none (0) to all (steps - 1) of the half points.
typedef struct {
    int steps; // 3 for single games, 5 for pairs, 13 for six
    uint64_t counts[MAX_SCORE_STEPS];
} Sample;

// The sampled rounds whose index is the same modulo STRIPES; see overlap.h.
enum { STRIPES = 64 };
typedef struct {
    uint32_t rounds, half_points[MAX_PLAYERS];
} Stripe;

typedef struct {
    double sum, squares;
    uint64_t count;
} Moments;

static inline void moments_add(Moments *moments, double value) {
    moments->sum += value;
    moments->squares += value * value;
    moments->count++;
}

typedef enum { VERDICT_NONE, VERDICT_PASS, VERDICT_INCONCLUSIVE, VERDICT_FAIL } Verdict; // by rank

typedef struct {
    uint64_t games, draws, distinct_games;
    uint64_t wins[MAX_PLAYERS], seat_wins[MAX_PLAYERS];
    uint64_t forfeits[MAX_PLAYERS][TERMINATION_KINDS];
    uint64_t lengths[MAX_PLIES + 1];
    bool complete; // every game is there, or the SPRT has stopped

    Sample rounds;     // all whole rounds
    Sample sample;     // those without the repeats: what intervals and verdicts rest on
    Sample first_seat; // the same rounds, scored for whoever sat in the first seat
    Sample others[MAX_PLAYERS - 1]; // and for the second and the third player
    Stripe stripes[STRIPES];
    Moments scores[MAX_PLAYERS], points[MAX_PLAYERS]; // of each sampled round's mean, if counted

    Moments think[MAX_PLAYERS]; // seconds a move: one value for each game that was timed
    double seconds;             // spent on the games, summed over the threads

    uint64_t signature;                 // of every game's start, moves and result
    uint64_t first_loss, first_win;     // the first player's, as game numbers; 0 for none
    uint64_t first_draw, first_forfeit; // likewise, anybody's

    Verdict sprt_verdict; // VERDICT_NONE until a bound is crossed
    double llr;
    struct {
        uint64_t games;
        double llr;
    } * path; // thinned to at most SPRT_PATH_POINTS, ending at the last round; owned
    int path_count;
} Tally;
