#include "harness/cli/help.h"

#include "harness/engines/games.h"
#include "harness/engines/players.h"
#include "harness/output/document.h"
#include "harness/support/version.h"
#include "harness/support/words.h"

enum { WIDTH = 92, FLAG_COLUMN = 24 };

void help_print_overview(const Command *const *commands, FILE *out) {
    fputs("winrate plays board-game strategies against each other, stores every game,\n"
          "and says which is stronger and how sure that is.\n\n"
          "Usage: winrate COMMAND [ARGUMENT...] [OPTION...]\n"
          "       winrate COMMAND --help\n"
          "       winrate --version\n\nCommands:\n",
          out);
    for (int i = 0; commands[i]; i++)
        fprintf(out, "  %-11s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nExamples:\n"
          "  winrate run isola-published\n"
          "  winrate match isola mobility:depth=3 random --games 1000\n\n"
          "Exit codes: 0 done, 1 an expectation failed, 2 bad usage or input, 3 inconclusive,\n"
          "4 the run broke, 130 or 143 interrupted (the same command resumes).\n",
          out);
}

static void print_flag(const Flag *flag, FILE *out) {
    Param param = flag_param(flag);
    int column = fprintf(out, "  --%s %s", param.name, flag->placeholder ? flag->placeholder : "");
    if (column >= FLAG_COLUMN)
        column = fprintf(out, "\n") - 1;
    fprintf(out, "%*s", FLAG_COLUMN - column, "");
    g_autoptr(GString) text = g_string_new(param.help);
    for (int i = 0; param.type == PARAM_CHOICE && param.choices[i]; i++)
        g_string_append_printf(text, "%c %s", i ? ',' : ':', param.choices[i]);
    if (param.fallback && param.type != PARAM_BOOLEAN)
        g_string_append_printf(text, " (default: %s)", param.fallback);
    document_wrap(text->str, FLAG_COLUMN, WIDTH, out);
    fputc('\n', out);
}

void help_print_command(const Command *command, FILE *out) {
    fprintf(out, "Usage: winrate %s %s%s[OPTION...]\n\n%s.\n", command->name, command->usage,
            *command->usage ? " " : "", command->summary);
    if (command->details) {
        g_autofree char *text = g_strdup(command->details);
        fputc('\n', out);
        document_wrap(text, 0, WIDTH, out);
        fputc('\n', out);
    }
    fputs("\nOptions:\n", out);
    for (int i = 0; command->flags[i]; i++)
        print_flag(command->flags[i], out);
    print_flag(&(Flag){{"help", PARAM_BOOLEAN, .help = "show this help"}}, out);
    fputs("\nExamples:\n", out);
    for (const char *const *example = command->examples; *example; example++)
        fprintf(out, "  %s\n", *example);
}

static const char introduction[] =
    ".SH NAME\n"
    "winrate \\- play board game strategies against each other, and judge the results\n"
    ".SH SYNOPSIS\n"
    ".B winrate\n"
    ".IR COMMAND \" [\" ARGUMENT \"...] [\" OPTION \"...]\"\n"
    ".SH DESCRIPTION\n"
    "winrate plays matches and tournaments on every core, stores each game in SQLite, and reports\n"
    "win rates, Elo and verdicts with their uncertainty.\n"
    "Results go to standard output; progress and errors go to standard error.\n"
    ".PP\n"
    "A GAME or a PLAYER is a name with optional parameters:\n"
    ".BR NAME:PARAMETER=VALUE,PARAMETER=VALUE .\n"
    "A CONFIG is a JSON file, or the name of a bundled config.\n"
    "A config can start programs;\n"
    ".B run \\-\\-dry\\-run\n"
    "shows which.\n";

