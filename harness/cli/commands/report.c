#include "harness/cli/plugin_flag.h"
#include "harness/cli/results.h"

static bool run(Call *call, Error *error) {
    int64_t id;
    if (!call_run(call, 0, &id, error) || !results_check_junit(call, error))
        return false;
    g_autoptr(Store) store = call_open_store(call, STORE_READ, error);
    g_autoptr(Ledger) ledger = store ? ledger_read(store, id, call->plugins, error) : NULL;
    return ledger && results_show(call, ledger, false, error);
}

const Command report_command = {
    .name = "report",
    .usage = "[RUN]",
    .max_arguments = 1,
    .summary = "Report a stored run, by default the latest",
    .details = "It exits with the run's verdict, and can read a run that is still being played.",
    .examples = (const char *const[]){"winrate report",
                                      "winrate report 1 --format html > report.html", NULL},
    .flags = {&flag_db, &flag_format_report, &flag_junit, &flag_plugin},
    .run = run,
};
