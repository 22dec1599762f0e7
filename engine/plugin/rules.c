// A plug-in game's moves. Whatever the plug-in answers, the game that the searches see stays within
// winrate's limits: one that would not is ended as a draw, and its fault stops the command.
#include <stdarg.h>

#include "engine/plugin/adapter.h"

void adapter_note_fault(const Game *game, const State *state, const char *format, ...) {
    Fault *fault = (Fault *)&adapter_of(game)->fault;
    if (atomic_flag_test_and_set(&fault->taken))
        return;
    char cause[512], position[POSITION_TEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error_input(&fault->error, "%s: ", game->spec);
    if (state) {
        game->ops->format_position(game, state, position);
        error_append(&fault->error, "in the position \"%s\", ", position);
    }
    error_append(&fault->error, "%s", cause);
    atomic_store(&fault->written, true);
}

static bool has_kept_limits(const Game *game, Error *error) {
    const Fault *fault = &adapter_of(game)->fault;
    if (!atomic_load(&fault->written))
        return true;
    *error = fault->error;
    return false;
}

static bool is_seat_or_nobody(const Game *game, int seat) {
    return (unsigned)(seat + 1) <= (unsigned)game->players;
}

// The first answer stands, on every thread.
static ChanceKnown settle_chance(const Game *game, ChanceKnown answer) {
    Adapter *adapter = (Adapter *)game;
    if (adapter->chance == CHANCE_UNKNOWN)
        atomic_compare_exchange_strong(&adapter->chance, &(ChanceKnown){CHANCE_UNKNOWN}, answer);
    return adapter->chance;
}

bool adapter_check_turn(const Game *game, const State *state, Error *error) {
    const WinrateState *now = (const WinrateState *)state;
    if (now->to_move == CHANCE && settle_chance(game, CHANCE_PRESENT) == CHANCE_ABSENT)
        return error_input(error, "chance is to move, as in no random game; set `has_chance`");
    return ((now->to_move == CHANCE || is_seat_or_nobody(game, now->to_move)) &&
            is_seat_or_nobody(game, now->winner)) ||
           error_input(error,
                       "to_move is %d and winner is %d; allowed: a seat from 0 to %d, or "
                       "WINRATE_NOBODY",
                       now->to_move, now->winner, game->players - 1);
}

// A game's own playout may have run past the last ply.
static __attribute__((noinline)) void end_if_due(const Game *game, State *state) {
    WinrateState *now = (WinrateState *)state;
    Error error;
    bool is_sound = adapter_check_turn(game, state, &error);
    if (!is_sound)
        adapter_note_fault(game, state, "%s", error.message);
    if (!is_sound || now->ply >= MAX_PLIES + game_is_over(state))
        winrate_end(now, NOBODY);
}

static inline void keep_within_limits(const Game *game, State *state) {
    const WinrateState *now = (const WinrateState *)state;
    if (!is_seat_or_nobody(game, now->to_move) || !is_seat_or_nobody(game, now->winner) ||
        now->ply >= MAX_PLIES)
        end_if_due(game, state);
}

static void start(const Game *game, State *state, Rng *rng) {
    const Adapter *adapter = adapter_of(game);
    WinrateRandom unused = {0};
    memset(state, 0, game->state_size);
    if (adapter->rules.start)
        adapter->rules.start(&adapter->board, state,
                             game->has_random_start ? (WinrateRandom *)rng : &unused);
    if (unused.counter)
        adapter_note_fault(game, NULL, "`start` draws a random number; set `random_start`");
    keep_within_limits(game, state);
}

static __attribute__((noinline, cold)) int refuse_moves(const Game *game, const State *state,
                                                        int count, Move *moves) {
    if (count)
        adapter_note_fault(game, state, "`moves` lists %d moves; allowed: at most %d", count,
                           MAX_MOVES);
    else
        adapter_note_fault(game, state,
                           "`moves` lists none, but the game is not over; let `play` end the game "
                           "or pass the turn on");
    *moves = FAULT_MOVE;
    return 1;
}

static int list_moves(const Game *game, const State *state, Move moves[MAX_MOVES]) {
    if (game_is_over(state))
        return 0;
    const Adapter *adapter = adapter_of(game);
    WinrateMoves list = {moves};
    adapter->rules.moves(&adapter->board, state, &list);
    return list.count > 0 && list.count <= MAX_MOVES ? list.count
                                                     : refuse_moves(game, state, list.count, moves);
}

static int promising_moves(const Game *game, const State *state, Move moves[MAX_MOVES]) {
    const Adapter *adapter = adapter_of(game);
    WinrateMoves list = {moves};
    adapter->rules.promising_moves(&adapter->board, state, &list);
    return list.count > 0 && list.count <= MAX_MOVES ? list.count : list_moves(game, state, moves);
}

int adapter_count_moves(const Game *game, const State *state, int seat) {
    const Adapter *adapter = adapter_of(game);
    Move moves[MAX_MOVES];
    WinrateMoves list = {moves};
    State supposed;
    game_copy(game, &supposed, state);
    supposed.to_move = (int8_t)seat;
    adapter->rules.moves(&adapter->board, &supposed, &list);
    return list.count;
}

static void play(const Game *game, State *state, Move move) {
    const Adapter *adapter = adapter_of(game);
    ((WinrateState *)state)->ply++;
    if (move == FAULT_MOVE)
        winrate_end((WinrateState *)state, NOBODY);
    else
        adapter->rules.play(&adapter->board, state, move);
    keep_within_limits(game, state);
}

static Outcome outcome(const Game *game, const State *state) {
    const Adapter *adapter = adapter_of(game);
    int winner = (int)((const WinrateState *)state)->winner;
    if (!game->has_scores) // apart, since copying a result that was just written is slow
        return (Outcome){winner};
    Outcome result = {winner};
    for (int seat = 0; seat < game->players; seat++)
        result.scores[seat] = adapter->rules.score(&adapter->board, state, seat);
    return result;
}

static Outcome playout(const Game *game, const State *state, Rng *rng) {
    const Adapter *adapter = adapter_of(game);
    State now;
    game_copy(game, &now, state);
    if (adapter->rules.playout && !game_is_over(&now)) {
        adapter->rules.playout(&adapter->board, &now, (WinrateRandom *)rng);
        keep_within_limits(game, &now);
        if (!game_is_over(&now))
            adapter_note_fault(game, &now, "`playout` stops, but the game is not over; play on");
    }
    for (Move moves[MAX_MOVES]; !game_is_over(&now);)
        play(game, &now, moves[rng_below(rng, list_moves(game, &now, moves))]);
    return outcome(game, &now);
}

static Outcome telling_playout(const Game *game, const State *state, Rng *rng, MoveList *by_seat) {
    const Adapter *adapter = adapter_of(game);
    State now;
    game_copy(game, &now, state);
    adapter->rules.telling_playout(&adapter->board, &now, (WinrateRandom *)rng,
                                   (WinrateMoves *)by_seat);
    keep_within_limits(game, &now);
    bool ok = game_is_over(&now);
    for (int seat = 0; seat < game->players; seat++)
        ok &= (unsigned)by_seat[seat].count <= MAX_PLIES;
    if (ok)
        return outcome(game, &now);
    if (!game_is_cut_off(game, &now))
        adapter_note_fault(game, state, "`telling_playout` must end the game within %d plies",
                           MAX_PLIES);
    for (int seat = 0; seat < game->players; seat++)
        by_seat[seat].count = 0;
    return (Outcome){NOBODY};
}

// Found out only when asked, so that `check` is the first to run a game's code.
static bool has_chance(const Game *game) {
    enum { GAMES = 32 };
    Rng rng = {0};
    State state;
    for (int i = 0; i < GAMES && adapter_of(game)->chance == CHANCE_UNKNOWN; i++)
        for (start(game, &state, &rng); state.to_move >= 0;)
            play(game, &state, game_random_move(game, &state, &rng));
    return settle_chance(game, CHANCE_ABSENT) == CHANCE_PRESENT;
}

void adapter_add_rules(Adapter *adapter) {
    adapter->ops.start = start;
    adapter->ops.moves = list_moves;
    adapter->ops.play = play;
    adapter->ops.outcome = outcome;
    adapter->ops.playout = playout;
    adapter->ops.telling_playout = adapter->rules.telling_playout ? telling_playout : NULL;
    adapter->ops.promising_moves = adapter->rules.promising_moves ? promising_moves : NULL;
    adapter->ops.has_kept_limits = has_kept_limits;
    adapter->ops.has_chance = has_chance;
}
