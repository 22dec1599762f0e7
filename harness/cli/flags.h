// The flags that several commands share, so that all spell them alike.
#pragma once

#include "harness/cli/command.h"
#include "harness/config/config.h"
#include "harness/schedule/runner.h"
#include "harness/store/store.h"

extern const Flag flag_db, flag_threads, flag_games, flag_budget, flag_precision, flag_seed,
    flag_opening_plies, flag_seats, flag_openings, flag_order, flag_dry_run, flag_shard, flag_junit,
    flag_quiet, flag_fresh, flag_resume, flag_reuse, flag_position, flag_moves, flag_record_moves,
    flag_logs, flag_pin, flag_plugin, flag_sprt, flag_sprt_model, flag_sprt_alpha, flag_sprt_beta,
    flag_max_forfeits;
// --format: text or json; those, csv, md or latex; all those or html.
extern const Flag flag_format_plain, flag_format_table, flag_format_report, flag_table;

// Sets call->plugins. A dry run loads none.
bool call_open_plugins(Call *call, Error *error);
// The game of the first argument. A `position`, which may be NULL, sets the board's size.
Game *call_open_game(const Call *call, const char *position, Error *error);
// Sets the key of each flag that was given, and makes the plan.
Plan *call_plan(const Call *call, cJSON *config, Error *error);
// The plan of the CONFIG argument. `hint` ends the error if there is no such config.
Plan *call_read_config(const Call *call, const char *hint, Error *error);

// An argument as a run, or 0 (the latest) if there is none.
bool call_run(const Call *call, int index, int64_t *run, Error *error);
// The MATCH and the NUMBER of RUN MATCH NUMBER. Both count from 1.
bool call_match(const Call *call, const Run *run, Match *match, Error *error);
bool call_game_number(const Call *call, const Match *match, uint64_t *number, Error *error);

// These give the usual default for a flag that the command does not have.
Format call_format(const Call *call);
const char *call_table(const Call *call); // or NULL
int call_threads(const Call *call);
RunOptions call_run_options(const Call *call);
bool call_overrides(const Call *call, Overrides *overrides, Error *error);
// --seed, or 1.
bool call_seed(const Call *call, uint64_t *seed, Error *error);
Store *call_open_store(const Call *call, StoreMode mode, Error *error);

typedef bool RunAction(const Call *call, Store *store, const Run *run, Error *error);

// Does something with the stored run that the first argument names.
bool call_on_run(const Call *call, RunAction *act, Error *error);
