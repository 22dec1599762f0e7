#include <limits.h>
#include <stdlib.h>

#include "harness/cli/flags.h"
#include "harness/results/rating_list.h"
#include "harness/store/runs.h"

static const Flag flag_anchor = {
    {"anchor", PARAM_TEXT, .help = "hold this player at 0, in place of the mean"}, "LABEL"};

static int compare_ids(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static bool run(Call *call, Error *error) {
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
    bool ok = rating_list_build(&list, store, runs, call_value(call, &flag_anchor)->text, error) &&
              rating_list_write(&list, call_format(call), stdout, error);
    rating_list_destroy(&list);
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
