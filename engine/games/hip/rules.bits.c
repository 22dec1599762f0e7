#include <stdlib.h>

#include "engine/games/hip/board.h"
#include "engine/grid_bits.h"

// How many own stones follow `cell` without a break, going one way.
static int run_length(const Game *game, Bits own, int cell, int across, int up) {
    int column = cell % game->columns + across, row = cell / game->columns + up, length = 0;
    for (; column >= 0 && column < game->columns && row >= 0 && row < game->rows &&
           bits_has(own, row * game->columns + column);
         column += across, row += up)
        length++;
    return length;
}

int VARIANT(hip_triples_made)(const Hip *hip, const Bits *own, int cell) {
    static const int directions[4][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    int gain = 0;
    for (int i = 0; i < 4; i++) {
        int ahead = run_length(&hip->base, *own, cell, directions[i][0], directions[i][1]);
        int behind = run_length(&hip->base, *own, cell, -directions[i][0], -directions[i][1]);
        gain += (ahead + 1 + behind) / 3 - ahead / 3 - behind / 3;
    }
    return gain;
}

void VARIANT(hip_set_up)(const Hip *hip, const Bits stones[2], int turn, HipState *state) {
    memset(state, 0, sizeof *state);
    for (int seat = 0; seat < 2; seat++)
        for (Bits rest = stones[seat]; bits_any(rest);)
            hip_put(hip, state, seat, bits_pop(&rest));
    hip_set_turn(hip, state, turn);
}

static void start(const Game *game, State *state, Rng *rng) {
    Bits stones[2] = {BITS_NONE, BITS_NONE};
    if (game->has_random_start)
        VARIANT(hip_random_start)((const Hip *)game, stones, rng);
    VARIANT(hip_set_up)((const Hip *)game, stones, 0, (HipState *)state);
}

static int list_moves(const Game *game, const State *state, Move moves[MAX_MOVES]) {
    Bits empty = hip_empty((const Hip *)game, (const HipState *)state);
    return game_is_over(state) ? 0 : grid_list_moves(empty, 0, 0, moves);
}

static void play(const Game *game, State *state, Move move) {
    hip_play((const Hip *)game, (HipState *)state, move);
}

static Outcome outcome(const Game *game, const State *state) {
    const int16_t *scores = ((const HipState *)state)->scores;
    if (game->has_scores)
        return hip_scored(scores[0], scores[1]);
    return (Outcome){.winner = scores[0] ? 1 : scores[1] ? 0 : NOBODY};
}

static Move random_move(const Game *game, const State *state, Rng *rng) {
    return (Move)bits_random(hip_empty((const Hip *)game, (const HipState *)state), rng);
}

static const GameOps ops = {
    .start = start,
    .moves = list_moves,
    .play = play,
    .outcome = outcome,
    .parse_position = VARIANT(hip_parse_position),
    .format_position = VARIANT(hip_format_position),
    .parse_move = VARIANT(hip_parse_move),
    .format_move = grid_format_cell_move,
    .draw = VARIANT(hip_draw),
    .random_move = random_move,
    .playout = VARIANT(hip_playout),
    .safe_moves = VARIANT(hip_safe_moves),
    .ply = VARIANT(hip_ply),
    .holder = VARIANT(hip_holder),
    .held = VARIANT(hip_held),
    .terms = VARIANT(hip_terms),
    .features = VARIANT(hip_features),
    .move_slots = grid_cell_move_slots,
    .transform = VARIANT(hip_transform),
};

Game *VARIANT(hip_create)(const HipRules *rules, Error *error) {
    Hip *hip = VARIANT(hip_with_patterns)(rules, error);
    if (!hip)
        return NULL;
    Game *game = &hip->base;
    game->ops = &ops;
    game->players = 2;
    game->state_size = sizeof(HipState);
    game->has_random_start = rules->stones > 0;
    game->has_scores = rules->kind == HIP_SQUARES || rules->kind == HIP_TRIPLES;
    game->feature_planes = HIP_FEATURE_PLANES;
    game->policy_planes = 1;
    game->seat_names[0] = "X";
    game->seat_names[1] = "O";
    hip->stones = rules->stones;
    if (VARIANT(hip_find_start)(hip, error))
        return game;
    free(hip);
    return NULL;
}
