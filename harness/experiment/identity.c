#include "harness/experiment/identity.h"

#include <stdlib.h>

#include "harness/experiment/arena.h"
#include "harness/experiment/dependencies.h"
#include "harness/experiment/stored.h"
#include "harness/protocol/git.h"

typedef struct {
    uint64_t hash;
    Inputs *inputs;
} Fingerprint;

Inputs *experiment_inputs(const Experiment *experiment) {
    return &experiment->arena->inputs;
}

static bool add_dependency(void *context, const Dependency *dependency, Error *error) {
    Fingerprint *print = context;
    uint64_t content = 0;
    if (dependency->path &&
        !inputs_add(print->inputs, dependency->path, dependency->may_be_log, &content, error))
        return false;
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

static bool spec_identity(const Experiment *experiment, const Catalog *catalog, const char *text,
                          uint64_t *identity, Error *error) {
    Spec spec;
    if (!spec_parse(&spec, catalog, text, error))
        return false;
    Fingerprint print = {.hash = spec.schema->plugin_content,
                         .inputs = experiment_inputs(experiment)};
    char *settings =
        add_commit(&print, &spec, error) && dependencies_visit(&spec, add_dependency, &print, error)
            ? format_settings(&spec, error)
            : NULL;
    bool ok = settings != NULL;
    *identity = ok ? hash_bytes(print.hash, settings, strlen(settings)) : 0;
    free(settings);
    spec_destroy(&spec);
    return ok;
}

bool player_identity(const Experiment *experiment, const char *spec, uint64_t *identity,
                     Error *error) {
    return spec_identity(experiment, experiment->catalogs.players, spec, identity, error);
}

bool game_identity(const Experiment *experiment, const Game *game, uint64_t *identity,
                   Error *error) {
    return spec_identity(experiment, experiment->catalogs.games,
                         arena_game_spec(experiment->arena, game), identity, error);
}

bool experiment_identity(const Experiment *experiment, uint64_t *identity, Error *error) {
    const ExperimentArena *arena = experiment->arena;
    uint64_t sum = 0, hash; // a sum, so the order in which players are declared makes no difference
    for (int i = 0; i < arena->member_count; i++) {
        const Entrant *entrant = &arena->members[i].entrant;
        if (!arena->members[i].plays)
            continue;
        if (!player_identity(experiment, entrant->spec, &hash, error))
            return error_at(error, "player \"%.200s\"", entrant->label);
        sum += hash_bytes(hash, entrant->label, strlen(entrant->label));
    }
    for (int i = 0; i < arena->variant_count; i++) {
        if (!game_identity(experiment, arena->variants[i].game, &hash, error))
            return false;
        sum += hash;
    }
    const Plugins *plugins = experiment->plugins;
    for (int i = 0; i < plugins->count; i++) {
        sum += plugins->files[i].content;
        if (plugins->use == PLUGINS_LOADED &&
            !inputs_add(experiment_inputs(experiment), plugins->files[i].path, false, &hash, error))
            return false;
    }
    char *text = stored_format(experiment, true, error);
    if (!text)
        return false;
    *identity = hash_bytes(sum, text, strlen(text));
    free(text);
    return true;
}
