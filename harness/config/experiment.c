#include "harness/config/experiment.h"

#include <ctype.h>
#include <sys/stat.h>

#include "engine/base/text.h"
#include "harness/config/config.h"
#include "harness/config/keys.h"
#include "harness/config/roster.h"
#include "harness/config/source.h"
#include "harness/plan/tables.h"
#include "harness/support/json.h"
#include "harness/support/paths.h"

// Where a config's text came from.
typedef struct {
    const char *source; // as ConfigTree.name
    const char *name;   // for an experiment that has none
    const char *folder; // as Reader.folder, but it may be relative
    bool is_file;       // `source` is its path
} Origin;

static Plan *read_config(const Origin *origin, const char *text, Plugins *plugins,
                         const Overrides *overrides, Error *error) {
    g_autoptr(Plan) plan = plan_new(plugins, PLUGINS_LISTED);
    g_autofree Draft *draft = g_new0(Draft, 1);
    g_autofree char *folder = paths_resolve(".", origin->folder, PARAM_FOLDER, error);
    Reader reader = {.folder = folder, .plan = plan, .draft = draft, .error = error};
    plan->name = plan_copy(plan, origin->name);
    plan->config_path = origin->is_file ? plan_copy(plan, origin->source) : NULL;
    bool ok = folder && config_tree_parse(&reader.tree, origin->source, text, error) &&
              config_read(&reader) && plan_finish(plan, overrides, error);
    config_tree_destroy(&reader.tree);
    return ok ? g_steal_pointer(&plan) : NULL;
}

// The file's name without its extension, as a name that a config could give.
static void name_after(const char *path, char *name, size_t size) {
    const char *slash = strrchr(path, '/');
    snprintf(name, size, "%s", slash ? slash + 1 : path);
    char *dot = strrchr(name, '.');
    if (dot)
        *dot = '\0';
    for (char *at = name; *at; at++)
        if (iscntrl((unsigned char)*at))
            *at = ' ';
    if (!name[strspn(name, " ")])
        snprintf(name, size, "experiment");
}

Plan *plan_from_file(const char *path, Plugins *plugins, const Overrides *overrides, Error *error) {
    char name[256];
    name_after(path, name, sizeof name);
    struct stat status;
    bool is_stream = strncmp(path, "/dev/fd/", 8) == 0 || strcmp(path, "/dev/stdin") == 0 ||
                     (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = source_read(path, error);
    Origin origin = {path, is_stream ? "experiment" : name, is_stream ? "." : folder, true};
    return text ? read_config(&origin, text, plugins, overrides, error) : NULL;
}

Plan *plan_from_text(const char *source, const char *text, Plugins *plugins,
                     const Overrides *overrides, Error *error) {
    g_autofree char *decoded = source_decode(source, text, strlen(text), error);
    return decoded ? read_config(&(Origin){source, "experiment", "."}, decoded, plugins, overrides,
                                 error)
                   : NULL;
}

Plan *plan_from_match(const MatchRequest *request, Plugins *plugins, const Overrides *overrides,
                      Error *error) {
    Text text;
    if (!text_begin(&text, error))
        return NULL;
    Json json = {.out = text.out};
    json_object(&json, NULL);
    json_array(&json, "matches");
    json_object(&json, NULL);
    json_string(&json, "game", request->game);
    json_array(&json, "players");
    for (int i = 0; i < request->player_count; i++)
        json_string(&json, NULL, request->players[i]);
    json_end(&json);
    json_string(&json, "seats", seats_choices[request->fixed_seats]);
    json_integer(&json, "opening_plies", request->opening_plies);
    json_string(&json, "openings", request->openings_file);
    json_string(&json, "openings_order", order_choices[request->shuffled]);
    if (request->sprt) {
        json_object(&json, "sprt");
        json_real(&json, "elo0", request->sprt->elo0);
        json_real(&json, "elo1", request->sprt->elo1);
        json_real(&json, "alpha", request->sprt->alpha);
        json_real(&json, "beta", request->sprt->beta);
        json_string(&json, "model", sprt_model_choices[request->sprt->model]);
    }
    while (json.depth > 0)
        json_end(&json);
    g_autofree char *config = text_finish(&text, error);
    return config ? read_config(&(Origin){NULL, "match", "."}, config, plugins, overrides, error)
                  : NULL;
}

static bool check_files(const Catalog *catalog, const char *text, Spec *spec, Error *error) {
    return spec_parse(spec, catalog, text, error) && paths_resolve_spec(spec, "/", error);
}

// A plug-in that a dry run does not load keeps the seats that were stored.
static bool open_game(Plan *plan, GameVariant *variant, const Game *stored, Error *error) {
    Spec spec;
    variant->game = check_files(&plan->plugins->match_games, variant->spec, &spec, error)
                        ? game_create(&spec, error)
                        : NULL;
    spec_destroy(&spec);
    if (variant->game && variant->game->type->schema.is_unloaded)
        variant->game->players = stored->players;
    return variant->game && (variant->game->players == stored->players ||
                             error_input(error, "its number of seats has changed"));
}

static bool open_stored(Plan *plan, const Plan *stored, Error *error) {
    bool ok = true;
    for (guint i = 0; ok && i < plan->plugin_files->len; i++) {
        g_autofree char *path = paths_resolve(
            "/", g_array_index(plan->plugin_files, PlanFile, i).path, PARAM_FILE, error);
        ok = path && plugins_add(plan->plugins, path, error);
    }
    for (guint i = 0; ok && i < plan->variants->len; i++)
        ok = open_game(plan, plan_variant(plan, (int)i), plan_variant(stored, (int)i)->game,
                       error) ||
             error_at(error, "%s", plan_variant(stored, (int)i)->game->spec);
    for (guint i = 0; ok && i < plan->entrants->len; i++) {
        Spec spec;
        ok = check_files(&plan->plugins->players, plan_entrant(plan, (int)i)->spec, &spec, error) ||
             error_at(error, "player \"%.200s\"", plan_entrant(plan, (int)i)->label);
        spec_destroy(&spec);
    }
    return ok || error_at(error, "the stored run");
}

Plan *plan_from_stored(const Plan *stored, Plugins *plugins, const Overrides *overrides,
                       Error *error) {
    g_autoptr(Plan) plan = plan_new(plugins, PLUGINS_LISTED);
    plan_copy_tables(plan, stored);
    return open_stored(plan, stored, error) && plan_finish(plan, overrides, error)
               ? g_steal_pointer(&plan)
               : NULL;
}
