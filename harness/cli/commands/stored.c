// The commands that read stored runs and print what they hold.
#include <inttypes.h>

#include "harness/cli/flags.h"
#include "harness/cli/results.h"
#include "harness/output/export.h"
#include "harness/output/report.h"
#include "harness/schedule/merge.h"

static Figure show_tenths(double value) {
    return figure_printf("%.1f", value);
}

static void describe_run(Sink *sink, const RunSummary *summary) {
    const Run *run = &summary->run;
    Figure shard = figure_printf("%d/%d", run->key.shard.index, run->key.shard.count);
    sink_ordinal(sink, "run", "run", run->id);
    sink_text(sink, "name", "name", summary->name);
    sink_text(sink, "started", "started", run->started);
    sink_count(sink, "matches", "matches", (uint64_t)summary->matches);
    sink_count(sink, "games", "games", summary->games);
    sink_real(sink, "seconds", "seconds", run->seconds, show_tenths);
    sink_text(sink, "shard", "shard", run->key.shard.count ? shard.text : NULL);
    sink_flag(sink, "finished", "finished", run->finished);
    sink_text(sink, "verdict", "verdict", *run->verdict ? run->verdict : NULL);
    sink_text(sink, "version", NULL, run->key.version);
    sink_text(sink, "build", "build", run->key.build);
    sink_end(sink);
}

static bool add_run(void *sink, const RunSummary *summary, Error *error) {
    (void)error;
    sink_row(sink);
    describe_run(sink, summary);
    return true;
}

static bool list_runs(Call *call, Error *error) {
    g_autoptr(Store) store = call_open_store(call, STORE_READ, error);
    if (!store)
        return false;
    Sink sink = {call_format(call), stdout, .csv_as_shown = true};
    sink_object(&sink, NULL, NULL);
    sink_table(&sink, "runs", NULL);
    sink_headings(&sink);
    describe_run(&sink, &(RunSummary){0});
    bool ok = store_visit_runs(store, add_run, &sink, error);
    sink_end(&sink);
    sink_end(&sink);
    return ok;
}

const Command runs_command = {
    .name = "runs",
    .usage = "",
    .summary = "List the stored runs",
    .examples = (const char *const[]){"winrate runs", "winrate runs --format json", NULL},
    .flags = {&flag_db, &flag_format_table},
    .run = list_runs,
};

static bool report(Call *call, Error *error) {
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
    .summary = "Report a stored run, by default the latest",
    .details = "It exits with the run's verdict, and can read a run that is still being played.",
    .examples = (const char *const[]){"winrate report",
                                      "winrate report 1 --format html > report.html", NULL},
    .flags = {&flag_db, &flag_format_report, &flag_table, &flag_junit, &flag_plugin},
    .run = report,
};

static const Flag flag_format = {{"format", PARAM_CHOICE, "csv",
                                  .choices = (const char *const[]){"csv", "json", NULL},
                                  .help = "the output"},
                                 "F"};

static bool print_games(const Call *call, Store *store, const Run *stored, Error *error) {
    if (!stored->finished)
        fprintf(stderr, "winrate: run %" PRId64 " is unfinished; these are its games so far\n",
                stored->id);
    Format format = call_value(call, &flag_format)->integer ? FORMAT_JSON : FORMAT_CSV;
    return export_run(store, stored, format, stdout, error);
}

static bool export(Call *call, Error *error) {
    return call_on_run(call, print_games, error);
}

const Command export_command = {
    .name = "export",
    .usage = "[RUN]",
    .summary = "Print a row for each game of a run, by default the latest",
    .details = "A row has the players, their seats, the winner by label, the moves, and a column "
               "for each swept value.",
    .examples = (const char *const[]){"winrate export > games.csv",
                                      "winrate export 1 --format json > games.json", NULL},
    .flags = {&flag_db, &flag_format},
    .run = export,
};

enum { FAIL_ON_CHANGE, FAIL_ON_WORSE };

static const Flag flag_after_db = {
    {"after-db", PARAM_FILE, .help = "the database of the second run, if it is another"},
    "FILE",
    &file_database};
static const Flag flag_fail_on = {{"fail-on", PARAM_CHOICE, "change",
                                   .choices = (const char *const[]){"change", "worse", NULL},
                                   .help = "what makes the exit code 1"},
                                  "WHAT"};

