#include "harness/report/export.h"

#include <inttypes.h>

#include "harness/cli/flags.h"

static const Flag flag_format = {{"format", PARAM_CHOICE, "csv",
                                  .choices = (const char *const[]){"csv", "json", NULL},
                                  .help = "the output"},
                                 "F"};

static bool run(Call *call, Error *error) {
    int64_t id;
    Store *store = call_run(call, &id, error) ? call_open_store(call, STORE_READ, error) : NULL;
    Run stored;
    bool ok = store && store_load_run(store, id, &stored, error);
    if (ok) {
        if (!stored.finished)
            fprintf(stderr, "winrate: run %" PRId64 " is unfinished; these are its games so far\n",
                    stored.id);
        Format format = call_value(call, &flag_format)->integer ? FORMAT_JSON : FORMAT_CSV;
        ok = export_run(store, &stored, format, stdout, error);
        run_destroy(&stored);
    }
    store_close(store);
    return ok;
}

const Command export_command = {
    .name = "export",
    .usage = "[RUN]",
    .max_arguments = 1,
    .summary = "Print a row for each game of a run, by default the latest",
    .details = "A row has the players, their seats, the winner by label, the moves, and a column "
               "for each swept value.",
    .examples = (const char *const[]){"winrate export > games.csv",
                                      "winrate export 1 --format json > games.json", NULL},
    .flags = {&flag_db, &flag_format},
    .run = run,
};
