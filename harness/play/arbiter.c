#include "harness/play/arbiter.h"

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

static void close_player(Arbiter *arbiter, int index) {
    player_close(arbiter->players[index]);
    free(arbiter->specs[index]);
    arbiter->players[index] = NULL;
    arbiter->specs[index] = NULL;
}

void arbiter_destroy(Arbiter *arbiter) {
    for (int i = 0; i < MAX_SEATS; i++)
        close_player(arbiter, i);
    if (arbiter->rules)
        arbiter->rules->ops->close(arbiter->rules);
    arbiter->rules = NULL;
    move_notes_clear(&arbiter->notes);
}

// Keeps the player that the last match had in the same place, since engines are slow to start.
static bool open_player(Arbiter *arbiter, const GameOrder *order, int index, Error *error) {
    const char *spec = order->specs ? order->specs[index] : match_player(order->match, index)->spec;
    Player **player = &arbiter->players[index];
    if (arbiter->specs[index] && strcmp(arbiter->specs[index], spec) == 0)
        return true;
    if (!order->specs || !client_of(*player) || !client_reconfigure(client_of(*player), spec)) {
        close_player(arbiter, index);
        if (arbiter->rules->ops->starts_players)
            return (arbiter->specs[index] = g_strdup(spec)) != NULL;
        *player =
            player_open(&order->match->series->plan->plugins->players, arbiter->game, spec, error);
    }
    g_free(arbiter->specs[index]);
    arbiter->specs[index] = *player ? g_strdup(spec) : NULL;
    return *player != NULL;
}

static bool enter_match(Arbiter *arbiter, const GameOrder *order, Error *error) {
    const Match *match = order->match;
    if (arbiter->game != match->game)
        arbiter_destroy(arbiter);
    arbiter->match = 0;
    arbiter->game = match->game;
    arbiter->games = 0;
    arbiter->has_engines = false;
    if (!arbiter->rules && !(arbiter->rules = rules_for(match->game)->open(match->game, error)))
        return false;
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

static bool play_timed_move(Arbiter *arbiter, Play *play, Error *error) {
    int seat = play->mover, plies = play->record->plies;
    if (play->info) {
        play->info->line->count = 0;
        *play->info = (SearchInfo){.line = play->info->line};
    }
    if (!arbiter->rules->ops->move(arbiter->rules, play, error))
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
    return !(engine || play->info) || move_notes_add(&arbiter->notes, play, seat, error);
}

static bool play_out(Arbiter *arbiter, Play *play, Error *error) {
    Rules *rules = arbiter->rules;
    GameRecord *record = play->record;
    int cap = rules->max_plies ? rules->max_plies : INT32_MAX;
    int64_t started = clock_nanoseconds();
    if (!rules->ops->start(rules, play, error))
        return false;
    if (!play->is_timed && rules->ops->move_to_the_end &&
        !rules->ops->move_to_the_end(rules, play, error))
        return false;
    while (play->mover != NOBODY && record->plies < cap)
        if (!play_timed_move(arbiter, play, error))
            return false;
    if (play->mover != NOBODY)
        record->ending = "max_plies";
    record->nanoseconds = arbiter->last_nanoseconds = clock_nanoseconds() - started;
    if (!rules->ops->finish(rules, play, error))
        return false;
    record->reason = record->termination == TERMINATION_NORMAL ? NULL : arbiter->reason.message;
    record->fingerprint = arbiter_fingerprint(play->match, record);
    // Nothing shows that the engines of `ugi` heeded an opening, so only their moves tell games
    // apart.
    if (record->start && arbiter->game->type == &ugi_game_type)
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
                 match->series->plan->seed + match->series->seed_offset,
                 seating_round(match, order->number),
                 order->stop,
                 .transcript = {arbiter->transcript, arbiter->transcript ? clock_seconds() : 0},
                 .is_timed = arbiter->games++ % period < TIMED_GAMES || takes_notes ||
                             arbiter->last_nanoseconds > QUICK_GAME_NANOSECONDS,
                 .info = arbiter->records_moves ? &info : NULL,
                 .record = record,
                 .reason = &arbiter->reason};
    if (takes_notes)
        move_notes_clear(&arbiter->notes);
    bool ok = true;
    for (int seat = 0; ok && seat < match->game->players; seat++)
        ok = seat_player(arbiter, &play, seat, error);
    ok = ok && play_out(arbiter, &play, error);
    unseat_players(arbiter, &play);
    return game_has_kept_limits(match->game, error) && ok &&
           (!takes_notes || move_notes_finish(&arbiter->notes, &play, arbiter->clocks, error));
}
