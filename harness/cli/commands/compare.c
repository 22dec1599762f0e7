#include "harness/cli/flags.h"
#include "harness/output/report.h"
#include "harness/results/comparison.h"

enum { FAIL_ON_CHANGE, FAIL_ON_WORSE };

static const Flag flag_after_db = {
    {"after-db", PARAM_FILE, .help = "the database of the second run, if it is another"},
    "FILE",
    &file_database};
static const Flag flag_fail_on = {{"fail-on", PARAM_CHOICE, "change",
                                   .choices = (const char *const[]){"change", "worse", NULL},
                                   .help = "what makes the exit code 1"},
                                  "WHAT"};

static bool compare(Call *call, Store *const stores[2], const int64_t runs[2], Error *error) {
    g_autoptr(Ledger) old = ledger_read(stores[0], runs[0], NULL, error);
    g_autoptr(Ledger) new = old ? ledger_read(stores[1], runs[1], NULL, error) : NULL;
    Report *before = new ? report_build(old, error) : NULL;
    Report *after = before ? report_build(new, error) : NULL;
    bool better_passes = call_value(call, &flag_fail_on)->integer == FAIL_ON_WORSE;
    Comparison comparison;
    bool ok = after && comparison_build(&comparison, before, after, better_passes, error);
    if (ok) {
        ok = comparison_write(&comparison, call_format(call), stdout, error);
        call->verdict = comparison.verdict;
        comparison_destroy(&comparison);
    }
    report_destroy(before);
    report_destroy(after);
    return ok;
}

static bool run(Call *call, Error *error) {
    int64_t runs[2];
    if (!call_run(call, 0, &runs[0], error) || !call_run(call, 1, &runs[1], error))
        return false;
    const char *path = call_value(call, &flag_after_db)->text;
    Store *store = call_open_store(call, STORE_READ, error);
    Store *other = store && path ? store_open(path, STORE_READ, error) : NULL;
    bool ok = (path ? other : store) &&
              compare(call, (Store *[]){store, path ? other : store}, runs, error);
    store_close(store);
    store_close(other);
    return ok;
}

const Command compare_command = {
    .name = "compare",
    .usage = "RUN RUN",
    .min_arguments = 2,
    .max_arguments = 2,
    .summary = "Show which matches changed beyond chance between two runs",
    .details = "Matches are paired by their game and their players, and the test allows for how "
               "many are compared. It exits 0 if none changed, 1 if one did, and 3 if none did but "
               "one is unfinished or has too few distinct games.",
    .examples =
        (const char *const[]){"winrate compare 1 2",
                              "winrate compare 1 1 --db old.db --after-db new.db --fail-on worse",
                              NULL},
    .flags = {&flag_db, &flag_after_db, &flag_fail_on, &flag_format_table},
    .run = run,
};
