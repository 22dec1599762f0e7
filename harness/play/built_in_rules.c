#include "harness/play/built_in_rules.h"

#include <stdlib.h>

#include "engine/base/clock.h"

enum { OPENING_TRIES = 100000 };

typedef struct {
    Rules base;
    const Game *game;
    State start, state;
    Line line;
    Rng deals;
    CpuTimer timer;
    uint64_t draws_at_start;
    char move[MOVE_TEXT], start_text[POSITION_TEXT], moves_text[MAX_PLIES * MOVE_TEXT];
} BuiltInRules;

static Rules *open_rules(const Game *game, Error *error) {
    BuiltInRules *self = allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->base.ops = &built_in_rules;
    self->game = game;
    return &self->base;
}

static void close_rules(Rules *rules) {
    free(rules);
}

static void advance(BuiltInRules *self, Move move) {
    self->game->ops->play(self->game, &self->state, move);
    self->line.moves[self->line.count++] = move;
}

static bool open_game(BuiltInRules *self, const Match *match, uint64_t seed, uint64_t round,
                      Error *error) {
    const Game *game = self->game;
    Rng rng = rng_stream(seed, round, RANDOM_OPENING);
    for (int try = 0; try < OPENING_TRIES; try++) {
        if (!match->series->book->count)
            game->ops->start(game, &self->start, &rng);
        else if (!game->ops->parse_position(game, book_opening(match->series->book, round),
                                            &self->start, error))
            return false;
        game_copy(game, &self->state, &self->start);
        self->line.count = 0;
        while (self->line.count < match->series->opening_plies && !game_is_over(&self->state)) {
            game_deal(game, &self->state, &rng);
            advance(self, game_random_move(game, &self->state, &rng));
        }
        if (!game_is_over(&self->state))
            return true;
    }
    return error_broken(error,
                        "%s: no game outlasted %d random plies in %d tries; lower opening_plies",
                        game->spec, match->series->opening_plies, OPENING_TRIES);
}

// Changes with every draw from any stream that the game's course depends on.
static uint64_t draws_made(const BuiltInRules *self, const Play *play) {
    uint64_t sum = self->deals.counter;
    for (int seat = 0; seat < self->game->players; seat++)
        sum += play->choices[seat].counter;
    return sum;
}

static bool start(Rules *rules, Play *play, Error *error) {
    BuiltInRules *self = (BuiltInRules *)rules;
    if (!open_game(self, play->match, play->seed, play->round, error))
        return false;
    self->deals = rng_stream(play->seed, play->round, RANDOM_DEALS);
    self->draws_at_start = draws_made(self, play);
    play->mover = (int)self->state.to_move;
    play->record->plies = self->line.count;
    return true;
}

static Termination choose_concealed(const BuiltInRules *self, Player *player, Turn turn, Move *move,
                                    Error *reason) {
    const Game *game = self->game;
    State seen, seen_start;
    game_copy(game, &seen, &self->state);
    game_copy(game, &seen_start, &self->start);
    game->ops->conceal(game, &seen, self->state.to_move);
    game->ops->conceal(game, &seen_start, self->state.to_move);
    turn.state = &seen;
    turn.start = &seen_start;
    return player->ops->choose(player, &turn, move, reason);
}

static Turn turn_on(const BuiltInRules *self, const Play *play) {
    return (Turn){&self->state, &self->start, &self->line, .stop = play->stop, .info = play->info};
}

__attribute__((always_inline)) static inline bool
take_turn(BuiltInRules *self, Play *play, Turn *turn, bool is_timed, Error *error) {
    int seat = play->mover;
    Player *player = play->seats[seat];
    Move chosen;
    game_deal(self->game, &self->state, &self->deals);
    turn->rng = &play->choices[seat];
    if (is_timed)
        cpu_timer_start(&self->timer);
    Termination termination = self->game->ops->conceal
                                  ? choose_concealed(self, player, *turn, &chosen, play->reason)
                                  : player->ops->choose(player, turn, &chosen, play->reason);
    if (is_timed)
        play->seconds = (double)cpu_timer_nanoseconds(&self->timer) * 1e-9;
    if (turn_is_stopped(turn))
        return error_interrupted(error);
    if (termination != TERMINATION_NORMAL)
        return play_forfeit(play, seat, termination, error);
    if (is_timed && (play->info || client_of(player))) {
        self->game->ops->format_move(self->game, chosen, self->move);
        play->move = self->move;
    }
    advance(self, chosen);
    play->mover = (int)self->state.to_move;
    play->record->plies++;
    return true;
}

static bool move(Rules *rules, Play *play, Error *error) {
    Turn turn = turn_on((BuiltInRules *)rules, play);
    return take_turn((BuiltInRules *)rules, play, &turn, true, error);
}

static bool move_to_the_end(Rules *rules, Play *play, Error *error) {
    Turn turn = turn_on((BuiltInRules *)rules, play);
    while (play->mover != NOBODY)
        if (!take_turn((BuiltInRules *)rules, play, &turn, false, error))
            return false;
    return true;
}

Outcome forfeit_outcome(const Game *game, const State *state) {
    Outcome outcome = game->ops->outcome(game, state);
    int best = NOBODY;
    for (int seat = 0; seat < game->players; seat++) {
        outcome.points[seat] = seat == state->to_move ? 0 : game->walkover_points;
        // Of two other players, the one who leads wins.
        if (seat == state->to_move)
            continue;
        if (best == NOBODY || outcome.scores[seat] > outcome.scores[best])
            outcome.winner = best = seat;
        else if (outcome.scores[seat] == outcome.scores[best])
            outcome.winner = NOBODY;
    }
    return outcome;
}

static bool finish(Rules *rules, Play *play, Error *error) {
    (void)error;
    BuiltInRules *self = (BuiltInRules *)rules;
    const Game *game = self->game;
    GameRecord *record = play->record;
    char *end = self->moves_text;
    for (int ply = 0; ply < self->line.count; ply++) {
        end += game->ops->format_move(game, self->line.moves[ply], end);
        *end++ = ' ';
    }
    *(end - (self->line.count > 0)) = '\0';
    record->moves = self->moves_text;
    if (game->has_random_start || play->match->series->book->count) {
        game->ops->format_position(game, &self->start, self->start_text);
        record->start = self->start_text;
    }
    bool forfeited = record->termination != TERMINATION_NORMAL;
    Outcome outcome = (forfeited ? forfeit_outcome : game->ops->outcome)(game, &self->state);
    result_take_outcome(&record->result, game, &outcome);
    record->randomised = draws_made(self, play) != self->draws_at_start;
    return true;
}

const RulesOps built_in_rules = {open_rules, start,       move,
                                 finish,     close_rules, .move_to_the_end = move_to_the_end};
