#include "harness/schedule/resume.h"

#include <inttypes.h>

#include "harness/identity/identity.h"
#include "harness/store/games.h"
#include "harness/store/store.h"
#include "harness/support/version.h"

typedef struct {
    Store *store;
    const Resumption *how;
    Run *run;
    const Pairing *pairings;
    GPtrArray *manifests;
    GHashTable *stored;  // the manifests of earlier runs, by id
    GHashTable *trusts;  // how far each of those has been taken for each of ours
    GHashTable *planned; // the pairings as a set, once there is a stored one to look up
    GHashTable *found;   // for some of them, the ids of the stored ones that are the same
    char *change;        // what ruled out the latest games that were passed over
    bool has_failed;
    Error *error;
} Search;

static void free_stored(void *manifests) {
    Plan *plan = manifest_of(manifests, 1)->plan;
    g_ptr_array_unref(manifests);
    plan_unref(plan);
}

// NULL if the search has failed.
static const GPtrArray *stored_manifests(Search *search, int64_t id) {
    GPtrArray *manifests = g_hash_table_lookup(search->stored, GSIZE_TO_POINTER(id));
    if (manifests || search->has_failed)
        return manifests;
    g_auto(Run) run = {0};
    if ((search->has_failed = !store_load_run(search->store, id, NULL, &run, search->error)))
        return NULL;
    manifests = manifests_new(plan_ref(run.plan), run.started);
    g_hash_table_insert(search->stored, GSIZE_TO_POINTER(id), manifests);
    return manifests;
}

// A listing binds a run only if it takes games that were played under it.
typedef enum { TRUST_REFUSED = 1, TRUST_SAME, TRUST_FILES, TRUST_LISTINGS } Trust;

static bool trust_reader(Search *search, const Manifest *before, Manifest *now, Trust wanted) {
    void *key = GSIZE_TO_POINTER(hash_add(GPOINTER_TO_SIZE(before), (uint64_t)now->reader));
    Trust trust = GPOINTER_TO_UINT(g_hash_table_lookup(search->trusts, key));
    Difference difference = {0};
    if (!trust)
        trust = manifest_differs(before, now, &difference) ? TRUST_REFUSED : TRUST_SAME;
    if (trust == TRUST_REFUSED && !search->change && g_str_equal(before->label, now->label))
        search->change = difference_describe(&difference);
    if (trust != TRUST_REFUSED && trust < wanted && wanted >= TRUST_FILES && now->folder)
        manifest_adopt(now, before, (trust = wanted) == TRUST_LISTINGS);
    g_hash_table_insert(search->trusts, key, GUINT_TO_POINTER(trust));
    return trust != TRUST_REFUSED;
}

// Whether the match has the programs of every run that has this pairing.
static bool trust_pairing(Search *search, int64_t id, const Match *match, Trust wanted) {
    if (!plan_has_engines(search->run->plan))
        return true;
    g_autoptr(GArray) users = g_array_new(false, false, sizeof id);
    search->has_failed =
        search->has_failed || !store_list_matches_of(search->store, id, users, search->error);
    for (guint i = 0; i < users->len; i += 2) {
        int64_t run = g_array_index(users, int64_t, i),
                number = g_array_index(users, int64_t, i + 1);
        if (run == search->run->id && number == match->number)
            continue;
        const GPtrArray *before = run == search->run->id ? NULL : stored_manifests(search, run);
        if (!before || number < 1 || number > manifest_of(before, 1)->plan->match_count)
            return false;
        Match old = plan_match(manifest_of(before, 1)->plan, (int)number);
        for (int player = NOBODY; player < match->game->players; player++)
            if (!trust_reader(search, manifest_of(before, match_reader(&old, player)),
                              manifest_of(search->manifests, match_reader(match, player)), wanted))
                return false;
    }
    return !search->has_failed;
}

static gboolean is_same_pairing(const void *a, const void *b) {
    const Pairing *one = a, *other = b;
    return one->identity == other->identity && one->copy == other->copy;
}

static bool offer_pairing(Search *search, int64_t id, PairingKey key, const Pairing *pairing) {
    Match match = plan_match(search->run->plan, (int)(pairing - search->pairings) + 1);
    if (pairing_code(&match) != key.code || !trust_pairing(search, id, &match, TRUST_SAME) ||
        (search->how->reuse && !trust_pairing(search, id, &match, TRUST_FILES)))
        return false;
    GArray *ids = g_hash_table_lookup(search->found, pairing);
    if (!ids)
        g_hash_table_insert(search->found, (void *)pairing,
                            ids = g_array_new(false, false, sizeof id));
    g_array_append_val(ids, id);
    return true;
}

