#include <inttypes.h>

#include "harness/cli/flags.h"
#include "harness/cli/plugin_flag.h"
#include "harness/play/replay.h"
#include "harness/store/runs.h"
#include "harness/support/json.h"

enum { MOST_SHOWN = 100 };

typedef struct {
    Store *store;
    const Plugins *plugins;
    Json *json; // NULL for text
    const Run *run;
    const Match *match;
    uint64_t runs, games, faults;
    uint64_t unjudged; // games without rules here
} Audit;

// A `number` of 0 is a fault of the whole match.
static void note_fault(Audit *audit, uint64_t number, const char *fault) {
    if (audit->faults++ >= MOST_SHOWN)
        return;
    if (!audit->json) {
        printf("run %" PRId64 ", match %d", audit->run->id, audit->match->number);
        if (number)
            printf(", game %" PRIu64, number);
        printf(": %s\n", fault);
        return;
    }
    json_object(audit->json, NULL);
    json_integer(audit->json, "run", audit->run->id);
    json_integer(audit->json, "match", audit->match->number);
    if (number)
        json_unsigned(audit->json, "number", number);
    json_string(audit->json, "fault", fault);
    json_end(audit->json);
}

static bool verify_game(void *context, const GameRecord *record, Error *error) {
    Audit *audit = context;
    const Match *match = audit->match;
    audit->games++;
    audit->unjudged += !game_has_rules(match->game);
    if (!replay_verify(match, record, error))
        note_fault(audit, record->number, error->message);
    return true;
}

static bool verify_run(Audit *audit, int64_t id, Error *error) {
    g_autoptr(Ledger) ledger = ledger_read(audit->store, id, audit->plugins, error);
    bool ok = ledger != NULL;
    audit->runs++;
    for (int i = 0; ok && i < ledger->run.plan->match_count; i++) {
        audit->run = &ledger->run;
        audit->match = &ledger->results[i].match;
        ok = store_visit_games(audit->store, id, i + 1, 1, MAX_GAMES, verify_game, audit, error);
        if (ok && ledger->run.finished && !ledger->run.key.shard.count &&
            !ledger->results[i].tally.complete)
            note_fault(audit, 0, "the run finished, but not all of this match's games are there");
    }
    return ok;
}

static void print_totals(const Audit *audit) {
    if (audit->json) {
        json_end(audit->json);
        json_unsigned(audit->json, "runs", audit->runs);
        json_unsigned(audit->json, "games", audit->games);
        json_unsigned(audit->json, "games_without_rules", audit->unjudged);
        json_unsigned(audit->json, "fault_count", audit->faults);
        json_end(audit->json);
        return;
    }
    printf("Replayed %" PRIu64 " games of %" PRIu64 " run%s: ", audit->games, audit->runs,
           audit->runs == 1 ? "" : "s");
    if (audit->faults)
        printf("%" PRIu64 " fault%s. Play such a run again with `winrate run --from RUN`.\n",
               audit->faults, audit->faults == 1 ? "" : "s");
    else if (audit->unjudged)
        printf("no fault, but there are no rules here to check the results of %" PRIu64 ".\n",
               audit->unjudged);
    else
        puts("every result is right.");
}

static bool audit_store(Audit *audit, int64_t id, Error *error) {
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof id);
    if (!store_check(audit->store, error) ||
        !(id ? store_read_run(audit->store, id, &(Run){0}, error)
             : store_list_runs(audit->store, runs, error)))
        return false;
    g_array_append_vals(runs, &id, id != 0);
    if (audit->json) {
        json_object(audit->json, NULL);
        json_array(audit->json, "faults");
    }
    for (guint i = 0; i < runs->len; i++)
        if (!verify_run(audit, g_array_index(runs, int64_t, i), error))
            return false;
    print_totals(audit);
    return true;
}

static bool run(Call *call, Error *error) {
    int64_t id;
    Json json = {.out = stdout};
    Audit audit = {.plugins = call->plugins,
                   .store = call_run(call, 0, &id, error) ? call_open_store(call, STORE_READ, error)
                                                          : NULL,
                   .json = call_format(call) == FORMAT_JSON ? &json : NULL};
    bool ok = audit.store && audit_store(&audit, id, error);
    call->verdict = audit.faults ? VERDICT_FAIL : VERDICT_PASS;
    store_close(audit.store);
    return ok;
}

const Command verify_command = {
    .name = "verify",
    .usage = "[RUN]",
    .max_arguments = 1,
    .summary = "Replay the stored games through the rules and check every result",
    .details = "Without RUN it checks every run. It lists the first 100 faults, and exits 1 if "
               "there are any.",
    .examples = (const char *const[]){"winrate verify", "winrate verify 1", NULL},
    .flags = {&flag_db, &flag_format_plain, &flag_plugin},
    .run = run,
};
