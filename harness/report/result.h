// One match of a report. Players are in the match's order; what names no player is the first one's.
#pragma once

#include <math.h>

#include "harness/experiment/experiment.h"
#include "harness/stats/significance.h"
#include "harness/stats/tally.h"

// One expectation, judged.
typedef struct {
    const char *name; // its key in a config
    Verdict verdict;
    char expected[160], seen[400];
    uint64_t more_games;   // roughly how many would settle an inconclusive one, or 0
    uint64_t game;         // the number of one that shows what went wrong, or 0
    const char *game_kind; // "a lost game"
} Check;

typedef struct {
    int number;
    const Match *match;
    const Tally *tally;
    uint64_t setup;    // a hash of all that decides the games, but for the game and the players
    uint64_t openings; // a hash of the openings, in any order, and of the random plies
    uint64_t repeats, forfeits; // games
    Tournament tournament;      // of the run that it comes from

    Estimate published_rate, win_rate;
    Significance reproduction;

    Check *checks;
    int check_count;
    Verdict verdict;
} Result;

// The same in any order, since a seed may shuffle them.
uint64_t hash_openings(const Match *match);
// `previous` is another result or NULL: neighbours mostly share their openings.
Result result_of(const Experiment *experiment, int index, const Tally *tally,
                 const Result *previous);

// Intervals are worked out when they are asked for, since a large tournament shows few of them.
static inline Estimate result_score(const Result *result, int player) {
    return tally_score(result->tally, player);
}

// These two are NAN with three players.
Estimate result_elo(const Result *result);
double result_superiority(const Result *result);

// Whether the match played all that it set out to, so that its figures can be judged.
static inline bool result_is_whole(const Result *result) {
    const Tally *tally = result->tally;
    return tally->complete &&
           (tally->stop != STOP_FORFEITS || tally->games == result->match->games);
}

// A mean of seconds a move.
static inline Estimate think_mean(const Moments *think) {
    return estimate_not_negative(moments_mean(think));
}
