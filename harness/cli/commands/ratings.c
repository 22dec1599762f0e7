#include <limits.h>
#include <stdlib.h>

#include "harness/cli/flags.h"
#include "harness/report/rating_list.h"
#include "harness/store/runs.h"

static const Flag flag_anchor = {
    {"anchor", PARAM_TEXT, .help = "hold this player at 0, in place of the mean"}, "LABEL"};

typedef struct {
    int64_t *ids; // ascending
    int count;
} RunIds;

static bool add_run(RunIds *runs, int64_t id, Error *error) {
    int at = runs->count;
    while (at > 0 && runs->ids[at - 1] > id)
        at--;
    if (at > 0 && runs->ids[at - 1] == id)
        return true;
    int64_t *ids = reallocarray(runs->ids, (size_t)runs->count + 1, sizeof *ids);
    if (!ids)
        return error_memory(error);
    memmove(&ids[at + 1], &ids[at], (size_t)(runs->count - at) * sizeof *ids);
    ids[at] = id;
    *runs = (RunIds){ids, runs->count + 1};
    return true;
}

static bool add_listed(void *runs, const RunSummary *run, Error *error) {
    return add_run(runs, run->id, error);
}

static bool rate(const Call *call, Store *store, RunIds *runs, Error *error) {
    if (runs->count == 0 && !store_visit_runs(store, add_listed, runs, error))
        return false;
    if (runs->count == 0)
        return error_input(error, "%s holds no run; play a match first", store_path(store));
    RatingList list;
    bool ok = rating_list_build(&list, store, runs->ids, runs->count,
                                call_value(call, &flag_anchor)->text, error) &&
              rating_list_write(&list, call_format(call), stdout, error);
    rating_list_destroy(&list);
    return ok;
}

static bool run(Call *call, Error *error) {
    RunIds runs = {0};
    bool ok = true;
    for (int i = 0; ok && i < call->argument_count; i++) {
        int64_t id;
        ok = call_run(call, i, &id, error) && add_run(&runs, id, error);
    }
    Store *store = ok ? call_open_store(call, STORE_READ, error) : NULL;
    ok = store && rate(call, store, &runs, error);
    store_close(store);
    free(runs.ids);
    return ok;
}

const Command ratings_command = {
    .name = "ratings",
    .usage = "[RUN...]",
    .max_arguments = INT_MAX,
    .summary = "Rate everybody who played in the stored runs, by default in all",
    .details = "Each game gets a list, and each stored game counts once. Players are told apart by "
               "their settings and files, not by their labels. The HTML page also shows strength "
               "in the order in which the players first appeared.",
    .examples = (const char *const[]){"winrate ratings", "winrate ratings 1 2 --anchor random",
                                      "winrate ratings --format html > ratings.html", NULL},
    .flags = {&flag_db, &flag_anchor, &flag_format_report},
    .run = run,
};
