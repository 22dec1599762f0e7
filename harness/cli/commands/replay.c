// The commands that take stored games through the rules again: replay and verify.
#include "harness/play/replay.h"

#include <inttypes.h>

#include "harness/cli/flags.h"
#include "harness/cli/position.h"
#include "harness/config/config.h"
#include "harness/config/programs.h"
#include "harness/output/board.h"
#include "harness/plan/seating.h"
#include "harness/play/arbiter.h"
#include "harness/schedule/resume.h"
#include "harness/support/interrupt.h"

static const Flag flag_again = {
    {"again", PARAM_BOOLEAN,
     .help = "play the game again, alone, with its trace on standard error"}};

typedef struct {
    Sink sink;
    const Run *run;
    Match match;
    bool found;
    bool is_again;     // the game shown is a new one,
    GameRecord stored; // and this is the old one, without its strings
} Wanted;

static void describe_ply(Sink *sink, const Match *match, const GameRecord *record,
                         const MoveLog *log, int ply, int seat) {
    if (!sink_is_for_people(sink))
        return;
    printf("%d. ", ply + 1);
    if (seat >= 0 && seat < match->game->players)
        printf("%s ", match->game->seat_names[seat]);
    else if (seat == CHANCE)
        fputs("chance ", stdout);
    escape_print(log->moves[ply].move, FORMAT_TEXT, stdout);
    int book = replay_book_plies(match, record);
    fputs(ply < book                                  ? " (book)"
          : ply < book + match->series->opening_plies ? " (random opening)"
                                                      : "",
          stdout);
    move_log_print_thought(&log->moves[ply], stdout);
    putchar('\n');
}

static void describe_boards(Sink *sink, const Match *match, const GameRecord *record,
                            const MoveLog *log, LiveGame *replay) {
    document_plain(sink, "\nStart\n");
    for (int ply = 0, plies = live_game_rewind(replay);; ply++) {
        char position[POSITION_TEXT];
        match->game->ops->format_position(match->game, &replay->state, position);
        sink_text(sink, NULL, NULL, position);
        if (sink_is_for_people(sink))
            board_print(match->game, &replay->state, NULL, stdout);
        if (ply == MIN(plies, log->count))
            return;
        document_plain(sink, "\n");
        describe_ply(sink, match, record, log, ply, replay->state.to_move);
        live_game_step(replay);
    }
}

static void print_result(const Game *game, const GameRecord *record) {
    const char *reason = record->reason ? record->reason : "";
    if (record->termination == TERMINATION_DISPUTED) {
        printf("\nDisputed: %s\n", reason);
        return;
    }
    fputs("\nGame over: ", stdout);
    result_print(game, &record->result, stdout);
    if (record->ending)
        printf(" (%s)", record->ending);
    putchar('\n');
    for (int seat = 0; game->players > 2 && seat < game->players; seat++)
        printf("%s%d%s", seat ? ", " : "Places by seat: ", record->result.seats[seat].place,
               seat + 1 < game->players ? "" : "\n");
    for (int seat = 0; seat < game->players; seat++)
        if (record->result.seats[seat].forfeit)
            printf("Seat %d forfeited (%s): %s\n", seat + 1,
                   termination_names[record->result.seats[seat].forfeit],
                   seat == record_forfeiter(record) ? reason : "likewise");
}

// `replay` is NULL for a game without rules.
static void describe_game(Wanted *wanted, const GameRecord *record, const MoveLog *log,
                          LiveGame *replay) {
    Sink *sink = &wanted->sink;
    const Match *match = &wanted->match;
    const Game *game = match->game;
    sink_object(sink, NULL, NULL);
    document_plain(sink, "Run %" PRId64 ", match %d, game %" PRIu64 ": %s\n", wanted->run->id,
                   match->number, record->number, game->spec);
    sink_ordinal(sink, "run", NULL, wanted->run->id);
    sink_ordinal(sink, "match", NULL, match->number);
    sink_count(sink, "number", NULL, record->number);
    sink_text(sink, "game", NULL, game->spec);
    if (sink_is_json(sink))
        sink_list(sink, "players");
    for (int seat = 0; seat < game->players; seat++)
        sink_text(sink, NULL, figure_printf("Seat %d, %s", seat + 1, game->seat_names[seat]).text,
                  match_label(match, seating_player(match, record->number, seat)));
    if (sink_is_json(sink))
        sink_end(sink);
    sink_text(sink, "start", replay ? NULL : "Start", record->start);
    if (record->command)
        sink_text(sink, "command", "Command", record->command);
    sink_list(sink, "moves");
    for (int ply = 0; ply < log->count; ply++) {
        sink_text(sink, NULL, NULL, log->moves[ply].move);
        if (!replay) {
            document_plain(sink, "%s", ply ? "" : "\n");
            describe_ply(sink, match, record, log, ply, log->moves[ply].seat);
        }
    }
    sink_end(sink);
    sink_list(sink, "positions");
    if (replay)
        describe_boards(sink, match, record, log, replay);
    sink_end(sink);
    if (sink_is_json(sink)) {
        move_log_write(sink, log);
    } else {
        move_log_print_graph(log, game->players, stdout);
        print_result(game, record);
    }
    describe_result(sink, game, &record->result, true);
    sink_list(sink, "places");
    for (int seat = 0; seat < game->players; seat++)
        sink_ordinal(sink, NULL, NULL, record->result.seats[seat].place);
    sink_end(sink);
    sink_text(sink, "termination", NULL, record_termination(record));
    sink_text(sink, "reason", NULL, record->reason);
    if (wanted->is_again) {
        const GameRecord *old = &wanted->stored;
        bool is_same = record->fingerprint == old->fingerprint &&
                       record->termination == old->termination &&
                       record->result.winner == old->result.winner;
        sink_flag(sink, "same", NULL, is_same);
        document_plain(sink, "Played again, it has %s the stored game.\n",
                       is_same ? "the same moves and result as"
                               : "other moves or another result than");
    }
    sink_end(sink);
}

