// Fits the weights of Box's evaluation by self-play, and prints them as
// strategies/games/box/weights.c. Both sides know both colours and play the move that rates best. A
// position's error is what one move's lookahead adds to its value, averaged over all tiles so that
// luck adds no noise, plus a fading share of the later errors: TD(lambda). Adam follows the
// gradient.
#include <stdlib.h>

#include "tests/strategies/box_plain.h"

enum { GAMES = 16000, BATCH = 8, SIZE = sizeof(BoxWeights) / sizeof(float) };
static const float lambda = 0.7f, first_rate = 0.02f;

typedef union {
    BoxWeights weights;
    float flat[SIZE];
} Vector;

typedef struct {
    BoxModel model;
    Vector now, gradient, mean, mean_square;
    double squared_error;
} Fit;

typedef struct {
    BoxView view;
    int phase;
    float lead, error; // for the player who moved there
} Step;

static void guess_weights(BoxWeights *weights) {
    for (int knot = 0; knot < BOX_PHASE_KNOTS; knot++)
        for (int lane = 0; lane < BOX_LANES; lane++) {
            BoxTerm *term = &weights->terms[knot][lane];
            float hope = lane % 2 ? 0.5f : 1;
            for (int i = 0; i < BOX_EXPOSURE_KNOTS; i++) {
                term->chances[BOX_SHOWS_NOTHING][i] = i ? 0.2f * hope : 0;
                term->chances[BOX_SHOWS_ANOTHER][i] = i ? 0.15f * hope : 0;
                term->chances[BOX_SHOWS_COLOUR][i] = i ? 0.55f : 1;
            }
            for (int i = 0; i < BOX_SIDE_KNOTS; i++)
                term->sides[i] = lane % 2 ? -0.4f : 1.4f;
        }
}

static void spread(float *values, BoxBlend at, float amount) {
    values[at.knot] += amount * (1 - at.past);
    values[at.knot + 1] += amount * at.past;
}

static void add_gradient(Fit *fit, const Step *step, float error) {
    BoxPlain plain;
    box_plain_evaluate(&fit->model.phases[step->phase], &step->view, &plain);
    BoxBlend phase = box_blend_phase(step->phase);
    spread(fit->gradient.weights.biases, phase, error);
    for (int next = 0; next < 2; next++) {
        BoxTerm *terms = fit->gradient.weights.terms[phase.knot + next];
        float share = error * (next ? phase.past : 1 - phase.past);
        for (int cell = 0; cell < BOX_CELLS; cell++) {
            BoxBlend at = box_blend_exposure(plain.exposures[cell]);
            for (int lane = 0; lane < BOX_LANES; lane++)
                spread(terms[lane].chances[box_showing(plain.contents[cell], lane)], at,
                       share * plain.chance_slopes[cell][lane]);
        }
        for (int side = 1; side < BOX_ROWS; side++)
            for (int lane = 0; lane < BOX_LANES; lane++)
                spread(terms[lane].sides, box_blend_side(side),
                       share * (lane < BOX_LANES / 2 ? side : -side) *
                           plain.side_slopes[side][lane]);
    }
}

static const BoxRating *best_rating(const BoxRatings *ratings, int own_slot, int other_slot) {
    const BoxRating *best = ratings->of;
    float most = -INFINITY;
    for (const BoxRating *rating = best; rating < ratings->of + ratings->count; rating++)
        if (box_lead(rating, own_slot, other_slot) > most) {
            most = box_lead(rating, own_slot, other_slot);
            best = rating;
        }
    return best;
}

static float mean_best_lead(const BoxRatings *ratings) {
    float sum = 0;
    for (int own = 0; own < BOX_SLOTS; own++)
        for (int other = 0; other < BOX_SLOTS; other++)
            sum += own == other ? 0 : box_lead(best_rating(ratings, own, other), own, other);
    return sum / BOX_SLOT_PAIRS;
}

