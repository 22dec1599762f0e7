// Both shells get the same tables, as shell functions, and a few lines of their own to use them.
#include "harness/cli/completion.h"

#include "harness/config/files.h"
#include "harness/engines/games.h"
#include "harness/engines/players.h"

// Sets `offers`, and `files` if paths will do too, from the words up to and with the cursor's.
static const char common[] =
    "_winrate_offer() {\n"
    "    local command=$1 word kind='' flags='' usage='' count=0\n"
    "    offers='' files=''\n"
    "    if (($# == 1)); then offers=\"$(_winrate_words COMMAND) --help --version\"; return; fi\n"
    "    shift\n"
    "    _winrate_command \"$command\"\n"
    "    while (($# > 1)); do\n"
    "        word=$1\n"
    "        shift\n"
    "        if [[ -n $kind ]]; then kind=''\n"
    "        elif [[ $word == --* ]]; then kind=$(_winrate_value \"$command $word\")\n"
    "        else count=$((count + 1))\n"
    "        fi\n"
    "    done\n"
    "    if [[ -z $kind && $1 == -* ]]; then offers=\"$flags --help\"; return; fi\n"
    "    if [[ -z $kind ]]; then\n"
    "        while ((count-- > 0)) && [[ $usage != *... || $usage == *' '* ]]; do\n"
    "            if [[ $usage == *' '* ]]; then usage=${usage#* }; else usage=''; fi\n"
    "        done\n"
    "        kind=${usage%% *}\n"
    "    fi\n"
    "    case ${kind%...} in CONFIG | FILE | IN | OUT) files=yes ;; esac\n"
    "    offers=$(_winrate_words \"${kind%...}\")\n"
    "}\n";

// Bash cuts words at : and =, so the line is split again here.
static const char bash[] =
    "_winrate() {\n"
    "    local line=${COMP_LINE:0:COMP_POINT} offers files words\n"
    "    read -ra words <<<\"$line\"\n"
    "    [[ $line == *' ' ]] && words+=('')\n"
    "    if [[ ${words[-1]} == --*=* ]]; then\n"
    "        words=(\"${words[@]:0:${#words[@]}-1}\" \"${words[-1]%%=*}\" \"${words[-1]#*=}\")\n"
    "    fi\n"
    "    _winrate_offer \"${words[@]:1}\"\n"
    "    mapfile -t COMPREPLY < <(compgen -W \"$offers\" -- \"${words[-1]}\")\n"
    "    if [[ -n $files ]]; then\n"
    "        compopt -o filenames 2>/dev/null\n"
    "        mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- \"${words[-1]}\")\n"
    "    fi\n"
    "}\n"
    "complete -F _winrate winrate\n";

static const char zsh[] = "_winrate() {\n"
                          "    local offers files\n"
                          "    _winrate_offer \"${(@)words[2,CURRENT]}\"\n"
                          "    [[ -z $files ]] || _files\n"
                          "    compadd -- ${=offers}\n"
                          "}\n"
                          "if [[ $funcstack[1] == _winrate ]]; then _winrate \"$@\"; "
                          "else compdef _winrate winrate; fi\n";

static void print_catalog(const char *kind, const Catalog *catalog, FILE *out) {
    fprintf(out, "    %s) echo", kind);
    for (int i = 0; catalog->at(i); i++)
        fprintf(out, " %s", catalog->at(i)->name);
    fputs(" ;;\n", out);
}

// A kind is a word of a command's usage, or its choices: a|b|c.
static void print_words(const Command *const *commands, FILE *out) {
    fputs("_winrate_words() {\n    case $1 in\n    COMMAND) echo", out);
    for (; *commands; commands++)
        fprintf(out, " %s", (*commands)->name);
    fputs(" ;;\n    CONFIG) echo", out);
    g_auto(GStrv) configs = bundled_names();
    for (char **name = configs; *name; name++)
        if (!(*name)[strspn(*name, G_CSET_a_2_z G_CSET_DIGITS "-")])
            fprintf(out, " %s", *name);
    fputs(" ;;\n", out);
    print_catalog("GAME", &match_game_catalog, out);
    print_catalog("PLAYER | OPPONENT", &player_catalog, out);
    fputs("    *'|'*) echo \"${1//|/ }\" ;;\n    esac\n}\n", out);
}

static void print_command(const Command *command, FILE *out) {
    fprintf(out, "    %s) usage='", command->name);
    for (const char *at = command->usage; *at; at++)
        if (!strchr("[]", *at))
            fputc(*at, out);
    fputs("' flags='", out);
    for (int i = 0; command->flags[i]; i++)
        fprintf(out, "%s--%s", i ? " " : "", command->flags[i]->param.name);
    fputs("' ;;\n", out);
}

static void print_value(const Command *command, const Flag *flag, FILE *out) {
    Param param = flag_param(flag);
    if (param.type == PARAM_BOOLEAN)
        return;
    g_autofree char *kind =
        param.type == PARAM_CHOICE ? g_strjoinv("|", (char **)param.choices) : NULL;
    fprintf(out, "    '%s --%s') echo '%s%s' ;;\n", command->name, param.name, kind ? kind : "",
            kind                                       ? "|"
            : param.type >= PARAM_FILE                 ? "FILE"
            : strcmp(flag->placeholder, "PLAYER") == 0 ? "PLAYER"
                                                       : "VALUE");
}

static void print_tables(const Command *const *commands, FILE *out) {
    print_words(commands, out);
    fputs("_winrate_command() {\n    case $1 in\n", out);
    for (int i = 0; commands[i]; i++)
        print_command(commands[i], out);
    fputs("    esac\n}\n_winrate_value() {\n    case $1 in\n", out);
    for (int i = 0; commands[i]; i++)
        for (int j = 0; commands[i]->flags[j]; j++)
            print_value(commands[i], commands[i]->flags[j], out);
    fprintf(out, "    esac\n}\n%s", common);
}

void completion_print_bash(const Command *const *commands, FILE *out) {
    fputs("# Made by: winrate generate bash\n", out);
    print_tables(commands, out);
    fputs(bash, out);
}

void completion_print_zsh(const Command *const *commands, FILE *out) {
    fputs("#compdef winrate\n# Made by: winrate generate zsh\n", out);
    print_tables(commands, out);
    fputs(zsh, out);
}
