#include "harness/cli/results.h"
#include "harness/schedule/resume.h"

static const Flag flag_from = {{"from", PARAM_INTEGER, NULL, 1, INT32_MAX,
                                .help = "repeat this run from its stored plan, in place of CONFIG"},
                               "RUN"};

static Plan *read_stored(const Call *call, Error *error) {
    Overrides overrides;
    g_autoptr(Store) store =
        call_overrides(call, &overrides, error) ? call_open_store(call, STORE_READ, error) : NULL;
    g_auto(Run) run = {0};
    if (!store || !store_load_run(store, call_value(call, &flag_from)->integer, NULL, &run, error))
        return NULL;
    // Once as it was, since flags change the identity.
    g_autoptr(Plan) unchanged = plan_from_stored(run.plan, call->plugins, &(Overrides){0}, error);
    if (unchanged)
        run_warn_of_changes(&run, unchanged);
    return unchanged ? plan_from_stored(run.plan, call->plugins, &overrides, error) : NULL;
}

static bool run(Call *call, Error *error) {
    bool stored = call_value(call, &flag_from)->given;
    if (stored == (call->argument_count == 1))
        return error_input(error,
                           "run needs either a CONFIG or --from RUN; see `winrate run --help`");
    g_autoptr(Plan) plan = stored ? read_stored(call, error) : call_read_config(call, "", error);
    return plan && results_play(call, plan, error);
}

const Command run_command = {
    .name = "run",
    .usage = "[CONFIG]",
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
    .flags = {&flag_games,        &flag_budget,        &flag_precision, &flag_seed,  &flag_threads,
              &flag_db,           &flag_format_report, &flag_table,     &flag_junit, &flag_dry_run,
              &flag_fresh,        &flag_resume,        &flag_reuse,     &flag_from,  &flag_shard,
              &flag_record_moves, &flag_logs,          &flag_pin,       &flag_quiet, &flag_plugin},
    .run = run,
};
