#include "harness/cli/plugin_flag.h"

#include <stdlib.h>

#include "harness/support/paths.h"
#include "harness/support/words.h"

const Flag flag_plugin = {
    {"plugin", PARAM_FILES,
     .help = "a .c or .so file with games or strategies, whose code is run; repeat it for more"},
    "FILE"};

bool call_open_plugins(Call *call, bool is_dry_run, Error *error) {
    const char *text = call_value(call, &flag_plugin)->text;
    call->plugins = plugins_create(is_dry_run ? PLUGINS_LISTED : PLUGINS_LOADED);
    char **words = words_split(text ? text : "", error);
    bool ok = words != NULL;
    for (size_t i = 0; ok && words[i]; i++) {
        char *path = paths_resolve(".", words[i], PARAM_FILE, error);
        ok = path ? plugins_add(call->plugins, path, error) : error_at(error, "--plugin");
        free(path);
    }
    free(words);
    return ok;
}
