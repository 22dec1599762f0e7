#include "harness/output/export.h"

#include <inttypes.h>

#include "harness/cli/flags.h"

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

static bool run(Call *call, Error *error) {
    return call_on_run(call, print_games, error);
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