static bool show_game(void *context, const GameRecord *record, Error *error) {
    Wanted *wanted = context;
    const Game *game = wanted->match.game;
    LiveGame boards, *replay = game_has_rules(game) ? &boards : NULL;
    g_auto(MoveLog) log = {0};
    wanted->found =
        move_log_read(&log, record, error) && (!replay || replay_game(game, record, replay, error));
    if (wanted->found)
        describe_game(wanted, record, &log, replay);
    if (!wanted->found)
        error->kind = ERROR_BROKEN;
    return wanted->found || error_at(error, "the stored game is damaged");
}

static bool keep_game(void *context, const GameRecord *record, Error *error) {
    (void)error;
    Wanted *wanted = context;
    wanted->stored = *record;
    return wanted->found = true;
}

// Alone, with its conversations on standard error. It stores nothing.
static bool play_again(const Call *call, Store *store, Wanted *wanted, uint64_t number,
                       Error *error) {
    if (wanted->run->plan->tuning.player)
        return error_input(error, "--again: the players of a tuning change from game to game; "
                                  "repeat it with `winrate run --from RUN --logs FOLDER`");
    g_autoptr(Plan) plan =
        plan_from_stored(wanted->run->plan, call->plugins, &(Overrides){0}, error);
    if (!plan || !store_load_grants(store, &(Run){wanted->run->id, .plan = plan}, error) ||
        !programs_prepare(plan, false, error))
        return false;
    run_warn_of_changes(wanted->run, plan);
    Arbiter arbiter = {.records_moves = true, history_new()};
    GameRecord record;
    wanted->match = plan_match(plan, wanted->match.number);
    interrupt_catch();
    bool ok = game_log_play(stderr, &arbiter,
                            &(GameOrder){&wanted->match, number, NULL, interrupt_flag()}, &record,
                            error) &&
              show_game(wanted, &record, error);
    history_free(arbiter.history);
    arbiter_destroy(&arbiter);
    interrupt_release();
    return ok;
}

static bool find_game(const Call *call, Store *store, const Run *run, Error *error) {
    uint64_t number;
    Wanted wanted = {
        {call_format(call), stdout}, run, .is_again = call_value(call, &flag_again)->given};
    if (!call_match(call, run, &wanted.match, error) ||
        !call_game_number(call, &wanted.match, &number, error) ||
        !store_visit_games(store, run->id, wanted.match.number, number, number,
                           wanted.is_again ? keep_game : show_game, &wanted, error))
        return false;
    if (!wanted.found)
        return error_input(error,
                           "NUMBER: game %" PRIu64 " of that match was not played; `winrate report "
                           "%" PRId64 "` shows how many were",
                           number, run->id);
    return !wanted.is_again || play_again(call, store, &wanted, number, error);
}

static bool replay_one(Call *call, Error *error) {
    return call_on_run(call, find_game, error);
}

const Command replay_command = {
    .name = "replay",
    .usage = "RUN MATCH NUMBER",
    .summary = "Show one stored game, board by board, with what the players thought",
    .details = "All three count from 1.",
    .examples =
        (const char *const[]){"winrate replay 1 2 17", "winrate replay 1 2 17 --again", NULL},
    .flags = {&flag_again, &flag_db, &flag_format_plain, &flag_plugin},
    .run = replay_one,
};

enum { MOST_FAULTS_SHOWN = 100 };

typedef struct {
    Sink sink;
    int64_t run;
    const Match *match;
    uint64_t games, faults;
    uint64_t unjudged; // games without rules here
    bool has_other_plugin;
} Audit;

