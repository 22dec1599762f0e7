#include "harness/cli/completion.h"
#include "harness/cli/help.h"
#include "harness/config/schema.h"
#include "harness/plugins/compile.h"

enum { FILE_SCHEMA, FILE_MAN, FILE_BASH, FILE_ZSH, FILE_GAME, FILE_STRATEGY, FILE_HEADER };

extern const char embedded_game_c[], embedded_strategy_c[];

static const Param param_kind = {
    "KIND", PARAM_CHOICE,
    .choices =
        (const char *const[]){"schema", "man", "bash", "zsh", "game", "strategy", "header", NULL}};

static bool generate(Call *call, Error *error) {
    ParamValue kind = {0};
    if (!call_argument(call, 0, &param_kind, &kind, error))
        return false;
    switch (kind.integer) {
    case FILE_SCHEMA:
        return json_schema_print(stdout, error);
    case FILE_BASH:
        completion_print_bash(call->commands, stdout);
        return true;
    case FILE_ZSH:
        completion_print_zsh(call->commands, stdout);
        return true;
    case FILE_GAME:
    case FILE_STRATEGY:
        fputs(kind.integer == FILE_GAME ? embedded_game_c : embedded_strategy_c, stdout);
        return true;
    case FILE_HEADER:
        fputs(embedded_winrate_h, stdout);
        return true;
    default:
        help_print_man(call->commands, stdout);
        return true;
    }
}

const Command generate_command = {
    .name = "generate",
    .usage = "game|strategy|header|schema|man|bash|zsh",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Print a plug-in to start from, the config schema, the man page or completion",
    .details =
        "game and strategy are complete plug-ins, and header is the winrate.h that they "
        "include. schema is the JSON Schema of configs; bash and zsh are those shells' completion.",
    .examples = (const char *const[]){"winrate generate game > four.c",
                                      "winrate generate schema > winrate.schema.json",
                                      "winrate generate bash > winrate.bash", NULL},
    .run = generate,
};
