// What a report knows. Every format renders this and works out no statistics of its own.
#pragma once

#include <math.h>

#include "harness/format/format.h"
#include "harness/stats/overlap.h"
#include "harness/stats/ratings.h"
#include "harness/stats/significance.h"
#include "harness/store/generations.h"

// One expectation, judged.
typedef struct {
    const char *name; // its key in a config
    Verdict verdict;
    char expected[160], seen[320];
    uint64_t game;         // the number of one that shows what went wrong, or 0
    const char *game_kind; // "a lost game"
} Check;

// One match. Players are in the match's order; what names no player is the first one's.
typedef struct {
    int number;
    const Match *match;
    const Tally *tally;
    Estimate scores[MAX_PLAYERS], first_seat, plies;
    Estimate elo; // this and the next with two players only
    double superiority;
    uint64_t repeats, forfeits; // games

    Estimate published_rate, win_rate;
    Significance reproduction;

    Check *checks;
    int check_count;
    Verdict verdict;
} Result;

// One player's results over all their matches on one game.
typedef struct {
    const char *label;
    uint64_t games, wins, draws;
    Sample sample;
    Overlap overlap;
    Estimate score;
    Moments think;
    Rating rating; // its Elo is NAN with three players, or before the player has a game
} Standing;

// All the games between two players.
typedef struct {
    int a, b; // indices of standings, with a < b
    uint64_t games, wins, draws;
    Sample sample;
    Estimate score; // a's
} Crossing;

typedef struct {
    const Game *game;
    Standing *standings; // by pool, then strongest first
    Crossing *crossings; // ordered by a, then b
    int count, crossing_count, pool_count;
} League;

typedef struct Report Report;

struct Report {
    Store *store;
    Run run;
    Tally *tallies;
    Result *results;
    League *leagues;
    Generation *generations;
    char **notes;
    int result_count, league_count, generation_count, note_count;
    uint64_t games;
    Verdict verdict;
    char *db_option; // what a command needs to find the database: " --db FILE", or ""
};

// The steps of report_build after the results' figures, in order.
bool report_judge(Report *report, Error *error);
bool report_rank(Report *report, Error *error);
bool report_annotate(Report *report, Error *error);

// NULL where the two have not met. Either order finds the one crossing.
const Crossing *league_crossing(const League *league, int a, int b);

static inline double report_score(uint64_t games, uint64_t wins, uint64_t draws) {
    return games ? ((double)wins + (double)draws / 2) / (double)games : NAN;
}

// The score is that of every game; its interval rests on the sample, which has no repeats.
static inline Estimate report_estimate(uint64_t games, uint64_t wins, uint64_t draws,
                                       const Sample *sample) {
    return (Estimate){report_score(games, wins, draws), sample_score(sample).interval};
}

static inline Sample result_sample(const Result *result, int player) {
    const Tally *tally = result->tally;
    return player == 0                         ? tally->sample
           : result->match->game->players == 2 ? sample_mirror(&tally->sample)
                                               : tally->others[player - 1];
}

// The renderers behind report_write; the first takes FORMAT_TEXT or FORMAT_MARKDOWN.
bool report_write_document(const Report *report, Format format, FILE *out, Error *error);
bool report_write_json(const Report *report, FILE *out, Error *error);
bool report_write_csv(const Report *report, FILE *out, Error *error);
bool report_write_html(const Report *report, FILE *out, Error *error);
