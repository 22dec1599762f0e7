#include "harness/play/arbiter.h"

#include <inttypes.h>
#include <math.h>
#include <unistd.h>

#include "engine/base/clock.h"
#include "harness/engines/players.h"
#include "harness/plan/seating.h"
#include "harness/play/move_log.h"
#include "harness/support/files.h"
#include "harness/support/interrupt.h"
#include "strategies/live_game.h"

// Reading the clock at each move would slow quick games down, so only some of those are timed.
enum { QUICK_GAME_NANOSECONDS = 100000 };
enum { TIMED_GAMES = 6, TIMING_PERIOD = 96, LATE_TIMING_PERIOD = 960 };

static const Rules *rules_for(const Game *game) {
    static const Rules *const outside[] = {&ugi_rules, &gtp_rules, &referee_rules};
    for (size_t i = 0; i < COUNT_OF(outside); i++)
        if (outside[i]->game_type == game->type)
            return outside[i];
    return &built_in_rules;
}

void arbiter_destroy(Arbiter *arbiter) {
    if (!arbiter->game)
        return;
    for (int i = 0; i < MAX_SEATS; i++) {
        player_close(arbiter->players[i]);
        g_free(arbiter->specs[i]);
    }
    if (arbiter->rules->clear)
        arbiter->rules->clear(arbiter->kept);
    g_free(arbiter->kept);
    g_string_free(arbiter->thoughts, TRUE);
    g_string_free(arbiter->usage, TRUE);
    *arbiter = (Arbiter){arbiter->records_moves, arbiter->history, arbiter->transcript};
}

// Keeps the player that the last match had in the same place, since engines are slow to start.
static bool open_player(Arbiter *arbiter, const GameOrder *order, int index, Error *error) {
    const char *spec = order->specs ? order->specs[index] : match_player(order->match, index)->spec;
    Player **player = &arbiter->players[index];
    if (g_strcmp0(arbiter->specs[index], spec) == 0)
        return true;
    g_clear_pointer(&arbiter->specs[index], g_free);
    if (!arbiter->rules->starts_players &&
        !(order->specs && client_of(*player) && engine_reconfigure(client_of(*player), spec))) {
        player_close(*player);
        *player =
            player_open(&order->match->series->plan->plugins->players, arbiter->game, spec, error);
        if (!*player)
            return false;
    }
    arbiter->specs[index] = g_strdup(spec);
    return true;
}

static bool enter_match(Arbiter *arbiter, const GameOrder *order, Error *error) {
    const Match *match = order->match;
    if (arbiter->game != match->game) {
        arbiter_destroy(arbiter);
        arbiter->game = match->game;
        arbiter->rules = rules_for(match->game);
        arbiter->kept = g_malloc0(arbiter->rules->size);
        arbiter->thoughts = g_string_new(NULL);
        arbiter->usage = g_string_new(NULL);
    }
    arbiter->match = 0;
    arbiter->games = 0;
    arbiter->has_engines = false;
    for (int i = 0; i < match->game->players; i++) {
        if (!open_player(arbiter, order, i, error)) {
            error->kind = ERROR_BROKEN; // it was fine when the run began
            return error_at(error, "%s", match_label(match, i));
        }
        arbiter->has_engines |= client_of(arbiter->players[i]) != NULL;
    }
    arbiter->match = match->number;
    return true;
}

static uint64_t hash_game(const Match *match, const GameRecord *record, const char *start) {
    uint64_t hash = (record->number - 1) % (uint64_t)match->series->round_games;
    if (start)
        hash = hash_bytes(hash, start, strlen(start));
    return hash_bytes(hash, record->moves, strlen(record->moves));
}

uint64_t arbiter_fingerprint(const Match *match, const GameRecord *record) {
    return hash_game(match, record, record->start);
}

