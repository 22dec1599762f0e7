#include "harness/review/review.h"

#include "engine/base/clock.h"
#include "engine/base/worker_pool.h"
#include "harness/plan/seating.h"
#include "harness/play/replay.h"
#include "harness/stats/score.h"
#include "harness/support/figure.h"
#include "harness/support/interrupt.h"
#include "harness/support/progress.h"

// An estimated move is a mistake if it costs this much of the mover's chances.
#define LEAST_ESTIMATED_LOSS (1.0 / 3)

static bool add_game(void *context, const GameRecord *record, Error *error) {
    Review *review = context;
    LiveGame replay;
    if (!replay_game(review->match.game, record, &replay, error)) {
        error->kind = ERROR_BROKEN;
        return error_at(error, "the stored game is damaged");
    }
    ReviewedGame game = {
        record->number,
        record->result.winner,
        replay.start,
        replay_book_plies(&review->match, record) + review->match.series->opening_plies,
        replay.line.count,
        g_new(ReviewedMove, replay.line.count)};
    live_game_rewind(&replay);
    for (int ply = 0; ply < game.plies; ply++, live_game_step(&replay))
        game.moves[ply] =
            (ReviewedMove){MOVE_UNJUDGED, replay.state.to_move, replay.line.moves[ply]};
    g_array_append_val(review->games, game);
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
    bool ok = reviewer_init(&reviewer, &review->match, &review->options, &work->stop, &error);
    for (int game; ok && (game = work->next++) < (int)review->games->len; work->done++)
        ok = reviewer_review(&reviewer, review_game(review, (guint)game), &error);
    reviewer_destroy(&reviewer);
    if (!ok && !atomic_flag_test_and_set(&work->has_failed)) {
        work->failure = error;
        work->stop = true;
    }
}

static bool review_all(Review *review, Error *error) {
    Work work = {review};
    int count = (int)review->games->len;
    WorkerPool *pool =
        worker_pool_start(MIN(review->options.threads, count), review_games, &work, error);
    if (!pool)
        return false;
    Progress progress = progress_begin();
    while (!worker_pool_wait(pool, 0.1)) {
        if (interrupt_signal())
            work.stop = true;
        if (review->options.quiet || !progress_is_due(&progress))
            continue;
        int done = work.done;
        double seconds = clock_seconds() - progress.started;
        progress_show(&progress, (double)done / count, done ? seconds / done * (count - done) : -1,
                      figure_printf("%d/%d games reviewed", done, count).text, "");
    }
    progress_clear(&progress);
    worker_pool_finish(pool);
    *error = work.failure;
    return !atomic_flag_test_and_set(&work.has_failed);
}

// Each judge has a unit of its own, so its scores are read against their own mean and spread.
static double chance_of(Prospect prospect, const Moments *scores) {
    double mean = scores->sum / (double)scores->count;
    double variance = scores->squares / (double)scores->count - mean * mean;
    bool is_telling = isfinite(prospect.score) && variance > 1e-12 * mean * mean;
    return prospect.settled +
           prospect.open *
               (is_telling ? erfc((mean - prospect.score) / sqrt(2 * variance)) / 2 : 0.5);
}

static bool gather_scores(const Review *review, Moments *scores, Error *error) {
    bool has_score = false, has_choice = false;
    for (guint i = 0; i < review->games->len; i++)
        for (int ply = 0; ply < review_game(review, i)->plies; ply++) {
            const ReviewedMove *move = &review_game(review, i)->moves[ply];
            if (move->basis != MOVE_ESTIMATED)
                continue;
            has_score |= !isnan(move->score);
            has_choice |= move->better != move->played;
            if (isfinite(move->score) && !score_is_mate(move->score))
                moments_add(scores, move->score);
        }
    return has_score || !has_choice ||
           error_input(error,
                       "--judge: %s gives its moves no score; use one that searches, such as %s",
                       review->options.judge, usual_judge(review->match.game));
}

static void find_mistakes(Review *review, ReviewedGame *game, const Moments *scores) {
    for (int ply = game->opening_plies; ply < game->plies; ply++) {
        ReviewedMove *move = &game->moves[ply];
        if (move->seat == CHANCE)
            continue;
        bool is_proven = move->basis == MOVE_PROVEN;
        if (!is_proven) {
            move->chance_before = chance_of(move->after_better, scores);
            move->chance_after = chance_of(move->after_played, scores);
        }
        double loss = move->chance_before - move->chance_after;
        bool is_mistake = is_proven ? loss > 0 : loss >= LEAST_ESTIMATED_LOSS;
        Mistake mistake = {game, move, ply,
                           seating_player(&review->match, game->number, move->seat),
                           (Stage)(ply * STAGES / game->plies)};
        StageCounts *counts = &review->stages[mistake.player][mistake.stage];
        counts->moves++;
        counts->proven_moves += is_proven;
        counts->mistakes += is_mistake;
        counts->proven_mistakes += is_mistake && is_proven;
        if (is_mistake)
            g_array_append_val(review->mistakes, mistake);
    }
}

static double severity(const Mistake *mistake) {
    const ReviewedMove *move = mistake->move;
    return move->chance_before - move->chance_after + 1e-3 * (move->basis == MOVE_PROVEN) +
           1e-6 * (mistake->game->winner != move->seat);
}

// Of equal ones the later in its game comes first, since its reason is nearer to see.
static int by_severity(const void *a, const void *b) {
    const Mistake *left = a, *right = b;
    double gap = severity(right) - severity(left);
    return gap != 0 ? (gap > 0) - (gap < 0)
                    : (left->game->plies - left->ply) - (right->game->plies - right->ply);
}

bool review_match(Review *review, Error *error) {
    Moments scores = {0};
    review->games = g_array_new(false, false, sizeof(ReviewedGame));
    review->mistakes = g_array_new(false, false, sizeof(Mistake));
    if (!store_visit_games(review->store, review->run, review->match.number, review->options.first,
                           review->options.last, add_game, review, error))
        return false;
    if (review->games->len == 0)
        return error_input(
            error, "no such game of match %d is stored; `winrate report` shows how many are",
            review->match.number);
    if (!review_all(review, error) || !gather_scores(review, &scores, error))
        return false;
    for (guint i = 0; i < review->games->len; i++)
        find_mistakes(review, review_game(review, i), &scores);
    review->worst = g_array_copy(review->mistakes);
    g_array_sort(review->worst, by_severity);
    return true;
}

void review_clear(Review *review) {
    for (guint i = 0; review->games && i < review->games->len; i++)
        g_free(review_game(review, i)->moves);
    g_clear_pointer(&review->games, g_array_unref);
    g_clear_pointer(&review->mistakes, g_array_unref);
    g_clear_pointer(&review->worst, g_array_unref);
}
