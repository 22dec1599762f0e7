#include "harness/schedule/merge.h"

#include <inttypes.h>
#include <math.h>

#include "harness/identity/likeness.h"
#include "harness/results/ledger.h"

typedef struct {
    Run model; // the first input's latest shard, which all others must match
    const char *model_path;
    GPtrArray *manifests; // the model's, which take in those of every shard
    Store *store, *input;
    Run run;
    int64_t shard; // the input's run that is being copied
    bool *copied;  // for each shard
} Merge;

static bool check_input(Merge *merge, const char *path, Error *error) {
    g_autoptr(Store) store = store_open(path, STORE_READ, error);
    Run run = {0};
    if (!store || !store_find_shard(store, &run, error))
        return false;
    if (!run.id)
        return error_input(
            error,
            "%s: the database holds no shard; play one with `winrate run CONFIG --shard I/N`",
            path);
    if (!merge->model_path) {
        merge->model_path = path;
        return store_load_run(store, run.id, NULL, &merge->model, error) &&
               (merge->manifests = manifests_new(merge->model.plan, merge->model.started));
    }
    const RunKey *key = &run.key, *model = &merge->model.key;
    if (strcmp(key->build, model->build) != 0 || strcmp(key->version, model->version) != 0)
        return error_input(error,
                           "%s was played by build %s %s, but %s by %s %s; play all shards "
                           "with one build",
                           path, key->version, key->build, merge->model_path, model->version,
                           model->build);
    if (key->identity != model->identity)
        return error_input(
            error,
            "the latest shard in %s is of a different experiment than %s; play all shards with "
            "the same config, files, --games and --seed",
            path, merge->model_path);
    return key->shard.count == model->shard.count ||
           error_input(error,
                       "%s is one of %d shards, but %s one of %d; split the experiment one way",
                       path, key->shard.count, merge->model_path, model->shard.count);
}

typedef struct {
    Store *store;
    GameSpan span;
} Copy;

static bool copy_game(void *context, const GameRecord *record, Error *error) {
    Copy *copy = context;
    copy->span.records = &record;
    return store_add_games(copy->store, &copy->span, 1, true, &(size_t){0}, error);
}

// A shard that was played again may move a match's stop, so the match gets its limit back.
static bool copy_match(void *context, int number, const MatchRows *source, Error *error) {
    Merge *merge = context;
    if (number < 1 || number > merge->run.plan->match_count)
        return error_broken(error, "%s: the database is damaged", store_path(merge->input));
    Match match = plan_match(merge->run.plan, number);
    MatchRows rows;
    PairingKey key;
    if (!store_match_rows(merge->store, merge->run.id, number, &rows, error) ||
        (!rows.pairing && !(store_pairing_key(merge->input, source->pairing, &key, error) &&
                            store_add_pairing(merge->store, key, &rows.pairing, error))))
        return false;
    rows = (MatchRows){rows.pairing, series_limit(match.series), {source->share.round_games, 1}};
    Copy copy = {merge->store, {match.game, number, rows.pairing, .count = 1}};
    return store_set_match(merge->store, merge->run.id, &match, &rows, 0, error) &&
           store_visit_games(merge->input, merge->shard, number, 1, MAX_GAMES, copy_game, &copy,
                             error);
}

// Sets *change, for g_free, unless the run had the same programs as the shards so far.
static bool take_manifests(Merge *merge, Store *store, int64_t id, char **change, Error *error) {
    g_auto(Run) run = {0};
    if (!plan_has_engines(merge->model.plan))
        return true;
    if (!store_load_run(store, id, NULL, &run, error))
        return false;
    g_autoptr(GPtrArray) manifests = manifests_new(run.plan, run.started);
    if (!(*change = manifests_compare(merge->manifests, manifests)))
        manifests_adopt(merge->manifests, manifests);
    return true;
}

static bool check_shards(Merge *merge, const char *path, Error *error) {
    g_autoptr(Store) input = store_open(path, STORE_READ, error);
    g_autofree char *change = NULL;
    bool ok = input != NULL;
    RunKey key = merge->model.key;
    for (key.shard.index = 1; ok && !change && key.shard.index <= key.shard.count;
         key.shard.index++) {
        Run shard = {0};
        ok = store_find_run(input, &key, INT64_MAX, &shard, error) &&
             (!shard.id || take_manifests(merge, input, shard.id, &change, error));
    }
    return ok && (!change || error_input(error,
                                         "%s and %s may not have had the same programs: %s; play "
                                         "all shards with the same files and variables",
                                         merge->model_path, path, change));
}

