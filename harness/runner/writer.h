// Adds games to a stored run, and follows its SPRTs. Use it within a transaction.
#pragma once

#include "harness/store/tally_builder.h"

typedef struct {
    const Experiment *experiment;
    struct WriterMatch {
        MatchRows rows;
        TallyBuilder *test; // for an SPRT that this run decides
        bool changed;
    } * matches;
} Writer;

// Destroy the writer whatever this returns.
bool writer_open(Writer *writer, Store *store, int64_t run, const Experiment *experiment,
                 Shard shard, Error *error);
void writer_destroy(Writer *writer);

// `match` is an index. A game past its SPRT's stop is left out.
bool writer_add(Writer *writer, int match, const GameRecord *record, Error *error);

typedef void StopListener(void *context, int match);

// Takes the SPRTs through the games stored so far, and tells of each that stops.
bool writer_follow(Writer *writer, StopListener *stopped, void *context, Error *error);
