#include "harness/cli/outputs.h"

#include "harness/cli/flags.h"
#include "harness/identity/dependencies.h"
#include "harness/plan/plan.h"

static bool add_dependency(void *list, const Dependency *dependency, Error *error) {
    return !dependency->path ||
           file_list_add(list, "a player or referee", dependency->path, &file_read, error);
}

// Text that is no player's spec adds nothing.
static bool add_player(FileList *list, const Catalog *players, const char *text, Error *error) {
    Spec spec;
    if (!spec_parse(&spec, players, text, &(Error){0}))
        return true;
    bool ok = dependencies_visit(&spec, add_dependency, list, error);
    spec_destroy(&spec);
    return ok;
}

static bool add_experiment(FileList *list, const Plan *plan, Error *error) {
    bool ok = !plan->config_path ||
              file_list_add(list, "the config", plan->config_path, &file_read, error);
    for (guint i = 0; ok && i < plan->variants->len; i++) // a referee is a program too
        ok = add_player(list, &plan->plugins->match_games, plan_variant(plan, (int)i)->spec, error);
    for (guint i = 0; ok && i < plan->book_paths->len; i++)
        ok = file_list_add(list, "the openings", plan->book_paths->pdata[i], &file_read, error);
    for (guint i = 0; ok && i < plan->entrants->len; i++)
        ok = add_player(list, &plan->plugins->players, plan_entrant(plan, (int)i)->spec, error);
    return ok;
}

static bool add_flag(FileList *list, const Catalog *players, const Flag *flag, const char *text,
                     char *role, Error *error) {
    if (!flag->use && flag->param.type != PARAM_FILE)
        return add_player(list, players, text, error);
    snprintf(role, FLAG_TEXT, "--%s", flag->param.name);
    return file_list_add(list, role, text, flag->use ? flag->use : &file_read, error);
}

bool outputs_check(const Call *call, const Plan *plan, Error *error) {
    const Command *command = call->command;
    char roles[MAX_FLAGS][FLAG_TEXT];
    const Catalog *players = &call->plugins->players;
    FileList list = {0};
    bool ok = file_list_add_streams(&list, error);
    for (int i = 0; ok && i < MAX_FLAGS && command->flags[i]; i++)
        if (call->values[i].text)
            ok = add_flag(&list, players, command->flags[i], call->values[i].text, roles[i], error);
    for (int i = 0; ok && i < call->argument_count; i++)
        ok = command->argument_use ? file_list_add(&list, "an argument", call->arguments[i],
                                                   command->argument_use, error)
                                   : add_player(&list, players, call->arguments[i], error);
    for (int i = 0; ok && i < call->plugins->count; i++)
        ok = file_list_add(&list, "a plug-in", call->plugins->files[i].path, &file_read, error);
    if (ok && plan && plan->logs && !call_value(call, &flag_logs)->given)
        ok = file_list_add(&list, "logs", plan->logs, flag_logs.use, error);
    ok = ok && (!plan || add_experiment(&list, plan, error));
    file_list_destroy(&list);
    return ok;
}
