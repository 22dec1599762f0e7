#include "harness/runner/referee.h"

#include "engine/base/clock.h"
#include "harness/experiment/seating.h"
#include "harness/protocol/players.h"

// A seat's stream is STREAM_SEATS + seat.
enum { STREAM_OPENING, STREAM_DEALS, STREAM_SEATS };

enum {
    OPENING_TRIES = 100000,
    // Reading the clock at each move would slow quick games down, so only some of those are timed.
    QUICK_GAME_NANOSECONDS = 100000,
    TIMING_PERIOD = 96,
};

typedef struct {
    const Game *game;
    Player *seats[MAX_PLAYERS];
    State start, state;
    Line line;
    Rng deals, choices[MAX_PLAYERS];
    const atomic_bool *stop;
    bool timed;
    int64_t thought[MAX_PLAYERS];
    int turns[MAX_PLAYERS];
} Play;

void referee_destroy(Referee *referee) {
    for (int i = 0; i < MAX_PLAYERS; i++) {
        player_close(referee->players[i]);
        referee->players[i] = NULL;
    }
}

// Keeps the players that the last match had in the same place, since engines are slow to start.
static bool enter_match(Referee *referee, const Match *match, Error *error) {
    const Match *last = referee->match;
    if (!last || last->game != match->game)
        referee_destroy(referee);
    referee->match = match;
    referee->games = 0;
    for (int i = 0; i < match->game->players; i++) {
        const Entrant *entrant = &match->players[i];
        if (last && referee->players[i] && strcmp(last->players[i].spec, entrant->spec) == 0)
            continue;
        player_close(referee->players[i]);
        referee->players[i] = player_open(&player_catalog, match->game, entrant->spec, error);
        if (!referee->players[i]) {
            referee->match = NULL;
            error->kind = ERROR_BROKEN; // it was fine when the run began
            return error_at(error, "%s", entrant->label);
        }
    }
    return true;
}

static void advance(Play *play, Move move) {
    play->game->ops->play(play->game, &play->state, move);
    play->line.moves[play->line.count++] = move;
}

static bool open_game(Play *play, const Match *match, uint64_t seed, uint64_t round, Error *error) {
    const Game *game = play->game;
    Rng rng = rng_stream(seed, round, STREAM_OPENING);
    for (int try = 0; try < OPENING_TRIES; try++) {
        if (!match->opening_count)
            game->ops->start(game, &play->start, &rng);
        else if (!game->ops->parse_position(game, match->openings[round % match->opening_count],
                                            &play->start, error))
            return false;
        game_copy(game, &play->state, &play->start);
        play->line.count = 0;
        while (play->line.count < match->opening_plies && !game_is_over(&play->state)) {
            game_deal(game, &play->state, &rng);
            advance(play, game_random_move(game, &play->state, &rng));
        }
        if (!game_is_over(&play->state))
            return true;
    }
    return error_broken(error,
                        "%s: no game outlasted %d random plies in %d tries; lower opening_plies",
                        game->spec, match->opening_plies, OPENING_TRIES);
}

static Termination take_turn(Play *play, Error *forfeit) {
    const Game *game = play->game;
    game_deal(game, &play->state, &play->deals);
    int seat = (unsigned char)play->state.to_move;
    Turn turn = {&play->state, &play->start, &play->line, &play->choices[seat], play->stop};
    State seen, seen_start;
    if (game->ops->conceal) {
        game_copy(game, &seen, &play->state);
        game_copy(game, &seen_start, &play->start);
        game->ops->conceal(game, &seen, seat);
        game->ops->conceal(game, &seen_start, seat);
        turn.state = &seen;
        turn.start = &seen_start;
    }
    Move move;
    int64_t asked = play->timed ? clock_nanoseconds() : 0;
    Termination termination =
        play->seats[seat]->ops->choose(play->seats[seat], &turn, &move, forfeit);
    if (play->timed) {
        play->thought[seat] += clock_nanoseconds() - asked;
        play->turns[seat]++;
    }
    if (termination == TERMINATION_NORMAL && !turn_is_stopped(&turn))
        advance(play, move);
    return termination;
}

