#include "harness/schedule/merge.h"

#include <limits.h>
#include <stdlib.h>

#include "harness/cli/plugin_flag.h"
#include "harness/cli/results.h"
#include "harness/support/files.h"

static bool run(Call *call, Error *error) {
    const char *out = call->arguments[0];
    for (int i = 1; i < call->argument_count; i++)
        if (is_same_file(out, call->arguments[i]))
            return error_input(error, "%s is both OUT and an input; merge into a file of its own",
                               out);
    if (!results_check_junit(call, error))
        return false;
    int64_t id;
    g_autoptr(GString) missing = g_string_new(NULL);
    g_autoptr(Store) store =
        merge_shards(out, call->arguments + 1, call->argument_count - 1, &id, missing, error);
    g_autoptr(Ledger) ledger = store ? ledger_read(store, id, call->plugins, error) : NULL;
    bool ok = ledger && results_show(call, ledger, true, error);
    if (ok && missing->len) {
        fflush(stdout);
        fprintf(stderr, "winrate: shards missing or unfinished: %s; play them and merge again\n",
                missing->str);
        if (call->verdict != VERDICT_FAIL)
            call->verdict = VERDICT_INCONCLUSIVE;
    }
    return ok;
}

const Command merge_command = {
    .name = "merge",
    .usage = "OUT IN...",
    .min_arguments = 2,
    .max_arguments = INT_MAX,
    .argument_use = &file_database,
    .summary = "Join shard databases into one run, and report it",
    .details = "The shards must come from one experiment and one build. If some are missing or "
               "unfinished, it names them and exits 3. Merging again updates the same run in OUT.",
    .examples = (const char *const[]){"winrate merge all.db shard-*.db", NULL},
    .flags = {&flag_format_report, &flag_junit, &flag_plugin},
    .run = run,
};
