#include "harness/play/replay.h"

#include <inttypes.h>

#include "harness/cli/flags.h"
#include "harness/cli/plugin_flag.h"
#include "harness/config/experiment.h"
#include "harness/config/programs.h"
#include "harness/output/board.h"
#include "harness/output/moves.h"
#include "harness/plan/seating.h"
#include "harness/play/arbiter.h"
#include "harness/play/move_log.h"
#include "harness/support/escape.h"
#include "harness/support/interrupt.h"

static const Flag flag_again = {
    {"again", PARAM_BOOLEAN,
     .help = "play the game again, alone, with its trace on standard error"}};

typedef struct {
    const Run *run;
    int match_number;
    const Match *match;
    Format format;
    bool found;
    bool is_again;     // the game shown is a new one,
    GameRecord stored; // and this is the old one, without its strings
} Wanted;

static bool is_same(const GameRecord *a, const GameRecord *b) {
    return a->fingerprint == b->fingerprint && a->termination == b->termination &&
           a->result.winner == b->result.winner;
}

static const char *label_at(const Match *match, const GameRecord *record, int seat) {
    return match_label(match, seating_player(match, record->number, seat));
}

static void write_positions(Json *json, LiveGame replay) {
    for (int plies = live_game_rewind(&replay);; live_game_step(&replay)) {
        char position[POSITION_TEXT];
        replay.game->ops->format_position(replay.game, &replay.state, position);
        json_string(json, NULL, position);
        if (replay.line.count == plies)
            return;
    }
}

static void print_move(const Match *match, const MoveLog *log, int ply, int seat) {
    printf("%d. ", ply + 1);
    if (seat >= 0 && seat < match->game->players)
        printf("%s ", match->game->seat_names[seat]);
    escape_print(log->moves[ply].move, FORMAT_TEXT, stdout);
    fputs(ply < match->series->opening_plies ? " (random opening)" : "", stdout);
    move_log_print_thought(&log->moves[ply], stdout);
    putchar('\n');
}

static void print_boards(const Match *match, const MoveLog *log, LiveGame replay) {
    int plies = live_game_rewind(&replay);
    puts("\nStart");
    board_print(match->game, &replay.state, NULL, stdout);
    for (int ply = 0; ply < plies && ply < log->count; ply++) {
        putchar('\n');
        print_move(match, log, ply, replay.state.to_move);
        live_game_step(&replay);
        board_print(match->game, &replay.state, NULL, stdout);
    }
}

static void print_words(const Match *match, const GameRecord *record, const MoveLog *log) {
    if (record->start) {
        fputs("Start: ", stdout);
        escape_print(record->start, FORMAT_TEXT, stdout);
        putchar('\n');
    }
    fputs(log->count ? "\n" : "", stdout);
    for (int ply = 0; ply < log->count; ply++)
        print_move(match, log, ply, log->moves[ply].seat);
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
    if (record->termination != TERMINATION_NORMAL)
        printf("Seat %d forfeited (%s): %s\n", record_forfeiter(record) + 1,
               record_termination(record), reason);
}

// In this and the next, `replay` is NULL for a game without rules.
static void write_game(const Wanted *wanted, const GameRecord *record, const MoveLog *log,
                       const LiveGame *replay) {
    const Game *game = wanted->match->game;
    Json json = {.out = stdout};
    json_object(&json, NULL);
    json_integer(&json, "run", wanted->run->id);
    json_integer(&json, "match", wanted->match_number);
    json_unsigned(&json, "number", record->number);
    json_string(&json, "game", game->spec);
    json_array(&json, "players");
    for (int seat = 0; seat < game->players; seat++)
        json_string(&json, NULL, label_at(wanted->match, record, seat));
    json_end(&json);
    outcome_write_json(&json, game, &record->result, true);
    json_string(&json, "termination", record_termination(record));
    json_string(&json, "reason", record->reason);
    if (wanted->is_again)
        json_boolean(&json, "same", is_same(record, &wanted->stored));
    json_string(&json, "start", record->start);
    json_array(&json, "moves");
    for (int ply = 0; ply < log->count; ply++)
        json_string(&json, NULL, log->moves[ply].move);
    json_end(&json);
    move_log_write_json(log, &json, "move_log");
    json_array(&json, "positions");
    if (replay)
        write_positions(&json, *replay);
    json_end(&json);
    json_end(&json);
}

