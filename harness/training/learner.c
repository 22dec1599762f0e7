#include "harness/training/learner.h"

#include <glib.h>
#include <math.h>

#include "engine/base/worker_pool.h"

enum { BATCH_SIZE = 256, USES_PER_EXAMPLE = 16 };
enum { REPLAY_BYTES = 32 << 20, TREE_BYTES = 256 << 20 };
enum { STREAM_WEIGHTS, STREAM_GAME, STREAM_BATCH };
#define WATCH_SECONDS 0.05
#define FIRST_RATE 2e-3
#define WARM_UP_STEPS 50.0
#define SLOW_DOWN_STEPS 4000.0 // from here on, the rate falls with the root of the steps
#define WEIGHT_DECAY 0.05F
#define MEAN_MEMORY 0.9F
#define SQUARE_MEMORY 0.99F

bool learner_create(Learner *learner, const Game *game, const LearnerOptions *options,
                    Error *error) {
    int threads = MIN(options->threads, ROUND_GAMES + 1);
    *learner = (Learner){game, *options, .players = g_new0(Puct, threads),
                         .replay = examples_new(game, REPLAY_BYTES / example_size(game))};
    learner->options.threads = threads;
    for (int i = 0; i < ROUND_GAMES; i++)
        learner->fresh[i] = examples_new(game, MAX_PLIES);
    Shape shape = network_shape(game, options->width, options->layers);
    // Learning is about a third of the work.
    bool ok = batch_create(&learner->batch, game, &shape, BATCH_SIZE, MAX(1, threads / 3), error);
    for (int net = 0; ok && net < NETS; net++)
        ok = network_create(&learner->nets[net], shape, error);
    for (int net = NET_PLAYING; ok && net <= NET_AVERAGE; net++) {
        Rng rng = rng_stream(options->seed, 0, STREAM_WEIGHTS);
        network_randomise(&learner->nets[net], &rng);
    }
    for (int i = 0; ok && i < threads; i++)
        ok = puct_create(&learner->players[i], game, &learner->nets[NET_PLAYING],
                         (uint64_t)options->playouts, TREE_BYTES, error);
    return ok;
}

void learner_destroy(Learner *learner) {
    for (int i = 0; i < ROUND_GAMES; i++)
        g_free(learner->fresh[i].bytes);
    for (int i = 0; i < learner->options.threads; i++)
        puct_destroy(&learner->players[i]);
    for (int net = 0; net < NETS; net++)
        network_destroy(&learner->nets[net]);
    g_free(learner->players);
    g_free(learner->replay.bytes);
    batch_destroy(&learner->batch);
}

// WIDTH_STEP weights: a fixed count lets the compiler use vectors.
static void update(float *restrict current, float *restrict average, float *restrict mean,
                   float *restrict square, const float *restrict gradient, float rate,
                   float averaging) {
    for (int i = 0; i < WIDTH_STEP; i++) {
        float slope = gradient[i] + 1e-15F; // or an unused weight's means turn subnormal, and slow
        mean[i] += (1 - MEAN_MEMORY) * (slope - mean[i]);
        square[i] += (1 - SQUARE_MEMORY) * (slope * slope - square[i]);
        current[i] -= rate * (mean[i] / (sqrtf(square[i]) + 1e-8F) + WEIGHT_DECAY * current[i]);
        average[i] += averaging * (current[i] - average[i]);
    }
}

static void descend(const Network *nets, double steps) {
    // The warm-up also stands in for Adam's correction of its means' start at zero.
    double rate = FIRST_RATE * fmin(1, steps / WARM_UP_STEPS) / sqrt(1 + steps / SLOW_DOWN_STEPS);
    double averaging = 1 / fmin(1 + steps / 30, 2000);
    for (size_t at = 0, count = shape_weights(&nets->shape); at < count; at += WIDTH_STEP)
        update(nets[NET_CURRENT].weights + at, nets[NET_AVERAGE].weights + at,
               nets[NET_MEAN].weights + at, nets[NET_SQUARE].weights + at,
               nets[NET_GRADIENT].weights + at, (float)rate, (float)averaging);
}

static void learn(Learner *learner) {
    LearnerCounts *counts = &learner->counts;
    Network *nets = learner->nets;
    while (counts->examples_due >= BATCH_SIZE && !atomic_load(&learner->stop)) {
        Rng rng = rng_stream(learner->options.seed, learner->steps, STREAM_BATCH);
        for (int i = 0; i < BATCH_SIZE; i++)
            examples_draw(&learner->replay, learner->game, &rng, &learner->batch.examples[i]);
        Loss loss = batch_gradient(&learner->batch, &nets[NET_CURRENT], &nets[NET_GRADIENT]);
        descend(nets, (double)++learner->steps);
        counts->examples_due -= BATCH_SIZE;
        counts->loss_sum.policy += loss.policy;
        counts->loss_sum.value += loss.value;
        counts->loss_steps++;
    }
}

// Task 0, the longest, is the learning; the others are games.
static void work(void *context, int index) {
    Learner *learner = context;
    int task;
    while ((task = atomic_fetch_add(&learner->next_task, 1)) <= learner->round_games) {
        Rng rng = rng_stream(learner->options.seed, learner->counts.games + task, STREAM_GAME);
        if (task == 0)
            learn(learner);
        else if (!selfplay_game(&learner->players[index], learner->options.playouts, &rng,
                                &learner->stop, &learner->fresh[task - 1]))
            break;
    }
}

static void finish_round(Learner *learner) {
    for (int task = 0; task < learner->round_games; task++) {
        const Examples *game = &learner->fresh[task];
        for (uint64_t i = 0; i < game->added; i++)
            examples_add(&learner->replay, game->bytes + i * game->stride);
        learner->counts.games++;
        learner->counts.positions += game->added;
        learner->counts.examples_due += USES_PER_EXAMPLE * game->added;
    }
    network_copy(&learner->nets[NET_PLAYING], &learner->nets[NET_AVERAGE]);
}

bool learner_round(Learner *learner, int games, LearnerWatch *watch, void *context, Error *error) {
    learner->round_games = MIN(games, ROUND_GAMES);
    atomic_store(&learner->next_task, 0);
    atomic_store(&learner->stop, false);
    WorkerPool *pool = worker_pool_start(learner->options.threads, work, learner, error);
    if (!pool)
        return false;
    while (!worker_pool_wait(pool, WATCH_SECONDS))
        if (!watch(context))
            atomic_store(&learner->stop, true);
    worker_pool_finish(pool);
    if (!isfinite(learner->counts.loss_sum.policy + learner->counts.loss_sum.value))
        return error_broken(error, "the training has diverged; start it again with --fresh and "
                                   "another --seed or a smaller network");
    if (!atomic_load(&learner->stop))
        finish_round(learner);
    return true;
}