// Versions of a bot may have one identity, so the copies of a pairing need not be in their old
// order.
static void note_pairing(void *context, int64_t id, PairingKey key) {
    Search *search = context;
    const Plan *plan = search->run->plan;
    for (int i = (int)g_hash_table_size(search->planned); i < plan->match_count; i++)
        g_hash_table_add(search->planned, (void *)&search->pairings[i]);
    const Pairing *pairing =
        g_hash_table_lookup(search->planned, &(Pairing){key.identity, key.copy});
    if (pairing && offer_pairing(search, id, key, pairing))
        return;
    for (Pairing other = {key.identity}; (pairing = g_hash_table_lookup(search->planned, &other)) &&
                                         plan_has_engines(plan) &&
                                         !offer_pairing(search, id, key, pairing);)
        other.copy++;
}

// A match without a game takes the stored pairing with the most to give. It copies what that lacks
// from the others, such as the shards'.
static bool reuse_games(Store *store, Search *search, int number, const GArray *ids, bool takes,
                        uint64_t *found, Error *error) {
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
    for (guint i = 0; takes && count && i < ids->len; i++)
        trust_pairing(search, g_array_index(ids, int64_t, i), &match, TRUST_LISTINGS);
    *found += count;
    return ok && (!takes || !count || store_set_match(store, run->id, &match, &rows, count, error));
}

// Two searches by outside engines go different ways, so a tuning builds on just one. Each match
// steers the others, so all its programs must be the same.
static bool visit_earlier_search(Search *search, Error *error) {
    const Plan *plan = search->run->plan;
    Match first = plan_match(plan, plan_check_matches(plan) + 1);
    PairingKey key = {pairing_identity(&first), .code = pairing_code(&first)};
    g_autofree char *change = NULL;
    int64_t id = INT64_MAX;
    do {
        if (!store_previous_run_with(search->store, key, &id, error))
            return false;
        const GPtrArray *before =
            id && plan_has_engines(plan) ? stored_manifests(search, id) : NULL;
        if (!id && !search->change)
            search->change = g_steal_pointer(&change);
        g_free(change);
        change = before ? manifests_compare(before, search->manifests) : NULL;
    } while (change);
    return !id || store_visit_pairings(search->store, id, note_pairing, search, error);
}

// Without --reuse, it only says how many games there are to take.
static bool find_earlier_games(Search *search, Error *error) {
    Store *store = search->store;
    const Resumption *how = search->how;
    const Run *run = search->run;
    bool ok =
        (run->plan->tuning.player ? visit_earlier_search(search, error)
                                  : store_visit_pairings(store, 0, note_pairing, search, error)) &&
        !search->has_failed;
    uint64_t games = 0;
    for (int i = 0; ok && i < run->plan->match_count; i++) {
        const GArray *ids = g_hash_table_lookup(search->found, &search->pairings[i]);
        ok = !ids || reuse_games(store, search, i + 1, ids, how->reuse, &games, error);
    }
    if (ok && games && !how->reuse)
        fprintf(stderr,
                "winrate: the database already holds %" PRIu64 " games of these pairings; "
                "--reuse takes those that it needs, and plays only the rest\n",
                games);
    if (ok && how->reuse && search->change && !how->quiet)
        fprintf(stderr, "winrate: some stored games are not reused: %s\n", search->change);
    return ok && store_add_files(store, run->id, run->plan, error);
}

typedef struct {
    int64_t claimed, busy, finished; // the latest run of each kind, or 0
} Earlier;

// Looks back for an unfinished run to claim. Only --resume looks past a finished one.
static bool look_back(Search *search, Earlier *earlier, Error *error) {
    Store *store = search->store;
    for (Run run = {INT64_MAX};
         !earlier->claimed && (!earlier->finished || search->how->resume == RESUME_ONLY);) {
        if (!store_find_run(store, &search->run->key, run.id, &run, error))
            return false;
        if (!run.id)
            break;
        const GPtrArray *before =
            plan_has_engines(search->run->plan) ? stored_manifests(search, run.id) : NULL;
        g_autofree char *change = before ? manifests_compare(before, search->manifests) : NULL;
        bool claimed = false;
        if (change)
            continue;
        if (search->has_failed ||
            (!run.finished && !store_claim_run(store, run.id, &claimed, error)))
            return false;
        if (claimed && before)
            manifests_adopt(search->manifests, before);
        int64_t *kind = run.finished ? &earlier->finished
                        : claimed    ? &earlier->claimed
                                     : &earlier->busy;
        *kind = *kind ? *kind : run.id;
    }
    return true;
}

