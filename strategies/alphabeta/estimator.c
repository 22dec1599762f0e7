#include "strategies/alphabeta/estimator.h"

#include <math.h>

#include "engine/base/word.h"
#include "strategies/alphabeta/search_hooks.h"

enum {
    NODES_A_GAME = 32, // of the move's budget
    FEWEST_GAMES = 16,
    USUAL_GAMES = 512, // when depth is the only limit
    MOST_GAMES = 16384,
    HORIZON = 12, // plies: about as far as a search looks
};

#define LEARNING_RATE 0.1f
#define LEAST_EXPLAINED 0.08 // of the results' variance, for a lead to be the whole evaluation

typedef struct {
    int count;
    struct {
        int bit;
        float sign;
    } changes[8 * sizeof(State)];
    float move_lead;
} Inputs;

// Regresses the results of random games on the first seat's lead in a pair of terms, with each game
// counting alike. If that explains enough, the pair becomes the evaluation.
static void try_lead(Estimator *estimator, const char *own, const char *opp) {
    enum { GAMES = 256, MOST_PLIES = 100000, STRIDE = 3 }; // odd, so that both seats are to move
    const Game *game = estimator->game;
    WeightedTerms pair = {2};
    if (estimator->terms.count || !terms_find(game, own, &pair.terms[0]) ||
        !terms_find(game, opp, &pair.terms[1]))
        return;
    pair.terms[1].weight = -(pair.terms[0].weight = 1);
    double games = 0, leads = 0, results = 0, lead_squares = 0, result_squares = 0, products = 0;
    Rng rng = {0};
    for (int plies = 0; games < GAMES && plies < MOST_PLIES; games++) {
        double mean = 0, mean_square = 0, samples = 0;
        State state;
        for (game->ops->start(game, &state, &rng); !game_is_over(&state); plies++) {
            if (plies % STRIDE == 0 && !game_is_chance(&state)) {
                double lead = terms_sum(&pair, game, &state, 0);
                mean += (lead - mean) / ++samples;
                mean_square += (lead * lead - mean_square) / samples;
            }
            game->ops->play(game, &state, game_random_move(game, &state, &rng));
        }
        int winner = game->ops->outcome(game, &state).winner;
        double result = (winner == 0) - (winner == 1);
        leads += mean;
        lead_squares += mean_square;
        results += result;
        result_squares += result * result;
        products += result * mean;
    }
    double covariance = products - leads * results / games;
    double slope = covariance / (lead_squares - leads * leads / games + 1e-3);
    if (slope * covariance <= LEAST_EXPLAINED * (result_squares - results * results / games) + 1e-3)
        return;
    pair.terms[1].weight = -(pair.terms[0].weight = 2 * slope);
    estimator->terms = pair;
    estimator->first_seat_bias = 2 * (results - slope * leads) / games;
}

void estimator_init(Estimator *estimator, const Game *game) {
    estimator->game = game;
    terms_weighted(game, &estimator->terms);
    try_lead(estimator, "own_score", "opp_score");
    try_lead(estimator, "own_cells", "opp_cells");
    estimator->is_fitted = !estimator->terms.count;
}

void estimator_begin_game(Estimator *estimator) {
    if (estimator->is_fitted)
        memset(&estimator->model, 0,
               offsetof(FittedModel, bits) + 8 * estimator->game->state_size * sizeof(float));
}

static void read_inputs(const Estimator *estimator, const State *state, bool counts_moves,
                        Inputs *inputs) {
    const Game *game = estimator->game;
    int count = 0;
    for (size_t i = 0; i < game->state_size / sizeof *state->room; i++)
        for (uint64_t changed = state->room[i] ^ estimator->model.root.room[i]; changed;
             changed &= changed - 1) {
            int bit = word_first(changed);
            inputs->changes[count].bit = (int)i * 64 + bit;
            inputs->changes[count++].sign = (float)(2 * (int)(state->room[i] >> bit & 1) - 1);
        }
    inputs->count = count;
    inputs->move_lead = 0;
    if (!counts_moves)
        return;
    int first = terms_count_moves(game, state, 0), second = terms_count_moves(game, state, 1);
    inputs->move_lead = 4 * (float)(first - second) / (float)(first + second + 1);
}

static float predict(const FittedModel *model, const Inputs *inputs) {
    float sum = model->bias + model->move_lead * inputs->move_lead;
    for (int i = 0; i < inputs->count; i++)
        sum += inputs->changes[i].sign * model->bits[inputs->changes[i].bit];
    return sum;
}

// One step of normalised least mean squares, on a position some plies into a random game.
static void learn_from_game(Estimator *estimator, Rng *rng) {
    const Game *game = estimator->game;
    FittedModel *model = &estimator->model;
    State sample, next;
    game_copy(game, &next, &model->root);
    int plies = 2 + rng_below(rng, HORIZON);
    do {
        game_copy(game, &sample, &next);
        game->ops->play(game, &next, game_random_move(game, &next, rng));
        game_roll(game, &next, rng);
    } while (--plies && !game_is_over(&next));
    int winner =
        (game_is_over(&next) ? game->ops->outcome(game, &next) : game_playout(game, &next, rng))
            .winner;
    Inputs inputs;
    read_inputs(estimator, &sample, true, &inputs);
    float result = (float)((winner == 0) - (winner == 1));
    float step = LEARNING_RATE * (result - predict(model, &inputs)) / (float)(inputs.count + 16);
    model->bias += step;
    model->move_lead += step * inputs.move_lead;
    for (int i = 0; i < inputs.count; i++)
        model->bits[inputs.changes[i].bit] += step * inputs.changes[i].sign;
}

void estimator_fit(Estimator *estimator, const State *root, const Budget *budget) {
    const Game *game = estimator->game;
    game_copy(game, &estimator->model.root, root);
    Rng rng = {hash_bytes(0, root, game->state_size)};
    Budget share = *budget;
    uint64_t games = budget->nodes == UINT64_MAX && !budget_is_timed(budget)
                         ? USUAL_GAMES
                         : budget->nodes / NODES_A_GAME;
    if (budget_is_timed(budget))
        share.deadline = budget->started + (budget->deadline - budget->started) / 4;
    for (uint64_t i = 0; i < MOST_GAMES && (i < FEWEST_GAMES || i < games); i++) {
        if (i % 4 == 0 && budget_is_out_of_time(&share))
            break;
        learn_from_game(estimator, &rng);
    }
}

int estimator_value(const Estimator *estimator, const State *state) {
    double value;
    if (estimator->is_fitted) {
        Inputs inputs;
        read_inputs(estimator, state, estimator->model.move_lead != 0, &inputs);
        value = (state->to_move == 0 ? 2 : -2) * predict(&estimator->model, &inputs);
    } else {
        value = terms_sum(&estimator->terms, estimator->game, state, state->to_move) +
                (state->to_move ? -1 : 1) * estimator->first_seat_bias;
    }
    value *= LOGIT;
    return fabs(value) < MOST_ESTIMATE ? (int)value
           : isnan(value)              ? 0
           : value > 0                 ? MOST_ESTIMATE
                                       : -MOST_ESTIMATE;
}