// A `number` of 0 is a fault of the whole match.
static void note_fault(Audit *audit, uint64_t number, const char *fault) {
    Sink *sink = &audit->sink;
    if (audit->faults++ >= MOST_FAULTS_SHOWN)
        return;
    document_plain(sink, "run %" PRId64 ", match %d%s: %s\n", audit->run, audit->match->number,
                   number ? figure_printf(", game %" PRIu64, number).text : "", fault);
    sink_object(sink, NULL, NULL);
    sink_ordinal(sink, "run", NULL, audit->run);
    sink_ordinal(sink, "match", NULL, audit->match->number);
    if (number)
        sink_count(sink, "number", NULL, number);
    sink_text(sink, "fault", NULL, fault);
    sink_end(sink);
}

static bool verify_game(void *context, const GameRecord *record, Error *error) {
    Audit *audit = context;
    audit->games++;
    audit->unjudged += !game_has_rules(audit->match->game);
    if (!replay_verify(audit->match, record, error))
        note_fault(audit, record->number, error->message);
    return true;
}

// Its rules came from a loaded plug-in that is none of those that played.
static bool has_other_plugin(const Plan *plan, const Game *game) {
    uint64_t content = game->type->schema.plugin_content;
    bool is_other = content;
    for (guint i = 0; i < plan->plugin_files->len; i++)
        is_other &= g_array_index(plan->plugin_files, PlanFile, i).content != content;
    for (guint i = 0; i < plan->files->len; i++) // where a release kept it
        is_other &= g_array_index(plan->files, PlanFile, i).content != content;
    return is_other;
}

static bool verify_run(Audit *audit, const Ledger *ledger, Error *error) {
    const Run *run = &ledger->run;
    for (int i = 0; i < (int)run->plan->variants->len; i++) {
        const Game *game = plan_variant(run->plan, i)->game;
        if (!has_other_plugin(run->plan, game))
            continue;
        audit->has_other_plugin = true;
        document_plain(&audit->sink,
                       "run %" PRId64 ": the plug-in of %s is not the one that played\n", run->id,
                       game->spec);
    }
    audit->run = run->id;
    for (int i = 0; i < run->plan->match_count; i++) {
        audit->match = &ledger->results[i].match;
        if (!store_visit_games(ledger->store, run->id, i + 1, 1, MAX_GAMES, verify_game, audit,
                               error))
            return false;
        if (run->finished && !run->key.shard.count && !ledger->results[i].tally.complete)
            note_fault(audit, 0, "the run finished, but not all of this match's games are there");
    }
    return true;
}

static void describe_totals(Sink *sink, const Audit *audit, uint64_t runs) {
    sink_count(sink, "runs", NULL, runs);
    sink_count(sink, "games", NULL, audit->games);
    sink_count(sink, "games_without_rules", NULL, audit->unjudged);
    sink_count(sink, "fault_count", NULL, audit->faults);
    sink_flag(sink, audit->has_other_plugin ? "plugin_changed" : NULL, NULL, true);
    document_plain(sink, "Replayed %" PRIu64 " games of %s: ", audit->games,
                   figure_counted(runs, "run").text);
    if (audit->faults && audit->has_other_plugin)
        document_plain(sink, "%s, which may be the changed plug-in's. Load the one that played.\n",
                       figure_counted(audit->faults, "fault").text);
    else if (audit->faults)
        document_plain(sink, "%s. Play such a run again with `winrate run --from RUN`.\n",
                       figure_counted(audit->faults, "fault").text);
    else if (audit->unjudged)
        document_plain(
            sink, "no fault, but there are no rules here to check the results of %" PRIu64 ".\n",
            audit->unjudged);
    else
        document_plain(sink, "every result is right.\n");
}

static bool verify(Call *call, Error *error) {
    int64_t id;
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof id);
    g_autoptr(Store) store =
        call_run(call, 0, &id, error) ? call_open_store(call, STORE_READ, error) : NULL;
    if (!store || !store_check(store, error) ||
        !(id ? store_read_run(store, id, &(Run){0}, error) : store_list_runs(store, runs, error)))
        return false;
    g_array_append_vals(runs, &id, id != 0);
    Audit audit = {{call_format(call), stdout}};
    sink_object(&audit.sink, NULL, NULL);
    sink_list(&audit.sink, "faults");
    for (guint i = 0; i < runs->len; i++) {
        g_autoptr(Ledger) ledger =
            ledger_read(store, g_array_index(runs, int64_t, i), call->plugins, error);
        if (!ledger || !verify_run(&audit, ledger, error)) {
            sink_clear(&audit.sink);
            return false;
        }
    }
    sink_end(&audit.sink);
    describe_totals(&audit.sink, &audit, runs->len);
    sink_end(&audit.sink);
    call->verdict = audit.faults ? VERDICT_FAIL : VERDICT_PASS;
    return true;
}

const Command verify_command = {
    .name = "verify",
    .usage = "[RUN]",
    .summary = "Replay the stored games through the rules and check every result",
    .details = "Without RUN it checks every run. It lists the first 100 faults, and exits 1 if "
               "there are any.",
    .examples = (const char *const[]){"winrate verify", "winrate verify 1", NULL},
    .flags = {&flag_db, &flag_format_plain, &flag_plugin},
    .run = verify,
};
