// Dujoku as a sum of games, one for each colour. Colours meet only where a piece takes a cell from
// another colour, so each can be solved alone, and its thermograph says what it adds to the sum.
#include "strategies/alphabeta/search_hooks.h"
#include "strategies/games/dujoku/thermograph.h"

enum {
    HALF_TAX = PIECE / 2 / TAX_STEP,
    WHOLE_TAX = PIECE / TAX_STEP, // a move that only places a piece is then worth nothing
    MOST_EXACT_CELLS = 15,
};

// Rounded from a search with `winrate tune`: see results/dujoku-tuning.md.
enum { MEAN = 52, TEMPO = 208, STAKE = 16, HALF_STAKE = 9, INITIATIVE = 8, ROOM = 16 };
enum { RANK_WEIGHT = 27, RANK_TAX = 6 };

// Where many cells are open, those that other colours have taken matter little. Without them there
// are few enough sets to stay in the cache.
ALWAYS_INLINE Bits cells_to_solve(const Dujoku *dujoku, const DujokuState *now, int colour) {
    if (bits_count(now->open[colour]) <= MOST_EXACT_CELLS)
        return now->open[colour];
    Bits open = dujoku->board;
    for (Bits pieces = dujoku_pieces(dujoku, now, colour); bits_any(pieces);)
        open &= ~dujoku->reached[REACH_QUEEN][bits_pop(&pieces)];
    return open;
}

static int evaluate(const Game *game, const State *state, void *cache) {
    const Dujoku *dujoku = (const Dujoku *)game;
    const DujokuState *now = (const DujokuState *)state;
    int me = (uint8_t)now->turn, value = MEAN * PIECE * (now->scores[me] - now->scores[!me]);
    int stake = 0, half_stake = 0; // the most that moving first is worth in one colour
    bool is_contested = false;
    for (int colour = 0; colour < dujoku->colours; colour++) {
        const Thermograph *graph =
            thermograph_of(dujoku, cells_to_solve(dujoku, now, colour), cache);
        const int8_t *own = graph->walls[me], *other = graph->walls[!me];
        int8_t mean = own[TAXES - 1];
        int room = bits_count(now->open[colour] & dujoku->owned[me]) -
                   bits_count(now->open[colour] & dujoku->owned[!me]);
        value +=
            MEAN * mean + INITIATIVE * (own[WHOLE_TAX] - other[WHOLE_TAX] - 2 * mean) + ROOM * room;
        int whole = own[WHOLE_TAX] + other[WHOLE_TAX], half = own[HALF_TAX] + other[HALF_TAX];
        stake = whole > stake ? whole : stake;
        half_stake = half > half_stake ? half : half_stake;
        is_contested |= own[0] + other[0] > 0;
    }
    return search_hooks_estimate(value + STAKE * stake + HALF_STAKE * half_stake +
                                 TEMPO * is_contested);
}

// By how much a move lowers the opponent's wall in its colour.
static void rank(const Game *game, const State *state, void *cache, RankedMove *moves, int count) {
    const Dujoku *dujoku = (const Dujoku *)game;
    const DujokuState *now = (const DujokuState *)state;
    int opponent = !now->turn;
    int8_t before[DUJOKU_COLOURS];
    Bits cells[DUJOKU_COLOURS];
    for (int colour = 0; colour < dujoku->colours; colour++) {
        cells[colour] = cells_to_solve(dujoku, now, colour);
        before[colour] = thermograph_of(dujoku, cells[colour], cache)->walls[opponent][RANK_TAX];
    }
    for (int i = 0; i < count; i++) {
        int colour = dujoku_colour(moves[i].move);
        Bits left = cells[colour] & ~dujoku->reached[REACH_QUEEN][dujoku_cell(moves[i].move)];
        const Thermograph *after = thermograph_of(dujoku, left, cache);
        moves[i].rank = RANK_WEIGHT * (before[colour] - after->walls[opponent][RANK_TAX]);
    }
}

// Other reaches, and larger boards, leave too many sets of cells to solve.
static bool suits(const Game *game) {
    const Dujoku *dujoku = (const Dujoku *)game;
    for (int colour = 0; colour < dujoku->colours; colour++)
        if (dujoku->reaches[colour] != REACH_QUEEN)
            return false;
    return game->cells <= NARROW_CELLS;
}

static void prepare(const Game *game, void *cache) {
    const Dujoku *dujoku = (const Dujoku *)game;
    thermograph_of(dujoku, dujoku->board, cache);
}

const CachedHooks VARIANT(dujoku_thermographs) = {
    .cache_bytes = sizeof(Thermograph) << CACHE_BITS,
    .suited = "dujoku with queens on up to 64 cells",
    .suits = suits,
    .prepare = prepare,
    .evaluate = evaluate,
    .rank = rank,
};
