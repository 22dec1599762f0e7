#include "harness/runner/merge.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "engine/base/text.h"
#include "harness/runner/stopping_scheduler.h"
#include "harness/store/pairings.h"
#include "harness/store/runs.h"

typedef struct {
    Run model; // the first input's latest shard, which all others must match
    const char *model_path;
    Pairing *pairings;
    Store *store;
    int64_t run;
    MatchRows *rows; // for each match
    bool *copied;    // for each shard
    RunState state;
} Merge;

static bool load_shard(Store *store, Run *run, Error *error) {
    int64_t id;
    return store_find_shard(store, &id, error) &&
           (id || error_input(error,
                              "%s: the database holds no shard; play one with `winrate run "
                              "CONFIG --shard I/N`",
                              store_path(store))) &&
           store_load_run(store, id, run, error);
}

static bool check_fit(const Merge *merge, const char *path, const Run *run, Error *error) {
    const Run *model = &merge->model;
    if (strcmp(run->build, model->build) != 0 || strcmp(run->version, model->version) != 0)
        return error_input(error,
                           "%s was played by build %s %s, but %s by %s %s; play all shards "
                           "with one build",
                           path, run->version, run->build, merge->model_path, model->version,
                           model->build);
    if (run->identity != model->identity)
        return error_input(
            error,
            "the latest shard in %s is of a different experiment than %s; play all shards with "
            "the same config, files, --games and --seed",
            path, merge->model_path);
    return run->shard.count == model->shard.count ||
           error_input(error,
                       "%s is one of %d shards, but %s one of %d; split the experiment one way",
                       path, run->shard.count, merge->model_path, model->shard.count);
}

static bool check_input(Merge *merge, const char *path, Error *error) {
    Store *store = store_open(path, STORE_READ, error);
    Run run;
    bool ok = store && load_shard(store, &run, error);
    if (ok && !merge->model_path) {
        merge->model = run;
        merge->model_path = path;
        ok = (merge->pairings = store_load_pairings(store, &run, error)) != NULL;
    } else if (ok) {
        ok = check_fit(merge, path, &run, error);
        run_destroy(&run);
    }
    store_close(store);
    return ok;
}

static RunKey key_of(const Run *run, int shard) {
    return (RunKey){run->identity,
                    run->version,
                    run->build,
                    {shard, shard ? run->shard.count : 0},
                    .merged = shard == 0};
}

static bool copy_game(void *context, const GameRecord *record, Error *error) {
    const MatchRows *rows = context;
    NewGame game = {.id = rows->base + (int64_t)record->number, rows->match->game, *record};
    return store_add_games(rows->store, &(const NewGame *){&game}, 1, true, error);
}

static bool copy_shard(Merge *merge, Store *input, int shard, int64_t id, Error *error) {
    RunState state;
    bool ok = store_get_state(input, id, &state, error);
    // Shards play side by side.
    merge->state.seconds = fmax(merge->state.seconds, state.seconds);
    merge->state.threads += merge->copied[shard - 1] ? 0 : state.threads;
    merge->copied[shard - 1] = true;
    for (int i = 0; ok && i < merge->model.experiment.match_count; i++)
        ok = store_visit_games(input, id, i + 1, 1, MAX_GAMES, copy_game, &merge->rows[i], error);
    return ok;
}

// One database may hold several of the shards.
static bool copy_input(Merge *merge, const char *path, Error *error) {
    Store *input = store_open(path, STORE_READ, error);
    bool ok = input != NULL, finished;
    for (int shard = 1; ok && shard <= merge->model.shard.count; shard++) {
        RunKey key = key_of(&merge->model, shard);
        int64_t id;
        ok = store_find_run(input, &key, INT64_MAX, &id, &finished, error) &&
             (!id || copy_shard(merge, input, shard, id, error));
    }
    store_close(input);
    return ok;
}

