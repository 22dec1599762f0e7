#include "harness/cli/outputs.h"

#include <stdlib.h>
#include <unistd.h>

#include "harness/experiment/arena.h"
#include "harness/experiment/paths.h"
#include "harness/protocol/players.h"
#include "harness/words.h"

static bool add_player_file(FileList *list, const char *folder, const char *name, Error *error) {
    char *path = paths_join(folder, name, error);
    bool ok = path &&
              (access(path, F_OK) != 0 || file_list_add(list, "a player", path, &file_read, error));
    free(path);
    return ok;
}

static bool add_words(FileList *list, const char *folder, const char *text, Error *error) {
    char **words = words_split(text, error);
    bool ok = words;
    for (char **word = words; ok && *word; word++) {
        const char *equals = strchr(*word, '=');
        ok = add_player_file(list, folder, *word, error) &&
             (!equals || add_player_file(list, folder, equals + 1, error));
    }
    free(words);
    return ok;
}

// Text that is no player's spec adds nothing.
static bool add_player(FileList *list, const char *text, Error *error) {
    Spec spec;
    if (!spec_parse(&spec, &player_catalog, text, &(Error){0}))
        return true;
    const char *folder = ".";
    const Param *params = spec.schema->params;
    for (int i = 0; i < spec.schema->param_count; i++)
        if (params[i].type == PARAM_FOLDER && spec.values[i].set)
            folder = spec.values[i].text;
    bool ok = true;
    for (int i = 0; ok && i < spec.schema->param_count; i++)
        if (spec.values[i].set && params[i].type == PARAM_FILE)
            ok = add_player_file(list, ".", spec.values[i].text, error);
        else if (spec.values[i].set && params[i].type >= PARAM_COMMAND)
            ok = add_words(list, folder, spec.values[i].text, error);
    spec_destroy(&spec);
    return ok;
}

static bool add_experiment(FileList *list, const Experiment *experiment, Error *error) {
    const ExperimentArena *arena = experiment->arena;
    bool ok = true;
    for (const Book *book = arena->books; ok && book; book = book->next)
        ok = !book->path || file_list_add(list, "the openings", book->path, &file_read, error);
    for (int i = 0; ok && i < arena->member_count; i++)
        ok = add_player(list, arena->members[i].entrant.spec, error);
    return ok;
}

static bool add_flag(FileList *list, const Flag *flag, const char *text, char *role, Error *error) {
    if (!flag->use && flag->param.type != PARAM_FILE)
        return add_player(list, text, error);
    snprintf(role, FLAG_TEXT, "--%s", flag->param.name);
    return file_list_add(list, role, text, flag->use ? flag->use : &file_read, error);
}

bool outputs_check(const Call *call, const Experiment *experiment, Error *error) {
    const Command *command = call->command;
    char roles[MAX_FLAGS][FLAG_TEXT];
    FileList list = {0};
    bool ok = file_list_add_streams(&list, error);
    for (int i = 0; ok && i < MAX_FLAGS && command->flags[i]; i++)
        if (call->values[i].text)
            ok = add_flag(&list, command->flags[i], call->values[i].text, roles[i], error);
    for (int i = 0; ok && i < call->argument_count; i++)
        ok = command->argument_use ? file_list_add(&list, "an argument", call->arguments[i],
                                                   command->argument_use, error)
                                   : add_player(&list, call->arguments[i], error);
    ok = ok && (!experiment || add_experiment(&list, experiment, error));
    file_list_destroy(&list);
    return ok;
}
