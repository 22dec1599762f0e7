// A command is data: its table drives parsing, --help, the man page and shell completion.
#pragma once

#include "harness/config/keys.h"
#include "harness/plugins/plugins.h"
#include "harness/results/tally.h"
#include "harness/support/escape.h"
#include "harness/support/files.h"

typedef struct {
    Param param;             // a PARAM_BOOLEAN flag takes no value; PARAM_FILES gathers repeats
    const char *placeholder; // the N of `--games N`
    const FileUse *use;      // of the path that it names; without this, a PARAM_FILE is only read
    KeyId key; // that it sets, which gives it its type and its range, and its help if it has none
} Flag;

enum { MAX_FLAGS = 40, FLAG_TEXT = 48 };

typedef struct Command Command;

// One call of a command.
typedef struct {
    const Command *command;
    const Command *const *commands; // them all, in the order of the help, ending in NULL
    bool wants_help;
    const char *const *arguments;
    int argument_count;
    ParamValue values[MAX_FLAGS]; // in the order of command->flags
    Plugins *plugins;             // those of --plugin, and then those of a config
    Verdict verdict;              // the command sets this, and it gives the exit code
} Call;

struct Command {
    const char *name;
    const char *usage;           // its arguments, which says how many it takes: "GAME [PLAYER...]"
    bool or_config;              // one CONFIG may stand in place of them
    const FileUse *argument_use; // if the arguments are files
    const char *summary;         // one line, with no full stop
    const char *details;         // optional sentences, wrapped when shown
    const char *const *examples; // whole command lines, ending in NULL
    const Flag *flags[MAX_FLAGS + 1]; // ends at the first NULL
    // Results go to standard output, which main flushes and checks.
    bool (*run)(Call *call, Error *error);
};

const Command *command_find(const Command *const *commands, const char *name, Error *error);
// What a flag takes, with all that it has from its key.
Param flag_param(const Flag *flag);

// Reads the words of call->command, whose name is the first. Clear the call whatever this returns.
bool call_parse(Call *call, int count, const char **words, Error *error);
void call_clear(Call *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, call_clear)

// The value of one of the command's own flags; unset for any other flag.
const ParamValue *call_value(const Call *call, const Flag *flag);
// A positional argument, read as strictly as a flag. For types other than text.
bool call_argument(const Call *call, int index, const Param *param, ParamValue *value,
                   Error *error);
