#include "harness/training/learner.h"

#include <math.h>
#include <stdlib.h>

#include "engine/base/worker_pool.h"

enum { BATCH_SIZE = 256, USES_PER_EXAMPLE = 16 };
enum { REPLAY_BYTES = 32 << 20, TREE_BYTES = 256 << 20 };
enum { STREAM_WEIGHTS, STREAM_GAME, STREAM_BATCH };
#define WATCH_SECONDS 0.05

bool learner_create(Learner *learner, const Game *game, const LearnerOptions *options,
                    Error *error) {
    *learner = (Learner){game, *options};
    int threads = options->threads <= ROUND_GAMES ? options->threads : ROUND_GAMES + 1;
    learner->options.threads = threads;
    Shape shape = network_shape(game, options->width, options->layers);
    Blas blas; // learning is about a third of the work
    if (!blas_load(&blas, threads < 3 ? 1 : threads / 3, error) ||
        !network_create(&learner->network, shape, error))
        return false;
    Rng rng = rng_stream(options->seed, 0, STREAM_WEIGHTS);
    network_randomise(&learner->network, &rng);
    bool ok = optimiser_create(&learner->optimiser, &learner->network, error) &&
              examples_create(&learner->replay, game, REPLAY_BYTES / example_size(game), error) &&
              batch_create(&learner->batch, game, &shape, &blas, BATCH_SIZE, error) &&
              network_create(&learner->gradient, shape, error) &&
              (learner->players = allocate((size_t)threads, sizeof(Puct), error));
    for (int i = 0; ok && i < threads; i++)
        ok = puct_create(&learner->players[i], game, &learner->network, (uint64_t)options->playouts,
                         TREE_BYTES, error);
    for (int i = 0; ok && i < ROUND_GAMES; i++)
        ok = examples_create(&learner->fresh[i], game, MAX_PLIES, error);
    return ok;
}

void learner_destroy(Learner *learner) {
    for (int i = 0; i < ROUND_GAMES; i++)
        examples_destroy(&learner->fresh[i]);
    for (int i = 0; learner->players && i < learner->options.threads; i++)
        puct_destroy(&learner->players[i]);
    free(learner->players);
    network_destroy(&learner->gradient);
    batch_destroy(&learner->batch);
    examples_destroy(&learner->replay);
    optimiser_destroy(&learner->optimiser);
    network_destroy(&learner->network);
}

static void learn(Learner *learner) {
    LearnerCounts *counts = &learner->counts;
    while (counts->examples_due >= BATCH_SIZE && !atomic_load(&learner->stop)) {
        Rng rng = rng_stream(learner->options.seed, learner->optimiser.steps, STREAM_BATCH);
        for (int i = 0; i < BATCH_SIZE; i++)
            examples_draw(&learner->replay, learner->game, &rng, &learner->batch.examples[i]);
        Loss loss =
            batch_gradient(&learner->batch, &learner->optimiser.current, &learner->gradient);
        optimiser_step(&learner->optimiser, &learner->gradient);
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
    for (const Examples *game = learner->fresh; game < learner->fresh + learner->round_games;
         game++) {
        for (uint64_t i = 0; i < game->added; i++) {
            Example example;
            examples_get(game, i, &example);
            examples_add(&learner->replay, &example);
        }
        learner->counts.games++;
        learner->counts.positions += game->added;
        learner->counts.examples_due += USES_PER_EXAMPLE * game->added;
    }
    network_copy(&learner->network, &learner->optimiser.average);
}

bool learner_round(Learner *learner, int games, LearnerWatch *watch, void *context, Error *error) {
    learner->round_games = games < ROUND_GAMES ? games : ROUND_GAMES;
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