static bool seat_player(Arbiter *arbiter, Play *play, int seat, Error *error) {
    uint64_t number = play->record->number;
    int index = seating_player(play->match, number, seat);
    Player *player = arbiter->players[index];
    Client *engine = client_of(player);
    play->choices[seat] = rng_stream(play->seed, number, RANDOM_SEATS + (uint64_t)seat);
    arbiter->clocks[seat] = engine ? game_clock_start(&engine->settings.time) : (GameClock){0};
    if (engine) {
        engine->clocks = arbiter->clocks;
        engine->interrupted = interrupt_flag();
        engine->launch.sightings = play->match->series->plan->sightings;
        engine->launch.reader = match_reader(play->match, index);
        engine->process.transcript = play->transcript;
        engine->process.transcript.name = (char)('1' + seat);
    }
    if (player && !player_begin(player, seat, play->choices[seat].counter, play->stop, error))
        return error_at(error, "%s", match_label(play->match, index));
    play->seats[seat] = player;
    return true;
}

static void unseat_players(const Arbiter *arbiter, const Play *play) {
    for (int seat = 0; seat < MAX_SEATS && play->seats[seat]; seat++)
        player_end(play->seats[seat]);
    for (int i = 0; arbiter->transcript && i < MAX_SEATS; i++)
        if (client_of(arbiter->players[i]))
            client_of(arbiter->players[i])->process.transcript.out = NULL;
}

static void note_move(Arbiter *arbiter, const Play *play, int ply, int seat, const Client *engine) {
    char text[LINE_TEXT];
    const char *line =
        engine ? engine->line->str : line_format(arbiter->game, play->info->line, text);
    move_log_note(arbiter->thoughts, ply,
                  &(LoggedMove){play->move, seat, play->seconds,
                                engine ? engine->info : *play->info, *line ? line : NULL});
}

// As the view engine_log reads it, once the players have ended their game:
//     [[seat, moves, overruns, slowest microseconds, CPU microseconds, peak bytes], ...]
static const char *note_usage(Arbiter *arbiter, const Play *play) {
    GString *usage = g_string_truncate(arbiter->usage, 0);
    for (int seat = 0; seat < arbiter->game->players; seat++) {
        const Client *engine = client_of(play->seats[seat]);
        const GameClock *clock = &arbiter->clocks[seat];
        if (engine)
            g_string_append_printf(usage, "%c[%d,%d,%d,%lld,%lld,%" PRIu64 "]",
                                   usage->len ? ',' : '[', seat + 1, clock->moves, clock->overruns,
                                   llround(clock->slowest * 1e6),
                                   llround(engine->usage.cpu_seconds * 1e6), engine->usage.memory);
    }
    return usage->len ? g_string_append_c(usage, ']')->str : NULL;
}

static bool play_timed_move(Arbiter *arbiter, Play *play, Error *error) {
    int seat = play->mover, plies = play->record->plies;
    if (play->info) {
        play->info->line->count = 0;
        *play->info = (SearchInfo){.line = play->info->line};
    }
    if (!arbiter->rules->move(arbiter->kept, play, error))
        return false;
    if (play->record->plies == plies)
        return true;
    const Client *engine = client_of(play->seats[seat]);
    GameClock *clock = &arbiter->clocks[seat];
    if (engine) {
        play->seconds = engine->seconds;
        game_clock_charge(clock, play->seconds);
    } else { // a built-in player minds its own limits
        clock->moves++;
        clock->spent += play->seconds;
    }
    if (engine || play->info)
        note_move(arbiter, play, plies + 1, seat, engine);
    return true;
}

static bool play_out(Arbiter *arbiter, Play *play, Error *error) {
    const Rules *rules = arbiter->rules;
    GameRecord *record = play->record;
    int64_t started = clock_nanoseconds();
    if (!rules->start(arbiter->kept, play, error))
        return false;
    if (!play->is_timed && rules->move_to_the_end &&
        !rules->move_to_the_end(arbiter->kept, play, error))
        return false;
    while (play->mover != NOBODY && record->plies < play->max_plies)
        if (!play_timed_move(arbiter, play, error))
            return false;
    if (play->mover != NOBODY)
        record->ending = "max_plies";
    record->nanoseconds = arbiter->last_nanoseconds = clock_nanoseconds() - started;
    rules->finish(arbiter->kept, play);
    record->reason = record->termination == TERMINATION_NORMAL ? NULL : arbiter->reason.message;
    record->fingerprint = arbiter_fingerprint(play->match, record);
    if (record->start && rules->may_ignore_start)
        record->course = hash_game(play->match, record, NULL);
    record_place_seats(record, arbiter->game->players);
    for (int seat = 0; play->is_timed && seat < arbiter->game->players; seat++)
        if (arbiter->clocks[seat].moves)
            record->result.seats[seat].think =
                (int64_t)(1e9 * arbiter->clocks[seat].spent / arbiter->clocks[seat].moves);
    return true;
}

