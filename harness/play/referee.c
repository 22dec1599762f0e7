#include "harness/play/referee.h"

#include <stdlib.h>

#include "engine/base/clock.h"
#include "harness/engines/players.h"
#include "harness/engines/referee_game.h"
#include "harness/engines/ugi_game.h"
#include "harness/plan/seating.h"
#include "harness/support/interrupt.h"

// Reading the clock at each move would slow quick games down, so only some of those are timed.
enum { QUICK_GAME_NANOSECONDS = 100000 };
enum { TIMED_GAMES = 6, TIMING_PERIOD = 96, LATE_TIMING_PERIOD = 960 };

static const RulesOps *rules_for(const Game *game) {
    if (game->type == &referee_game_type)
        return &referee_game_rules;
    return game->type == &ugi_game_type ? &ugi_rules : &built_in_rules;
}

static void close_player(Referee *referee, int index) {
    player_close(referee->players[index]);
    free(referee->specs[index]);
    referee->players[index] = NULL;
    referee->specs[index] = NULL;
}

void referee_destroy(Referee *referee) {
    for (int i = 0; i < MAX_SEATS; i++)
        close_player(referee, i);
    if (referee->rules)
        referee->rules->ops->close(referee->rules);
    referee->rules = NULL;
    move_notes_clear(&referee->notes);
}

// Keeps the player that the last match had in the same place, since engines are slow to start.
static bool open_player(Referee *referee, const GameOrder *order, int index, Error *error) {
    const char *spec = order->specs ? order->specs[index] : match_player(order->match, index)->spec;
    Player **player = &referee->players[index];
    if (referee->specs[index] && strcmp(referee->specs[index], spec) == 0)
        return true;
    if (!order->specs || !client_of(*player) || !client_reconfigure(client_of(*player), spec)) {
        close_player(referee, index);
        if (referee->rules->ops->starts_players)
            return (referee->specs[index] = g_strdup(spec)) != NULL;
        *player =
            player_open(&order->match->series->plan->plugins->players, referee->game, spec, error);
    }
    g_free(referee->specs[index]);
    referee->specs[index] = *player ? g_strdup(spec) : NULL;
    return *player != NULL;
}

static bool enter_match(Referee *referee, const GameOrder *order, Error *error) {
    const Match *match = order->match;
    if (referee->game != match->game)
        referee_destroy(referee);
    referee->match = 0;
    referee->game = match->game;
    referee->games = 0;
    referee->has_engines = false;
    if (!referee->rules && !(referee->rules = rules_for(match->game)->open(match->game, error)))
        return false;
    for (int i = 0; i < match->game->players; i++) {
        if (!open_player(referee, order, i, error)) {
            error->kind = ERROR_BROKEN; // it was fine when the run began
            return error_at(error, "%s", match_label(match, i));
        }
        referee->has_engines |= client_of(referee->players[i]) != NULL;
    }
    referee->match = match->number;
    return true;
}

static uint64_t hash_game(const Match *match, const GameRecord *record, const char *start) {
    uint64_t hash = (record->number - 1) % (uint64_t)match->series->round_games;
    if (start)
        hash = hash_bytes(hash, start, strlen(start));
    return hash_bytes(hash, record->moves, strlen(record->moves));
}

uint64_t referee_fingerprint(const Match *match, const GameRecord *record) {
    return hash_game(match, record, record->start);
}

static bool seat_player(Referee *referee, Play *play, int seat, Error *error) {
    uint64_t number = play->record->number;
    int index = seating_player(play->match, number, seat);
    Player *player = referee->players[index];
    Client *engine = client_of(player);
    play->choices[seat] = rng_stream(play->seed, number, RANDOM_SEATS + (uint64_t)seat);
    referee->clocks[seat] = engine ? game_clock_start(&engine->settings.time) : (GameClock){0};
    if (engine) {
        engine->clocks = referee->clocks;
        engine->interrupted = interrupt_flag();
        engine->process.transcript = play->transcript;
        engine->process.transcript.name = (char)('1' + seat);
    }
    if (player && !player_begin(player, seat, play->choices[seat].counter, play->stop, error))
        return error_at(error, "%s", match_label(play->match, index));
    play->seats[seat] = player;
    return true;
}

