// The verdicts: of each expectation, of each match, and of a run. What names no player is of a
// match's first one.
#pragma once

#include "harness/results/ledger.h"
#include "harness/stats/significance.h"

// One expectation, judged.
typedef struct {
    const char *name; // its key in a config
    Verdict verdict;
    char expected[160], seen[400];
    uint64_t more_games;   // roughly how many would settle an inconclusive one, or 0
    uint64_t game;         // the number of one that shows what went wrong, or 0
    const char *game_kind; // "a lost game"
} Check;

enum { MAX_CHECKS = 7 };

// Of a match that is held to something.
typedef struct Judgement {
    Verdict verdict;
    Estimate published_rate, win_rate;
    Significance reproduction;
    int check_count; // 0 in a shard, which has no verdict
    Check checks[];
} Judgement;

// Gives the first `count` results their judgements, and returns the run's verdict. An unfinished
// run never passes.
Verdict judge_results(Ledger *ledger, int count);
// Of a finished run: the --games that would settle what is open, or 0. Sets the checks' more_games.
uint64_t judge_games_wanted(Result *results, int count);

static inline Verdict result_verdict(const Result *result) {
    return result->judgement ? result->judgement->verdict : VERDICT_NONE;
}

static inline int result_check_count(const Result *result) {
    return result->judgement ? result->judgement->check_count : 0;
}

// Whose forfeits failed a gate, as in "new forfeited 1 game (crash)", for g_free; or NULL.
char *result_culprits(const Result *result);

// Intervals are worked out when they are asked for, since a large tournament shows few of them.
static inline Estimate result_score(const Result *result, int player) {
    return tally_score(&result->tally, player);
}

// These two are against the second player, by who is placed ahead.
Estimate result_elo(const Result *result);
double result_superiority(const Result *result);

// Whether the match played all that it set out to, so that its figures can be judged.
static inline bool result_is_whole(const Result *result) {
    const Tally *tally = &result->tally;
    return tally->complete &&
           (tally->stop != STOP_FORFEITS || tally->games == result->match.series->games);
}

// A mean of seconds a move.
static inline Estimate think_mean(const Moments *think) {
    return estimate_not_negative(moments_mean(think));
}
