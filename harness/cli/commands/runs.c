#include "harness/store/runs.h"

#include <inttypes.h>

#include "harness/cli/flags.h"
#include "harness/output/table.h"
#include "harness/support/json.h"

static void format_shard(const RunSummary *run, char text[32]) {
    *text = '\0';
    if (run->run.key.shard.count)
        snprintf(text, 32, "%d/%d", run->run.key.shard.index, run->run.key.shard.count);
}

static bool write_run(void *context, const RunSummary *run, Error *error) {
    (void)error;
    Json *json = context;
    char shard[32];
    format_shard(run, shard);
    json_object(json, NULL);
    json_integer(json, "run", run->run.id);
    json_string(json, "name", run->name);
    json_string(json, "started", run->run.started);
    json_integer(json, "matches", run->matches);
    json_unsigned(json, "games", run->games);
    json_real(json, "seconds", run->run.seconds);
    json_string(json, "shard", *shard ? shard : NULL);
    json_boolean(json, "finished", run->run.finished);
    json_string(json, "verdict", *run->run.verdict ? run->run.verdict : NULL);
    json_string(json, "version", run->run.key.version);
    json_string(json, "build", run->run.key.build);
    json_end(json);
    return true;
}

static bool add_run(void *context, const RunSummary *run, Error *error) {
    (void)error;
    Table *table = context;
    char shard[32];
    format_shard(run, shard);
    table_cell(table, "%" PRId64, run->run.id);
    table_cell(table, "%s", run->name);
    table_cell(table, "%s", run->run.started);
    table_cell(table, "%d", run->matches);
    table_cell(table, "%" PRIu64, run->games);
    table_cell(table, "%.1f", run->run.seconds);
    table_cell(table, "%s", shard);
    table_cell(table, "%s", run->run.finished ? "yes" : "no");
    table_cell(table, "%s", run->run.verdict);
    table_cell(table, "%s", run->run.key.build);
    return true;
}

static bool list_as_json(Store *store, Error *error) {
    Json json = {.out = stdout};
    json_object(&json, NULL);
    json_array(&json, "runs");
    bool ok = store_visit_runs(store, write_run, &json, error);
    json_end(&json);
    json_end(&json);
    return ok;
}

static bool list_as_table(Store *store, Format format, Error *error) {
    static const struct {
        const char *heading;
        ColumnKind kind;
    } columns[] = {{"run", COLUMN_NUMBER},
                   {"name"},
                   {"started"},
                   {"matches", COLUMN_NUMBER},
                   {"games", COLUMN_NUMBER},
                   {"seconds", COLUMN_NUMBER},
                   {"shard"},
                   {"finished"},
                   {"verdict"},
                   {"build"}};
    Table table = {0};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        table_column(&table, columns[i].heading, columns[i].kind);
    bool ok = store_visit_runs(store, add_run, &table, error);
    return table_finish(&table, format, stdout, error) && ok;
}

static bool run(Call *call, Error *error) {
    Store *store = call_open_store(call, STORE_READ, error);
    Format format = call_format(call);
    bool ok = store && (format == FORMAT_JSON ? list_as_json(store, error)
                                              : list_as_table(store, format, error));
    store_close(store);
    return ok;
}

const Command runs_command = {
    .name = "runs",
    .usage = "",
    .summary = "List the stored runs",
    .examples = (const char *const[]){"winrate runs", "winrate runs --format json", NULL},
    .flags = {&flag_db, &flag_format_table},
    .run = run,
};