bool arbiter_play(Arbiter *arbiter, const GameOrder *order, GameRecord *record, Error *error) {
    const Match *match = order->match;
    if ((arbiter->match != match->number || order->specs) && !enter_match(arbiter, order, error))
        return false;
    bool takes_notes = arbiter->has_engines || arbiter->records_moves;
    uint64_t period =
        arbiter->games < 10 * (uint64_t)LATE_TIMING_PERIOD ? TIMING_PERIOD : LATE_TIMING_PERIOD;
    Line expected;
    SearchInfo info = {.line = &expected};
    *record = (GameRecord){order->number};
    Play play = {match,
                 arbiter->specs,
                 match_seed(match),
                 seating_round(match, order->number),
                 order->stop,
                 .history = arbiter->history,
                 .transcript = {arbiter->transcript, arbiter->transcript ? clock_seconds() : 0},
                 .is_timed = arbiter->games++ % period < TIMED_GAMES || takes_notes ||
                             arbiter->last_nanoseconds > QUICK_GAME_NANOSECONDS,
                 .info = arbiter->records_moves ? &info : NULL,
                 .max_plies = INT32_MAX,
                 .record = record,
                 .reason = &arbiter->reason};
    if (takes_notes)
        g_string_truncate(arbiter->thoughts, 0);
    bool ok = true;
    for (int seat = 0; ok && seat < match->game->players; seat++)
        ok = seat_player(arbiter, &play, seat, error);
    ok = ok && play_out(arbiter, &play, error);
    unseat_players(arbiter, &play);
    if (takes_notes) {
        record->thoughts = arbiter->thoughts->len ? arbiter->thoughts->str : NULL;
        record->usage = note_usage(arbiter, &play);
    }
    return game_has_kept_limits(match->game, error) && ok;
}

bool game_log_play(FILE *out, Arbiter *arbiter, const GameOrder *order, GameRecord *record,
                   Error *error) {
    const Match *match = order->match;
    uint64_t number = order->number;
    fprintf(out, "# game %" PRIu64 " of %s\n", number, match->game->spec);
    for (int seat = 0; seat < match->game->players; seat++)
        fprintf(out, "# seat %d: %s\n", seat + 1,
                match_label(match, seating_player(match, number, seat)));
    arbiter->transcript = out;
    bool ok = arbiter_play(arbiter, order, record, error);
    arbiter->transcript = NULL;
    if (!ok) {
        fprintf(out, "# no result: %s\n", error->message);
        return false;
    }
    fprintf(out, "# moves: %s\n# ", record->moves);
    if (record->termination == TERMINATION_DISPUTED)
        fputs("no winner", out);
    else
        result_print(match->game, &record->result, out);
    fprintf(out, " (%s)%s%s\n", record_termination(record), record->reason ? ": " : "",
            record->reason ? record->reason : "");
    return true;
}

static bool refuse_log(const char *path, Error *error) {
    return error_broken(error, "--logs: cannot write %s (%m); make room, or choose another folder",
                        path);
}

bool game_log_play_into(const char *folder, int64_t run, Arbiter *arbiter, const GameOrder *order,
                        GameRecord *record, Error *error) {
    g_autofree char *path = g_strdup_printf("%s/run%" PRId64 "-match%d-game%" PRIu64 ".log", folder,
                                            run, order->match->number, order->number);
    if (!create_folders_for(path, error))
        return false;
    unlink(path); // an older file is replaced and not written through, in case it is a link
    FILE *out = fopen(path, "wxe");
    if (!out)
        return refuse_log(path, error);
    setvbuf(out, NULL, _IOLBF, 0); // so that a game that hangs can be watched
    bool ok = game_log_play(out, arbiter, order, record, error), is_whole = !ferror(out);
    if ((fclose(out) != 0 || !is_whole) && ok)
        return refuse_log(path, error);
    if (!ok && error->kind == ERROR_INTERRUPTED)
        unlink(path);
    return ok;
}
