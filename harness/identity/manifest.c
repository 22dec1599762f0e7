#include "harness/identity/manifest.h"

#include "harness/support/files.h"
#include "harness/support/words.h"

enum { HASH_DIGITS = 16 };

static int compare_paths(const void *a, const void *b, G_GNUC_UNUSED void *context) {
    return strcmp(a, b);
}

static void clear(void *block) {
    Manifest *manifest = block;
    g_array_unref(manifest->words);
    g_free(manifest->writes);
    g_free(manifest->env);
    g_tree_unref(manifest->files);
    g_clear_pointer(&manifest->disk, g_hash_table_unref);
}

static void release(void *manifest) {
    g_rc_box_release_full(manifest, clear);
}

static char **split_param(const Spec *spec, const char *name) {
    return spec_text(spec, name) ? words_split(spec_text(spec, name), &(Error){0}) : NULL;
}

static Manifest *manifest_new(Plan *plan, int reader, const Catalog *catalog, const char *label,
                              const char *text, uint64_t identity) {
    Manifest *manifest = g_rc_box_new(Manifest);
    *manifest =
        (Manifest){plan, reader,   label,
                   text, identity, .files = g_tree_new_full(compare_paths, NULL, NULL, g_free)};
    g_auto(Spec) spec = {0};
    if (!catalog || !spec_parse(&spec, catalog, text, &(Error){0}) || spec.schema->is_unloaded) {
        manifest->words = g_array_new(false, false, sizeof(Word));
        return manifest;
    }
    manifest->words = dependencies_list(&spec);
    manifest->folder = g_intern_string(spec_text(&spec, "dir"));
    manifest->commit = g_intern_string(spec_text(&spec, "git"));
    manifest->writes = split_param(&spec, "writes");
    manifest->env = split_param(&spec, "env");
    manifest->lists_files = spec_text(&spec, "files");
    g_autofree char *settings = spec_settings(&spec, &(Error){0});
    manifest->settings = settings ? hash_bytes(0, settings, strlen(settings)) : 0;
    return manifest;
}

static PlanFile *keep_row(Manifest *manifest, const char *path, PlanFile row) {
    PlanFile *kept = g_tree_lookup(manifest->files, path);
    row.path = g_intern_string(path);
    row.variables = g_intern_string(row.variables);
    row.names = g_intern_string(row.names);
    if (!kept)
        g_tree_insert(manifest->files, (char *)row.path, kept = g_new(PlanFile, 1));
    *kept = row;
    return kept;
}

// A release kept one list of files for the whole run.
static void load_rows(GPtrArray *manifests, const Plan *plan, const char *started) {
    for (guint i = 0; i < plan->files->len; i++) {
        PlanFile row = g_array_index(plan->files, PlanFile, i);
        if (row.reader > 0 && (guint)row.reader <= manifests->len)
            keep_row(manifest_of(manifests, row.reader), row.path, row);
        for (guint j = 0; row.reader == 0 && j < manifests->len; j++)
            keep_row(manifests->pdata[j], row.path, row);
    }
    g_autoptr(GDateTime) start = started ? g_date_time_new_from_iso8601(started, NULL) : NULL;
    for (guint i = 0; started && i < manifests->len; i++) {
        Manifest *manifest = manifests->pdata[i];
        if (manifest->folder && !g_tree_lookup(manifest->files, ROW_OF_SPEC))
            manifest->unwatched_since = start && plan->files->len ? g_date_time_to_unix(start) : 1;
    }
}

GPtrArray *manifests_new(Plan *plan, const char *started) {
    GPtrArray *manifests = g_ptr_array_new_with_free_func(release);
    for (int i = 0; i < (int)plan->variants->len; i++) {
        const GameVariant *game = plan_variant(plan, i);
        g_ptr_array_add(manifests, manifest_new(plan, i + 1, &plan->plugins->match_games,
                                                "the referee", game->spec, game->identity));
    }
    g_autoptr(GHashTable) by_spec = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < (int)plan->entrants->len; i++) {
        const Entrant *player = plan_entrant(plan, i);
        Manifest *manifest = g_hash_table_lookup(by_spec, player->spec);
        manifest = manifest ? g_rc_box_acquire(manifest)
                            : manifest_new(plan, (int)manifests->len + 1, &plan->plugins->players,
                                           player->label, player->spec, player->identity);
        g_hash_table_insert(by_spec, (char *)player->spec, manifest);
        g_ptr_array_add(manifests, manifest);
    }
    uint64_t plugins = 0;
    for (guint i = 0; i < plan->plugin_files->len; i++)
        plugins = hash_add(plugins, g_array_index(plan->plugin_files, PlanFile, i).content);
    g_ptr_array_add(manifests,
                    manifest_new(plan, (int)manifests->len + 1, NULL, "a plug-in", "", plugins));
    load_rows(manifests, plan, started);
    return manifests;
}

PlanFile *manifest_put(Manifest *manifest, const char *path, PlanFile row) {
    row.reader = manifest->reader;
    PlanFile *kept = keep_row(manifest, path, row);
    if (row.content != CONTENT_UNKNOWN)
        g_array_append_vals(manifest->plan->files, kept, 1);
    return kept;
}

// Python stats the source of each file in its cache. Closing the database would lift its locks.
static bool is_exempt(const Manifest *manifest, const char *path) {
    for (char **name = manifest->writes; name && *name; name++)
        if (is_within(path, word_of(WORD_LISTED, *name, manifest->folder).path))
            return true;
    const char *database = manifest->plan->database;
    return strstr(path, "/__pycache__") ||
           (database && g_str_has_prefix(path, database) && strchr("-", path[strlen(database)]));
}

static const char *leave_out_env(const Manifest *manifest, const char *variables) {
    for (char **pair = manifest->env; variables && pair && *pair; pair++) {
        g_autofree char *name = g_strdup_printf(" %.*s=", (int)strcspn(*pair, "="), *pair);
        g_autoptr(GString) rest = g_string_new(variables);
        const char *at = strstr(variables, name);
        if (at)
            g_string_erase(rest, at - variables, (gssize)strlen(name) + HASH_DIGITS);
        variables = g_intern_string(rest->str);
    }
    return variables;
}

PlanFile manifest_look(const Manifest *manifest, const char *path, uint64_t stamp) {
    if (is_exempt(manifest, path))
        return (PlanFile){path, CONTENT_WRITTEN};
    PlanFile row = g_str_equal(path, ROW_OF_SPEC)
                       ? (PlanFile){.variables = variables_of_command(manifest->spec)}
                       : contents_look(manifest->disk, path, stamp);
    row.variables = leave_out_env(manifest, row.variables);
    if (manifest->commit && strstr(path, manifest->commit)) // its build, which may be done again
        row = (PlanFile){.content = CONTENT_OTHER, .variables = row.variables};
    row.path = path;
    return row;
}

PlanFile manifest_recall(const Manifest *manifest, const char *path) {
    const PlanFile *row = g_tree_lookup(manifest->files, path);
    if (row)
        return *row;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_strconcat("/", basename(path), "/", NULL);
    row = g_tree_lookup(manifest->files, folder);
    return (PlanFile){path, row && row->names && !strstr(row->names, name) ? CONTENT_MISSING
                                                                           : CONTENT_UNKNOWN};
}