// One database may hold several of the shards, which play side by side.
static bool copy_input(Merge *merge, const char *path, Error *error) {
    g_autoptr(Store) input = merge->input = store_open(path, STORE_READ, error);
    bool ok = input != NULL;
    RunKey key = merge->model.key;
    for (key.shard.index = 1; ok && key.shard.index <= key.shard.count; key.shard.index++) {
        Run shard = {0};
        if (!(ok = store_find_run(input, &key, INT64_MAX, &shard, error)) || !shard.id)
            continue;
        merge->run.seconds = fmax(merge->run.seconds, shard.seconds);
        merge->run.threads += merge->copied[key.shard.index - 1] ? 0 : shard.threads;
        merge->copied[key.shard.index - 1] = true;
        merge->shard = shard.id;
        ok = store_visit_matches(input, shard.id, copy_match, merge, error);
    }
    return ok;
}

static void mark_debtors(const Series *series, const Pairing *pairing, Gap gap, int shards,
                         bool *owes) {
    uint64_t size = (uint64_t)series->round_games, end = MIN(gap.end, series_limit(series));
    for (uint64_t i = 0, round = gap.first / size;
         i < (uint64_t)shards && MAX(gap.first, round * size) < end; i++, round++)
        owes[((uint64_t)pairing->first_shard + round) % (uint64_t)shards] = true;
}

// Stops the matches where one machine would have, and names the shards that owe games before that.
static bool name_missing(Merge *merge, GString *names, Error *error) {
    const Plan *plan = merge->run.plan;
    int shards = merge->model.key.shard.count;
    g_autoptr(Ledger) ledger = ledger_open(merge->store, &merge->run, error);
    if (!ledger)
        return false;
    g_autofree Pairing *pairings = pairings_list(plan, shards);
    g_autofree bool *owes = g_new0(bool, shards);
    for (int i = 0; i < plan->match_count; i++) {
        const OpenMatch *open = ledger_open_match(ledger, i + 1);
        const Series *series = plan_match(plan, i + 1).series;
        if (open && open->gaps)
            for (guint gap = 0; gap < open->gaps->len; gap++)
                mark_debtors(series, &pairings[i], g_array_index(open->gaps, Gap, gap), shards,
                             owes);
        else if (open || !ledger->results[i].match.series)
            mark_debtors(series, &pairings[i], (Gap){open ? open->slot : 0, UINT64_MAX}, shards,
                         owes);
    }
    for (int i = 0; i < shards; i++)
        if (owes[i])
            g_string_append_printf(names, "%s%d/%d", names->len ? ", " : "", i + 1, shards);
    merge->run.finished = names->len == 0;
    return true;
}

static bool open_run(Merge *merge, Error *error) {
    Run *run = &merge->run,
        fresh = {.key = merge->model.key, .merged = true, .plan = merge->model.plan};
    bool claimed;
    fresh.key.shard = (Shard){0};
    *run = fresh;
    g_autofree char *change = NULL;
    if (!store_find_merged(merge->store, &fresh.key, run, error) ||
        (run->id && !take_manifests(merge, merge->store, run->id, &change, error)))
        return false;
    if (!run->id || change)
        *run = fresh;
    run->seconds = run->threads = 0;
    return (run->id ? store_replace_plan(merge->store, run->id, run->plan, error)
                    : store_add_run(merge->store, run, error)) &&
           store_claim_run(merge->store, run->id, &claimed, error) &&
           (claimed ||
            error_input(error, "%s: another process is playing run %" PRId64 "; wait for it to end",
                        store_path(merge->store), run->id));
}

Store *merge_shards(const char *path, const char *const *inputs, int input_count, int64_t *run,
                    GString *missing, Error *error) {
    Merge merge = {0};
    bool ok = true;
    for (int i = 0; ok && i < input_count; i++)
        ok = check_input(&merge, inputs[i], error) && check_shards(&merge, inputs[i], error);
    g_autoptr(Store) store = merge.store = ok ? store_open(path, STORE_CREATE, error) : NULL;
    merge.copied = g_new0(bool, merge.model.key.shard.count);
    ok = store && store_begin(store, error) && open_run(&merge, error);
    for (int i = 0; ok && i < input_count; i++)
        ok = copy_input(&merge, inputs[i], error);
    ok = ok && name_missing(&merge, missing, error) && store_update_run(store, &merge.run, error);
    *run = merge.run.id;
    g_clear_pointer(&merge.manifests, g_ptr_array_unref);
    g_free(merge.copied);
    run_clear(&merge.model);
    return store && store_end(store, ok, error) ? g_steal_pointer(&store) : NULL;
}
