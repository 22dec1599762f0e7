// Feeds a match's games to its tally, in the order of their numbers. The runner, `merge` and the
// reports all count with this, so they agree on the repeats and on where a match stops.
#pragma once

#include "harness/experiment/match_stopping.h"
#include "harness/store/key_set.h"
#include "harness/store/store.h"

typedef struct TallyBuilder {
    MatchRows rows;
    Tally tally;
    Round round;
    bool round_is_random;
    uint64_t unbroken;              // games 1 to this have all been counted
    KeySet seen_games, seen_rounds; // if they have no slots, SQLite does their job
    bool judges, may_repeat;
    bool stopped; // the match needs no game past `unbroken`
} TallyBuilder;

// Call before the tally builders of a run are made: it forgets the rounds that others have seen.
bool store_forget_rounds(Store *store, Error *error);
// A shard sees only some of the rounds, so it `judges` nothing.
TallyBuilder tally_builder_begin(const MatchRows *rows, bool judges);
// Before the first game: has it count the distinct ones, of at most KEY_SET_MOST_KEYS.
bool tally_builder_expect(TallyBuilder *builder, uint64_t most_games, Error *error);
bool tally_builder_add(TallyBuilder *builder, const GameRecord *record, Error *error);
// Counts on to the first missing game, the match's stop, or game `last`.
bool tally_builder_follow(TallyBuilder *builder, uint64_t last, Error *error);
// Counts all the games, past gaps and stops: an earlier version may have stopped later.
bool tally_builder_count_all(TallyBuilder *builder, Error *error);
void tally_builder_destroy(TallyBuilder *builder);

// Takes over a builder for each match of a run that was just played, in one block from malloc, so
// that store_tally_run need not read the games back. NULL drops those that it has.
void store_keep_tallies(Store *store, int64_t run, TallyBuilder *builders, int count);
