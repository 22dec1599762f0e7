#include "harness/identity/identity.h"

#include "harness/plan/tables.h"
#include "harness/process/git.h"
#include "harness/support/files.h"
#include "harness/support/program.h"
#include "harness/support/version.h"

enum { SAMPLE_GAMES = 32 };

// A folder counts by the names and contents of all that is in it, in any order.
static bool declare(Manifest *manifest, const char *path, uint64_t *content, Error *error) {
    PlanFile row = manifest_look(manifest, path, 0);
    *content = row.content == CONTENT_WRITTEN ? 0 : row.content;
    row.is_declared = true;
    if (row.content == CONTENT_UNKNOWN)
        return error_broken(error, "cannot read %s, or it is being written", path);
    if (row.modified)
        manifest_put(manifest, path, row);
    g_autoptr(GDir) entries = *content ? g_dir_open(path, 0, NULL) : NULL;
    *content = entries ? 0 : *content;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        if (g_str_equal(name, ".git") ||
            (g_file_test(inner, G_FILE_TEST_IS_SYMLINK) && g_file_test(inner, G_FILE_TEST_IS_DIR)))
            continue;
        uint64_t own;
        if (!declare(manifest, inner, &own, error))
            return false;
        *content += own ? hash_bytes(own, name, strlen(name)) : 0;
    }
    return true;
}

// A program that is not found adds only its name; programs_check refuses it.
static bool add_word(Manifest *manifest, Word *word, uint64_t *declared, Error *error) {
    char found[PATH_MAX];
    g_autoptr(GString) text = g_string_new(word->text);
    if (word->role == WORD_PROGRAM && word->path)
        g_string_truncate(text, 0);
    else if (word->role == WORD_PROGRAM && !strchr(word->text, '/') &&
             program_find(manifest->folder, word->text, found) == 0)
        word->path = word_of(WORD_PROGRAM, found, NULL).path;
    else if (word->role == WORD_ARGUMENT && word->path && strchr(word->text + word->prefix, '/'))
        g_string_append(g_string_truncate(text, word->prefix), basename(word->path));
    uint64_t content = 0;
    if (word->path && word->role != WORD_ARGUMENT &&
        !declare(manifest, word->path, &content, error))
        return false;
    *declared += hash_scramble(content);
    manifest->identity = hash_add(hash_add(manifest->identity, content), text->len);
    manifest->identity = hash_bytes(manifest->identity, text->str, text->len);
    return true;
}

// Two bots may share a commit and a command, and differ in their folder of the repository.
static bool identify(Manifest *manifest, const Catalog *catalog, uint64_t *identity, Error *error) {
    g_auto(Spec) spec = {0};
    Commit commit;
    if (!spec_parse(&spec, catalog, manifest->spec, error) ||
        (manifest->commit && !git_find(manifest->folder, manifest->commit, &commit, error)))
        return false;
    manifest->identity = spec.schema->plugin_content;
    if (manifest->commit)
        manifest->identity = hash_bytes(manifest->identity, commit.prefix, strlen(commit.prefix));
    uint64_t declared = 0;
    for (guint i = 0; i < manifest->words->len; i++)
        if (!add_word(manifest, manifest_word(manifest, i), &declared, error))
            return false;
    if (manifest->folder) {
        PlanFile row = manifest_look(manifest, ROW_OF_SPEC, 0);
        row.content = declared;
        manifest_put(manifest, ROW_OF_SPEC, row);
    }
    g_autofree char *settings = spec_settings(&spec, error);
    *identity = manifest->identity =
        settings ? hash_bytes(manifest->identity, settings, strlen(settings)) : 0;
    return settings != NULL;
}

uint64_t identity_with_arguments(uint64_t identity, const GPtrArray *manifests) {
    for (guint i = 0; i < manifests->len; i++) {
        const Manifest *manifest = manifests->pdata[i];
        bool names_file = false;
        for (guint index = 0; manifest->folder && index < manifest->words->len; index++) {
            const Word *word = manifest_word(manifest, index);
            PlanFile row = word->path ? manifest_look(manifest, word->path, 0) : (PlanFile){0};
            identity = row.modified ? hash_add(identity, row.content) : identity;
            names_file |= row.modified && (word->role != WORD_PROGRAM || strchr(word->text, '/'));
        }
        if (manifest->folder && !manifest->commit && !names_file)
            identity = hash_bytes(identity, manifest->folder, strlen(manifest->folder));
    }
    return identity;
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

GPtrArray *plan_identify(Plan *plan, uint64_t *identity, Error *error) {
    const Plugins *plugins = plan->plugins;
    g_array_set_size(plan->files, plan->stored_files = 0);
    g_array_set_size(plan->plugin_files, 0);
    for (const Plugin *plugin = plugins->files; plugin < plugins->files + plugins->count; plugin++)
        g_array_append_vals(plan->plugin_files,
                            &(PlanFile){plan_copy(plan, plugin->path), plugin->content}, 1);
    g_autoptr(GPtrArray) manifests = manifests_new(plan, NULL);
    g_autoptr(GHashTable) disk = contents_new();
    for (guint i = 0; i < manifests->len; i++) {
        Manifest *manifest = manifests->pdata[i];
        manifest->disk = manifest->disk ? manifest->disk : g_hash_table_ref(disk);
    }
    for (int i = 0; i < (int)plan->entrants->len; i++) {
        Entrant *entrant = plan_entrant(plan, i);
        // The games of outside engines outlast an upgrade of winrate.
        entrant->code = entrant_is_engine(entrant) ? 0 : winrate_playing_code;
        if (!identify(manifests->pdata[plan->variants->len + i], &plugins->players,
                      &entrant->identity, error)) {
            error_write_before(error, "player \"%.200s\"", entrant->label);
            return NULL;
        }
    }
    for (int i = 0; i < (int)plan->variants->len; i++) {
        GameVariant *variant = plan_variant(plan, i);
        variant->code = sample_rules(variant->game);
        if (!identify(manifests->pdata[i], &plugins->match_games, &variant->identity, error))
            return NULL;
    }
    for (int i = 0; i < plugins->count; i++)
        if (!declare(manifests->pdata[manifests->len - 1], plugins->files[i].path, &(uint64_t){0},
                     error))
            return NULL;
    *identity = plan_hash(plan);
    return g_steal_pointer(&manifests);
}

char *changes_name_file(const GPtrArray *before, const GPtrArray *now) {
    char *text = NULL;
    for (guint i = 0; !text && i < MIN(before->len, now->len); i++) {
        Difference difference = {0};
        manifest_differs(before->pdata[i], now->pdata[i], &difference);
        text = difference_describe(&difference);
    }
    return text;
}

char *changes_describe(const GPtrArray *before, const GPtrArray *now) {
    char *text = changes_name_file(before, now);
    if (!text)
        text = plan_describe_difference(manifest_of(before, 1)->plan, manifest_of(now, 1)->plan);
    return text ? text : g_strdup("a file that it used has changed");
}
