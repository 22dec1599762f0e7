#include "harness/runner/built_in_rules.h"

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
} Board;

static Rules *open_board(const Game *game, Error *error) {
    Board *board = allocate(1, sizeof *board, error);
    if (!board)
        return NULL;
    board->base.ops = &built_in_rules;
    board->game = game;
    return &board->base;
}

static void close_board(Rules *rules) {
    free(rules);
}

static void advance(Board *board, Move move) {
    board->game->ops->play(board->game, &board->state, move);
    board->line.moves[board->line.count++] = move;
}

static bool open_game(Board *board, const Match *match, uint64_t seed, uint64_t round,
                      Error *error) {
    const Game *game = board->game;
    Rng rng = rng_stream(seed, round, STREAM_OPENING);
    for (int try = 0; try < OPENING_TRIES; try++) {
        if (!match->opening_count)
            game->ops->start(game, &board->start, &rng);
        else if (!game->ops->parse_position(game, match->openings[round % match->opening_count],
                                            &board->start, error))
            return false;
        game_copy(game, &board->state, &board->start);
        board->line.count = 0;
        while (board->line.count < match->opening_plies && !game_is_over(&board->state)) {
            game_deal(game, &board->state, &rng);
            advance(board, game_random_move(game, &board->state, &rng));
        }
        if (!game_is_over(&board->state))
            return true;
    }
    return error_broken(error,
                        "%s: no game outlasted %d random plies in %d tries; lower opening_plies",
                        game->spec, match->opening_plies, OPENING_TRIES);
}

// Changes with every draw from any stream that the game's course depends on.
static uint64_t draws_made(const Board *board, const Play *play) {
    uint64_t sum = board->deals.counter;
    for (int seat = 0; seat < board->game->players; seat++)
        sum += play->choices[seat].counter;
    return sum;
}

static bool start(Rules *rules, Play *play, Error *error) {
    Board *board = (Board *)rules;
    if (!open_game(board, play->match, play->seed, play->round, error))
        return false;
    board->deals = rng_stream(play->seed, play->round, STREAM_DEALS);
    board->draws_at_start = draws_made(board, play);
    play->mover = (int)board->state.to_move;
    play->record->plies = board->line.count;
    return true;
}

static Termination choose_concealed(const Board *board, Player *player, Turn turn, Move *move,
                                    Error *reason) {
    const Game *game = board->game;
    State seen, seen_start;
    game_copy(game, &seen, &board->state);
    game_copy(game, &seen_start, &board->start);
    game->ops->conceal(game, &seen, board->state.to_move);
    game->ops->conceal(game, &seen_start, board->state.to_move);
    turn.state = &seen;
    turn.start = &seen_start;
    return player->ops->choose(player, &turn, move, reason);
}

static Turn turn_on(const Board *board, const Play *play) {
    return (Turn){&board->state, &board->start, &board->line, .stop = play->stop,
                  .info = play->info};
}

__attribute__((always_inline)) static inline bool take_turn(Board *board, Play *play, Turn *turn,
                                                            bool is_timed, Error *error) {
    int seat = play->mover;
    Player *player = play->seats[seat];
    Move chosen;
    game_deal(board->game, &board->state, &board->deals);
    turn->rng = &play->choices[seat];
    if (is_timed)
        cpu_timer_start(&board->timer);
    Termination termination = board->game->ops->conceal
                                  ? choose_concealed(board, player, *turn, &chosen, play->reason)
                                  : player->ops->choose(player, turn, &chosen, play->reason);
    if (is_timed)
        play->seconds = (double)cpu_timer_nanoseconds(&board->timer) * 1e-9;
    if (turn_is_stopped(turn))
        return error_interrupted(error);
    if (termination != TERMINATION_NORMAL)
        return play_forfeit(play, seat, termination, error);
    if (is_timed && (play->info || client_of(player))) {
        board->game->ops->format_move(board->game, chosen, board->move);
        play->move = board->move;
    }
    advance(board, chosen);
    play->mover = (int)board->state.to_move;
    play->record->plies++;
    return true;
}

static bool move(Rules *rules, Play *play, Error *error) {
    Turn turn = turn_on((Board *)rules, play);
    return take_turn((Board *)rules, play, &turn, true, error);
}

static bool move_to_the_end(Rules *rules, Play *play, Error *error) {
    Turn turn = turn_on((Board *)rules, play);
    while (play->mover != NOBODY)
        if (!take_turn((Board *)rules, play, &turn, false, error))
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
    Board *board = (Board *)rules;
    const Game *game = board->game;
    GameRecord *record = play->record;
    char *end = board->moves_text;
    for (int ply = 0; ply < board->line.count; ply++) {
        end += game->ops->format_move(game, board->line.moves[ply], end);
        *end++ = ' ';
    }
    *(end - (board->line.count > 0)) = '\0';
    record->moves = board->moves_text;
    if (game->has_random_start || play->match->opening_count) {
        game->ops->format_position(game, &board->start, board->start_text);
        record->start = board->start_text;
    }
    bool forfeited = record->termination != TERMINATION_NORMAL;
    record->outcome = (forfeited ? forfeit_outcome : game->ops->outcome)(game, &board->state);
    record->randomised = draws_made(board, play) != board->draws_at_start;
    return true;
}

const RulesOps built_in_rules = {open_board, start,       move,
                                 finish,     close_board, .move_to_the_end = move_to_the_end};
