#include "harness/output/page_games.h"

#include <math.h>

#include "harness/output/json_shapes.h"
#include "harness/output/moves.h"
#include "harness/plan/seating.h"
#include "harness/play/replay.h"
#include "harness/results/phrases.h"

enum { MAX_SAMPLED_MATCHES = 6 };

// A frame lists the cells that differ from the frame before: [cell, glyph, piece, ground, marked].
static void write_frame(Json *json, const Game *game, const State *state, const char *move,
                        Picture *before) {
    Picture picture = {0};
    game->ops->draw(game, state, &picture);
    json_object(json, NULL);
    json_string(json, "move", move);
    json_string(json, "note", picture.note);
    json_integer(json, "to_move", state->to_move);
    json_array(json, "cells");
    for (int cell = 0; cell < game->cells; cell++) {
        if (memcmp(&picture.cells[cell], &before->cells[cell], sizeof *picture.cells) == 0)
            continue;
        json_array(json, NULL);
        json_integer(json, NULL, cell);
        json_string(json, NULL, (char[]){picture.cells[cell].glyph, '\0'});
        json_integer(json, NULL, picture.cells[cell].piece);
        json_integer(json, NULL, picture.cells[cell].ground);
        json_integer(json, NULL, picture.cells[cell].marked);
        json_end(json);
    }
    json_end(json);
    json_end(json);
    *before = picture;
}

static bool write_frames(Json *json, const Game *game, const GameRecord *record, Error *error) {
    LiveGame replay;
    if (!replay_game(game, record, &replay, error))
        return false;
    int plies = live_game_rewind(&replay);
    Picture picture = {0};
    json_array(json, "frames");
    write_frame(json, game, &replay.state, NULL, &picture);
    for (int ply = 0; ply < plies; ply++) {
        char move[MOVE_TEXT];
        game->ops->format_move(game, replay.line.moves[ply], move);
        live_game_step(&replay);
        write_frame(json, game, &replay.state, move, &picture);
    }
    json_end(json);
    return true;
}

// A game without rules has no board, and so its frames hold only the moves.
static void write_bare_frames(Json *json, const MoveLog *log) {
    json_array(json, "frames");
    for (int ply = 0; ply <= log->count; ply++) {
        json_object(json, NULL);
        json_string(json, "move", ply ? log->moves[ply - 1].move : NULL);
        json_integer(json, "to_move", ply < log->count ? log->moves[ply].seat : NOBODY);
        json_end(json);
    }
    json_end(json);
}

static bool write_moves(Json *json, const Game *game, const GameRecord *record, Error *error) {
    MoveLog log;
    bool ok = move_log_read(&log, record, error) &&
              (!game_has_rules(game) || write_frames(json, game, record, error));
    if (ok && !game_has_rules(game))
        write_bare_frames(json, &log);
    if (ok)
        move_log_write_json(&log, json, "move_log");
    move_log_destroy(&log);
    return ok;
}

static bool write_game(void *context, const GameRecord *record, Error *error) {
    PageGames *games = context;
    Json *json = &games->json;
    const Match *match = games->match;
    const Game *game = match->game;
    json_object(json, NULL);
    json_integer(json, "match", games->match_number);
    json_unsigned(json, "number", record->number);
    json_string(json, "game", game->spec);
    json_integer(json, "columns", game->columns);
    json_integer(json, "rows", game->rows);
    json_integer(json, "layers", game_has_rules(game) ? game->layers : 0);
    json_boolean(json, "lettered_rows", game->has_lettered_rows);
    json_integer(json, "winner", record->result.winner);
    json_string(json, "termination", record_termination(record));
    json_boolean(json, "forfeited", record_forfeiter(record) != NOBODY);
    int parts[MAX_SEATS];
    result_split_point(&record->result, game->players, parts);
    json_array(json, "seats");
    for (int seat = 0; seat < game->players; seat++) {
        json_object(json, NULL);
        json_string(json, "name", game->seat_names[seat]);
        json_string(json, "player",
                    match_label(match, seating_player(match, record->number, seat)));
        json_boolean(json, "leads", parts[seat] > 0);
        json_real(json, "score", game->has_scores ? (double)record->result.seats[seat].score : NAN);
        json_end(json);
    }
    json_end(json);
    if (!write_moves(json, game, record, error)) {
        error->kind = ERROR_BROKEN;
        return error_at(error, "stored game %s of match %d", figure_count(record->number).text,
                        games->match_number);
    }
    json_end(json);
    return true;
}

bool page_games_write_one(PageGames *games, uint64_t number, Error *error) {
    return store_visit_games(games->store, games->run, games->match_number, number, number,
                             write_game, games, error);
}

// A win and a loss, where there are both.
static bool write_match(PageGames *games, const Result *result, Error *error) {
    const Tally *tally = &result->tally;
    uint64_t numbers[] = {tally->first_win, tally->first_loss, tally->first_draw};
    games->match_number = result->match.number;
    games->match = &result->match;
    for (int i = 0, shown = 0; i < 3 && shown < 2; i++) {
        if (numbers[i] && !page_games_write_one(games, numbers[i], error))
            return false;
        shown += numbers[i] != 0;
    }
    return true;
}

// First the matches that failed, then others, spread evenly over the run.
bool page_games_write_samples(const Report *report, FILE *out, Error *error) {
    PageGames games = {{.out = out}, report->store, report->run.id};
    int stride = (report->result_count - 1) / MAX_SAMPLED_MATCHES + 1, failed = 0;
    json_array(&games.json, NULL);
    for (int i = 0; i < report->result_count && failed < MAX_SAMPLED_MATCHES; i++) {
        if (result_verdict(&report->results[i]) != VERDICT_FAIL)
            continue;
        failed++;
        if (!write_match(&games, &report->results[i], error))
            return false;
    }
    for (int i = 0; i < report->result_count; i += stride)
        if (result_verdict(&report->results[i]) != VERDICT_FAIL &&
            !write_match(&games, &report->results[i], error))
            return false;
    json_end(&games.json);
    return true;
}