static void deal_slots(Rng *rng, int *own, int *other) {
    *own = rng_below(rng, BOX_SLOTS);
    *other = (*own + 1 + rng_below(rng, BOX_SLOTS - 1)) % BOX_SLOTS;
}

static void play_game(Fit *fit, Rng *rng) {
    Step steps[BOX_MAX_PLIES];
    int count = 0, own, other;
    deal_slots(rng, &own, &other);
    BoxView view = box_view_after(&(BoxView){0}, BOX_CENTRE, own, other);
    for (;;) {
        deal_slots(rng, &own, &other);
        BoxRatings ratings;
        CPU_PICK(box_rate)(&fit->model, &view, &ratings);
        if (count > 0)
            steps[count - 1].error = -mean_best_lead(&ratings) - steps[count - 1].lead;
        const BoxRating *best = best_rating(&ratings, own, other);
        if (!best->room)
            break;
        view = box_view_after(&view, best->placement, own, other);
        steps[count++] = (Step){view, ratings.phase, box_lead(best, own, other)};
    }
    for (float error = 0; count-- > 0;) {
        error = steps[count].error - lambda * error;
        fit->squared_error += steps[count].error * steps[count].error;
        add_gradient(fit, &steps[count], error);
    }
}

// Chances and side weights change by factors, so they keep their signs and a zero stays zero.
static void follow_gradient(Fit *fit, float rate) {
    for (int i = 0; i < SIZE; i++) {
        float gradient = fit->gradient.flat[i];
        float *mean = &fit->mean.flat[i], *square = &fit->mean_square.flat[i];
        *mean += 0.2f * (gradient - *mean);
        *square += 0.02f * (gradient * gradient - *square);
        float change = rate * *mean / (sqrtf(*square) + 1e-6f);
        float *weight = &fit->now.flat[i];
        if (i >= SIZE - BOX_PHASE_KNOTS)
            *weight += change;
        else if (*weight != 0)
            *weight = copysignf(fmaxf(fabsf(*weight + change * fabsf(*weight)), 0.001f), *weight);
        fit->gradient.flat[i] = 0;
    }
}

static void print_list(const float *values, int count, const char *after) {
    for (int i = 0; i < count; i++)
        printf("%s%.3g", i ? ", " : "{", values[i]);
    printf("}%s", after);
}

static void print_weights(const BoxWeights *weights) {
    puts("// Written by tests/strategies/fit_box.c.\n#include \"strategies/games/box/model.h\"\n");
    puts("const BoxWeights box_weights = {.terms = {");
    for (int knot = 0; knot < BOX_PHASE_KNOTS; knot++)
        for (int lane = 0; lane < BOX_LANES; lane++) {
            const BoxTerm *term = &weights->terms[knot][lane];
            printf("[%d][%d] = {{", knot, lane);
            for (int showing = 0; showing < BOX_SHOWINGS; showing++)
                print_list(term->chances[showing], BOX_EXPOSURE_KNOTS,
                           showing + 1 < BOX_SHOWINGS ? ", " : "}, ");
            print_list(term->sides, BOX_SIDE_KNOTS, "},\n");
        }
    printf("}, .biases = ");
    print_list(weights->biases, BOX_PHASE_KNOTS, ",\n};\n");
}

int main(void) {
    Fit *fit = calloc(1, sizeof *fit);
    if (!fit)
        return EXIT_FAILURE;
    guess_weights(&fit->now.weights);
    Rng rng = rng_stream(1, 0, 0);
    for (int games = BATCH; games <= GAMES; games += BATCH) {
        box_model_build(&fit->model, &fit->now.weights);
        for (int i = 0; i < BATCH; i++)
            play_game(fit, &rng);
        follow_gradient(fit, first_rate * (1 - (float)games / GAMES));
        if (games % 1000 == 0) {
            fprintf(stderr, "%d games: squared error %.1f a game\n", games,
                    fit->squared_error / 1000);
            fit->squared_error = 0;
        }
    }
    print_weights(&fit->now.weights);
    free(fit);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
