#include <inttypes.h>
#include <stdlib.h>

#include "harness/cli/plugin_flag.h"
#include "harness/cli/results.h"
#include "harness/experiment/bundled.h"
#include "harness/version.h"

static const Flag flag_from = {
    {"from", PARAM_INTEGER, NULL, 1, INT32_MAX,
     .help = "repeat this run from its stored config, in place of CONFIG"},
    "RUN"};

static bool read_config(const Call *call, const Overrides *overrides, Experiment *experiment,
                        Error *error) {
    char *path = bundled_config_path(call->arguments[0], error);
    bool ok = path && experiment_from_file(experiment, path, overrides, error);
    free(path);
    return ok;
}

static void warn_of_changes(const Run *run, const Experiment *again) {
    uint64_t identity;
    Error unused; // the run itself will report it
    if (strcmp(run->build, winrate_build) != 0)
        fprintf(stderr,
                "winrate: run %" PRId64 " was played by another build, so its games may differ\n",
                run->id);
    else if (again && experiment_identity(again, &identity, &unused) && identity != run->identity)
        fprintf(stderr,
                "winrate: a file that run %" PRId64 " used has changed, so its games may differ\n",
                run->id);
}

static bool read_stored(const Call *call, const Overrides *overrides, Experiment *experiment,
                        Error *error) {
    Store *store = call_open_store(call, STORE_READ, error);
    Run run;
    bool ok = store && store_load_run(store, call_value(call, &flag_from)->integer, &run, error);
    store_close(store);
    if (!ok)
        return false;
    // Read once as it was, since flags change the identity, and a dry run cannot know that of
    // plug-ins.
    Overrides none = {.plugins = call->plugins};
    ok = experiment_read_again(experiment, &run.experiment, &none, error);
    if (ok) {
        warn_of_changes(&run, call->plugins->use == PLUGINS_LOADED || !call->plugins->count
                                  ? experiment
                                  : NULL);
        experiment_destroy(experiment);
    }
    ok = ok && experiment_read_again(experiment, &run.experiment, overrides, error);
    run_destroy(&run);
    return ok;
}

static bool run(Call *call, Error *error) {
    bool stored = call_value(call, &flag_from)->given;
    if (stored == (call->argument_count == 1))
        return error_input(error,
                           "run needs either a CONFIG or --from RUN; see `winrate run --help`");
    Overrides overrides;
    Experiment experiment;
    if (!call_overrides(call, &overrides, error) ||
        !(stored ? read_stored(call, &overrides, &experiment, error)
                 : read_config(call, &overrides, &experiment, error)))
        return false;
    bool ok = results_play(call, &experiment, error);
    experiment_destroy(&experiment);
    return ok;
}

const Command run_command = {
    .name = "run",
    .usage = "CONFIG",
    .max_arguments = 1,
    .argument_use = &file_read,
    .summary = "Play an experiment, store it, report it and check its expectations",
    .details =
        "CONFIG is a JSON file, or the name of a bundled one. After an interruption, the same "
        "command plays only the missing games. A config can start programs: --dry-run shows which.",
    .examples = (const char *const[]){"winrate run isola-published",
                                      "winrate run configs/isola-boards.json --dry-run",
                                      "winrate run ci-strength --junit strength.xml --format md",
                                      "winrate run isola-strategies --shard 2/8 --db shard-2.db",
                                      "winrate run --from 1 --seed 2", NULL},
    .flags = {&flag_games, &flag_precision, &flag_seed, &flag_threads, &flag_db,
              &flag_format_report, &flag_junit, &flag_dry_run, &flag_fresh, &flag_resume,
              &flag_reuse, &flag_from, &flag_shard, &flag_record_moves, &flag_logs, &flag_pin,
              &flag_quiet, &flag_plugin},
    .run = run,
};
