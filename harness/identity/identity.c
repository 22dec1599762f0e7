#include "harness/identity/identity.h"

#include "harness/identity/dependencies.h"
#include "harness/plan/tables.h"
#include "harness/process/git.h"
#include "harness/support/version.h"

enum { SAMPLE_GAMES = 32 };

typedef struct {
    uint64_t hash;
    Plan *plan;
    Inputs *inputs;
} Fingerprint;

static bool add_dependency(void *context, const Dependency *dependency, Error *error) {
    Fingerprint *print = context;
    uint64_t content = 0;
    if (dependency->path &&
        !inputs_add(print->inputs, dependency->path, dependency->may_be_log, &content, error))
        return false;
    if (dependency->path)
        g_array_append_vals(print->plan->files,
                            &(PlanFile){plan_copy(print->plan, dependency->path), content}, 1);
    print->hash = hash_add(hash_add(print->hash, content), dependency->length);
    print->hash = hash_bytes(print->hash, dependency->text, dependency->length);
    return true;
}

// Two bots may share a commit and a command, and differ in their folder of the repository.
static bool add_commit(Fingerprint *print, const Spec *spec, Error *error) {
    Commit commit;
    if (!spec_text(spec, "git"))
        return true;
    if (!git_find(spec_text(spec, "dir"), spec_text(spec, "git"), &commit, error))
        return false;
    print->hash = hash_bytes(print->hash, commit.prefix, strlen(commit.prefix));
    return true;
}

// What is left once the paths, and what changes no game, are taken out.
static char *format_settings(Spec *spec, Error *error) {
    for (int i = 0; i < spec->schema->param_count; i++) {
        const Param *param = &spec->schema->params[i];
        if (param->type >= PARAM_FILE ||
            (!spec->schema->plugin_content && strcmp(param->name, "trace") == 0))
            spec->values[i].set = false;
    }
    return spec_format(spec, SPEC_SHORT, error);
}

static bool identify(Plan *plan, Inputs *inputs, const Catalog *catalog, const char *text,
                     uint64_t *identity, Error *error) {
    Spec spec;
    if (!spec_parse(&spec, catalog, text, error))
        return false;
    guint first_file = plan->files->len;
    Fingerprint print = {spec.schema->plugin_content, plan, inputs};
    g_autofree char *settings =
        add_commit(&print, &spec, error) && dependencies_visit(&spec, add_dependency, &print, error)
            ? format_settings(&spec, error)
            : NULL;
    spec_destroy(&spec);
    *identity = settings ? hash_bytes(print.hash, settings, strlen(settings)) : 0;
    for (guint i = first_file; i < plan->files->len; i++)
        g_array_index(plan->files, PlanFile, i).reader = *identity;
    return settings != NULL;
}

// A hash of some random games, which stays the same for as long as the rules do.
static uint64_t sample_rules(const Game *game) {
    uint64_t hash = 1;
    for (uint64_t i = 0; game->ops->moves && i < SAMPLE_GAMES; i++) {
        Rng rng = rng_stream(0, i, 0);
        State state;
        game->ops->start(game, &state, &rng);
        for (int ply = 0; ply < MAX_PLIES && !game_is_over(&state); ply++) {
            game_deal(game, &state, &rng);
            Move move = game_random_move(game, &state, &rng);
            char text[MOVE_TEXT];
            hash = hash_bytes(hash, text, (size_t)game->ops->format_move(game, move, text));
            game->ops->play(game, &state, move);
        }
        Outcome outcome = game->ops->outcome(game, &state);
        hash = hash_add(hash, (uint64_t)outcome.winner);
        for (int seat = 0; seat < game->players; seat++)
            hash = hash_add(hash_add(hash, game->has_scores ? (uint64_t)outcome.scores[seat] : 0),
                            game->has_points ? (uint64_t)outcome.points[seat] : 0);
    }
    return hash;
}

static bool add_plugins(Plan *plan, Inputs *inputs, Error *error) {
    const Plugins *plugins = plan->plugins;
    for (const Plugin *plugin = plugins->files; plugin < plugins->files + plugins->count;
         plugin++) {
        PlanFile file = {plan_copy(plan, plugin->path), plugin->content};
        g_array_append_val(plan->plugin_files, file);
        g_array_append_val(plan->files, file);
        if (plugins->use == PLUGINS_LOADED &&
            !inputs_add(inputs, file.path, false, &(uint64_t){0}, error))
            return false;
    }
    return true;
}

bool plan_identify(Plan *plan, Inputs *inputs, uint64_t *identity, Error *error) {
    g_array_set_size(plan->files, 0);
    g_array_set_size(plan->plugin_files, 0);
    for (guint i = 0; i < plan->entrants->len; i++) {
        Entrant *entrant = plan_entrant(plan, (int)i);
        // The games of outside engines outlast an upgrade of winrate.
        entrant->code = entrant_is_engine(entrant) ? 0 : winrate_playing_code;
        if (!identify(plan, inputs, &plan->plugins->players, entrant->spec, &entrant->identity,
                      error))
            return error_at(error, "player \"%.200s\"", entrant->label);
    }
    for (guint i = 0; i < plan->variants->len; i++) {
        GameVariant *variant = plan_variant(plan, (int)i);
        variant->code = sample_rules(variant->game);
        if (!identify(plan, inputs, &plan->plugins->match_games, variant->spec, &variant->identity,
                      error))
            return false;
    }
    if (!add_plugins(plan, inputs, error))
        return false;
    *identity = plan_hash(plan);
    return true;
}

enum { MOST_FILES_NAMED = 5 };

static GHashTable *index_files(const Plan *plan) {
    GHashTable *files = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < plan->files->len; i++) {
        PlanFile *file = &g_array_index(plan->files, PlanFile, i);
        g_hash_table_insert(files, (char *)file->path, file);
    }
    return files;
}

// Names the files of one plan that the other has with other content, or else those that it lacks.
static char *name_files(const Plan *plan, const Plan *other, bool lacking, const char *verb) {
    g_autoptr(GHashTable) own = index_files(plan);
    g_autoptr(GHashTable) others = index_files(other);
    g_autoptr(GString) text = g_string_new(NULL);
    int count = 0;
    for (guint i = 0; i < plan->files->len; i++) {
        const PlanFile *file = &g_array_index(plan->files, PlanFile, i);
        const PlanFile *same = g_hash_table_lookup(others, file->path);
        if (g_hash_table_remove(own, file->path) &&
            (lacking ? !same : same && same->content != file->content) &&
            count++ < MOST_FILES_NAMED)
            g_string_append_printf(text, "%s%.300s", count > 1 ? ", " : "", file->path);
    }
    if (count > MOST_FILES_NAMED)
        g_string_append_printf(text, " and %d more", count - MOST_FILES_NAMED);
    return count ? g_strdup_printf("%s %s", text->str, verb) : NULL;
}

char *changes_describe(const Plan *before, const Plan *now) {
    char *text = name_files(now, before, false, "changed");
    text = text ? text : plan_describe_difference(before, now);
    text = text ? text : name_files(before, now, true, "went away");
    text = text ? text
                : name_files(now, before, true,
                             "appeared (if an engine writes it, list it under writes)");
    return text ? text : g_strdup("a file that it used has changed");
}
