// A winrate plug-in with one strategy, which plays any game. Change it into your own.
//
//     winrate match isola sampler:games=50 random --plugin sampler.c
#include <winrate.h> // `winrate generate header` prints it, with all else that a strategy can use

enum { GAMES, FREEDOM }; // the parameters, in the order of the table below

// The share of random games that the mover wins from here, and a bonus for having more moves.
static double rate(WinrateTurn *turn, const WinratePosition *after, int seat) {
    if (after->to_move == WINRATE_NOBODY) {
        int winner = turn->winner(turn, after);
        return winner == seat ? 1e9 : winner == WINRATE_NOBODY ? 0.5 : -1e9;
    }
    double wins = 0, games = turn->params[GAMES].number;
    for (int i = 0; i < games && !turn->must_stop(turn, 0); i++) {
        int winner = turn->playout(turn, after);
        wins += winner == seat ? 1 : winner == WINRATE_NOBODY ? 0.5 : 0;
    }
    // `winrate list` shows each game's terms. These two are in every game.
    double freedom = turn->term(turn, after, seat, "own") - turn->term(turn, after, seat, "opp");
    return wins / games + turn->params[FREEDOM].number * freedom;
}

static WinrateMove choose(WinrateTurn *turn) {
    WinrateMove moves[WINRATE_MAX_MOVES];
    int count = turn->moves(turn, turn->position, moves), best = 0;
    for (int i = 0; i < count; i++) {
        WinratePosition after;
        turn->play(turn, turn->position, moves[i], &after);
        double value = rate(turn, &after, turn->position->to_move);
        if (i == 0 || value > turn->value) {
            turn->value = value;
            best = i;
        }
    }
    return moves[best];
}

static const WinrateStrategy sampler = {
    .name = "sampler",
    .summary = "the move that wins the most random games",
    .choose = choose,
    .params =
        {
            [GAMES] = {"games", WINRATE_WHOLE, "20", 1, 1e6, "random games for each move"},
            [FREEDOM] = {"freedom", WINRATE_REAL, "0.01", -1, 1, "what one more move is worth"},
        },
};

const WinratePlugin winrate_plugin = {.version = 2, .strategies = {&sampler}};
