#include "harness/training/selfplay.h"

#include <glib.h>
#include <math.h>

#include "strategies/live_game.h"

#define NOISE_SHARE 0.25       // of the root's priors
#define NOISE_CONCENTRATION 10 // Dirichlet's alpha, summed over the moves
#define LAST_TEMPERATURE 0.25
#define LAMBDA 0.6F // how much of a value target comes from the rest of the game

// The older half of a training came from a much weaker network, and is left out once there are
// enough examples without it.
enum { SMALLEST_WINDOW = 10000 };

Examples examples_new(const Game *game, size_t capacity) {
    return (Examples){g_malloc0_n(capacity, example_size(game)), example_size(game), capacity};
}

static uint8_t *place(const Examples *examples, uint64_t number) {
    return examples->bytes + number % examples->capacity * examples->stride;
}

void examples_add(Examples *examples, const void *example) {
    memcpy(place(examples, examples->added++), example, examples->stride);
}

void examples_draw(const Examples *examples, const Game *game, Rng *rng, Example *example) {
    uint64_t window = MIN(MAX(examples->added / 2, SMALLEST_WINDOW), examples_held(examples));
    uint64_t number = examples->added - 1 - (uint64_t)rng_below(rng, (int)window);
    memcpy(example, place(examples, number), examples->stride);
    if (game->ops->transform)
        game->ops->transform(game, &example->state, example->moves, example->count, rng);
}

// Plays a random game and stops somewhere in its first half, most often at the start, so that the
// network also learns positions that it would never choose. Returns that game's length.
static int open_randomly(const Game *game, Rng *rng, State *state, int *ply) {
    LiveGame live;
    for (live_game_start(&live, game, rng); !game_is_over(&live.state);)
        live_game_play(&live, game_random_move(game, &live.state, rng));
    int length = live_game_rewind(&live);
    double unit = rng_unit(rng);
    for (*ply = 0; *ply < (int)(unit * unit * length / 2); ++*ply)
        live_game_step(&live);
    game_copy(game, state, &live.state);
    return length;
}

// A gamma variate for a shape of at most 1, by the rejection method of Ahrens and Dieter.
static double draw_gamma(double shape, Rng *rng) {
    double bound = 1 + shape / M_E;
    for (;;) {
        double at = bound * rng_unit(rng);
        double x = at <= 1 ? pow(at, 1 / shape) : -log((bound - at) / shape);
        if (rng_unit(rng) < (at <= 1 ? exp(-x) : pow(x, shape - 1)))
            return x;
    }
}

static void add_noise(PuctNode *root, Rng *rng) {
    double noise[MAX_MOVES], sum = 1e-300;
    for (int i = 0; i < root->count; i++)
        sum += noise[i] = draw_gamma(fmin(1, (double)NOISE_CONCENTRATION / root->count), rng);
    for (int i = 0; i < root->count; i++)
        root->edges[i].prior += (float)(NOISE_SHARE * (noise[i] / sum - root->edges[i].prior));
}

// Keeps the most visited moves, in that order, without those that are proven to be mistakes.
static void record_policy(const PuctNode *root, Example *example) {
    memset(example, 0, offsetof(Example, state));
    for (const Edge *edge = root->edges; edge < root->edges + root->tried; edge++) {
        if (root->proven ? !edge->proven || edge->value < root->value : edge_is_lost(edge))
            continue;
        int at = example->count < EXAMPLE_MOVES ? example->count++ : EXAMPLE_MOVES;
        for (; at > 0 && example->visits[at - 1] < edge->visits; at--)
            if (at < EXAMPLE_MOVES) {
                example->moves[at] = example->moves[at - 1];
                example->visits[at] = example->visits[at - 1];
            }
        if (at < EXAMPLE_MOVES) {
            example->moves[at] = edge->move;
            example->visits[at] = (uint16_t)edge->visits;
        }
    }
    if (!example->count) { // all that it tried loses
        example->moves[0] = puct_best(root)->move;
        example->visits[example->count++] = 1;
    }
}

static Move draw_move(const Example *example, double temperature, Rng *rng) {
    double sums[EXAMPLE_MOVES] = {0}, sum = 0;
    for (int i = 0; i < example->count; i++)
        sums[i] = sum += pow(example->visits[i], 1 / temperature);
    double drawn = sum * rng_unit(rng);
    int i = 0;
    while (i < example->count - 1 && sums[i] <= drawn)
        i++;
    return example->moves[i];
}

typedef struct {
    float sign;      // 1 if the first seat moved
    float value;     // the search's, for the mover
    bool looks_past; // whether the rest of the game says anything about this position
} Step;

// A target blends the search's value with the next target, and so at last with the result. A
// proven value needs no blend, and what follows an exploring move is no evidence.
static void assign_values(const Step *steps, float first_seat_value, Examples *examples) {
    for (uint64_t i = examples->added; i-- > 0;) {
        float value = steps[i].value;
        if (steps[i].looks_past)
            value += LAMBDA * (steps[i].sign * first_seat_value - value);
        memcpy(place(examples, i) + offsetof(Example, value), &value, sizeof value);
        first_seat_value = steps[i].sign * value;
    }
}

bool selfplay_game(Puct *puct, int playouts, Rng *rng, const atomic_bool *stop,
                   Examples *examples) {
    const Game *game = puct->game;
    PuctNode *root = puct->nodes;
    Step steps[MAX_PLIES];
    Example example;
    State *state = &example.state;
    int ply, random_length = open_randomly(game, rng, state, &ply);
    for (examples->added = 0; !game_is_over(state); ply++) {
        puct_begin(puct, state);
        add_noise(root, rng);
        for (int i = 0; i < playouts && puct_playout(puct); i++)
            if (atomic_load_explicit(stop, memory_order_relaxed))
                return false;
        record_policy(root, &example);
        double temperature = fmax(LAST_TEMPERATURE, 1 - (double)ply / random_length);
        Move move = draw_move(&example, temperature, rng);
        steps[examples->added] = (Step){state->to_move == 0 ? 1 : -1, puct_value(root),
                                        !root->proven && move == puct_best(root)->move};
        examples_add(examples, &example);
        game->ops->play(game, state, move);
    }
    assign_values(steps, puct_result(game, state, 0), examples);
    return true;
}