static void print_game(const Wanted *wanted, const GameRecord *record, const MoveLog *log,
                       const LiveGame *replay) {
    const Game *game = wanted->match->game;
    printf("Run %" PRId64 ", match %d, game %" PRIu64 ": %s\n", wanted->run->id,
           wanted->match_number, record->number, game->spec);
    for (int seat = 0; seat < game->players; seat++) {
        printf("Seat %d, %s: ", seat + 1, game->seat_names[seat]);
        escape_print(label_at(wanted->match, record, seat), FORMAT_TEXT, stdout);
        putchar('\n');
    }
    if (replay)
        print_boards(wanted->match, log, *replay);
    else
        print_words(wanted->match, record, log);
    move_log_print_graph(log, game->players, stdout);
    print_result(game, record);
    if (wanted->is_again)
        printf("Played again, it has %s the stored game.\n",
               is_same(record, &wanted->stored) ? "the same moves and result as"
                                                : "other moves or another result than");
}

static bool show_game(void *context, const GameRecord *record, Error *error) {
    Wanted *wanted = context;
    const Game *game = wanted->match->game;
    LiveGame boards, *replay = game_has_rules(game) ? &boards : NULL;
    MoveLog log;
    wanted->found =
        move_log_read(&log, record, error) && (!replay || replay_game(game, record, replay, error));
    if (wanted->found)
        (wanted->format == FORMAT_JSON ? write_game : print_game)(wanted, record, &log, replay);
    move_log_destroy(&log);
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
static bool play_again(const Call *call, Wanted *wanted, uint64_t number, Error *error) {
    if (wanted->run->plan->tuning.player)
        return error_input(error, "--again: the players of a tuning change from game to game; "
                                  "repeat it with `winrate run --from RUN --logs FOLDER`");
    g_autoptr(Plan) plan =
        plan_from_stored(wanted->run->plan, call->plugins, &(Overrides){0}, error);
    if (!plan || !programs_prepare(plan, false, error))
        return false;
    Match match = plan_match(plan, wanted->match_number);
    Arbiter arbiter = {.records_moves = true};
    GameRecord record;
    wanted->match = &match;
    interrupt_catch();
    bool ok = game_log_play(stderr, &arbiter, &(GameOrder){&match, number, NULL, interrupt_flag()},
                            &record, error) &&
              show_game(wanted, &record, error);
    wanted->match = NULL;
    arbiter_destroy(&arbiter);
    interrupt_release();
    return ok;
}

static bool find_game(const Call *call, Store *store, const Run *run, Error *error) {
    Match match;
    uint64_t number;
    if (!call_match(call, run, &match, error))
        return false;
    Wanted wanted = {run, match.number, &match, call_format(call),
                     .is_again = call_value(call, &flag_again)->integer};
    if (!call_game_number(call, wanted.match, &number, error) ||
        !store_visit_games(store, run->id, match.number, number, number,
                           wanted.is_again ? keep_game : show_game, &wanted, error))
        return false;
    if (!wanted.found)
        return error_input(error,
                           "NUMBER: game %" PRIu64 " of that match was not played; `winrate report "
                           "%" PRId64 "` shows how many were",
                           number, run->id);
    return !wanted.is_again || play_again(call, &wanted, number, error);
}

static bool run(Call *call, Error *error) {
    return call_on_run(call, find_game, error);
}

const Command replay_command = {
    .name = "replay",
    .usage = "RUN MATCH NUMBER",
    .min_arguments = 3,
    .max_arguments = 3,
    .summary = "Show one stored game, board by board, with what the players thought",
    .details = "All three count from 1.",
    .examples =
        (const char *const[]){"winrate replay 1 2 17", "winrate replay 1 2 17 --again", NULL},
    .flags = {&flag_again, &flag_db, &flag_format_plain, &flag_plugin},
    .run = run,
};
