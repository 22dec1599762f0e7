#include "harness/cli/manuals/manuals.h"
#include "harness/experiment/json_schema.h"

enum { FILE_SCHEMA, FILE_MAN, FILE_BASH, FILE_ZSH };

static const Param param_kind = {
    "KIND", PARAM_CHOICE, .choices = (const char *const[]){"schema", "man", "bash", "zsh", NULL}};

static bool generate(Call *call, Error *error) {
    ParamValue kind = {0};
    if (!call_argument(call, 0, &param_kind, &kind, error))
        return false;
    switch (kind.integer) {
    case FILE_SCHEMA:
        return json_schema_print(stdout, error);
    case FILE_BASH:
        return manual_print_bash(stdout, error);
    case FILE_ZSH:
        return manual_print_zsh(stdout, error);
    default:
        manual_print_man(stdout);
        return true;
    }
}

const Command generate_command = {
    .name = "generate",
    .usage = "schema|man|bash|zsh",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Print the JSON Schema of configs, the man page or a shell's completion",
    .examples = (const char *const[]){"winrate generate schema > winrate.schema.json",
                                      "winrate generate bash > winrate.bash", NULL},
    .run = generate,
};
