#include <stdlib.h>

#include "engine/base/dice.h"
#include "engine/games/dujoku/board.h"
#include "engine/grid_bits.h"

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
        count += grid_list_moves(now->open[colour] & dujoku->owned[now->turn], 0,
                                 dujoku_move(colour, 0), moves + count);
    return count;
}

static void play(const Game *game, State *state, Move move) {
    dujoku_play((const Dujoku *)game, (DujokuState *)state, move);
}

// An absent third seat has 0, which never ties for the top of a finished game.
static Outcome result_of(const int scores[MAX_PLAYERS]) {
    int top = scores[0], winner = 0;
    for (int seat = 1; seat < MAX_PLAYERS; seat++) {
        winner = scores[seat] > top ? seat : scores[seat] == top ? NOBODY : winner;
        top = scores[seat] > top ? scores[seat] : top;
    }
    return (Outcome){.winner = winner, .scores = {scores[0], scores[1], scores[2]}};
}

static Outcome outcome(const Game *game, const State *state) {
    (void)game;
    const uint8_t *scores = ((const DujokuState *)state)->scores;
    return result_of((const int[]){scores[0], scores[1], scores[2]});
}

// Picks one of the moves onto `cells`, if there is any, with no branch that depends on the dice.
ALWAYS_INLINE bool pick_move(const Bits *open, int colours, Bits cells, uint64_t dice, int *colour,
                             int *cell) {
    int before[DUJOKU_COLOURS], count = 0;
#pragma GCC unroll 4
    for (int i = 0; i < colours; i++) {
        before[i] = count;
        count += bits_count(open[i] & cells);
    }
    if (count == 0)
        return false;
    int rank = dice_roll(&dice, count);
    *colour = 0;
#pragma GCC unroll 4
    for (int i = 1; i < colours; i++)
        *colour += rank >= before[i];
    *cell = bits_select(open[*colour] & cells, rank - before[*colour]);
    return true;
}

static Move random_move(const Game *game, const State *state, Rng *rng) {
    const Dujoku *dujoku = (const Dujoku *)game;
    const DujokuState *now = (const DujokuState *)state;
    uint64_t dice = dujoku_move_count(dujoku, now, now->turn) > 1 ? rng_next(rng) : 0;
    int colour = 0, cell = 0;
    pick_move(now->open, dujoku->colours, dujoku->owned[now->turn], dice, &colour, &cell);
    return dujoku_move(colour, cell);
}

// A filled cell leaves its owner's `room`, which spares taking it out of every colour. A player who
// cannot move never can again.
ALWAYS_INLINE Outcome play_out(const Dujoku *dujoku, int colours, const DujokuState *now,
                               Rng *rng) {
    Bits open[DUJOKU_COLOURS], room[MAX_PLAYERS];
    memcpy(open, now->open, sizeof *open * colours);
    memcpy(room, dujoku->owned, sizeof room);
    int scores[MAX_PLAYERS] = {now->scores[0], now->scores[1], now->scores[2]}, colour, cell;
    for (int seat = (uint8_t)now->turn, playing = (1 << dujoku->base.players) - 1; playing;
         seat = dujoku_next_seat(dujoku, seat)) {
        if (pick_move(open, colours, room[seat], rng_next(rng), &colour, &cell)) {
            room[seat] ^= bits_cell(cell);
            open[colour] &= ~dujoku_reached(dujoku, colour, cell);
            scores[seat]++;
        } else {
            playing &= ~(1 << seat);
        }
    }
    return result_of(scores);
}

static Outcome playout(const Game *game, const State *state, Rng *rng) {
    const Dujoku *dujoku = (const Dujoku *)game;
    const DujokuState *now = (const DujokuState *)state;
    Rng local = *rng; // a copy stays in a register
    Outcome result = dujoku->colours == 3 ? play_out(dujoku, 3, now, &local)
                                          : play_out(dujoku, dujoku->colours, now, &local);
    *rng = local;
    return result;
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
    .playout = playout,
    .safe_moves = VARIANT(dujoku_safe_moves),
    .ply = VARIANT(dujoku_ply),
    .holder = VARIANT(dujoku_holder),
    .held = VARIANT(dujoku_held),
    .terms = VARIANT(dujoku_terms),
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
