#include "harness/experiment/experiment.h"

#include <ctype.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "harness/experiment/config.h"
#include "harness/experiment/paths.h"
#include "harness/experiment/source.h"
#include "harness/plugins/unloaded.h"

static const char stored_source[] = "the stored config";

// Where a config's text came from.
typedef struct {
    const char *source; // as ConfigTree.name
    const char *name;   // for an experiment that has none
    const char *folder; // as Reader.folder, but it may be relative
    bool is_file;       // `source` is its path
} Origin;

static bool read_config(Experiment *experiment, const Origin *origin, const char *text,
                        const Overrides *overrides, Error *error) {
    *experiment = (Experiment){.arena = allocate(1, sizeof(ExperimentArena), error)};
    if (!experiment->arena)
        return false;
    Reader reader = {.experiment = experiment, .arena = experiment->arena, .error = error};
    if (overrides)
        reader.overrides = *overrides;
    Plugins *plugins = reader.overrides.plugins;
    if (!plugins)
        plugins = reader.arena->own_plugins =
            plugins_create(origin->folder ? PLUGINS_LISTED : PLUGINS_NAMED);
    if (plugins) {
        experiment->plugins = plugins;
        experiment->catalogs = (Catalogs){&plugins->match_games, &plugins->players};
        experiment->name = reader_copy(&reader, origin->name);
    }
    if (origin->folder)
        reader.folder =
            reader_keep(&reader, paths_resolve(".", origin->folder, PARAM_FOLDER, error));
    if (origin->is_file)
        reader.arena->config_path = reader_copy(&reader, origin->source);
    bool ok = experiment->name && (reader.folder || !origin->folder) &&
              (reader.arena->config_path || !origin->is_file) &&
              config_tree_parse(&reader.tree, origin->source, text, error) && config_read(&reader);
    config_tree_destroy(&reader.tree);
    if (!ok)
        experiment_destroy(experiment);
    return ok;
}

static bool read_bytes(Experiment *experiment, const Origin *origin, const char *bytes,
                       const Overrides *overrides, Error *error) {
    char *text = source_decode(origin->source, bytes, strlen(bytes), error);
    bool ok = text && read_config(experiment, origin, text, overrides, error);
    free(text);
    return ok;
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

bool experiment_from_file(Experiment *experiment, const char *path, const Overrides *overrides,
                          Error *error) {
    *experiment = (Experiment){0};
    char name[256];
    name_after(path, name, sizeof name);
    struct stat status;
    bool is_stream = strncmp(path, "/dev/fd/", 8) == 0 || strcmp(path, "/dev/stdin") == 0 ||
                     (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
    char *copy = duplicate(path, error), *text = copy ? source_read(path, error) : NULL;
    Origin origin = {path, is_stream ? "experiment" : name, is_stream ? "." : dirname(copy), true};
    bool ok = text && read_config(experiment, &origin, text, overrides, error);
    free(text);
    free(copy);
    return ok;
}

bool experiment_from_text(Experiment *experiment, const char *source, const char *text,
                          const Overrides *overrides, Error *error) {
    *experiment = (Experiment){0};
    return read_bytes(experiment, &(Origin){source, "experiment", "."}, text, overrides, error);
}

bool experiment_from_stored(Experiment *experiment, const char *text, Error *error) {
    *experiment = (Experiment){0};
    return read_bytes(experiment, &(Origin){stored_source, "experiment"}, text, NULL, error);
}

bool experiment_read_again(Experiment *experiment, const Experiment *stored,
                           const Overrides *overrides, Error *error) {
    *experiment = (Experiment){0};
    char *text = experiment_to_json(stored, error);
    bool ok = text && experiment_from_text(experiment, stored_source, text, overrides, error);
    free(text);
    return ok;
}

bool experiment_from_match(Experiment *experiment, const MatchRequest *request, Error *error) {
    *experiment = (Experiment){0};
    char *text = stored_format_request(request, error);
    bool ok = text && read_config(experiment, &(Origin){NULL, "match", "."}, text,
                                  &request->overrides, error);
    free(text);
    return ok;
}

bool experiment_take_rules(Experiment *experiment, const Plugins *plugins, Error *error) {
    ExperimentArena *arena = experiment->arena;
    for (GameVariant *variant = arena->variants; variant < arena->variants + arena->variant_count;
         variant++) {
        Game *stored = variant->game;
        const Schema *schema = game_is_unloaded(stored)
                                   ? catalog_find(&plugins->games, stored->type->schema.name, error)
                                   : NULL;
        if (!schema || schema->is_unloaded)
            continue;
        Game *game = game_open_from(&plugins->games, variant->spec, NULL, error);
        if (!game || game->players != stored->players || game->has_scores != stored->has_scores) {
            if (game)
                error_input(error, "its seats or its scores have changed");
            game_close(game);
            error_append(error, "; load the plug-in that played the run, or none");
            return error_at(error, "the stored game %s", stored->spec);
        }
        for (int i = 0; i < experiment->match_count; i++)
            if (experiment->matches[i].game == stored)
                experiment->matches[i].game = game;
        variant->game = game;
        game_close(stored);
    }
    return true;
}

void experiment_destroy(Experiment *experiment) {
    free(experiment->matches);
    arena_close(experiment->arena);
    *experiment = (Experiment){0};
}
