#include "harness/play/replay.h"

#include "harness/plan/seating.h"
#include "harness/play/arbiter.h"
#include "harness/play/move_log.h"

bool replay_game(const Game *game, const GameRecord *record, LiveGame *replay, Error *error) {
    if (!record->start && game->has_random_start)
        return error_input(error, "the start position is missing");
    if (!record->start)
        live_game_start(replay, game, &(Rng){0});
    else if (!live_game_start_at(replay, game, record->start, error))
        return error_at(error, "start");
    return live_game_play_text(replay, record->moves, error);
}

int replay_book_plies(const Match *match, const GameRecord *record) {
    const Book *book = match->series->book;
    uint64_t round = seating_round(match, record->number);
    const char *line =
        book->count && !record->start ? book_opening(book, match_opening(match, round)) : "";
    int plies = 0;
    for (line += g_str_has_prefix(line, FROM_START) ? strlen(FROM_START) : strlen(line); *line;
         line++)
        plies += *line == ' ';
    return plies;
}

static bool check(const char *what, int stored, int replayed, Error *error) {
    return stored == replayed ||
           error_input(error, "%s: stored as %d, but the rules give %d", what, stored, replayed);
}

static bool verify_result(const Game *game, const GameRecord *record, Error *error) {
    LiveGame replay;
    if (!replay_game(game, record, &replay, error))
        return false;
    bool forfeited = record_is_given_up(record);
    if (game_is_over(&replay.state) == forfeited)
        return error_input(error, "%s",
                           forfeited ? "stored as a forfeit, but the game was over"
                                     : "the moves end before the game does");
    GameRecord replayed = *record;
    record_take_state(&replayed, game, &replay.state);
    record_place_seats(&replayed, game->players);
    const GameResult *stored = &record->result, *due = &replayed.result;
    bool ok = check("plies", record->plies, replay.line.count, error) &&
              (record->ending || check("forfeiting seat", record_forfeiter(record) + 1,
                                       replay.state.to_move + 1, error)) &&
              check("winner (0 is a draw)", stored->winner + 1, due->winner + 1, error);
    for (int seat = 0; ok && seat < game->players; seat++)
        ok = check("place", stored->seats[seat].place, due->seats[seat].place, error) &&
             check("score", stored->seats[seat].score, due->seats[seat].score, error) &&
             check("points", stored->seats[seat].points, due->seats[seat].points, error);
    return ok;
}

static bool verify_notes(const GameRecord *record, Error *error) {
    g_auto(MoveLog) log = {0};
    return move_log_read(&log, record, error) && check("plies", record->plies, log.count, error);
}

bool replay_verify(const Match *match, const GameRecord *record, Error *error) {
    bool has_rules = game_has_rules(match->game);
    return (!has_rules || verify_result(match->game, record, error)) &&
           ((has_rules && !record->thoughts) || verify_notes(record, error)) &&
           (record->fingerprint == arbiter_fingerprint(match, record) ||
            error_input(error, "the moves are %snot the ones that were played",
                        has_rules ? "legal, but " : ""));
}
