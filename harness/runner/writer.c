#include "harness/runner/writer.h"

#include <stdlib.h>

bool writer_open(Writer *writer, Store *store, int64_t run, const Experiment *experiment,
                 Shard shard, Error *error) {
    *writer = (Writer){experiment,
                       allocate((size_t)experiment->match_count, sizeof *writer->matches, error)};
    if (!writer->matches || !store_forget_rounds(store, error))
        return false;
    for (int i = 0; i < experiment->match_count; i++) {
        struct WriterMatch *match = &writer->matches[i];
        if (!store_match_rows(store, run, experiment, i + 1, &match->rows, error))
            return false;
        // A shard sees only every N-th round, so it plays up to the limit and `merge` decides.
        if (!match_may_stop(&experiment->matches[i]) || shard.count)
            continue;
        match->test = allocate(1, sizeof *match->test, error);
        if (!match->test)
            return false;
        *match->test = tally_builder_begin(&match->rows, true);
        match->changed = true;
    }
    return true;
}

void writer_destroy(Writer *writer) {
    for (int i = 0; writer->matches && i < writer->experiment->match_count; i++) {
        if (writer->matches[i].test)
            tally_builder_destroy(writer->matches[i].test);
        free(writer->matches[i].test);
    }
    free(writer->matches);
}

bool writer_add(Writer *writer, int match, const GameRecord *record, Error *error) {
    struct WriterMatch *entry = &writer->matches[match];
    if (entry->test && entry->test->stopped)
        return true;
    entry->changed = true;
    return match_rows_add(&entry->rows, record, error);
}

bool writer_follow(Writer *writer, StopListener *stopped, void *context, Error *error) {
    for (int i = 0; i < writer->experiment->match_count; i++) {
        struct WriterMatch *entry = &writer->matches[i];
        if (!entry->test || !entry->changed)
            continue;
        entry->changed = false;
        if (!tally_builder_follow(entry->test, error))
            return false;
        if (entry->test->stopped)
            stopped(context, i);
    }
    return true;
}
