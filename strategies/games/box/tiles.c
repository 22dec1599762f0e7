// The `tiles` player: uniform among the moves with the highest weighted sum of a few plain facts.
#include <math.h>

#include "strategies/games/box/facts.h"
#include "strategies/strategy.h"

enum { STYLE, FIRST_WEIGHT };

static const char *const style_names[] = {
    "score-now",  "small-squares", "large-square", "prepare", "block",          "fill",
    "horizontal", "vertical",      "overlap",      "touch",   "end-when-ahead", NULL,
};

// In the order of the names. A style's idea comes first, and the score breaks its ties.
static const double styles[][BOX_FACTS] = {
    {[BOX_SCORE] = 1},
    {[BOX_SCORE] = 1, [BOX_SMALL] = 100},
    {[BOX_SCORE] = 1, [BOX_LARGE] = 100},
    {[BOX_SCORE] = 1, [BOX_PREPARE] = 0.25},
    {[BOX_SCORE] = 1, [BOX_BLOCK] = 100, [BOX_SPOIL] = 10},
    {[BOX_SCORE] = 1, [BOX_FILL] = 100},
    {[BOX_SCORE] = 1, [BOX_LIES] = 100},
    {[BOX_SCORE] = 1, [BOX_STANDS] = 100},
    {[BOX_SCORE] = 1, [BOX_OVERLAP] = 100},
    {[BOX_SCORE] = 1, [BOX_TOUCH] = 100},
    {[BOX_SCORE] = 1, [BOX_END] = 100},
};

_Static_assert(COUNT_OF(styles) + 1 == COUNT_OF(style_names), "each style has a name");

#define WEIGHT(fact, name, meaning) \
    [FIRST_WEIGHT + (fact)] = {name, PARAM_REAL, NULL, -1e6, 1e6, .help = "weight of " meaning}

static const Param params[] = {
    [STYLE] = {"style", PARAM_CHOICE, "score-now", .choices = style_names,
               .help = "sets each weight that is not given"},
    WEIGHT(BOX_SCORE, "score", "each point gained"),
    WEIGHT(BOX_SMALL, "small", "each square gained with a side of 1 to 3"),
    WEIGHT(BOX_LARGE, "large", "each step that the largest own square grows"),
    WEIGHT(BOX_PREPARE, "prepare", "each point gained in own squares that lack one corner"),
    WEIGHT(BOX_BLOCK, "block", "each point taken from the other five colours"),
    WEIGHT(BOX_SPOIL, "spoil", "each point taken from their squares that lack one corner"),
    WEIGHT(BOX_FILL, "fill", "each placement that no longer fits"),
    WEIGHT(BOX_LIES, "horizontal", "a horizontal tile"),
    WEIGHT(BOX_STANDS, "vertical", "a vertical tile"),
    WEIGHT(BOX_OVERLAP, "overlap", "each filled cell covered"),
    WEIGHT(BOX_TOUCH, "touch", "covering no filled cell"),
    WEIGHT(BOX_END, "end", "ending the game ahead of every colour; behind one, it counts against"),
};

typedef struct {
    Player base;
    const Box *box;
    BoxWeigh *weigh;
    double weights[BOX_FACTS];
} Tiles;

// Returns how many best moves there are.
static int find_best(const Tiles *tiles, const State *state, Move best[MAX_MOVES], double *most) {
    const Game *game = &tiles->box->base;
    double values[BOX_MAX_PLACEMENTS];
    int count = game->ops->moves(game, state, best), kept = 0;
    tiles->weigh(tiles->box, (const BoxState *)state, tiles->weights, best, count, values);
    *most = -INFINITY;
    for (int i = 0; i < count; i++) {
        if (values[i] > *most) {
            *most = values[i];
            kept = 0;
        }
        if (values[i] == *most)
            best[kept++] = best[i];
    }
    return kept;
}

static Termination choose(Player *player, const Turn *turn, Move *move, Error *error) {
    (void)error;
    Move best[MAX_MOVES];
    double value;
    *move = best[rng_below(turn->rng, find_best((Tiles *)player, turn->state, best, &value))];
    return TERMINATION_NORMAL;
}

static void analyze(Player *player, const Turn *turn, Analysis *analysis) {
    analysis->kind = VALUE_NUMBER;
    analysis->best_count =
        find_best((Tiles *)player, turn->state, analysis->best, &analysis->value);
}

static const PlayerOps ops = {.choose = choose, .analyze = analyze};

static Player *create(const Game *game, const Spec *spec, Error *error) {
    Tiles *tiles = allocate(1, sizeof *tiles, error);
    if (!tiles)
        return NULL;
    *tiles = (Tiles){{&ops}, (const Box *)game, &CPU_PICK(box_weigh)};
    for (int fact = 0; fact < BOX_FACTS; fact++) {
        const ParamValue *value = &spec->values[FIRST_WEIGHT + fact];
        tiles->weights[fact] = value->set ? value->real : styles[spec->values[STYLE].integer][fact];
    }
    return &tiles->base;
}

const Strategy tiles_strategy = {
    .schema = {"tiles", "weighs a few facts about each Box move, by a style or your own weights",
               params, COUNT_OF(params), .shared = &epsilon_param},
    .plays = box_is,
    .create = create,
};
