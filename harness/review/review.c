#include "harness/review/review.h"

#include <stdlib.h>

#include "engine/base/clock.h"
#include "engine/base/worker_pool.h"
#include "harness/plan/seating.h"
#include "harness/play/replay.h"
#include "harness/review/reviewer.h"
#include "harness/support/interrupt.h"
#include "harness/support/progress.h"

// An estimated move is a mistake if it costs this much of the mover's chances.
#define LEAST_ESTIMATED_LOSS (1.0 / 3)

static bool add_game(void *context, const GameRecord *record, Error *error) {
    Review *review = context;
    const Game *rules = review->match->game;
    LiveGame replay;
    if (!replay_game(rules, record, &replay, error)) {
        error->kind = ERROR_BROKEN;
        return error_at(error, "the stored game is damaged");
    }
    ReviewedGame *games =
        reallocarray(review->games, (size_t)review->game_count + 1, sizeof *games);
    if (!games)
        return error_memory(error);
    review->games = games;
    ReviewedGame *game = &games[review->game_count++];
    *game = (ReviewedGame){record->number, record->result.winner, replay.start, replay.line};
    for (int plies = live_game_rewind(&replay); replay.line.count < plies; live_game_step(&replay))
        game->moves[replay.line.count] = (ReviewedMove){.seat = replay.state.to_move};
    return true;
}

typedef struct {
    Review *review;
    atomic_int next, done;
    atomic_bool stop;
    atomic_flag has_failed;
    Error failure;
} Work;

static void review_games(void *context, int index) {
    (void)index;
    Work *work = context;
    Review *review = work->review;
    Reviewer reviewer;
    Error error;
    bool ok = reviewer_init(&reviewer, review->match, &review->options, &work->stop, &error);
    for (int game; ok && (game = work->next++) < review->game_count; work->done++)
        ok = reviewer_review(&reviewer, &review->games[game], &error);
    reviewer_destroy(&reviewer);
    if (!ok && !atomic_flag_test_and_set(&work->has_failed)) {
        work->failure = error;
        work->stop = true;
    }
}

static bool review_all(Review *review, Error *error) {
    Work work = {review};
    int count = review->game_count, threads = review->options.threads;
    WorkerPool *pool =
        worker_pool_start(threads < count ? threads : count, review_games, &work, error);
    if (!pool)
        return false;
    Progress progress = progress_begin();
    while (!worker_pool_wait(pool, 0.1)) {
        if (interrupt_signal())
            work.stop = true;
        if (review->options.quiet || !progress_is_due(&progress))
            continue;
        int done = work.done;
        char status[64];
        snprintf(status, sizeof status, "%d/%d games reviewed", done, count);
        double seconds = clock_seconds() - progress.started;
        progress_show(&progress, (double)done / count, done ? seconds / done * (count - done) : -1,
                      status);
    }
    progress_clear(&progress);
    worker_pool_finish(pool);
    *error = work.failure;
    return !atomic_flag_test_and_set(&work.has_failed);
}

// Each judge has a unit of its own, so its scores are read against their own mean and spread.
static double chance_of(double score, const Moments *scores) {
    if (score_is_mate(score))
        return score > 0;
    double mean = scores->sum / (double)scores->count;
    double variance = scores->squares / (double)scores->count - mean * mean;
    if (!isfinite(score) || !(variance > 1e-12 * mean * mean))
        return 0.5;
    return erfc((mean - score) / sqrt(2 * variance)) / 2;
}

static bool gather_scores(const Review *review, Moments *scores, Error *error) {
    bool has_score = false, has_choice = false;
    for (const ReviewedGame *game = review->games; game < review->games + review->game_count;
         game++)
        for (int ply = 0; ply < game->line.count; ply++) {
            const ReviewedMove *move = &game->moves[ply];
            if (move->basis != MOVE_ESTIMATED)
                continue;
            has_score |= !isnan(move->score);
            has_choice |= move->better != game->line.moves[ply];
            if (isfinite(move->score) && !score_is_mate(move->score))
                moments_add(scores, move->score);
        }
    return has_score || !has_choice ||
           error_input(error,
                       "--judge: %s gives its moves no score; use one that searches, such as %s",
                       review->options.judge, usual_judge(review->match->game));
}

static bool estimate_chances(Review *review, Error *error) {
    Moments scores = {0};
    if (!gather_scores(review, &scores, error))
        return false;
    for (ReviewedGame *game = review->games; game < review->games + review->game_count; game++)
        for (ReviewedMove *move = game->moves; move < game->moves + game->line.count; move++)
            if (move->basis == MOVE_ESTIMATED) {
                move->chance_before = chance_of(move->better_score, &scores);
                move->chance_after = chance_of(move->played_score, &scores);
            }
    return true;
}

static bool is_mistake(const ReviewedMove *move) {
    double loss = move->chance_before - move->chance_after;
    return move->basis == MOVE_PROVEN ? loss > 0 : loss >= LEAST_ESTIMATED_LOSS;
}

static bool list_mistakes(Review *review, Error *error) {
    review->mistakes = allocate((size_t)review->game_count * MAX_PLIES, sizeof(Mistake), error);
    for (int i = 0; review->mistakes && i < review->game_count; i++) {
        const ReviewedGame *game = &review->games[i];
        for (int ply = review->match->series->opening_plies; ply < game->line.count; ply++) {
            const ReviewedMove *move = &game->moves[ply];
            int player = seating_player(review->match, game->number, move->seat);
            StageCounts *counts = &review->stages[player][review_stage(game, ply)];
            counts->moves++;
            counts->proven_moves += move->basis == MOVE_PROVEN;
            if (!is_mistake(move))
                continue;
            counts->mistakes++;
            counts->proven_mistakes += move->basis == MOVE_PROVEN;
            review->mistakes[review->mistake_count++] = (Mistake){game, ply, player};
        }
    }
    return review->mistakes != NULL;
}

bool review_match(Review *review, Store *store, int64_t run, const Match *match,
                  const ReviewOptions *options, Error *error) {
    *review = (Review){match, run, match->number, *options};
    return store_visit_games(store, run, match->number, options->first, options->last, add_game,
                             review, error) &&
           (review->game_count > 0 ||
            error_input(error,
                        "no such game of match %d is stored; `winrate report` shows how many are",
                        match->number)) &&
           review_all(review, error) && estimate_chances(review, error) &&
           list_mistakes(review, error);
}

void review_destroy(Review *review) {
    free(review->games);
    free(review->mistakes);
}
