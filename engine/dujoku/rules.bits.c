#include <stdlib.h>

#include "engine/dujoku/board.h"
#include "engine/grid.h"

_Static_assert(sizeof(DujokuState) <= sizeof(State), "a State has room for Dujoku");

static void start(const Game *game, State *state, Rng *rng) {
    (void)rng;
    const Dujoku *dujoku = (const Dujoku *)game;
    DujokuState *now = memset(state, 0, game->state_size);
    for (int colour = 0; colour < dujoku->colours; colour++)
        now->open[colour] = dujoku->board;
}

static int list_moves(const Game *game, const State *state, Move moves[MAX_MOVES]) {
    const Dujoku *dujoku = (const Dujoku *)game;
    const DujokuState *now = (const DujokuState *)state;
    int count = 0;
    for (int colour = 0; colour < dujoku->colours; colour++)
        for (Bits cells = now->open[colour] & dujoku->owned[now->turn]; bits_any(cells);)
            moves[count++] = dujoku_move(colour, bits_pop(&cells));
    return count;
}

static void play(const Game *game, State *state, Move move) {
    dujoku_play((const Dujoku *)game, (DujokuState *)state, move);
}

static Outcome outcome(const Game *game, const State *state) {
    const DujokuState *now = (const DujokuState *)state;
    Outcome result = {.winner = NOBODY};
    for (int seat = 0, top = -1; seat < game->players; seat++) {
        result.scores[seat] = now->scores[seat];
        if (now->scores[seat] >= top) {
            result.winner = now->scores[seat] > top ? seat : NOBODY;
            top = now->scores[seat];
        }
    }
    return result;
}

static Move random_move(const Game *game, const State *state, Rng *rng) {
    const Dujoku *dujoku = (const Dujoku *)game;
    const DujokuState *now = (const DujokuState *)state;
    int rank = rng_below(rng, dujoku_move_count(dujoku, now, now->turn));
    for (int colour = 0;; colour++) {
        Bits cells = now->open[colour] & dujoku->owned[now->turn];
        if (rank < bits_count(cells))
            return dujoku_move(colour, bits_select(cells, rank));
        rank -= bits_count(cells);
    }
}

static const GameOps ops = {
    .start = start,
    .moves = list_moves,
    .play = play,
    .outcome = outcome,
    .parse_position = VARIANT(dujoku_parse_position),
    .format_position = VARIANT(dujoku_format_position),
    .parse_move = VARIANT(dujoku_parse_move),
    .format_move = VARIANT(dujoku_format_move),
    .draw = VARIANT(dujoku_draw),
    .random_move = random_move,
    .features = VARIANT(dujoku_features),
    .move_slots = VARIANT(dujoku_move_slots),
    .transform = VARIANT(dujoku_transform),
};

static void find_reach(Dujoku *dujoku, int cell) {
    int columns = dujoku->base.columns;
    for (int other = 0; other < dujoku->base.cells; other++) {
        int across = abs(other % columns - cell % columns);
        int along = abs(other / columns - cell / columns);
        const bool reaches[REACH_KINDS] = {
            [REACH_QUEEN] = !across || !along || across == along,
            [REACH_ROOK] = !across || !along,
            [REACH_BISHOP] = across == along,
            [REACH_KNIGHT] = across * along == 2 || other == cell,
            [REACH_KING] = across <= 1 && along <= 1,
        };
        for (Reach reach = 0; reach < REACH_KINDS; reach++)
            if (reaches[reach])
                dujoku->reached[reach][cell] |= bits_cell(other);
    }
}

static bool keeps_owners(const Game *game, int symmetry) {
    for (int cell = 0; cell < game->cells; cell++)
        if (dujoku_owner(game, grid_symmetric_cell(game, symmetry, cell)) !=
            dujoku_owner(game, cell))
            return false;
    return true;
}

Game *VARIANT(dujoku_create)(const DujokuRules *rules, Error *error) {
    Dujoku *dujoku = allocate(1, sizeof *dujoku, error);
    if (!dujoku)
        return NULL;
    Game *game = &dujoku->base;
    *game = (Game){.ops = &ops,
                   .players = rules->players,
                   .state_size = offsetof(DujokuState, open) + 2 * sizeof(Bits) * rules->colours,
                   .has_scores = true,
                   .feature_planes = 2 * rules->colours + DUJOKU_SHARED_PLANES,
                   .policy_planes = rules->colours,
                   .seat_names = {"white", "black", "grey"}};
    grid_init(game, rules->columns, rules->rows, 1);
    dujoku->colours = rules->colours;
    memcpy(dujoku->reaches, rules->reaches, sizeof dujoku->reaches);
    for (int cell = 0; cell < game->cells; cell++) {
        dujoku->board |= bits_cell(cell);
        dujoku->owned[dujoku_owner(game, cell)] |= bits_cell(cell);
        find_reach(dujoku, cell);
    }
    for (int symmetry = 0; symmetry < grid_symmetry_count(game); symmetry++)
        if (keeps_owners(game, symmetry))
            dujoku->symmetries[dujoku->symmetry_count++] = symmetry;
    return game;
}