// Stops the matches where one machine would have, and marks the shards that owe games before that.
static bool find_debtors(Merge *merge, bool *owes, Error *error) {
    const Experiment *experiment = &merge->model.experiment;
    StoppingScheduler stopping = stopping_scheduler_make(experiment, (Shard){0});
    Scheduler *scheduler = &stopping.base;
    GameQueue *missing = game_queue_load(merge->store, merge->run, experiment, 0, error);
    bool ok = missing && scheduler->begin(scheduler, merge->store, merge->run, error) &&
              scheduler->decide(scheduler, missing, error);
    pairings_deal(merge->pairings, experiment, merge->model.shard.count);
    if (ok)
        game_queue_mark_shards(missing, merge->pairings, merge->model.shard.count, owes);
    stopping_scheduler_destroy(&stopping);
    game_queue_destroy(missing);
    return ok;
}

static bool name_missing(Merge *merge, char **names, Error *error) {
    int count = merge->model.shard.count, missing = 0;
    bool *owes = allocate((size_t)count, sizeof *owes, error);
    Text text;
    bool ok = owes && find_debtors(merge, owes, error) && text_begin(&text, error);
    for (int i = 0; ok && i < count; i++)
        if (owes[i])
            fprintf(text.out, "%s%d/%d", missing++ ? ", " : "", i + 1, count);
    free(owes);
    *names = ok ? text_finish(&text, error) : NULL;
    merge->state.finished = missing == 0;
    return *names != NULL;
}

static bool add_run(Merge *merge, const RunKey *key, Error *error) {
    Placement placement = {.experiment = &merge->model.experiment, .pairings = merge->pairings};
    bool ok = store_add_run(merge->store, key, placement.experiment, NULL, &placement.run, error) &&
              store_add_matches(merge->store, &placement, error);
    merge->run = placement.run;
    return ok;
}

// A shard that was played again may move a match's stop, so that is found anew.
static bool open_match(Merge *merge, int index, Error *error) {
    MatchRows *rows = &merge->rows[index];
    return store_match_rows(merge->store, merge->run, &merge->model.experiment, index + 1, rows,
                            error) &&
           (rows->last == rows->match->games ||
            match_rows_end_at(rows, merge->run, rows->match->games, error));
}

static bool open_run(Merge *merge, Error *error) {
    RunKey key = key_of(&merge->model, 0);
    bool finished, claimed;
    return store_find_run(merge->store, &key, INT64_MAX, &merge->run, &finished, error) &&
           (merge->run || add_run(merge, &key, error)) &&
           store_claim_run(merge->store, merge->run, &claimed, error) &&
           (claimed ||
            error_input(error, "%s: another process is playing run %" PRId64 "; wait for it to end",
                        store_path(merge->store), merge->run));
}

static bool join(Merge *merge, const char *const *inputs, int input_count, char **missing,
                 Error *error) {
    const Experiment *experiment = &merge->model.experiment;
    merge->rows = allocate((size_t)experiment->match_count, sizeof *merge->rows, error);
    merge->copied = allocate((size_t)merge->model.shard.count, sizeof *merge->copied, error);
    bool ok =
        merge->rows && merge->copied && store_begin(merge->store, error) && open_run(merge, error);
    for (int i = 0; ok && i < experiment->match_count; i++)
        ok = open_match(merge, i, error);
    for (int i = 0; ok && i < input_count; i++)
        ok = copy_input(merge, inputs[i], error);
    ok = ok && name_missing(merge, missing, error) &&
         store_set_state(merge->store, merge->run, merge->state, error);
    free(merge->rows);
    free(merge->copied);
    return store_end(merge->store, ok, error);
}

Store *merge_shards(const char *path, const char *const *inputs, int input_count, Merged *merged,
                    Error *error) {
    Merge merge = {0};
    *merged = (Merged){0};
    bool ok = true;
    for (int i = 0; ok && i < input_count; i++)
        ok = check_input(&merge, inputs[i], error);
    merge.store = ok ? store_open(path, STORE_CREATE, error) : NULL;
    ok = merge.store && join(&merge, inputs, input_count, &merged->missing, error);
    merged->run = merge.run;
    free(merge.pairings);
    if (merge.model_path)
        run_destroy(&merge.model);
    if (ok)
        return merge.store;
    free(merged->missing);
    store_close(merge.store);
    return NULL;
}
