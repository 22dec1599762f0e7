// Games at winrate's limits, and with odd kinds of chance.
#include <stdio.h>
#include <winrate.h>

typedef struct {
    WinrateState base;
    uint8_t pieces[WINRATE_MAX_CELLS];
    uint8_t ballast[WINRATE_MAX_STATE - WINRATE_MAX_CELLS - sizeof(WinrateState)];
} Huge;

static void write_number(const WinrateBoard *board, WinrateMove move, char *text) {
    (void)board;
    snprintf(text, WINRATE_MOVE_TEXT, "n%u", move);
}

// --- Each of the first `moves` pairs of cells is a move that takes the second cell. The last cell
// of all wins, and the game is drawn after 6 plies.

static int piece(const WinrateBoard *board, const void *state, int cell) {
    (void)board;
    return ((const Huge *)state)->pieces[cell];
}

static void wide_moves(const WinrateBoard *board, const void *state, WinrateMoves *list) {
    (void)state;
    for (int i = 0; i < board->params[0].number; i++)
        winrate_add_move(list, i / board->cells * WINRATE_MAX_CELLS + i % board->cells);
}

static void wide_play(const WinrateBoard *board, void *state, WinrateMove move) {
    Huge *huge = state;
    int seat = (unsigned char)huge->base.to_move;
    huge->pieces[move % WINRATE_MAX_CELLS] = seat + 1;
    huge->ballast[sizeof huge->ballast - 1]++;
    huge->base.to_move = !seat;
    if (huge->pieces[board->cells - 1] || huge->ballast[sizeof huge->ballast - 1] == 6)
        winrate_end(&huge->base, huge->pieces[board->cells - 1] - 1);
}

static const WinrateGame wide = {
    .name = "wide",
    .columns = 19,
    .rows = 19,
    .pieces = "Xx",
    .notation = WINRATE_FROM_TO,
    .rules = {sizeof(Huge), wide_moves, wide_play, piece},
    .params = {{"moves", WINRATE_WHOLE, "16384", 1, 20000}},
};

// --- One move in each position, which the first seat wins at the ply `end`.

static void one_move(const WinrateBoard *board, const void *state, WinrateMoves *list) {
    (void)board, (void)state;
    winrate_add_move(list, 0);
}

static void long_play(const WinrateBoard *board, void *state, WinrateMove move) {
    (void)move;
    WinrateState *now = state;
    now->to_move = (int8_t)(now->ply % board->players);
    if (now->ply == board->params[0].number)
        winrate_end(now, 0);
}

static void long_playout(const WinrateBoard *board, void *state, WinrateRandom *random) {
    (void)random;
    ((WinrateState *)state)->ply = (uint16_t)board->params[0].number;
    winrate_end(state, 0);
}

static int first_leads(const WinrateBoard *board, const void *state, int seat) {
    (void)board, (void)state;
    return seat == 0;
}

static const char *seat_players(WinrateBoard *board, WinrateRules *rules, void *tables) {
    (void)rules, (void)tables;
    board->players = (int)board->params[1].number;
    return NULL;
}

static const WinrateGame long_game = {
    .name = "long",
    .notation = WINRATE_OWN_NOTATION,
    .rules = {sizeof(Huge), one_move, long_play, .score = first_leads, .write_move = write_number,
              .playout = long_playout},
    .params = {{"end", WINRATE_WHOLE, "10001", 1, 60000}, {"players", WINRATE_WHOLE, "2", 2, 3}},
    .setup = seat_players,
};

// --- The first seat bets, and then chance names the winner. Bet 0 wins 1 time in 2. Bet 1 has 100
// outcomes, of which `luck` are the same winning one; the others differ. Bet 2 is a draw.

typedef struct {
    WinrateState base;
    uint8_t bet;
} Bet;

static void bet_moves(const WinrateBoard *board, const void *state, WinrateMoves *list) {
    const Bet *now = state;
    bool is_drawn = now->base.to_move == WINRATE_CHANCE;
    for (int i = 0; i < (!is_drawn ? 3 : now->bet == 1 ? 100 : 2); i++)
        winrate_add_move(list, is_drawn && now->bet == 1 && i < board->params[0].number
                                   ? 0
                                   : i + (is_drawn && now->bet == 1));
}

static void bet_play(const WinrateBoard *board, void *state, WinrateMove move) {
    (void)board;
    Bet *now = state;
    if (now->base.to_move == WINRATE_CHANCE)
        winrate_end(&now->base, now->bet == 2 ? WINRATE_NOBODY : move != 0);
    else
        *now = (Bet){{WINRATE_CHANCE, 0, now->base.ply}, (uint8_t)move};
}

static const WinrateGame bet = {
    .name = "bet",
    .notation = WINRATE_OWN_NOTATION,
    .rules = {sizeof(Bet), bet_moves, bet_play, .write_move = write_number},
    .params = {{"luck", WINRATE_WHOLE, "75", 0, 100}},
};

// --- Chance moves only after ten moves n1, and any other move is a draw.

static void rare_moves(const WinrateBoard *board, const void *state, WinrateMoves *list) {
    (void)board, (void)state;
    for (int move = 0; move < 8; move++)
        winrate_add_move(list, move);
}

static void rare_play(const WinrateBoard *board, void *state, WinrateMove move) {
    (void)board;
    WinrateState *now = state;
    now->to_move = (int8_t)(now->ply == 10 ? WINRATE_CHANCE : now->ply % 2);
    if (move != 1 || now->ply > 10)
        winrate_end(now, WINRATE_NOBODY);
}

#define RARE                          \
    .notation = WINRATE_OWN_NOTATION, \
    .rules = {sizeof(WinrateState), rare_moves, rare_play, .write_move = write_number}

static const WinrateGame rare = {"rare", RARE}, declared = {"declared", RARE, .has_chance = true};

// --- A player that takes the move with the best odds after one turn of chance.

static WinrateMove weigh_odds(WinrateTurn *turn) {
    WinrateMove moves[WINRATE_MAX_MOVES], outcomes[WINRATE_MAX_MOVES], best = 0;
    turn->value = -1;
    for (int i = turn->moves(turn, turn->position, moves); i-- > 0;) {
        WinratePosition after, end;
        turn->step(turn, turn->position, moves[i], &after);
        int count = turn->moves(turn, &after, outcomes), wins = 0;
        for (int k = 0; k < count; k++) {
            turn->step(turn, &after, outcomes[k], &end);
            wins += turn->winner(turn, &end) == turn->position->to_move;
        }
        if ((double)wins / count > turn->value) {
            turn->value = (double)wins / count;
            best = moves[i];
        }
    }
    return best;
}

static const WinrateStrategy odds = {"odds", "", weigh_odds, "bet"};

const WinratePlugin winrate_plugin = {
    .version = 2, .games = {&wide, &long_game, &bet, &rare, &declared}, .strategies = {&odds}};
