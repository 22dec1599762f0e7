#include "harness/config/config.h"

#include "harness/config/files.h"
#include "harness/config/moved.h"
#include "harness/config/tuning.h"
#include "harness/plan/tables.h"
#include "harness/support/words.h"

static const char unnamed[] = "experiment";

// A seed may be in quotes, since many JSON tools round large numbers.
static bool read_seed(const Reader *reader, const cJSON *node) {
    if (!node->valuestring)
        return reader_found(reader, node, "a whole number");
    g_autofree char *text = tree_plain_word(node);
    return seed_parse(text, &reader->plan->seed, reader->error) || reader_blame(reader, node);
}

static bool read_heading(const Reader *reader, const Fields *fields) {
    Plan *plan = reader->plan;
    const cJSON *name = fields->nodes[KEY_NAME];
    if (name && !cJSON_IsString(name))
        return reader_found(reader, name, "text");
    if (name)
        plan->name = plan_copy(plan, name->valuestring);
    if (fields->nodes[KEY_LOGS])
        plan->logs = plan_keep(plan, paths_join(reader->folder, fields->values[KEY_LOGS].text));
    plan->description = fields->values[KEY_DESCRIPTION].text;
    plan->record_moves = fields->values[KEY_RECORD_MOVES].integer;
    plan->pin = fields->values[KEY_PIN].integer;
    plan->reuse = fields->values[KEY_REUSE].integer;
    return (!name || roster_check_name(reader, name, plan->name)) &&
           (!fields->nodes[KEY_SEED] || read_seed(reader, fields->nodes[KEY_SEED]));
}

static bool read_plugin(const Reader *reader, const cJSON *node) {
    if (!cJSON_IsString(node))
        return reader_found(reader, node, "the path of a .c or .so file, or a list of them");
    g_autofree char *path =
        paths_resolve(reader->folder, node->valuestring, PARAM_FILE, reader->error);
    return (path && plugins_add(reader->plan->plugins, path, reader->error)) ||
           reader_blame(reader, node);
}

// A slip in it is worth knowing of even if every match names its own.
static bool check_game(const Reader *reader, const cJSON *node) {
    g_auto(Sweep) unused = {0};
    return sweep_read(reader, node, &reader->plan->plugins->match_games, &unused);
}

// The node may be absent, one value, or a list of them.
static bool read_each(const Reader *reader, const cJSON *node,
                      bool (*read_one)(const Reader *, const cJSON *)) {
    if (!cJSON_IsArray(node))
        return !node || read_one(reader, node);
    for (const cJSON *item = node->child; item; item = item->next)
        if (!read_one(reader, item))
            return false;
    return true;
}

static bool read_matches(const Reader *reader, const cJSON *matches, const Entry *defaults) {
    if (!cJSON_IsArray(matches) || !matches->child)
        return reader_found(reader, matches, "a list of matches, such as [{\"players\": [...]}]");
    if (cJSON_GetArraySize(matches) > MAX_MATCHES)
        return reader_refuse(reader, matches, "too many matches; allowed: %d", MAX_MATCHES);
    for (const cJSON *node = matches->child; node; node = node->next) {
        Fields own;
        Entry entry = *defaults;
        entry.node = node;
        if (!keys_read(reader, node, IN_MATCH, &own) || !entry_apply(reader, &own, &entry) ||
            !entry_expand(reader, &entry))
            return false;
    }
    return true;
}

// A race or a league decides how long each match is, and judges nothing but forfeits.
static bool read_budget(const Reader *reader, const Fields *fields, const Series *series) {
    static const KeyId of_matches[] = {KEY_GAMES_PER_MATCH, KEY_SPRT, KEY_PRECISION, KEY_PUBLISHED};
    Plan *plan = reader->plan;
    const cJSON *const *nodes = fields->nodes;
    plan->budget = (uint64_t)fields->values[KEY_BUDGET].integer;
    plan->check_games = (uint64_t)fields->values[KEY_RACE_CHECK_GAMES].integer;
    if (plan->check_games && plan->tournament != TOURNAMENT_RACE)
        return reader_refuse(reader, nodes[KEY_RACE_CHECK_GAMES],
                             "only a race has it; leave it out");
    if (!plan_chooses(plan))
        return !plan->budget || reader_refuse(reader, nodes[KEY_BUDGET],
                                              "only a race or a league has one; choose that kind "
                                              "of tournament, or leave it out");
    for (size_t i = 0; i < COUNT_OF(of_matches); i++)
        if (nodes[of_matches[i]])
            return reader_refuse(reader, nodes[of_matches[i]],
                                 "a race or a league chooses each match's games; give it a budget");
    if (!series->rotate)
        return reader_refuse(reader, nodes[KEY_SEATS],
                             "a race or a league would take a seat's advantage for strength; "
                             "leave it out, so that the seats rotate");
    Expect others = series->expect;
    others.has_max_forfeits = false;
    return !expect_is_given(&others) ||
           reader_refuse(reader, nodes[KEY_EXPECT], "a race or a league allows only max_forfeits");
}

