// Rock, paper and scissors, with players who ignore each other: a game whose truth is known.
#include <winrate.h>

typedef struct {
    WinrateState base;
    uint8_t first;
} Hands;

static int piece(const WinrateBoard *board, const void *state, int cell) {
    (void)board;
    return ((const Hands *)state)->first == cell + 1;
}

static void moves(const WinrateBoard *board, const void *state, WinrateMoves *list) {
    (void)state;
    for (int sign = 0; sign < board->columns; sign++)
        winrate_add_move(list, (WinrateMove)sign);
}

static void play(const WinrateBoard *board, void *state, WinrateMove move) {
    Hands *hands = state;
    if (hands->base.to_move++ == 0) {
        hands->first = (uint8_t)(move + 1);
        return;
    }
    int gap = ((int)move + 4 - hands->first) % 3; // 1 if the second sign follows the first
    winrate_end(&hands->base, gap == 0 ? (int)board->params[1].number - 1
                                       : (gap == 1) != (board->params[0].number != 0));
}

static WinrateMove choose(WinrateTurn *turn) {
    return winrate_random(turn->random, 5) ? (WinrateMove)turn->params[0].number
                                           : (WinrateMove)winrate_random(turn->random, 3);
}

static const WinrateGame signs = {
    .name = "signs",
    .summary = "each sign beats the one before it",
    .columns = 3,
    .rows = 2,
    .notation = WINRATE_COLUMN,
    .rules = {sizeof(Hands), moves, play, piece},
    .params = {{"reversed", WINRATE_WHOLE, "0", 0, 1, "1 if it beats the one after it"},
               {"ties", WINRATE_WHOLE, "0", 0, 2, "the seat that wins a tie"}}};

static const WinrateStrategy habit = {
    .name = "habit",
    .summary = "mostly shows one sign",
    .choose = choose,
    .params = {{"sign", WINRATE_WHOLE, "0", 0, 2, "which"},
               {"twin", WINRATE_WHOLE, "0", 0, 9, "tells equal players apart"}}};

const WinratePlugin winrate_plugin = {
    .version = WINRATE_VERSION, .games = {&signs}, .strategies = {&habit}};
