#include "harness/cli/help.h"

#include "harness/cli/call.h"
#include "harness/output/document.h"

enum { WIDTH = 92, FLAG_COLUMN = 24, HELP_TEXT = 1024 };

void help_print_overview(FILE *out) {
    fputs("winrate plays board-game strategies against each other, stores every game,\n"
          "and says which is stronger and how sure that is.\n\n"
          "Usage: winrate COMMAND [ARGUMENT...] [OPTION...]\n"
          "       winrate COMMAND --help\n"
          "       winrate --version\n\nCommands:\n",
          out);
    for (int i = 0; command_at(i); i++)
        fprintf(out, "  %-11s %s\n", command_at(i)->name, command_at(i)->summary);
    fputs("\nExamples:\n"
          "  winrate run isola-published\n"
          "  winrate match isola mobility:depth=3 random --games 1000\n\n"
          "Exit codes: 0 done, 1 an expectation failed, 2 bad usage or input, 3 inconclusive,\n"
          "4 the run broke, 130 or 143 interrupted (the same command resumes).\n",
          out);
}

static void print_flag(const Flag *flag, FILE *out) {
    const Param *param = &flag->param;
    int column = fprintf(out, "  --%s %s", param->name, flag->placeholder ? flag->placeholder : "");
    if (column >= FLAG_COLUMN)
        column = fprintf(out, "\n") - 1;
    fprintf(out, "%*s", FLAG_COLUMN - column, "");
    char choices[PARAM_RANGE_TEXT] = "", text[HELP_TEXT];
    if (param->type == PARAM_CHOICE)
        param_describe(param, choices);
    const char *fallback = param->type == PARAM_BOOLEAN ? NULL : param->fallback;
    snprintf(text, sizeof text, "%s%s%s%s%s%s", param->help, *choices ? ": " : "", choices,
             fallback ? " (default: " : "", fallback ? fallback : "", fallback ? ")" : "");
    document_wrap(text, FLAG_COLUMN, WIDTH, out);
    fputc('\n', out);
}

void help_print_command(const Command *command, FILE *out) {
    fprintf(out, "Usage: winrate %s %s%s[OPTION...]\n\n%s.\n", command->name, command->usage,
            *command->usage ? " " : "", command->summary);
    if (command->details) {
        char text[HELP_TEXT];
        snprintf(text, sizeof text, "%s", command->details);
        fputc('\n', out);
        document_wrap(text, 0, WIDTH, out);
        fputc('\n', out);
    }
    fputs("\nOptions:\n", out);
    for (int i = 0; i < command_flag_count(command); i++)
        print_flag(command->flags[i], out);
    print_flag(&(Flag){{"help", PARAM_BOOLEAN, .help = "show this help"}}, out);
    fputs("\nExamples:\n", out);
    for (const char *const *example = command->examples; *example; example++)
        fprintf(out, "  %s\n", *example);
}
