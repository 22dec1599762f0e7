#include "harness/schedule/resume.h"

#include <inttypes.h>

#include "harness/identity/identity.h"
#include "harness/store/games.h"
#include "harness/store/store.h"

typedef struct {
    const Run *run;
    const Pairing *pairings;
    GHashTable *planned; // the pairings as a set, once there is a stored one to look up
    GHashTable *found;   // for some of them, the ids of the stored ones that are the same
} Search;

static gboolean is_same_pairing(const void *a, const void *b) {
    const Pairing *one = a, *other = b;
    return one->identity == other->identity && one->copy == other->copy;
}

static void note_pairing(void *context, int64_t id, PairingKey key) {
    Search *search = context;
    const Plan *plan = search->run->plan;
    for (int i = (int)g_hash_table_size(search->planned); i < plan->match_count; i++)
        g_hash_table_add(search->planned, (void *)&search->pairings[i]);
    Pairing *pairing = g_hash_table_lookup(search->planned, &(Pairing){key.identity, key.copy});
    if (!pairing)
        return;
    Match match = plan_match(plan, (int)(pairing - search->pairings) + 1);
    if (pairing_code(&match) != key.code)
        return;
    GArray *ids = g_hash_table_lookup(search->found, pairing);
    if (!ids)
        g_hash_table_insert(search->found, pairing, ids = g_array_new(false, false, sizeof id));
    g_array_append_val(ids, id);
}

// A match without a game takes the stored pairing with the most to give. It copies what that lacks
// from the others, such as the shards'.
static bool reuse_games(Store *store, const Search *search, int number, const GArray *ids,
                        bool takes, uint64_t *found, Error *error) {
    const Run *run = search->run;
    Match match = plan_match(run->plan, number);
    MatchRows rows;
    if (!store_match_rows(store, run->id, number, &rows, error))
        return false;
    bool is_new = !rows.pairing;
    if (is_new)
        rows =
            (MatchRows){0, series_limit(match.series),
                        pairing_share(&search->pairings[number - 1], match.series, run->key.shard)};
    uint64_t count = 0, whole = share_slots(rows.share, rows.last);
    bool ok = is_new || store_count_games(store, &rows, &count, error);
    for (guint i = 0; ok && is_new && i < ids->len && count < whole; i++) {
        MatchRows other = {g_array_index(ids, int64_t, i), rows.last, rows.share};
        uint64_t games;
        if ((ok = store_count_games(store, &other, &games, error)) && games > count) {
            rows = other;
            count = games;
        }
    }
    for (guint i = 0; ok && takes && rows.pairing && i < ids->len && count < whole; i++)
        ok = g_array_index(ids, int64_t, i) == rows.pairing ||
             store_copy_games(store, &rows, g_array_index(ids, int64_t, i), &count, error);
    *found += count;
    return ok && (!takes || !count || store_set_match(store, run->id, &match, &rows, count, error));
}

// Without --reuse, it only says how many games there are to take.
static bool find_earlier_games(Store *store, const Resumption *how, const Pairing *pairings,
                               const Run *run, Error *error) {
    g_autoptr(GHashTable) planned = g_hash_table_new(g_int64_hash, is_same_pairing);
    g_autoptr(GHashTable) found =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    Search search = {run, pairings, planned, found};
    bool ok = store_visit_pairings(store, note_pairing, &search, error);
    uint64_t games = 0;
    for (int i = 0; ok && i < run->plan->match_count; i++) {
        const GArray *ids = g_hash_table_lookup(found, &pairings[i]);
        ok = !ids || reuse_games(store, &search, i + 1, ids, how->reuse, &games, error);
    }
    if (ok && games && !how->reuse)
        fprintf(stderr,
                "winrate: the database already holds %" PRIu64 " games of these pairings; "
                "--reuse takes those that it needs, and plays only the rest\n",
                games);
    return ok;
}

typedef struct {
    int64_t claimed, busy, finished; // the latest run of each kind, or 0
} Earlier;

// Looks back for an unfinished run to claim. Only --resume looks past a finished one.
static bool look_back(Store *store, const RunKey *key, Resume resume, Earlier *earlier,
                      Error *error) {
    for (Run run = {INT64_MAX};
         !earlier->claimed && (!earlier->finished || resume == RESUME_ONLY);) {
        bool claimed = false;
        if (!store_find_run(store, key, run.id, &run, error) ||
            (run.id && !run.finished && !store_claim_run(store, run.id, &claimed, error)))
            return false;
        if (!run.id)
            break;
        int64_t *kind = run.finished ? &earlier->finished
                        : claimed    ? &earlier->claimed
                                     : &earlier->busy;
        *kind = *kind ? *kind : run.id;
    }
    return true;
}

// Says why the latest run of this name, if it is unfinished, is not the one to go on with.
static bool explain_change(Store *store, const Run *now, char **change, Error *error) {
    g_auto(Run) before = {0};
    if (!store_find_named(store, now->plan->name, now->key.shard, &before, error))
        return false;
    if (!before.id || before.finished)
        return true;
    bool is_same_build = strcmp(before.key.build, now->key.build) == 0 &&
                         strcmp(before.key.version, now->key.version) == 0;
    if (is_same_build && !store_load_run(store, before.id, NULL, &before, error))
        return false;
    g_autofree char *cause = is_same_build ? changes_describe(before.plan, now->plan)
                                           : g_strdup("another build of winrate played it");
    *change =
        g_strdup_printf("the unfinished run %" PRId64 " cannot be resumed: %s", before.id, cause);
    return true;
}

static bool choose_run(Store *store, const Resumption *how, const Pairing *pairings, Run *run,
                       Error *error) {
    Resume resume = how->resume;
    Earlier earlier = {0};
    if (resume != RESUME_NEVER && !look_back(store, &run->key, resume, &earlier, error))
        return false;
    // A second run of one shard would only confuse the merge.
    bool may_start_another = resume != RESUME_ONLY && run->key.shard.count == 0;
    if (earlier.busy && !earlier.claimed && !may_start_another)
        return error_input(error,
                           "%s: another process is playing run %" PRId64 "; wait for it to "
                           "end, or start a run of your own with --fresh",
                           store_path(store), earlier.busy);
    int64_t id = earlier.claimed || may_start_another ? earlier.claimed : earlier.finished;
    if (id)
        return store_read_run(store, id, run, error) &&
               (run->finished || !how->reuse ||
                find_earlier_games(store, how, pairings, run, error));
    g_autofree char *change = NULL;
    if (resume != RESUME_NEVER && !earlier.busy && !earlier.finished &&
        !explain_change(store, run, &change, error))
        return false;
    if (resume == RESUME_ONLY && change)
        return error_input(error, "%s: %s; undo that, or leave out --resume to start anew",
                           store_path(store), change);
    if (resume == RESUME_ONLY)
        return error_input(error,
                           "%s: no run to resume has this experiment, these files and this "
                           "build of winrate (%s); leave out --resume to start one",
                           store_path(store), run->key.build);
    if (change && !how->quiet)
        fprintf(stderr, "winrate: %s; starting anew\n", change);
    return store_add_run(store, run, error) && store_claim_run(store, run->id, &(bool){0}, error) &&
           ((how->quiet && !how->reuse) || find_earlier_games(store, how, pairings, run, error));
}

bool resume_or_start_run(Store *store, const Resumption *how, const Pairing *pairings, Run *run,
                         Error *error) {
    bool ok = store_begin(store, error) && choose_run(store, how, pairings, run, error);
    return store_end(store, ok, error);
}
