#include "harness/results/rating_list.h"

#include <inttypes.h>

#include "harness/results/union.h"
#include "harness/store/journal.h"
#include "harness/support/figure.h"

static Register register_new(void) {
    return (Register){g_hash_table_new(g_int64_hash, g_int64_equal),
                      g_array_new(false, false, sizeof(Entrant)),
                      g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                      g_array_new(false, false, sizeof(const Run *))};
}

static void register_clear(Register *known) {
    g_hash_table_unref(known->indices);
    g_array_unref(known->entrants);
    g_ptr_array_unref(known->other_labels);
    g_array_unref(known->runs);
}

static Entrant *registered(const Register *known, guint index) {
    return &g_array_index(known->entrants, Entrant, index);
}

// Adds it if it is new, and returns its index. The identity outlives the register.
static int enrol(Register *known, const uint64_t *identity, const char *label, const char *spec,
                 const Run *run) {
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(known->indices, identity));
    if (!number) {
        number =
            g_array_append_vals(known->entrants, &(Entrant){label, spec, .identity = *identity}, 1)
                ->len;
        g_array_append_val(known->runs, run);
        g_ptr_array_add(known->other_labels, g_array_new(true, false, sizeof label));
        g_hash_table_insert(known->indices, (void *)identity, GUINT_TO_POINTER(number));
    }
    GArray *others = known->other_labels->pdata[number - 1];
    if (strcmp(registered(known, number - 1)->label, label) != 0 &&
        !g_strv_contains((const char *const *)others->data, label))
        g_array_append_val(others, label);
    return (int)number - 1;
}

// A label that several have gets what differs from its namesake before it, or else after it.
static char *mark_version(const Register *known, const Cast *cast, guint index) {
    const Entrant *own = registered(known, index), *namesake = own;
    for (guint i = 0; i < known->entrants->len && (namesake == own || i < index); i++)
        if (i != index && g_str_equal(registered(known, i)->label, own->label))
            namesake = registered(known, i);
    g_autofree char *mark = cast_tell_apart(cast, own->identity, namesake->identity);
    return mark ? g_strdup_printf("%s (%s)", own->label, mark) : g_strdup(own->label);
}

static GHashTable *find_shared_labels(const Register *known, GHashTable *taken) {
    GHashTable *shared = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < known->entrants->len; i++)
        if (!g_hash_table_add(taken, (char *)registered(known, i)->label))
            g_hash_table_add(shared, (char *)registered(known, i)->label);
    return shared;
}

// Where that is not enough, each also gets its first run.
static void tell_apart(Register *known, const Cast *cast) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) versioned = find_shared_labels(known, taken);
    g_autofree const char **labels = g_new0(const char *, known->entrants->len);
    for (guint i = 0; i < known->entrants->len; i++)
        labels[i] = g_hash_table_contains(versioned, registered(known, i)->label)
                        ? plan_keep(g_array_index(known->runs, const Run *, i)->plan,
                                    mark_version(known, cast, i))
                        : registered(known, i)->label;
    for (guint i = 0; i < known->entrants->len; i++)
        registered(known, i)->label = labels[i];
    g_hash_table_remove_all(taken);
    g_autoptr(GHashTable) shared = find_shared_labels(known, taken);
    for (guint i = known->entrants->len; i-- > 0;) {
        const Run *run = g_array_index(known->runs, const Run *, i);
        const char **label = &registered(known, i)->label;
        for (bool is_free = !g_hash_table_contains(shared, *label); !is_free;) {
            *label = plan_keep(run->plan, g_strdup_printf("%s (run %" PRId64 ")", *label, run->id));
            is_free = g_hash_table_add(taken, (char *)*label);
        }
    }
}

static bool add_match(RatingList *list, const Run *run, const Match *match, Error *error) {
    const GameVariant *variant = plan_variant(run->plan, match->series->variant);
    UnionPart part = {{*match},
                      .run = run->id,
                      .rules =
                          enrol(&list->rules, &variant->identity, match->game->spec, NULL, run)};
    for (int i = 0; i < match->game->players; i++) {
        const Entrant *player = match_player(match, i);
        part.entry.players[i] =
            (uint16_t)enrol(&list->players, &player->identity, player->label, player->spec, run);
    }
    g_array_append_val(list->parts, part);
    return list->players.entrants->len <= MAX_RATED_PLAYERS ||
           error_input(error, "these runs have more than %d players; name fewer runs",
                       MAX_RATED_PLAYERS);
}

typedef struct {
    const char *key;
    GHashTable *values;
} FactFinder;

static bool find_value(void *context, const GameRecord *record, G_GNUC_UNUSED Error *error) {
    const FactFinder *finder = context;
    char *value = record_fact(record, finder->key);
    if (value)
        g_hash_table_add(finder->values, value);
    return true;
}