Outcome referee_forfeit_outcome(const Game *game, const State *state) {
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

uint64_t referee_fingerprint(const Match *match, const GameRecord *record) {
    uint64_t hash = (record->number - 1) % (uint64_t)seating_round_games(match);
    if (record->start)
        hash = hash_bytes(hash, record->start, strlen(record->start));
    return hash_bytes(hash, record->moves, strlen(record->moves));
}

static void write_record(Referee *referee, const Play *play, GameRecord *record) {
    const Game *game = play->game;
    char *end = referee->moves;
    for (int ply = 0; ply < play->line.count; ply++) {
        end += game->ops->format_move(game, play->line.moves[ply], end);
        *end++ = ' ';
    }
    *(end - (play->line.count > 0)) = '\0';
    record->moves = referee->moves;
    record->plies = play->line.count;
    if (game->has_random_start || referee->match->opening_count) {
        game->ops->format_position(game, &play->start, referee->start);
        record->start = referee->start;
    }
    bool forfeited = record->termination != TERMINATION_NORMAL;
    record->outcome =
        (forfeited ? referee_forfeit_outcome : game->ops->outcome)(game, &play->state);
    record->forfeiter = forfeited ? play->state.to_move : NOBODY;
    record->reason = forfeited ? referee->forfeit.message : NULL;
    record->fingerprint = referee_fingerprint(referee->match, record);
    for (int seat = 0; seat < game->players; seat++)
        record->think[seat] = play->turns[seat] ? play->thought[seat] / play->turns[seat] : 0;
}

// Changes with every draw from any stream that the game's course depends on.
static uint64_t draws_made(const Play *play) {
    uint64_t sum = play->deals.counter;
    for (int seat = 0; seat < play->game->players; seat++)
        sum += play->choices[seat].counter;
    return sum;
}

static bool play_out(Referee *referee, Play *play, GameRecord *record, Error *error) {
    uint64_t draws = draws_made(play);
    int64_t started = clock_nanoseconds();
    while (!game_is_over(&play->state) && record->termination == TERMINATION_NORMAL) {
        record->termination = take_turn(play, &referee->forfeit);
        if (atomic_load_explicit(play->stop, memory_order_relaxed))
            return error_interrupted(error);
    }
    if (record->termination != TERMINATION_NORMAL && referee->forfeit.kind != ERROR_INPUT) {
        *error = referee->forfeit;
        return false;
    }
    record->nanoseconds = referee->last_nanoseconds = clock_nanoseconds() - started;
    record->randomised = draws_made(play) != draws;
    write_record(referee, play, record);
    return true;
}

bool referee_play(Referee *referee, const Match *match, uint64_t seed, uint64_t number,
                  const atomic_bool *stop, GameRecord *record, Error *error) {
    int seats = match->game->players;
    if (referee->match != match && !enter_match(referee, match, error))
        return false;
    uint64_t round = seating_round(match, number);
    Play play; // too large to zero for each game
    play.game = match->game;
    play.stop = stop;
    play.deals = rng_stream(seed, round, STREAM_DEALS);
    play.timed = referee->games++ % TIMING_PERIOD < MAX_ROUND_GAMES ||
                 referee->last_nanoseconds > QUICK_GAME_NANOSECONDS;
    bool ok = open_game(&play, match, seed, round, error);
    int begun = 0;
    for (int seat = 0; ok && seat < seats; seat++) {
        int player = seating_player(match, number, seat);
        play.seats[seat] = referee->players[player];
        play.choices[seat] = rng_stream(seed, number, STREAM_SEATS + (uint64_t)seat);
        play.thought[seat] = play.turns[seat] = 0;
        ok = player_begin(play.seats[seat], seat, play.choices[seat].counter, stop, error) ||
             error_at(error, "%s", match->players[player].label);
        begun += ok;
    }
    *record = (GameRecord){.number = number};
    ok = ok && play_out(referee, &play, record, error);
    for (int seat = 0; seat < begun; seat++)
        player_end(play.seats[seat]);
    return ok;
}