// With one value of each variable. A race or a league gathers the players of all into one field.
static bool read_players(const Reader *reader, const Fields *fields) {
    if (!plan_chooses(reader->plan))
        g_ptr_array_set_size(reader->members, 0);
    return read_each(reader, fields->nodes[KEY_GAME], check_game) &&
           (!fields->nodes[KEY_ROSTER] || roster_declare(reader, fields->nodes[KEY_ROSTER]));
}

static bool read_experiment(const Reader *reader, const Fields *fields, Entry defaults) {
    const cJSON *matches = fields->nodes[KEY_MATCHES], *tournament = fields->nodes[KEY_TOURNAMENT];
    if (fields->nodes[KEY_TUNE])
        return tuning_read(reader, fields->nodes[KEY_TUNE], &defaults);
    if (matches && tournament)
        return reader_refuse(reader, tournament, "found \"matches\" too; keep one of the two");
    if (matches)
        return read_matches(reader, matches, &defaults);
    if (!tournament)
        return reader_refuse(
            reader, reader->tree.root,
            "nothing to play; add \"matches\", or \"tournament\": \"round-robin\"");
    defaults.node = tournament;
    return entry_expand(reader, &defaults);
}

static bool read_root(const Reader *reader, const cJSON *root) {
    Fields fields;
    Entry defaults = {.series.rotate = true};
    if (!keys_read(reader, root, IN_CONFIG, &fields) || !read_heading(reader, &fields) ||
        !read_each(reader, fields.nodes[KEY_PLUGINS], read_plugin) ||
        !variables_read(reader, fields.nodes[KEY_VARIABLES]) ||
        !entry_apply(reader, &fields, &defaults))
        return false;
    if (fields.nodes[KEY_TOURNAMENT] && !fields.nodes[KEY_TUNE])
        reader->plan->tournament = (Tournament)(fields.values[KEY_TOURNAMENT].integer + 1);
    bool ok = read_budget(reader, &fields, &defaults.series);
    for (int left = reader->variables->combinations - 1; ok && left >= 0; left--) {
        ok = read_players(reader, &fields) &&
             ((left && plan_chooses(reader->plan)) || read_experiment(reader, &fields, defaults));
        variables_advance(reader->variables);
    }
    return ok && variables_check_used(reader);
}

// Paths are relative to `home`.
static Plan *read_tree(ConfigTree tree, const char *home, Plugins *plugins,
                       const Overrides *overrides, Error *error) {
    g_autoptr(Plan) plan = plan_new(plugins, PLUGINS_LISTED);
    g_autofree char *folder = tree.root ? paths_resolve(".", home, PARAM_FOLDER, error) : NULL;
    g_autoptr(GPtrArray) members = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) books = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) openings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) lineups =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Variables variables = {.combinations = 1, .lineups = lineups};
    Reader reader = {tree, folder, plan, members, books, openings, &variables, error};
    plan->name = unnamed;
    return folder && read_root(&reader, tree.root) && plan_finish(plan, overrides, error)
               ? g_steal_pointer(&plan)
               : NULL;
}

// The file's name without its extension, as a name that a config could give.
static const char *name_after(Plan *plan, const char *path) {
    char *name = plan_keep(plan, g_path_get_basename(path)), *dot = strrchr(name, '.');
    if (dot)
        *dot = '\0';
    for (char *at = name; *at; at++)
        if (g_ascii_iscntrl(*at))
            *at = ' ';
    return name[strspn(name, " ")] ? name : unnamed;
}

Plan *plan_from_file(const char *path, Plugins *plugins, const Overrides *overrides, Error *error) {
    bool is_stream = g_str_has_prefix(path, "/dev/fd/") || strcmp(path, "/dev/stdin") == 0 ||
                     !g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autofree char *home = g_path_get_dirname(is_stream ? "." : path);
    g_autofree char *text = source_read(path, error);
    g_autoptr(cJSON) root = text ? tree_parse(path, text, error) : NULL;
    Plan *plan = read_tree((ConfigTree){path, text, root}, home, plugins, overrides, error);
    if (plan)
        plan->config_path = plan_copy(plan, path);
    if (plan && plan->name == unnamed && !is_stream)
        plan->name = name_after(plan, path);
    return plan;
}

Plan *plan_from_text(const char *name, const char *text, Plugins *plugins,
                     const Overrides *overrides, Error *error) {
    g_autoptr(cJSON) root = tree_parse(name, text, error);
    return read_tree((ConfigTree){name, text, root}, ".", plugins, overrides, error);
}

Plan *plan_from_config(const cJSON *config, Plugins *plugins, const Overrides *overrides,
                       Error *error) {
    return read_tree((ConfigTree){.root = config}, ".", plugins, overrides, error);
}

