#include "harness/cli/command.h"

#include <popt.h>
#include <unistd.h>

#include "harness/support/words.h"

enum { HELP_OPTION = MAX_FLAGS + 1 };

const Command *command_find(const Command *const *commands, const char *name, Error *error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (; *commands; commands++) {
        if (strcasecmp(name, (*commands)->name) == 0)
            return *commands;
        g_ptr_array_add(names, (char *)(*commands)->name);
    }
    error_input(error, "unknown command \"%.200s\"", name);
    error_suggest(error, name, (const char *const *)names->pdata, names->len);
    return NULL;
}

Param flag_param(const Flag *flag) {
    Param param = flag->key ? config_keys[flag->key].param : flag->param;
    param.name = flag->param.name;
    param.help = flag->param.help ? flag->param.help : param.help;
    return param;
}

const ParamValue *call_value(const Call *call, const Flag *flag) {
    static const ParamValue unset = {0};
    for (int i = 0; call->command->flags[i]; i++)
        if (call->command->flags[i] == flag)
            return &call->values[i];
    return &unset;
}

bool call_argument(const Call *call, int index, const Param *param, ParamValue *value,
                   Error *error) {
    *value = (ParamValue){0};
    return param_parse(param, call->arguments[index], value, error) ||
           error_at(error, "%s", param->name);
}

static bool refuse_option(const Command *command, const char *found, int problem, Error *error) {
    if (problem != POPT_ERROR_BADOPT)
        return error_input(error, "%.200s: %s; see `winrate %s --help`", found,
                           poptStrerror(problem), command->name);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(names, g_strdup("--help"));
    for (int i = 0; command->flags[i]; i++)
        g_ptr_array_add(names, g_strconcat("--", command->flags[i]->param.name, NULL));
    g_autofree char *name = g_strndup(found, MIN(strcspn(found, "="), 63));
    error_input(error, "unknown option \"%s\" of %s", name, command->name);
    error_suggest(error, name, (const char *const *)names->pdata, names->len);
    return false;
}

static bool set_flag(Call *call, int index, const char *text, Error *error) {
    Param param = flag_param(call->command->flags[index]);
    g_autoptr(GString) repeats = g_string_new(call->values[index].text);
    words_append(repeats, (char *[]){(char *)text, NULL});
    return param_parse(&param, param.type == PARAM_FILES ? repeats->str : text,
                       &call->values[index], error) ||
           error_at(error, "--%s", param.name);
}

static bool read_words(Call *call, poptContext context, Error *error) {
    int option;
    while ((option = poptGetNextOpt(context)) > 0) {
        call->wants_help |= option == HELP_OPTION;
        g_autofree char *text = poptGetOptArg(context);
        if (option != HELP_OPTION && !set_flag(call, option - 1, text ? text : "true", error))
            return false;
    }
    char **arguments = g_strdupv((char **)poptGetArgs(context));
    call->arguments = (const char *const *)arguments;
    call->argument_count = arguments ? (int)g_strv_length(arguments) : 0;
    return option == -1 ||
           refuse_option(call->command, poptBadOption(context, POPT_BADOPTION_NOALIAS), option,
                         error);
}

static bool check_arguments(const Call *call, Error *error) {
    const Command *command = call->command;
    g_auto(GStrv) names = g_strsplit(command->usage, " ", 0);
    int least = 0, most = 0;
    for (; names[most] && *names[most] != '-'; most++)
        least += *names[most] != '[';
    if (call->arguments && call->argument_count > most && !strstr(command->usage, "..."))
        error_input(error, "stray argument \"%.200s\"", call->arguments[most]);
    else if (call->argument_count < (command->or_config ? 1 : least))
        error_input(error, "too few arguments");
    else
        return true;
    error_append(error, "; usage: winrate %s %s%s[OPTION...]", command->name, command->usage,
                 *command->usage ? " " : "");
    return false;
}

static bool fill_defaults(Call *call, Error *error) {
    for (int i = 0; call->command->flags[i]; i++) {
        Param param = flag_param(call->command->flags[i]);
        if (call->values[i].given)
            continue;
        if (param.required)
            return error_input(error, "%s needs --%s: %s", call->command->name, param.name,
                               param.help);
        if (param.fallback && !set_flag(call, i, param.fallback, error))
            return false;
        call->values[i].given = false;
    }
    return true;
}

bool call_parse(Call *call, int count, const char **words, Error *error) {
    // popt hands over the text only: its own reading of numbers is too lax.
    struct poptOption options[MAX_FLAGS + 2] = {{"help", 'h', POPT_ARG_NONE, .val = HELP_OPTION}};
    for (int i = 0; call->command->flags[i]; i++) {
        Param param = flag_param(call->command->flags[i]);
        options[i + 1] = (struct poptOption){
            param.name, 0, param.type == PARAM_BOOLEAN ? POPT_ARG_NONE : POPT_ARG_STRING,
            .val = i + 1};
    }
    // If it saw POSIXLY_CORRECT, popt would take an option after an argument for an argument.
    char **environment = environ, *nothing = NULL;
    environ = &nothing;
    poptContext context = poptGetContext("winrate", count, words, options, POPT_CONTEXT_NO_EXEC);
    environ = environment;
    bool ok = context ? read_words(call, context, error) : error_memory(error);
    poptFreeContext(context);
    return ok && (call->wants_help || (check_arguments(call, error) && fill_defaults(call, error)));
}

void call_clear(Call *call) {
    for (int i = 0; i < MAX_FLAGS; i++)
        param_destroy(&call->values[i]);
    g_strfreev((char **)call->arguments);
    plugins_destroy(call->plugins);
}
