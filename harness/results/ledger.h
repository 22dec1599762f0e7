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

// A match that needs more games.
typedef struct {
    MatchRows rows;
    uint64_t slot;     // of the game that its tally waits for
    uint64_t ahead;    // later games that it has already
    GArray *gaps;      // what it lacked when the ledger was opened; NULL if that was all the rest
    GHashTable *early; // the games that came before their turn, by their numbers
    Counter counter;
} OpenMatch;

// The first player's parts of a round's points. A disputed game adds none.
typedef struct {
    uint16_t parts, disputes;
} RoundScore;

typedef struct {
    Store *store;
    Run run;
    Result *results;  // by match, from 0
    GHashTable *open; // the OpenMatches, by number
    GArray **scores;  // of a tuning: by match, each round's RoundScore
    bool is_playing;
} Ledger;

// Of all that a stored run holds. The arguments are those of store_load_run.
Ledger *ledger_read(Store *store, int64_t run, const Plugins *loaded, Error *error);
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
