#include "harness/runner/replay.h"

#include <inttypes.h>

#include "harness/cli/flags.h"
#include "harness/experiment/seating.h"
#include "harness/format/board.h"
#include "harness/format/escape.h"
#include "harness/format/moves.h"

typedef struct {
    const Run *run;
    int match_number;
    const Match *match;
    Format format;
    bool found;
} Wanted;

static const char *label_at(const Match *match, const GameRecord *record, int seat) {
    return match->players[seating_player(match, record->number, seat)].label;
}

static void write_game(const Wanted *wanted, const GameRecord *record, const Replay *replay) {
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
    outcome_write_json(&json, game, &record->outcome, true);
    json_string(&json, "termination", termination_names[record->termination]);
    json_string(&json, "reason", record->reason);
    moves_write_json(&json, "moves", game, replay->line.moves, replay->line.count);
    json_array(&json, "positions");
    State state = replay->start;
    for (int ply = 0; ply <= replay->line.count; ply++) {
        char position[POSITION_TEXT];
        game->ops->format_position(game, &state, position);
        json_string(&json, NULL, position);
        if (ply < replay->line.count)
            game->ops->play(game, &state, replay->line.moves[ply]);
    }
    json_end(&json);
    json_end(&json);
}

static void print_game(const Wanted *wanted, const GameRecord *record, const Replay *replay) {
    const Game *game = wanted->match->game;
    printf("Run %" PRId64 ", match %d, game %" PRIu64 ": %s\n", wanted->run->id,
           wanted->match_number, record->number, game->spec);
    for (int seat = 0; seat < game->players; seat++) {
        printf("Seat %d, %s: ", seat + 1, game->seat_names[seat]);
        escape_print(label_at(wanted->match, record, seat), FORMAT_TEXT, stdout);
        putchar('\n');
    }
    State state = replay->start;
    puts("\nStart");
    board_print(game, &state, NULL, stdout);
    for (int ply = 0; ply < replay->line.count; ply++) {
        char move[MOVE_TEXT];
        game->ops->format_move(game, replay->line.moves[ply], move);
        printf("\n%d. %s %s%s\n", ply + 1, game->seat_names[state.to_move], move,
               ply < wanted->match->opening_plies ? " (random opening)" : "");
        game->ops->play(game, &state, replay->line.moves[ply]);
        board_print(game, &state, NULL, stdout);
    }
    fputs("\nGame over: ", stdout);
    board_print_outcome(game, &record->outcome, stdout);
    putchar('\n');
    if (record->termination != TERMINATION_NORMAL)
        printf("Seat %d forfeited (%s): %s\n", record->forfeiter + 1,
               termination_names[record->termination], record->reason ? record->reason : "");
}

static bool show_game(void *context, const GameRecord *record, Error *error) {
    Wanted *wanted = context;
    Replay replay;
    if (!replay_game(wanted->match->game, record, &replay, error)) {
        error->kind = ERROR_BROKEN;
        return error_at(error, "the stored game is damaged");
    }
    (wanted->format == FORMAT_JSON ? write_game : print_game)(wanted, record, &replay);
    wanted->found = true;
    return true;
}

static bool find_game(const Call *call, Store *store, const Run *run, Error *error) {
    const Param param_match = {"MATCH", PARAM_INTEGER, NULL, 1, run->experiment.match_count};
    ParamValue match, number;
    if (!call_argument(call, 1, &param_match, &match, error))
        return false;
    Wanted wanted = {run, (int)match.integer, &run->experiment.matches[match.integer - 1],
                     call_format(call)};
    const Param param_number = {"NUMBER", PARAM_INTEGER, NULL, 1,
                                (double)(wanted.match->games ? wanted.match->games : MAX_GAMES)};
    return call_argument(call, 2, &param_number, &number, error) &&
           store_visit_games(store, run->id, wanted.match_number, (uint64_t)number.integer,
                             (uint64_t)number.integer, show_game, &wanted, error) &&
           (wanted.found || error_input(error,
                                        "NUMBER: game %" PRId64
                                        " of that match was not played; `winrate report %" PRId64
                                        "` shows how many were",
                                        number.integer, run->id));
}

static bool run(Call *call, Error *error) {
    int64_t id;
    Store *store = call_run(call, &id, error) ? call_open_store(call, STORE_READ, error) : NULL;
    Run stored;
    bool ok = store && store_load_run(store, id, &stored, error);
    if (ok) {
        ok = find_game(call, store, &stored, error);
        run_destroy(&stored);
    }
    store_close(store);
    return ok;
}

const Command replay_command = {
    .name = "replay",
    .usage = "RUN MATCH NUMBER",
    .min_arguments = 3,
    .max_arguments = 3,
    .summary = "Show one stored game, board by board",
    .details = "All three count from 1.",
    .examples = (const char *const[]){"winrate replay 1 2 17", NULL},
    .flags = {&flag_db, &flag_format_plain},
    .run = run,
};
