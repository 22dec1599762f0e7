#include "harness/training/learner.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

enum { BATCH_SIZE = 256, USES_PER_EXAMPLE = 16 };
enum { REPLAY_BYTES = 32 << 20, TREE_BYTES = 256 << 20 };
enum { STREAM_WEIGHTS, STREAM_GAME, STREAM_BATCH };
enum { WATCH_NANOSECONDS = 50000000 };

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
              (learner->players = allocate((size_t)threads, sizeof(SelfPlayer), error));
    for (int i = 0; ok && i < threads; i++) {
        learner->players[i].learner = learner;
        ok = puct_create(&learner->players[i].puct, game, &learner->network,
                         (uint64_t)options->playouts, TREE_BYTES, error);
    }
    for (int i = 0; ok && i < ROUND_GAMES; i++)
        ok = examples_create(&learner->fresh[i], game, MAX_PLIES, error);
    return ok;
}

void learner_destroy(Learner *learner) {
    for (int i = 0; i < ROUND_GAMES; i++)
        examples_destroy(&learner->fresh[i]);
    for (int i = 0; learner->players && i < learner->options.threads; i++)
        puct_destroy(&learner->players[i].puct);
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
static void *work(void *argument) {
    SelfPlayer *player = argument;
    Learner *learner = player->learner;
    int task;
    while ((task = atomic_fetch_add(&learner->next_task, 1)) <= learner->round_games) {
        Rng rng = rng_stream(learner->options.seed, learner->counts.games + task, STREAM_GAME);
        if (task == 0)
            learn(learner);
        else if (!selfplay_game(&player->puct, learner->options.playouts, &rng, &learner->stop,
                                &learner->fresh[task - 1]))
            break;
    }
    return NULL;
}

static void join_watching(Learner *learner, pthread_t thread, LearnerWatch *watch, void *context) {
    for (;;) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_nsec += WATCH_NANOSECONDS;
        until.tv_sec += until.tv_nsec / 1000000000;
        until.tv_nsec %= 1000000000;
        if (pthread_timedjoin_np(thread, NULL, &until) != ETIMEDOUT)
            return;
        if (!watch(context))
            atomic_store(&learner->stop, true);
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
    pthread_t threads[ROUND_GAMES + 1];
    int started = 0, failure = 0;
    while (started < learner->options.threads && !failure)
        if (!(failure = pthread_create(&threads[started], NULL, work, &learner->players[started])))
            started++;
    if (failure)
        atomic_store(&learner->stop, true);
    for (int i = 0; i < started; i++)
        join_watching(learner, threads[i], watch, context);
    if (failure)
        return error_broken(error, "cannot start a thread: %s; use fewer --threads",
                            strerror(failure));
    if (!isfinite(learner->counts.loss_sum.policy + learner->counts.loss_sum.value))
        return error_broken(error, "the training has diverged; start it again with --fresh and "
                                   "another --seed or a smaller network");
    if (!atomic_load(&learner->stop))
        finish_round(learner);
    return true;
}