static void unseat_players(const Referee *referee, const Play *play) {
    for (int seat = 0; seat < MAX_SEATS && play->seats[seat]; seat++)
        player_end(play->seats[seat]);
    for (int i = 0; referee->transcript && i < MAX_SEATS; i++)
        if (client_of(referee->players[i]))
            client_of(referee->players[i])->process.transcript.out = NULL;
}

static bool play_timed_move(Referee *referee, Play *play, Error *error) {
    int seat = play->mover, plies = play->record->plies;
    if (play->info) {
        play->info->line->count = 0;
        *play->info = (SearchInfo){.line = play->info->line};
    }
    if (!referee->rules->ops->move(referee->rules, play, error))
        return false;
    if (play->record->plies == plies)
        return true;
    const Client *engine = client_of(play->seats[seat]);
    GameClock *clock = &referee->clocks[seat];
    if (engine) {
        play->seconds = engine->seconds;
        game_clock_charge(clock, play->seconds);
    } else { // a built-in player minds its own limits
        clock->moves++;
        clock->spent += play->seconds;
    }
    return !(engine || play->info) || move_notes_add(&referee->notes, play, seat, error);
}

static bool play_out(Referee *referee, Play *play, Error *error) {
    Rules *rules = referee->rules;
    GameRecord *record = play->record;
    int cap = rules->max_plies ? rules->max_plies : INT32_MAX;
    int64_t started = clock_nanoseconds();
    if (!rules->ops->start(rules, play, error))
        return false;
    if (!play->is_timed && rules->ops->move_to_the_end &&
        !rules->ops->move_to_the_end(rules, play, error))
        return false;
    while (play->mover != NOBODY && record->plies < cap)
        if (!play_timed_move(referee, play, error))
            return false;
    if (play->mover != NOBODY)
        record->ending = "max_plies";
    record->nanoseconds = referee->last_nanoseconds = clock_nanoseconds() - started;
    if (!rules->ops->finish(rules, play, error))
        return false;
    record->reason = record->termination == TERMINATION_NORMAL ? NULL : referee->reason.message;
    record->fingerprint = referee_fingerprint(play->match, record);
    // Nothing shows that the engines of `ugi` heeded an opening, so only their moves tell games
    // apart.
    if (record->start && referee->game->type == &ugi_game_type)
        record->course = hash_game(play->match, record, NULL);
    record_place_seats(record, referee->game->players);
    for (int seat = 0; play->is_timed && seat < referee->game->players; seat++)
        if (referee->clocks[seat].moves)
            record->result.seats[seat].think =
                (int64_t)(1e9 * referee->clocks[seat].spent / referee->clocks[seat].moves);
    return true;
}

bool referee_play(Referee *referee, const GameOrder *order, GameRecord *record, Error *error) {
    const Match *match = order->match;
    if ((referee->match != match->number || order->specs) && !enter_match(referee, order, error))
        return false;
    bool takes_notes = referee->has_engines || referee->records_moves;
    uint64_t period =
        referee->games < 10 * (uint64_t)LATE_TIMING_PERIOD ? TIMING_PERIOD : LATE_TIMING_PERIOD;
    Line expected;
    SearchInfo info = {.line = &expected};
    *record = (GameRecord){order->number};
    Play play = {match,
                 referee->specs,
                 match->series->plan->seed + match->series->seed_offset,
                 seating_round(match, order->number),
                 order->stop,
                 .transcript = {referee->transcript, referee->transcript ? clock_seconds() : 0},
                 .is_timed = referee->games++ % period < TIMED_GAMES || takes_notes ||
                             referee->last_nanoseconds > QUICK_GAME_NANOSECONDS,
                 .info = referee->records_moves ? &info : NULL,
                 .record = record,
                 .reason = &referee->reason};
    if (takes_notes)
        move_notes_clear(&referee->notes);
    bool ok = true;
    for (int seat = 0; ok && seat < match->game->players; seat++)
        ok = seat_player(referee, &play, seat, error);
    ok = ok && play_out(referee, &play, error);
    unseat_players(referee, &play);
    return game_has_kept_limits(match->game, error) && ok &&
           (!takes_notes || move_notes_finish(&referee->notes, &play, referee->clocks, error));
}