// Says why the latest run of this name, if it is unfinished, is not the one to go on with.
static bool explain_change(Search *search, char **change, Error *error) {
    const Run *now = search->run;
    Run before = {0};
    if (!store_find_named(search->store, now->plan->name, now->key.shard, &before, error))
        return false;
    if (!before.id ||
        (before.finished && !search->how->reuse && search->how->resume != RESUME_ONLY))
        return true;
    const GPtrArray *manifests = stored_manifests(search, before.id);
    if (manifests && before.finished)
        search->change = changes_name_file(manifests, search->manifests);
    if (!manifests || before.finished)
        return manifests;
    bool is_same_build = strcmp(before.key.build, now->key.build) == 0 &&
                         strcmp(before.key.version, now->key.version) == 0;
    g_autofree char *cause = is_same_build ? changes_describe(manifests, search->manifests)
                                           : g_strdup("another build of winrate played it");
    *change =
        g_strdup_printf("the unfinished run %" PRId64 " cannot be resumed: %s", before.id, cause);
    return true;
}

// A league must know its bots before they play. Each starts with what its latest twin read, and
// with a file that tells it from each other version since.
static bool recognise_players(Search *search, Error *error) {
    const GPtrArray *now = search->manifests;
    g_autoptr(GArray) ids = g_array_new(false, false, sizeof(int64_t));
    bool *is_known = plan_keep(search->run->plan, g_new0(bool, now->len));
    if (!store_list_runs(search->store, ids, error))
        return false;
    for (guint run = ids->len; run-- > 0;) {
        const GPtrArray *before = stored_manifests(search, g_array_index(ids, int64_t, run));
        for (guint i = 0; before && i < before->len * now->len; i++) {
            Manifest *old = before->pdata[i / now->len], *own = now->pdata[i % now->len];
            Difference difference = {0};
            if (is_known[i % now->len] || !own->folder || old->identity != own->identity)
                continue;
            if ((is_known[i % now->len] = !manifest_differs(old, own, &difference)))
                manifest_adopt(own, old, false);
            else if (difference.now.path && !difference.now.reader)
                manifest_put(own, difference.now.path, difference.now);
        }
    }
    return !search->has_failed;
}

static bool choose_run(Search *search, Error *error) {
    Store *store = search->store;
    const Resumption *how = search->how;
    Run *run = search->run;
    Resume resume = how->resume;
    Earlier earlier = {0};
    if (resume != RESUME_NEVER && !look_back(search, &earlier, error))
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
               (run->finished ||
                (store_replace_plan(store, id, run->plan, error) &&
                 (!how->reuse || run->plan->tuning.player || find_earlier_games(search, error))));
    g_autofree char *change = NULL;
    if (resume != RESUME_NEVER && !earlier.busy && !earlier.finished &&
        !explain_change(search, &change, error))
        return false;
    if (resume == RESUME_ONLY && (change || search->change))
        return error_input(error, "%s: %s; undo that, or leave out --resume to start anew",
                           store_path(store), change ? change : search->change);
    if (resume == RESUME_ONLY)
        return error_input(error,
                           "%s: no run to resume has this experiment, these files and this "
                           "build of winrate (%s); leave out --resume to start one",
                           store_path(store), run->key.build);
    if (change && !how->quiet)
        fprintf(stderr, "winrate: %s; starting anew\n", change);
    if (run->plan->tournament == TOURNAMENT_LEAGUE && plan_has_engines(run->plan) &&
        !recognise_players(search, error))
        return false;
    return store_add_run(store, run, error) && store_claim_run(store, run->id, &(bool){0}, error) &&
           ((how->quiet && !how->reuse) || find_earlier_games(search, error));
}

bool resume_or_start_run(Store *store, const Resumption *how, const Pairing *pairings,
                         GPtrArray *manifests, Run *run, Error *error) {
    g_autoptr(GHashTable) stored = g_hash_table_new_full(NULL, NULL, NULL, free_stored);
    g_autoptr(GHashTable) trusts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) planned = g_hash_table_new(g_int64_hash, is_same_pairing);
    g_autoptr(GHashTable) found =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    Search search = {store,  how,    run,     pairings, manifests,
                     stored, trusts, planned, found,    .error = error};
    bool ok = store_begin(store, error) && choose_run(&search, error);
    g_free(search.change);
    return store_end(store, ok, error);
}

void run_warn_of_changes(const Run *run, Plan *again) {
    // A dry run cannot know the identity of a plug-in's player.
    bool is_known = again->plugins->use == PLUGINS_LOADED || !again->plugins->count;
    g_autoptr(GPtrArray) before = manifests_new(run->plan, run->started);
    g_autoptr(GPtrArray) now = is_known ? plan_identify(again, &(uint64_t){0}, &(Error){0}) : NULL;
    g_autofree char *change = now ? changes_name_file(before, now) : NULL;
    change = change || !now ? change : manifests_compare(before, now);
    if (strcmp(run->key.build, winrate_build) != 0)
        fprintf(stderr,
                "winrate: run %" PRId64 " was played by another build, so its games may differ\n",
                run->id);
    else if (change)
        fprintf(stderr, "winrate: the games may differ from those of run %" PRId64 ": %s\n",
                run->id, change);
}
