// The tallies of a run, one for each match. Each is fed its games once, in the order of their
// numbers, so threads change nothing. Stopping, progress, the tuner and reports all read them.
#pragma once

#include "harness/results/tally.h"
#include "harness/store/games.h"
#include "harness/store/runs.h"

typedef struct {
    Match match; // without a series until it has a game, or the ledger is finished
    Tally tally;
    struct Judgement *judgement; // a report's, for g_free; or NULL
} Result;

enum { MAX_PAIRS = MAX_SEATS * (MAX_SEATS - 1) / 2 };

// For a < b.
static inline int pair_index(int a, int b) {
    return b * (b - 1) / 2 + a;
}

// What steering learns from a round. A disputed game adds no points.
typedef struct {
    uint16_t parts; // the first player's
    uint8_t disputes;
    bool is_repeat;
    uint8_t ahead[MAX_PAIRS]; // by pair: 2 for each game with a ahead of b, and 1 for a tie
} RoundScore;

// A match that needs more games.
typedef struct {
    MatchRows rows;
    uint64_t slot;     // of the game that its tally waits for
    uint64_t ahead;    // later games that it has already
    GArray *gaps;      // what it lacked when the ledger was opened; NULL if that was all the rest
    GHashTable *early; // the games that came before their turn, by their numbers
    Counter counter;
    RoundScore score; // of the round so far
} OpenMatch;

typedef struct {
    Store *store;
    Run run;
    Result *results;  // by match, from 0
    GHashTable *open; // the OpenMatches, by number
    GArray **scores;  // of a run that is steered: by match, each round's RoundScore
    bool is_playing;
} Ledger;

// Of all that a stored run holds. The arguments are those of store_load_run.
Ledger *ledger_read(Store *store, int64_t id, const Plugins *loaded, Error *error);
// For a run that is to be played on, in a transaction. It counts each match up to its first missing
// game, and ends those that need no more.
Ledger *ledger_open(Store *store, const Run *run, Error *error);
// Gives each match without a game an empty tally.
void ledger_finish(Ledger *ledger);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

// NULL for a match that has no game yet, or needs none.
static inline OpenMatch *ledger_open_match(const Ledger *ledger, int match) {
    return g_hash_table_lookup(ledger->open, &match);
}

OpenMatch *ledger_begin_match(Ledger *ledger, const Match *match, const MatchRows *rows);
// Counts games that have just been stored, in the same transaction. If `are_doubtful`, another
// process may have stored some of them first, and what is stored counts.
bool ledger_add(Ledger *ledger, const GameSpan *span, bool are_doubtful, Error *error);
// Ends each open match where it is, in a transaction.
bool ledger_end_matches(Ledger *ledger, Error *error);

// NULL until the round has been counted. It ends after its match's pairs.
static inline const RoundScore *ledger_round(const Ledger *ledger, int match, uint64_t round) {
    const GArray *scores = ledger->scores[match - 1];
    return scores && round < scores->len
               ? (const RoundScore *)(scores->data +
                                      round * g_array_get_element_size((GArray *)scores))
               : NULL;
}
