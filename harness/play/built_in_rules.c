// The rules of a game that this program knows.
#include "engine/base/clock.h"
#include "harness/play/rules.h"
#include "strategies/live_game.h"

enum { OPENING_TRIES = 100000 };

typedef struct {
    LiveGame live;
    Rng deals;
    CpuTimer timer;
    uint64_t draws_at_start;
    char move[MOVE_TEXT], start_text[POSITION_TEXT], moves_text[LINE_TEXT];
} BuiltInRules;

static bool open_game(LiveGame *live, const Play *play, Error *error) {
    const Game *game = play->match->game;
    const Series *series = play->match->series;
    Rng rng = rng_stream(play->seed, play->round, RANDOM_OPENING);
    for (int try = 0; try < OPENING_TRIES; try++) {
        if (!series->book->count)
            live_game_start(live, game, &rng);
        else if (!live_game_start_at(
                     live, game,
                     book_opening(series->book, match_opening(play->match, play->round)), error))
            return false;
        for (int ply = 0; ply < series->opening_plies && !game_is_over(&live->state); ply++) {
            live_game_deal(live, &rng);
            live_game_play(live, game_random_move(game, &live->state, &rng));
        }
        if (!game_is_over(&live->state))
            return true;
    }
    return error_broken(error,
                        "%s: no game outlasted %d random plies in %d tries; lower opening_plies",
                        game->spec, series->opening_plies, OPENING_TRIES);
}

// Changes with every draw from any stream that the game's course depends on.
static uint64_t draws_made(const BuiltInRules *self, const Play *play) {
    uint64_t sum = self->deals.counter;
    for (int seat = 0; seat < self->live.game->players; seat++)
        sum += play->choices[seat].counter;
    return sum;
}

// Not inlined, which would slow the moves of games without chance.
__attribute__((noinline)) static void roll(BuiltInRules *self, Play *play) {
    live_game_roll(&self->live, &self->deals);
    play->mover = (int)self->live.state.to_move;
    play->record->plies = self->live.line.count;
}

static bool start(void *kept, Play *play, Error *error) {
    BuiltInRules *self = kept;
    if (!open_game(&self->live, play, error))
        return false;
    self->deals = rng_stream(play->seed, play->round, RANDOM_DEALS);
    self->draws_at_start = draws_made(self, play);
    roll(self, play);
    return true;
}

static Termination choose_concealed(const LiveGame *live, const Play *play, Turn turn, Move *move) {
    Player *player = play->seats[play->mover];
    LiveGame seen;
    live_game_view(live, play->mover, &seen);
    turn.state = &seen.state;
    turn.start = &seen.start;
    return player->ops->choose(player, &turn, move, play->reason);
}

static Turn turn_on(const BuiltInRules *self, const Play *play) {
    const LiveGame *live = &self->live;
    return (Turn){&live->state, &live->start, &live->line, .stop = play->stop, .info = play->info};
}

__attribute__((always_inline)) static inline bool
take_turn(BuiltInRules *self, Play *play, Turn *turn, bool is_timed, Error *error) {
    LiveGame *live = &self->live;
    int seat = play->mover;
    Player *player = play->seats[seat];
    Move chosen;
    live_game_deal(live, &self->deals);
    turn->rng = &play->choices[seat];
    if (is_timed)
        cpu_timer_start(&self->timer);
    Termination termination = live->game->ops->conceal
                                  ? choose_concealed(live, play, *turn, &chosen)
                                  : player->ops->choose(player, turn, &chosen, play->reason);
    if (is_timed)
        play->seconds = (double)cpu_timer_nanoseconds(&self->timer) * 1e-9;
    if (turn_is_stopped(turn))
        return error_interrupted(error);
    if (termination != TERMINATION_NORMAL)
        return termination == TERMINATION_RESIGNED ? play_resign(play)
                                                   : play_forfeit(play, seat, termination, error);
    if (is_timed && (play->info || client_of(player))) {
        live->game->ops->format_move(live->game, chosen, self->move);
        play->move = self->move;
    }
    live_game_play(live, chosen);
    play->mover = (int)live->state.to_move;
    play->record->plies++;
    return true;
}

static bool move(void *kept, Play *play, Error *error) {
    Turn turn = turn_on(kept, play);
    if (!take_turn(kept, play, &turn, true, error))
        return false;
    if (play->mover == CHANCE)
        roll(kept, play);
    return true;
}

static bool move_to_the_end(void *kept, Play *play, Error *error) {
    Turn turn = turn_on(kept, play);
    for (;; roll(kept, play)) {
        while (play->mover >= 0)
            if (!take_turn(kept, play, &turn, false, error))
                return false;
        if (play->mover == NOBODY)
            return true;
    }
}

static void finish(void *kept, Play *play) {
    BuiltInRules *self = kept;
    const Game *game = self->live.game;
    GameRecord *record = play->record;
    record->moves = line_format(game, &self->live.line, self->moves_text);
    if (game->has_random_start ||
        (play->match->series->book->count && !game->cannot_read_positions)) {
        game->ops->format_position(game, &self->live.start, self->start_text);
        record->start = self->start_text;
    }
    record_take_state(record, game, &self->live.state);
    if (game_is_cut_off(game, &self->live.state))
        record->ending = "max_plies";
    record->randomised = draws_made(self, play) != self->draws_at_start;
}

const Rules built_in_rules = {NULL, sizeof(BuiltInRules), start, move, finish,
                              NULL, move_to_the_end};
