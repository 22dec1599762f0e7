#include "strategies/plugin/host.h"

#include <math.h>

_Static_assert(sizeof(WinratePosition) == sizeof(State), "a position is a State");

static const Game *game_of(const WinrateTurn *turn) {
    return ((const Host *)turn)->game;
}

static int list_moves(WinrateTurn *turn, const WinratePosition *position, WinrateMove *moves) {
    return game_of(turn)->ops->moves(game_of(turn), (const State *)position, moves);
}

static void step(WinrateTurn *turn, const WinratePosition *before, WinrateMove move,
                 WinratePosition *after) {
    const Game *game = game_of(turn);
    if (after != before)
        game_copy(game, (State *)after, (const State *)before);
    game->ops->play(game, (State *)after, move);
    game_deal(game, (State *)after, (Rng *)turn->random);
}

static void play(WinrateTurn *turn, const WinratePosition *before, WinrateMove move,
                 WinratePosition *after) {
    step(turn, before, move, after);
    if (after->to_move == CHANCE)
        game_roll(game_of(turn), (State *)after, (Rng *)turn->random);
}

static int winner(WinrateTurn *turn, const WinratePosition *position) {
    return game_of(turn)->ops->outcome(game_of(turn), (const State *)position).winner;
}

static int playout(WinrateTurn *turn, const WinratePosition *position) {
    return game_playout(game_of(turn), (const State *)position, (Rng *)turn->random).winner;
}

static const Term *find_term(Host *host, const char *name) {
    for (int i = 0; i < host->term_count; i++)
        if (strcasecmp(host->terms[i].name, name) == 0) {
            Term found = host->terms[i];
            host->terms[i] = host->terms[i / 2];
            host->terms[i / 2] = found;
            return &host->terms[i / 2];
        }
    return NULL;
}

static void refuse_term(Host *host, const char *name) {
    const char *names[MAX_TERMS];
    Term terms[MAX_TERMS];
    for (int i = terms_list(host->game, terms); i-- > 0;)
        names[i] = terms[i].name;
    error_input(&host->failure, "%s has no term \"%.200s\"", host->game->spec, name);
    error_suggest(&host->failure, name, names, (size_t)host->term_count);
}

static double term(WinrateTurn *turn, const WinratePosition *position, int seat, const char *name) {
    Host *host = (Host *)turn;
    if (host->failed)
        return 0;
    const Term *found = find_term(host, name);
    if (found && seat >= 0 && seat < host->game->players)
        return position->to_move == NOBODY
                   ? 0
                   : term_value(found, host->game, (const State *)position, seat);
    if (found)
        error_input(&host->failure, "it asks for %s of seat %d; allowed: a seat from 0 to %d", name,
                    seat, host->game->players - 1);
    else
        refuse_term(host, name);
    host->failed = true;
    return 0;
}

static bool has_term(WinrateTurn *turn, const char *name) {
    return find_term((Host *)turn, name) != NULL;
}

static int holder(WinrateTurn *turn, const WinratePosition *position, int cell) {
    const Game *game = game_of(turn);
    return cell >= 0 && cell < game->cells && game->ops->holder
               ? game->ops->holder(game, (const State *)position, cell)
               : NOBODY;
}

static void write_move(WinrateTurn *turn, WinrateMove move, char *text) {
    game_of(turn)->ops->format_move(game_of(turn), move, text);
}

static void guess(WinrateTurn *turn, WinratePosition *position) {
    const Game *game = game_of(turn);
    game_copy(game, (State *)position, ((const Host *)turn)->asked->state);
    if (game->ops->guess)
        game->ops->guess(game, (State *)position, (Rng *)turn->random);
}

static bool must_stop(WinrateTurn *turn, double milliseconds) {
    const Host *host = (const Host *)turn;
    return host->failed || budget_is_out_of_time(&host->budget) ||
           (milliseconds > 0 &&
            (double)(clock_nanoseconds() - host->budget.started) >= milliseconds * 1e6);
}

void host_init(Host *host, const Game *game) {
    *host = (Host){.turn = {.position = (const WinratePosition *)&host->position,
                            .moves = list_moves,
                            .play = play,
                            .winner = winner,
                            .playout = playout,
                            .term = term,
                            .has_term = has_term,
                            .holder = holder,
                            .write_move = write_move,
                            .guess = guess,
                            .must_stop = must_stop,
                            .step = step},
                   .game = game,
                   .budget = {game}};
    host->term_count = terms_list(game, host->terms);
}

void host_begin_turn(Host *host, const Turn *turn) {
    host->asked = turn;
    host->turn.random = (WinrateRandom *)turn->rng;
    host->turn.value = NAN;
    host->turn.depth = 0;
    host->turn.nodes = 0;
    budget_begin_move(&host->budget, turn, 0);
    guess(&host->turn, (WinratePosition *)&host->position);
}