static const char conclusion[] =
    ".SH EXIT STATUS\n"
    ".TP\n0\nDone, and all that was expected holds.\n"
    ".TP\n1\nAn expectation failed, a published result was not reproduced, or a check found a\n"
    "fault.\n"
    ".TP\n2\nBad usage or input. Nothing was played or written.\n"
    ".TP\n3\nInconclusive.\n"
    ".TP\n4\nSomething broke: storage or a build failed, a program could not start, or a file\n"
    "changed during the run.\n"
    ".TP\n130, 143\nInterrupted. The finished games are saved, and the same command goes on.\n"
    ".SH FILES\n"
    ".TP\n.I results/winrate.db\nThe database, unless \\fB\\-\\-db\\fR names another.\n"
    ".TP\n.I PREFIX/share/winrate/configs/\nThe bundled configs, and the JSON Schema of configs.\n"
    ".TP\n.I PREFIX/share/doc/winrate/\nThe full manual.\n"
    ".TP\n.I $XDG_CACHE_HOME/winrate/\nCompiled plug\\-ins, and the builds of commits; by default\n"
    "under \\fI~/.cache\\fR.\n"
    ".SH SEE ALSO\n"
    ".BR sqlite3 (1)\n";

// Plain text as roff, safe at the start of a line too.
static void print_text(const char *text, FILE *out) {
    fputs("\\&", out);
    while (*text) {
        uint32_t code;
        text += utf8_decode(text, &code);
        const char *escape = code == '-'    ? "\\-"
                             : code == '\\' ? "\\e"
                             : code == '\'' ? "\\(aq"
                             : code == '`'  ? "\\(ga"
                             : code == '\n' ? "\n\\&"
                                            : NULL;
        if (escape)
            fputs(escape, out);
        else
            fprintf(out, code < 0x80 ? "%c" : "\\[u%04X]", (unsigned)code);
    }
}

static void print_line(const char *before, const char *text, const char *after, FILE *out) {
    fputs(before, out);
    print_text(text, out);
    fputs(after, out);
}

static void print_man_help(const Param *param, bool with_range, FILE *out) {
    char range[PARAM_RANGE_TEXT];
    param_describe(param, range);
    print_line("\n", param->help ? param->help : "", "\n", out);
    fputs(".br\n", out);
    if (with_range && param->type < PARAM_TEXT)
        print_line("Allowed: ", range, ".\n", out);
    if (with_range && param->fallback && *param->fallback)
        print_line("Default: ", param->fallback, "\n", out);
}

static void print_man_command(const Command *command, FILE *out) {
    print_line(".SS winrate ", command->name, " ", out);
    print_line("", command->usage, "\n", out);
    print_line("", command->summary, ".\n", out);
    if (command->details)
        print_line(".PP\n", command->details, "\n", out);
    for (int i = 0; command->flags[i]; i++) {
        const Flag *flag = command->flags[i];
        Param param = flag_param(flag);
        print_line(".TP\n\\fB\\-\\-", flag->param.name, "\\fR", out);
        if (flag->placeholder)
            print_line(" \\fI", flag->placeholder, "\\fR", out);
        print_man_help(&param, param.type != PARAM_BOOLEAN, out);
    }
    fputs(".PP\n.RS 4\n.nf\n", out);
    for (int i = 0; command->examples[i]; i++)
        print_line("", command->examples[i], "\n", out);
    fputs(".fi\n.RE\n", out);
}

static void print_catalog(const char *title, const Catalog *catalog, FILE *out) {
    fprintf(out, ".SH %s\n", title);
    for (int i = 0; catalog->at(i); i++) {
        const Schema *schema = catalog->at(i);
        print_line(".SS ", schema->name, "\n", out);
        print_line("", schema->summary, "\n", out);
        const Param *param;
        for (int j = 0; (param = schema_listed_param(schema, j)); j++) {
            print_line(".TP\n\\fB", param->name, "\\fR", out);
            print_man_help(param, true, out);
        }
    }
}

void help_print_man(const Command *const *commands, FILE *out) {
    fprintf(out, ".TH WINRATE 1 \"\" \"winrate %s\"\n.nh\n.ad l\n%s.SH COMMANDS\n", winrate_version,
            introduction);
    for (int i = 0; commands[i]; i++)
        print_man_command(commands[i], out);
    print_catalog("GAMES", &match_game_catalog, out);
    print_catalog("PLAYERS", &player_catalog, out);
    fputs(conclusion, out);
}
