// Counts a match's stored games in the order of their numbers. The runner, `merge` and the reports
// all count with this, so they agree on the repeats and on where an SPRT stops.
#pragma once

#include "harness/store/key_set.h"
#include "harness/store/store.h"

// What the games of the current round add up to.
typedef struct {
    uint64_t index, fingerprint;
    int games, first_seat_half_points;
    int half_points[MAX_PLAYERS], scores[MAX_PLAYERS], points[MAX_PLAYERS];
    bool randomised;
} Round;

typedef struct {
    MatchRows rows;
    Tally tally;
    Round round;
    uint64_t unbroken;         // games 1 to this have all been counted
    uint64_t samples, repeats; // rounds in the sample, and repeats since its last one
    uint64_t path_stride;
    KeySet seen_games, seen_rounds; // if they have no slots, SQLite does their job
    bool follows_sprt, may_repeat;
    bool stopped; // the SPRT needs no game past `unbroken`
} TallyBuilder;

// Call before the tally builders of a run are made: it forgets the rounds that others have seen.
bool store_forget_rounds(Store *store, Error *error);
TallyBuilder tally_builder_begin(const MatchRows *rows, bool follows_sprt);
// Counts on to the first missing game. If the SPRT stops, the games past its stop are deleted.
bool tally_builder_follow(TallyBuilder *builder, Error *error);
// Counts all the games, gaps or not.
bool tally_builder_count_all(TallyBuilder *builder, Error *error);
void tally_builder_destroy(TallyBuilder *builder);
