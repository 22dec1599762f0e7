#include "harness/cli/call.h"

#include <stdlib.h>
#include <unistd.h>

#include "engine/base/text.h"
#include "harness/support/words.h"

enum { HELP_OPTION = MAX_FLAGS + 1, MOST_COMMANDS = 64 };

const Command *command_find(const char *name, Error *error) {
    const char *names[MOST_COMMANDS];
    int count = 0;
    for (; count < MOST_COMMANDS && command_at(count); count++) {
        names[count] = command_at(count)->name;
        if (strcasecmp(name, names[count]) == 0)
            return command_at(count);
    }
    error_input(error, "unknown command \"%.200s\"", name);
    error_suggest(error, name, names, (size_t)count);
    return NULL;
}

int command_flag_count(const Command *command) {
    int count = 0;
    while (count < MAX_FLAGS && command->flags[count])
        count++;
    return count;
}

const ParamValue *call_value(const Call *call, const Flag *flag) {
    static const ParamValue unset = {0};
    for (int i = 0; i < command_flag_count(call->command); i++)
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

static bool refuse_option(const CommandLine *line, int problem, Error *error) {
    const Command *command = line->call.command;
    const char *found = poptBadOption(line->context, POPT_BADOPTION_NOALIAS);
    if (problem != POPT_ERROR_BADOPT)
        return error_input(error, "%.200s: %s; see `winrate %s --help`", found,
                           poptStrerror(problem), command->name);
    char spelled[MAX_FLAGS + 1][48] = {"--help"}, name[64];
    const char *names[MAX_FLAGS + 1] = {spelled[0]};
    int count = command_flag_count(command);
    for (int i = 1; i <= count; i++) {
        snprintf(spelled[i], sizeof spelled[i], "--%s", command->flags[i - 1]->param.name);
        names[i] = spelled[i];
    }
    snprintf(name, sizeof name, "%.*s", (int)strcspn(found, "="), found);
    error_input(error, "unknown option \"%s\" of %s", name, command->name);
    error_suggest(error, name, names, (size_t)count + 1);
    return false;
}

static bool add_word(ParamValue *value, const char *word, Error *error) {
    Text text;
    if (!text_begin(&text, error))
        return false;
    fprintf(text.out, "%s ", value->text ? value->text : "");
    words_print(word, text.out);
    param_destroy(value);
    *value = (ParamValue){.given = true, .set = true, .text = text_finish(&text, error)};
    return value->text != NULL;
}

static bool set_flag(Call *call, int index, const char *text, Error *error) {
    const Param *param = &call->command->flags[index]->param;
    if (param->type == PARAM_FILES)
        return add_word(&call->values[index], text, error);
    return param_parse(param, text, &call->values[index], error) ||
           error_at(error, "--%s", param->name);
}

static bool read_options(CommandLine *line, Error *error) {
    int option;
    while ((option = poptGetNextOpt(line->context)) > 0) {
        line->wants_help |= option == HELP_OPTION;
        char *text = poptGetOptArg(line->context);
        bool ok =
            option == HELP_OPTION || set_flag(&line->call, option - 1, text ? text : "true", error);
        free(text);
        if (!ok)
            return false;
    }
    return option == -1 || refuse_option(line, option, error);
}

static bool fill_defaults(Call *call, Error *error) {
    for (int i = 0; i < command_flag_count(call->command); i++) {
        const Param *param = &call->command->flags[i]->param;
        if (call->values[i].given)
            continue;
        if (param->required)
            return error_input(error, "%s needs --%s: %s", call->command->name, param->name,
                               param->help);
        if (param->fallback && !set_flag(call, i, param->fallback, error))
            return false;
        call->values[i].given = false;
    }
    return true;
}

static bool read_arguments(CommandLine *line, Error *error) {
    Call *call = &line->call;
    const Command *command = call->command;
    call->arguments = poptGetArgs(line->context);
    while (call->arguments && call->arguments[call->argument_count])
        call->argument_count++;
    if (call->arguments && call->argument_count > command->max_arguments)
        error_input(error, "stray argument \"%.200s\"", call->arguments[command->max_arguments]);
    else if (call->argument_count < command->min_arguments)
        error_input(error, "too few arguments");
    else
        return true;
    error_append(error, "; usage: winrate %s %s%s[OPTION...]", command->name, command->usage,
                 *command->usage ? " " : "");
    return false;
}

bool command_line_parse(CommandLine *line, const Command *command, int count, const char **words,
                        Error *error) {
    *line = (CommandLine){.call.command = command};
    // popt hands over the text only: its own reading of numbers is too lax.
    int flags = command_flag_count(command);
    for (int i = 0; i < flags; i++) {
        const Param *param = &command->flags[i]->param;
        line->options[i] = (struct poptOption){
            .longName = param->name,
            .val = i + 1,
            .argInfo = param->type == PARAM_BOOLEAN ? POPT_ARG_NONE : POPT_ARG_STRING};
    }
    line->options[flags] = (struct poptOption){"help", 'h', POPT_ARG_NONE, .val = HELP_OPTION};
    // If it saw POSIXLY_CORRECT, popt would take an option after an argument for an argument.
    char **environment = environ, *nothing = NULL;
    environ = &nothing;
    line->context = poptGetContext("winrate", count, words, line->options, POPT_CONTEXT_NO_EXEC);
    environ = environment;
    if (!line->context)
        return error_memory(error);
    return read_options(line, error) &&
           (line->wants_help || (read_arguments(line, error) && fill_defaults(&line->call, error)));
}

void command_line_destroy(CommandLine *line) {
    for (int i = 0; i < MAX_FLAGS; i++)
        param_destroy(&line->call.values[i]);
    poptFreeContext(line->context);
}
