#include "strategies/danger/danger.h"

#include <math.h>

#include "strategies/game_hooks.h"

enum { LEVEL };

static const Param params[] = {
    [LEVEL] = {"level", PARAM_INTEGER, "1", 0, 2,
               .help = "0 sees its own danger, 1 the opponent's too, 2 the danger a move further"},
};

typedef struct {
    Player base;
    const Game *game;
    const DangerRater *rater;
    int level;
} DangerPlayer;

static int rate_moves(const DangerPlayer *danger, const State *state, Move *moves, float *ratings) {
    int count = danger->game->ops->moves(danger->game, state, moves);
    danger->rater->rate(danger->game, state, danger->level, moves, count, ratings);
    return count;
}

static float highest(const float *ratings, int count) {
    float top = -INFINITY;
    for (int i = 0; i < count; i++)
        top = ratings[i] > top ? ratings[i] : top;
    return top;
}

static int keep_highest(Move *moves, const float *ratings, int count) {
    float top = highest(ratings, count);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        moves[kept] = moves[i];
        kept += ratings[i] == top;
    }
    return kept;
}

// Narrows rated moves down to those that the player chooses among, and spoils the ratings.
static int keep_best(const DangerPlayer *danger, const State *state, Move *moves, float *ratings,
                     int count) {
    count = keep_highest(moves, ratings, count);
    if (count == 1 || danger->level < 2 || !danger->rater->break_ties)
        return count;
    danger->rater->break_ties(danger->game, state, moves, count, ratings);
    return keep_highest(moves, ratings, count);
}

static Termination choose(Player *player, const Turn *turn, Move *move, Error *error) {
    (void)error;
    const DangerPlayer *danger = (const DangerPlayer *)player;
    Move moves[MAX_MOVES];
    float ratings[MAX_MOVES];
    int count = rate_moves(danger, turn->state, moves, ratings);
    *move = moves[rng_below(turn->rng, keep_best(danger, turn->state, moves, ratings, count))];
    return TERMINATION_NORMAL;
}

// A cell shows the best rating of the moves that use it.
static void draw_maps(const DangerPlayer *danger, const Move *moves, const float *ratings,
                      int count, Analysis *analysis) {
    const Game *game = danger->game;
    analysis->map_count = game->policy_planes;
    for (int plane = 0; plane < game->policy_planes; plane++) {
        char *title = memcpy(analysis->maps[plane].title, "danger map", sizeof "danger map");
        if (danger->rater->title)
            danger->rater->title(plane, title, sizeof analysis->maps[plane].title);
        for (int cell = 0; cell < game->cells; cell++)
            analysis->maps[plane].values[cell] = NAN;
    }
    for (int i = 0; i < count; i++) {
        int slots[2];
        for (int k = game->ops->move_slots(game, moves[i], slots); k-- > 0;) {
            float *value = &analysis->maps[slots[k] / game->cells].values[slots[k] % game->cells];
            *value = fmaxf(*value, ratings[i]);
        }
    }
}

static void analyze(Player *player, const Turn *turn, Analysis *analysis) {
    const DangerPlayer *danger = (const DangerPlayer *)player;
    float ratings[MAX_MOVES];
    int count = rate_moves(danger, turn->state, analysis->best, ratings);
    draw_maps(danger, analysis->best, ratings, count, analysis);
    analysis->kind = VALUE_NUMBER;
    analysis->value = highest(ratings, count);
    analysis->best_count = keep_best(danger, turn->state, analysis->best, ratings, count);
}

static const PlayerOps ops = {.choose = choose, .analyze = analyze};

static bool plays(const Game *game) {
    return game_hooks(game).danger;
}

static Player *create(const Game *game, const Spec *spec, Error *error) {
    DangerPlayer *danger = allocate(1, sizeof *danger, error);
    if (danger)
        *danger =
            (DangerPlayer){{&ops}, game, game_hooks(game).danger, (int)spec->values[LEVEL].integer};
    return (Player *)danger;
}

const Strategy danger_map_strategy = {
    .schema = {"danger-map", "rates every cell by its danger to each side, and plays the best",
               params, COUNT_OF(params), .shared = &epsilon_param},
    .plays = plays,
    .create = create,
};