// Each slice of a game counts as a game of its own.
static bool slice_parts(RatingList *list, Store *store, const char *key, Error *error) {
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) wholes = list->parts;
    list->parts = union_new();
    for (guint i = 0; i < wholes->len; i++) {
        const UnionPart *part = &g_array_index(wholes, UnionPart, i);
        if (!store_visit_games(store, part->run, part->result.match.number, 1, MAX_GAMES,
                               find_value, &(FactFinder){key, values}, error))
            return false;
    }
    list->slices = slices_new(key, values, error);
    for (guint i = 0; list->slices && i < wholes->len; i++)
        for (guint slice = 0; slice < list->slices->len; slice++) {
            UnionPart part = g_array_index(wholes, UnionPart, i);
            part.rules = part.rules * (int)list->slices->len + (int)slice;
            part.slice = &g_array_index(list->slices, Slice, slice);
            g_array_append_val(list->parts, part);
        }
    return list->slices;
}

static bool load_runs(RatingList *list, Store *store, const GArray *ids, Error *error) {
    g_array_set_size(list->runs, ids->len);
    bool ok = true;
    for (guint i = 0; ok && i < ids->len; i++) {
        Run *run = &g_array_index(list->runs, Run, i);
        ok = store_load_run(store, g_array_index(ids, int64_t, i), NULL, run, error);
        if (ok && !run->plan->tuning.player)
            cast_add(list->cast, run->plan, run->started);
    }
    return ok;
}

// From the first runs, on one game or on all for NULL. A tuning has other players in each round, so
// it rates nobody.
static bool gather(RatingList *list, guint runs, const GameVariant *only, Error *error) {
    bool ok = true;
    for (guint i = 0; ok && i < runs; i++) {
        const Run *run = &g_array_index(list->runs, Run, i);
        for (int number = 1; ok && !run->plan->tuning.player && number <= run->plan->match_count;
             number++) {
            Match match = plan_match(run->plan, number);
            if (!only || plan_variant(run->plan, match.series->variant)->identity == only->identity)
                ok = add_match(list, run, &match, error);
        }
    }
    return ok;
}

// The list's label for the player who has this one there, or who alone had it in some run.
static bool find_anchor(RatingList *list, const char *wanted, const GPtrArray *first_labels,
                        Error *error) {
    const Register *players = &list->players;
    for (guint i = 0; i < players->entrants->len; i++)
        if (strcmp(list->anchor = registered(players, i)->label, wanted) == 0)
            return true;
    list->anchor = NULL;
    for (guint i = 0; i < players->entrants->len; i++) {
        const GArray *others = players->other_labels->pdata[i];
        if (strcmp(first_labels->pdata[i], wanted) != 0 &&
            !g_strv_contains((const char *const *)others->data, wanted))
            continue;
        if (list->anchor)
            return error_input(error,
                               "--anchor: several players were called \"%.100s\"; name one as the "
                               "list does, such as \"%.150s\" or \"%.150s\"",
                               wanted, list->anchor, registered(players, i)->label);
        list->anchor = registered(players, i)->label;
    }
    return list->anchor ||
           error_input(error,
                       "--anchor: nobody is called \"%.100s\"; leave it out to see the players",
                       wanted);
}

static void note_doubts(RatingList *list) {
    uint64_t repeats = 0, forfeits = 0;
    for (guint i = 0; i < list->parts->len; i++) {
        const Tally *own = &g_array_index(list->parts, UnionPart, i).result.tally;
        repeats += tally_repeated_games(own);
        forfeits += own->forfeited + own->disputed;
    }
    if (forfeits)
        note_add(list->notes, "%s ended in a forfeit, which counts as a loss, or in a dispute.",
                 figure_counted(forfeits, "game").text);
    if (repeats)
        note_add(list->notes, "%s only repeated earlier ones, and made no margin narrower.",
                 figure_counted(repeats, "game").text);
}

static bool refuse_empty(Error *error) {
    return error_input(error, "these runs hold no game between different players; play a match "
                              "first, or name other runs");
}

static bool rank(RatingList *list, guint game, guint slice, Error *error) {
    g_autoptr(GArray) entries =
        union_entries(list->parts, (int)(list->slices ? game * list->slices->len + slice : game));
    if (entries->len == 0)
        return true;
    const Match *match = &g_array_index(entries, Entry, 0).result->match;
    Ranking *ranking = &list->rankings[list->ranking_count++];
    *ranking = (Ranking){match->game, registered(&list->rules, game)->label};
    if (list->slices) {
        const Slice *own = &g_array_index(list->slices, Slice, slice);
        ranking->whole_name = ranking->name;
        ranking->by = own->label;
        ranking->name =
            plan_keep(g_array_index(list->runs, Run, 0).plan,
                      g_strdup_printf("%s with %s=%s", ranking->name, own->key, own->label));
    }
    if (!ranking_fill(ranking, list->players.entrants, entries, list->anchor, error))
        return false;
    for (Standing *own = ranking->standings; own < ranking->standings + ranking->count; own++) {
        const GArray *others = list->players.other_labels->pdata[own->index];
        own->other_labels = others->len ? (const char *const *)others->data : NULL;
    }
    list->games += ranking->games;
    return true;
}

