#include "harness/cli/results.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/cli/dry_run.h"
#include "harness/cli/outputs.h"
#include "harness/experiment/programs.h"
#include "harness/files.h"
#include "harness/report/phrases.h"
#include "harness/report/report.h"
#include "harness/runner/interrupt.h"
#include "harness/store/runs.h"
#include "harness/tuning/scheduler.h"

enum { MAX_SHARDS = 100000 };

bool results_check_junit(const Call *call, Error *error) {
    const char *path = call_value(call, &flag_junit)->text;
    return !path || output_check(path, error) || error_at(error, "--junit");
}

static bool write_junit(const Report *report, const char *path, Error *error) {
    FILE *out = output_open(path, error);
    if (out)
        report_write_junit(report, out);
    return (out && output_close(out, path, true, error)) || error_at(error, "--junit");
}

// An earlier run's passes must not speak for a run that broke.
static void remove_stale_junit(const Call *call) {
    const char *path = call_value(call, &flag_junit)->text;
    struct stat file;
    if (path && lstat(path, &file) == 0 && S_ISREG(file.st_mode))
        unlink(path);
}

static bool show(Call *call, Store *store, int64_t run, bool keep_verdict, Error *error) {
    Report *report = report_build(store, run, call->plugins, error);
    if (!report)
        return false;
    call->verdict = report_verdict(report);
    const char *junit = call_value(call, &flag_junit)->text;
    bool ok =
        (!keep_verdict || store_set_verdict(store, run, phrase_verdict(call->verdict), error)) &&
        (!junit || write_junit(report, junit, error)) &&
        report_write(report, call_format(call), stdout, error);
    report_destroy(report);
    return ok;
}

bool results_show(Call *call, Store *store, int64_t run, Error *error) {
    return show(call, store, run, false, error);
}

bool results_conclude(Call *call, Store *store, int64_t run, Error *error) {
    return show(call, store, run, true, error);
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

static bool play(Store *store, const Experiment *experiment, RunOptions options, int64_t *run,
                 Error *error) {
    if (!experiment->tuning)
        return runner_play(store, experiment, &options, run, error);
    TuningScheduler tuning;
    options.scheduler = &tuning.base;
    bool ok = tuning_scheduler_init(&tuning, experiment, error) &&
              runner_play(store, experiment, &options, run, error);
    tuning_search_destroy(&tuning.search);
    return ok;
}

bool results_play(Call *call, const Experiment *experiment, Error *error) {
    RunOptions options = call_run_options(call);
    options.record_moves |= experiment->record_moves;
    options.pin |= experiment->pin;
    options.reuse |= experiment->reuse;
    options.logs = options.logs ? options.logs : experiment->logs;
    if (!read_shard(call_value(call, &flag_shard)->text, &options.shard, error) ||
        !outputs_check(call, experiment, error) || !runner_check(experiment, &options, error))
        return false;
    if (experiment->tuning && options.shard.count)
        return error_input(error, "--shard: each batch of a tuning depends on the earlier ones, so "
                                  "it cannot be split; leave the flag out");
    if (call_value(call, &flag_dry_run)->given)
        return dry_run_print(experiment, call_format(call), stdout, error) &&
               programs_check(experiment, error);
    if (!results_check_junit(call, error))
        return false;
    Store *store = programs_prepare(experiment, options.quiet, error)
                       ? call_open_store(call, STORE_CREATE, error)
                       : NULL;
    int64_t run;
    bool ok = store && play(store, experiment, options, &run, error);
    interrupt_release();
    if (!ok && error->kind != ERROR_INPUT)
        remove_stale_junit(call);
    ok = ok && results_conclude(call, store, run, error);
    store_close(store);
    return ok;
}
