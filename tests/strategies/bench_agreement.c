// How often players keep the outcome that the solver proves:
//
//     bench_agreement GAME POSITIONS PLAYER...
//
// A position is taken from a random game at a random ply. In many, no move can spoil anything, so
// the positions where some move does are also counted apart.
#include "engine/base/param.h"
#include "harness/output/sink.h"
#include "harness/stats/score.h"
#include "harness/support/figure.h"
#include "strategies/solver/solver.h"
#include "tests/support/testing.h"

enum { MOST_PLAYERS = 16 };
typedef enum { SET_ALL, SET_CRITICAL, SETS } Set;

static int outcome_of(Solver *solver, const State *state) {
    int value = solver_solve(solver, state, NULL).low;
    return (value > 0) - (value < 0);
}

static int outcome_after(const Game *game, Solver *solver, const State *state, Move move) {
    State next;
    game_copy(game, &next, state);
    game->ops->play(game, &next, move);
    if (!game_is_over(&next))
        return (next.to_move == state->to_move ? 1 : -1) * outcome_of(solver, &next);
    int winner = game->ops->outcome(game, &next).winner;
    return winner == NOBODY ? 0 : winner == state->to_move ? 1 : -1;
}

static bool is_critical(const Game *game, Solver *solver, const State *state, int outcome) {
    Move moves[MAX_MOVES];
    for (int i = outcome < 0 ? 0 : game->ops->moves(game, state, moves); i-- > 0;)
        if (outcome_after(game, solver, state, moves[i]) != outcome)
            return true;
    return false;
}

// Each ply of the game is as likely to be the one that is kept.
static void draw_position(const Game *game, Rng *rng, State *kept) {
    State state;
    game->ops->start(game, &state, rng);
    game_copy(game, kept, &state);
    for (int seen = 1; !game_is_over(&state); seen++) {
        if (rng_below(rng, seen) == 0)
            game_copy(game, kept, &state);
        game->ops->play(game, &state, game_random_move(game, &state, rng));
    }
}

static Figure show_share(Estimate share) {
    return figure_printf("%s (%s)", figure_percent(share.value, 2).text,
                         figure_percent_range(share.interval.low, share.interval.high, 2).text);
}

static void measure(const Game *game, Solver *solver, int64_t positions, char **specs, int count) {
    Player *players[MOST_PLAYERS];
    uint64_t kept[MOST_PLAYERS][SETS] = {{0}}, sizes[SETS] = {0};
    for (int p = 0; p < count; p++)
        players[p] = testing_player(game, specs[p]);
    for (int64_t i = 0; i < positions; i++) {
        State state;
        Rng rng = rng_stream(1, (uint64_t)i, 0);
        draw_position(game, &rng, &state);
        int outcome = outcome_of(solver, &state);
        bool critical = is_critical(game, solver, &state, outcome);
        sizes[SET_ALL]++;
        sizes[SET_CRITICAL] += critical;
        for (int p = 0; p < count; p++) {
            Rng own = rng;
            bool keeps =
                !critical || outcome == outcome_after(game, solver, &state,
                                                      testing_choose(players[p], &state, &own));
            kept[p][SET_ALL] += keeps;
            kept[p][SET_CRITICAL] += keeps && critical;
        }
    }
    Sink sink = {FORMAT_MARKDOWN, stdout};
    sink_table(&sink, NULL, NULL);
    for (int p = 0; p < count; p++) {
        sink_row(&sink);
        sink_text(&sink, NULL, "player", specs[p]);
        for (int set = 0; set < SETS; set++)
            sink_estimate(
                &sink, NULL,
                figure_counted(sizes[set], set == SET_ALL ? "position" : "critical one").text,
                score_wilson(kept[p][set], sizes[set]), show_share);
        sink_end(&sink);
        player_close(players[p]);
    }
    sink_end(&sink);
}

int main(int argc, char **argv) {
    if (argc < 4 || argc > 3 + MOST_PLAYERS) {
        fprintf(stderr, "usage: %s GAME POSITIONS PLAYER... (at most %d)\n", argv[0], MOST_PLAYERS);
        return 2;
    }
    const Param param = {"POSITIONS", PARAM_INTEGER, .min = 1, .max = 1e9};
    ParamValue positions = {0};
    Error error;
    Game *game = game_open(argv[1], NULL, &error);
    Solver *solver = game ? solver_create(game, 256 << 20, 1, &error) : NULL;
    bool ok = solver && param_parse(&param, argv[2], &positions, &error);
    if (ok)
        measure(game, solver, positions.integer, argv + 3, argc - 3);
    else
        fprintf(stderr, "%s\n", error.message);
    solver_destroy(solver);
    game_close(game);
    return ok ? 0 : 2;
}