static bool rate(RatingList *list, Error *error) {
    guint slices = list->slices ? list->slices->len : 1, count = list->rules.entrants->len * slices;
    list->rankings = g_new0(Ranking, count);
    for (guint i = 0; i < count; i++)
        if (!rank(list, i / slices, i % slices, error))
            return false;
    bool anchored = false;
    for (int i = 0; i < list->ranking_count; i++)
        anchored |= list->rankings[i].anchored;
    if (list->games == 0)
        return refuse_empty(error);
    if (!overall_fill(&list->overall, list->rankings, list->ranking_count, error))
        return false;
    overall_add_notes(&list->overall, list->rankings, list->ranking_count, list->notes);
    for (int i = 0; i < list->ranking_count; i++)
        ranking_add_notes(&list->rankings[i], list->notes);
    note_doubts(list);
    return anchored || !list->anchor ||
           error_input(error,
                       "--anchor: \"%.100s\" has no rating; that takes a whole round "
                       "against another player",
                       list->anchor);
}

static RatingList list_new(void) {
    return (RatingList){g_array_new(false, true, sizeof(Run)),
                        register_new(),
                        register_new(),
                        union_new(),
                        .notes = g_ptr_array_new_with_free_func(g_free),
                        .cast = cast_new()};
}

bool rating_list_build(RatingList *list, Store *store, const GArray *runs, const char *anchor,
                       const char *by, Error *error) {
    *list = list_new();
    bool ok = store_begin_reading(store, error) && load_runs(list, store, runs, error) &&
              gather(list, runs->len, NULL, error) &&
              (!by || slice_parts(list, store, by, error)) &&
              union_count(store, list->parts, error);
    if (!store_end(store, ok, error))
        return false;
    g_autoptr(GPtrArray) first_labels = g_ptr_array_new();
    for (guint i = 0; i < list->players.entrants->len; i++)
        g_ptr_array_add(first_labels, (char *)registered(&list->players, i)->label);
    tell_apart(&list->players, list->cast);
    tell_apart(&list->rules, list->cast);
    return (list->parts->len > 0 || refuse_empty(error)) &&
           (!anchor || find_anchor(list, anchor, first_labels, error)) && rate(list, error);
}

static const Run *league_run(const RatingList *list) {
    return &g_array_index(list->runs, Run, list->runs->len - 1);
}

int rating_list_entrant(const RatingList *list, int player) {
    const Plan *plan = league_run(list)->plan;
    for (int i = 0; i < (int)plan->entrants->len; i++)
        if (GPOINTER_TO_INT(g_hash_table_lookup(list->players.indices,
                                                &plan_entrant(plan, i)->identity)) == player + 1)
            return i;
    return NOBODY;
}

bool rating_list_of_league(RatingList *list, Store *store, int64_t run, bool with_own,
                           Error *error) {
    *list = list_new();
    g_autoptr(GArray) ids = g_array_new(false, false, sizeof run);
    bool ok = store_begin_reading(store, error) && store_list_runs(store, ids, error);
    while (ids->len && g_array_index(ids, int64_t, ids->len - 1) > run)
        g_array_set_size(ids, ids->len - 1);
    ok = ok && load_runs(list, store, ids, error) &&
         gather(list, ids->len - !with_own, plan_variant(league_run(list)->plan, 0), error) &&
         union_count(store, list->parts, error);
    if (!store_end(store, ok, error))
        return false;
    const Plan *plan = league_run(list)->plan;
    tell_apart(&list->players, list->cast);
    for (guint i = 0; i < list->players.entrants->len; i++) {
        int own = rating_list_entrant(list, (int)i);
        Entrant *player = registered(&list->players, i);
        player->is_retired = with_own && own == NOBODY;
        GArray *others = list->players.other_labels->pdata[i];
        for (guint other = others->len; own != NOBODY && other-- > 0;)
            if (g_str_equal(g_array_index(others, char *, other), plan_entrant(plan, own)->label))
                g_array_remove_index(others, other);
        player->label = own == NOBODY ? player->label : plan_entrant(plan, own)->label;
    }
    list->rankings = g_new0(Ranking, 1);
    return list->parts->len == 0 || rank(list, 0, 0, error);
}

void rating_list_destroy(RatingList *list) {
    for (int i = 0; i < list->ranking_count; i++)
        ranking_destroy(&list->rankings[i]);
    ranking_destroy(&list->overall);
    for (guint i = 0; i < list->runs->len; i++)
        run_clear(&g_array_index(list->runs, Run, i));
    cast_free(list->cast);
    register_clear(&list->players);
    register_clear(&list->rules);
    g_ptr_array_unref(list->notes);
    g_array_unref(list->runs);
    g_array_unref(list->parts);
    g_clear_pointer(&list->slices, g_array_unref);
    g_free(list->rankings);
}
