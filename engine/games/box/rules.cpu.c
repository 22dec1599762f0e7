#include "engine/games/box/legal.h"

static int random_tile(Rng *rng) {
    return 1 + rng_below(rng, BOX_TILES);
}

// A colour other than `taken`, which may be unknown.
static int random_colour(int taken, Rng *rng) {
    int colour = 1 + rng_below(rng, BOX_COLOURS - (taken != 0));
    return colour + (taken && colour >= taken);
}

static void start(const Game *game, State *state, Rng *rng) {
    (void)game;
    int first = random_colour(0, rng), second = random_colour(first, rng);
    box_begin((BoxState *)state, first, second, random_tile(rng));
}

static void deal(const Game *game, State *state, Rng *rng) {
    (void)game;
    BoxState *now = (BoxState *)state;
    if (!now->hand)
        now->hand = (uint32_t)random_tile(rng);
}

static void conceal(const Game *game, State *state, int seat) {
    (void)game;
    ((BoxState *)state)->colours[!seat] = 0;
}

static void guess(const Game *game, State *state, Rng *rng) {
    (void)game;
    uint8_t *colours = ((BoxState *)state)->colours;
    for (int seat = 0; seat < 2; seat++)
        if (!colours[seat])
            colours[seat] = (uint8_t)random_colour(colours[!seat], rng);
}

static int list_moves(const Game *game, const State *state, Move moves[MAX_MOVES]) {
    (void)game;
    const BoxState *now = (const BoxState *)state;
    return box_list(&now->legal, moves, (int)now->hand);
}

static void play(const Game *game, State *state, Move move) {
    (void)game;
    BoxState *now = (BoxState *)state;
    now->laid[++now->plies] = move;
    now->hand = 0;
    box_fill(&now->filled, box_placement(move));
    now->to_move = (int8_t)(box_find_legal(&now->filled, &now->legal) ? now->plies % 2 : NOBODY);
}

ALWAYS_INLINE BoxCells cells_of(const Game *game, const BoxState *now, int seat) {
    return box_colour_cells((const Box *)game, now, now->plies, now->colours[seat]);
}

static Outcome judge(BoxCells first, BoxCells second) {
    Outcome result = {.scores = {box_squares(&first, 4).points, box_squares(&second, 4).points}};
    int lead = result.scores[0] - result.scores[1];
    result.winner = lead == 0 ? NOBODY : lead < 0;
    result.points[0] = box_points(lead);
    result.points[1] = box_points(-lead);
    return result;
}

static Outcome outcome(const Game *game, const State *state) {
    const BoxState *now = (const BoxState *)state;
    return judge(cells_of(game, now, 0), cells_of(game, now, 1));
}

ALWAYS_INLINE int random_placement(const BoxPlacements *legal, Rng *rng) {
    int before[BOX_PLACEMENT_WORDS], count = 0, word = 0;
#pragma GCC unroll 9
    for (int i = 0; i < BOX_PLACEMENT_WORDS; i++) {
        before[i] = count;
        count += word_count(legal->words[i]);
    }
    int rank = rng_below(rng, count);
#pragma GCC unroll 8
    for (int i = 1; i < BOX_PLACEMENT_WORDS; i++)
        word += rank >= before[i];
    return box_placement_at(word, word_select(legal->words[word], rank - before[word]));
}

static Move random_move(const Game *game, const State *state, Rng *rng) {
    (void)game;
    const BoxState *now = (const BoxState *)state;
    return box_move(random_placement(&now->legal, rng), (int)now->hand);
}

// Each move waits for the last one's legal set, so painting along the way costs next to nothing.
static Outcome playout(const Game *game, const State *state, Rng *rng) {
    const BoxState *now = (const BoxState *)state;
    BoxCells filled = now->filled, first = cells_of(game, now, 0), second = cells_of(game, now, 1);
    BoxPlacements legal = now->legal;
    Rng local = *rng; // a copy stays in a register
    int hand = (int)now->hand;
    for (bool open = !game_is_over(state); open; hand = 0) {
        const uint8_t *slots = ((const Box *)game)->slots[hand ? hand : random_tile(&local)];
        int placement = random_placement(&legal, &local);
        box_fill(&filled, placement);
        open = box_find_legal(&filled, &legal);
        box_paint(&first, placement, slots[now->colours[0]]);
        box_paint(&second, placement, slots[now->colours[1]]);
    }
    *rng = local;
    return judge(first, second);
}

const GameOps VARIANT(box_ops) = {
    .start = start,
    .moves = list_moves,
    .play = play,
    .outcome = outcome,
    .parse_position = box_parse_position,
    .format_position = box_format_position,
    .parse_move = box_parse_move,
    .format_move = box_format_move,
    .draw = box_draw,
    .random_move = random_move,
    .playout = playout,
    .ply = VARIANT(box_ply),
    .holder = VARIANT(box_holder),
    .terms = VARIANT(box_terms),
    .deal = deal,
    .conceal = conceal,
    .guess = guess,
};