cJSON *config_new(const char *name) {
    cJSON *config = tree_new();
    key_set(config, KEY_NAME, name);
    return config;
}

cJSON *config_add_match(cJSON *config, const char *game, const char *const *players, int count) {
    cJSON *matches = cJSON_GetObjectItem(config, "matches"), *match = cJSON_CreateObject();
    cJSON_AddItemToArray(matches ? matches : key_add(config, KEY_MATCHES, cJSON_CreateArray()),
                         match);
    key_add(match, KEY_GAME, cJSON_CreateString(game));
    key_add(match, KEY_PLAYERS, cJSON_CreateStringArray(players, count));
    return match;
}

static bool check_files(Plan *plan, GHashTable *moves, Spec *spec, const Catalog *catalog,
                        const char **text, Error *error) {
    return spec_read(spec, catalog, *text, error) &&
           (!moves_apply(moves, spec) ||
            (spec_finish(spec, error) &&
             (*text = plan_keep(plan, spec_format(spec, SPEC_FULL, error))))) &&
           paths_finish_spec(spec, "/", error);
}

// A plug-in that a dry run does not load keeps the seats that were stored.
static bool open_game(Plan *plan, GHashTable *moves, GameVariant *variant, const Game *stored,
                      Error *error) {
    g_auto(Spec) spec = {0};
    if (!check_files(plan, moves, &spec, &plan->plugins->match_games, &variant->spec, error) ||
        !(variant->game = game_create(&spec, error)))
        return false;
    if (spec.schema->is_unloaded)
        variant->game->players = stored->players;
    return variant->game->players == stored->players ||
           error_input(error, "its number of seats has changed");
}

// One that --plugin names stands for it, if it has the same content or the stored one is gone.
static bool open_plugin(Plan *plan, GHashTable *moves, const PlanFile *file, int named,
                        Error *error) {
    const char *moved = g_hash_table_lookup(moves, file->path);
    if (plugins_have(plan->plugins, file->content) ||
        (named && !g_file_test(file->path, G_FILE_TEST_EXISTS) && (!moved || !file->content)))
        return true;
    g_autofree char *path = paths_resolve("/", moved ? moved : file->path, PARAM_FILE, error);
    if (!path)
        error_append(error, "; name it with --plugin, or run this in a folder that has it");
    return path && plugins_add(plan->plugins, path, error);
}

// The places of its ranges hold for as long as the paths between them do.
static bool move_tuned_player(Plan *plan, GHashTable *moves, Error *error) {
    g_auto(Spec) spec = {0};
    const char *old = plan->tuning.player, *new = old;
    if (!old || !check_files(plan, moves, &spec, &plan->plugins->players, &new, error))
        return !old;
    int alike = 0, growth = (int)strlen(new) - (int)strlen(old);
    while (old[alike] && old[alike] == new[alike])
        alike++;
    for (int i = 0; old != new &&i < (int)plan->ranges->len; i++) {
        TunedRange *range = plan_range(plan, i);
        if (range->at + range->length <= alike)
            continue;
        if (range->at + growth < alike || strcmp(old + range->at, new + range->at + growth) != 0)
            return error_input(error, "the tuned player has moved; tune it from its config");
        range->at += growth;
    }
    plan->tuning.player = new;
    return true;
}

static bool open_stored(Plan *plan, const Plan *stored, Error *error) {
    g_autoptr(GHashTable) moves = moves_find(stored);
    bool ok = true;
    for (int i = 0, named = plan->plugins->count; ok && i < (int)plan->plugin_files->len; i++)
        ok =
            open_plugin(plan, moves, &g_array_index(plan->plugin_files, PlanFile, i), named, error);
    for (int i = 0; ok && i < (int)plan->variants->len; i++)
        ok = open_game(plan, moves, plan_variant(plan, i), plan_variant(stored, i)->game, error) ||
             error_at(error, "%s", plan_variant(stored, i)->game->spec);
    for (int i = 0; ok && i < (int)plan->entrants->len; i++) {
        g_auto(Spec) spec = {0};
        ok = check_files(plan, moves, &spec, &plan->plugins->players, &plan_entrant(plan, i)->spec,
                         error) ||
             error_at(error, "player \"%.200s\"", plan_entrant(plan, i)->label);
    }
    return (ok && move_tuned_player(plan, moves, error)) || error_at(error, "the stored run");
}

Plan *plan_from_stored(const Plan *stored, Plugins *plugins, const Overrides *overrides,
                       Error *error) {
    g_autoptr(Plan) plan = plan_new(plugins, PLUGINS_LISTED);
    plan_copy_tables(plan, stored);
    return open_stored(plan, stored, error) && plan_finish(plan, overrides, error)
               ? g_steal_pointer(&plan)
               : NULL;
}
