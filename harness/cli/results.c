#include "harness/cli/results.h"

#include <unistd.h>

#include "harness/cli/dry_run.h"
#include "harness/cli/outputs.h"
#include "harness/config/programs.h"
#include "harness/output/report.h"
#include "harness/output/verdicts.h"
#include "harness/results/phrases.h"
#include "harness/support/interrupt.h"

enum { MAX_SHARDS = 100000 };

bool results_check_junit(const Call *call, Error *error) {
    const char *path = call_value(call, &flag_junit)->text;
    return !path || output_check(path, error) || error_at(error, "--junit");
}

static bool write_junit(const Report *report, const char *path, Error *error) {
    FILE *out = output_open(path, error);
    if (out)
        verdicts_write_junit(report, out);
    return (out && output_close(out, path, true, error)) || error_at(error, "--junit");
}

// An earlier run's passes must not speak for a run that broke.
static void remove_stale_junit(const Call *call) {
    const char *path = call_value(call, &flag_junit)->text;
    struct stat file;
    if (path && lstat(path, &file) == 0 && S_ISREG(file.st_mode))
        unlink(path);
}

bool results_show(Call *call, Ledger *ledger, bool stores_verdict, Error *error) {
    g_autoptr(Report) report = report_build(ledger, error);
    if (!report)
        return false;
    call->verdict = report->verdict;
    const char *junit = call_value(call, &flag_junit)->text;
    if ((stores_verdict &&
         !store_set_verdict(ledger->store, ledger->run.id, phrase_verdict(call->verdict), error)) ||
        (junit && !write_junit(report, junit, error)))
        return false;
    if (report_write(report, call_format(call), call_table(call), stdout, error))
        return true;
    // Once games are stored, a table that they lack must not hide the verdict.
    return stores_verdict && error->kind == ERROR_INPUT &&
           fprintf(stderr, "winrate: %s\n", error->message) > 0;
}

static bool read_shard(const char *text, Shard *shard, Error *error) {
    if (!text)
        return true;
    char *slash, *end = NULL;
    long index = strtol(text, &slash, 10), count = *slash == '/' ? strtol(slash + 1, &end, 10) : 0;
    *shard = (Shard){(int)index, (int)count};
    return (end && !*end && index >= 1 && index <= count && count <= MAX_SHARDS) ||
           error_input(error,
                       "--shard: found \"%.40s\"; allowed: I/N such as 2/8, with I from 1 to N "
                       "and N up to %d",
                       text, MAX_SHARDS);
}

bool results_play(Call *call, Plan *plan, Error *error) {
    RunOptions options = call_run_options(call);
    options.workers.record_moves |= plan->record_moves;
    options.workers.pin |= plan->pin;
    options.workers.logs = options.workers.logs ? options.workers.logs : plan->logs;
    options.resumption.reuse |= plan->reuse;
    if (!read_shard(call_value(call, &flag_shard)->text, &options.resumption.shard, error) ||
        !outputs_check(call, plan, error) || !runner_check(plan, &options, error))
        return false;
    if (call_value(call, &flag_dry_run)->given)
        return dry_run_print(plan, call_format(call), stdout, error) && programs_check(plan, error);
    if (!results_check_junit(call, error))
        return false;
    g_autoptr(Store) store = programs_prepare(plan, options.resumption.quiet, error)
                                 ? call_open_store(call, STORE_CREATE, error)
                                 : NULL;
    g_autoptr(Ledger) ledger =
        store ? runner_play(store, plan, &options, &(int64_t){0}, error) : NULL;
    interrupt_release();
    if (!ledger && error->kind != ERROR_INPUT)
        remove_stale_junit(call);
    return ledger && results_show(call, ledger, true, error);
}