static bool compare(Call *call, Error *error) {
    int64_t runs[2];
    if (!call_run(call, 0, &runs[0], error) || !call_run(call, 1, &runs[1], error))
        return false;
    const char *path = call_value(call, &flag_after_db)->text;
    g_autoptr(Store) store = call_open_store(call, STORE_READ, error);
    g_autoptr(Store) other = store && path ? store_open(path, STORE_READ, error) : NULL;
    if (!store || (path && !other))
        return false;
    g_autoptr(Ledger) old = ledger_read(store, runs[0], NULL, error);
    g_autoptr(Ledger) new = old ? ledger_read(path ? other : store, runs[1], NULL, error) : NULL;
    g_autoptr(Report) before = new ? report_build(old, error) : NULL;
    g_autoptr(Report) after = before ? report_build(new, error) : NULL;
    bool better_passes = call_value(call, &flag_fail_on)->integer == FAIL_ON_WORSE;
    g_auto(Comparison) comparison = {0};
    if (!after || !comparison_build(&comparison, before, after, better_passes, error))
        return false;
    comparison_write(&comparison, call_format(call), stdout);
    call->verdict = comparison.verdict;
    return true;
}

const Command compare_command = {
    .name = "compare",
    .usage = "RUN RUN",
    .summary = "Show which matches changed beyond chance between two runs",
    .details = "Matches are paired by their game and their players, and the test allows for how "
               "many are compared. It exits 0 if none changed, 1 if one did, and 3 if none did but "
               "one is unfinished or has too few distinct games.",
    .examples =
        (const char *const[]){"winrate compare 1 2",
                              "winrate compare 1 1 --db old.db --after-db new.db --fail-on worse",
                              NULL},
    .flags = {&flag_db, &flag_after_db, &flag_fail_on, &flag_format_table},
    .run = compare,
};

static const Flag flag_anchor = {
    {"anchor", PARAM_TEXT, .help = "hold this player at 0, in place of the mean"}, "LABEL"};

static const Flag flag_by = {
    {"by", PARAM_TEXT,
     .help = "a list for each value of this fact of a referee's games, or each quarter of many"},
    "KEY"};

static int compare_ids(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static bool rate(Call *call, Error *error) {
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(int64_t));
    for (int i = 0; i < call->argument_count; i++) {
        int64_t id;
        if (!call_run(call, i, &id, error))
            return false;
        if (!g_array_binary_search(runs, &id, compare_ids, NULL))
            g_array_sort(g_array_append_val(runs, id), compare_ids);
    }
    g_autoptr(Store) store = call_open_store(call, STORE_READ, error);
    if (!store || (runs->len == 0 && !store_list_runs(store, runs, error)))
        return false;
    if (runs->len == 0)
        return error_input(error, "%s holds no run; play a match first", store_path(store));
    RatingList list;
    bool ok = rating_list_build(&list, store, runs, call_value(call, &flag_anchor)->text,
                                call_value(call, &flag_by)->text, error) &&
              rating_list_write(&list, call_format(call), call_table(call), stdout, error);
    rating_list_destroy(&list);
    return ok;
}

const Command ratings_command = {
    .name = "ratings",
    .usage = "[RUN...]",
    .summary = "Rate everybody who played in the stored runs, by default in all",
    .details = "Each game gets a list, and each stored game counts once. Players are told apart by "
               "their settings and files, not by their labels. The HTML page also shows strength "
               "in the order in which the players first appeared.",
    .examples = (const char *const[]){"winrate ratings", "winrate ratings 1 2 --anchor random",
                                      "winrate ratings --format html > ratings.html", NULL},
    .flags = {&flag_db, &flag_anchor, &flag_by, &flag_format_report, &flag_table},
    .run = rate,
};

static bool merge(Call *call, Error *error) {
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
    .argument_use = &file_database,
    .summary = "Join shard databases into one run, and report it",
    .details = "The shards must come from one experiment and one build. If some are missing or "
               "unfinished, it names them and exits 3. Merging again updates the same run in OUT.",
    .examples = (const char *const[]){"winrate merge all.db shard-*.db", NULL},
    .flags = {&flag_format_report, &flag_table, &flag_junit, &flag_plugin},
    .run = merge,
};
