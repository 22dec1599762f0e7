#include "harness/training/training.h"

#include <inttypes.h>
#include <math.h>

#include "engine/base/clock.h"
#include "harness/config/config.h"
#include "harness/schedule/runner.h"
#include "harness/support/figure.h"
#include "harness/support/interrupt.h"
#include "harness/support/progress.h"
#include "harness/training/workspace.h"

// Shares of the time limit: where the untrained network's rating ends at the latest, and where
// self-play does, so that the last generation can still be rated.
static const double first_rating_share = 0.25, selfplay_share = 0.95;

typedef struct {
    const TrainingOptions *options;
    Store *store;
    Workspace workspace;
    Learner learner;
    TrainingState state;
    bool is_resumed;
    double origin;  // the clock's reading had the training never paused since it began
    uint64_t games; // a copy of the learner's count, to show during a round
    bool is_rating, was_cut, has_shown;
    Progress progress;
} Training;

// Every generation gets the same openings, so that the curve shows the network's change alone.
static Plan *plan_rating(const TrainingOptions *options, const char *player, Error *error) {
    const char *players[] = {player, options->opponent};
    Overrides overrides = {(uint64_t)options->rating_games, .has_seed = true,
                           .seed = options->learner.seed};
    Plan *plan = NULL;
    for (char plies[] = "2"; !plan && *plies >= '0'; --*plies) { // a tiny board has no room
        g_autoptr(cJSON) config = config_new("match");
        config_add_match(config, options->game->spec, players, COUNT_OF(players));
        key_set(config, KEY_OPENING_PLIES, plies);
        plan = plan_from_config(config, options->plugins, &overrides, error);
    }
    return plan;
}

static bool prepare(Training *training, Error *error) {
    const TrainingOptions *options = training->options;
    const LearnerOptions *learner = &options->learner;
    Workspace *workspace = &training->workspace;
    workspace->settings = g_strdup_printf(
        "%s --seed %" PRIu64 " --width %d --layers %d --playouts %d --games %d --opponent %s",
        options->game->spec, learner->seed, learner->width, learner->layers, learner->playouts,
        options->games, options->opponent);
    if (!workspace_open(workspace, options->out, error))
        return false;
    g_autoptr(Plan) plan = plan_rating(options, "random", error);
    if (!plan)
        return error_at(error, "the rating match");
    training->is_resumed = workspace->found[FILE_CHECKPOINT] && !options->fresh;
    if (workspace->found[FILE_WEIGHTS] && !training->is_resumed && !options->fresh)
        return error_input(error,
                           "%s holds weights, and there is no checkpoint to resume from; use "
                           "--fresh to replace them, or another --out",
                           options->out);
    training->state.id = hash_add((uint64_t)time(NULL), (uint64_t)clock_nanoseconds()) >> 1;
    return learner_create(&training->learner, options->game, learner, error) &&
           (!training->is_resumed ||
            workspace_load(workspace, &training->state, &training->learner, error));
}

static double seconds_spent(const Training *training) {
    return clock_seconds() - training->origin;
}

static bool has_spent(const Training *training, double share) {
    double limit = training->options->seconds;
    return limit > 0 && seconds_spent(training) >= share * limit;
}

static bool save_checkpoint(Training *training, Error *error) {
    training->state.seconds = seconds_spent(training);
    return workspace_save(&training->workspace, &training->state, &training->learner, error);
}

static void show_progress(Training *training) {
    const TrainingOptions *options = training->options;
    double seconds = seconds_spent(training), games = (double)training->games;
    double fraction = options->seconds > 0 ? seconds / options->seconds : 0;
    if (options->generations) {
        double part = (games - (double)training->state.games_before) / options->games;
        fraction = fmax(fraction, (training->state.generation - 1 + part) / options->generations);
    }
    Figure status = figure_printf("generation %d, %s, %.0f a second", training->state.generation,
                                  figure_counted(training->games, "game").text, games / seconds);
    if (training->is_rating)
        status = figure_printf("rating generation %d", training->state.generation);
    training->has_shown = true;
    progress_show(&training->progress, fraction,
                  fraction > 0 ? fmax(0, seconds / fraction - seconds) : -1, status.text, "");
}

static bool watch_learning(void *context) {
    Training *training = context;
    bool is_first = !training->has_shown && clock_seconds() - training->progress.started > 0.5;
    if (!training->options->quiet && (is_first || progress_is_due(&training->progress)))
        show_progress(training);
    return !interrupt_signal();
}

static bool watch_selfplay(void *context) {
    return watch_learning(context) && !has_spent(context, selfplay_share);
}

static bool watch_rating(void *context) {
    Training *training = context;
    training->was_cut = has_spent(training, training->state.generation ? 1 : first_rating_share);
    return watch_learning(training) && !training->was_cut;
}

static Plan *plan_own_rating(const TrainingOptions *options, Error *error) {
    g_autofree char *player = NULL;
    Spec spec;
    if (spec_begin(&spec, &strategy_catalog, "alphazero", error) &&
        spec_set(&spec, "weights", options->out, error) &&
        spec_set(&spec, "playouts", figure_printf("%d", options->learner.playouts).text, error) &&
        spec_finish(&spec, error))
        player = spec_format(&spec, SPEC_SHORT, error);
    spec_destroy(&spec);
    return player ? plan_rating(options, player, error) : NULL;
}

// An ordinary run of the weights file. If the time cuts it short, its games so far give the rating.
static bool rate(Training *training, Generation *generation, Error *error) {
    g_autoptr(Plan) plan = plan_own_rating(training->options, error);
    if (!plan)
        return false;
    plan->name = plan_keep(plan, g_strdup_printf("generation %d", generation->generation));
    RunOptions options = {
        {training->options->learner.threads}, {.quiet = true}, watch_rating, training};
    training->is_rating = true;
    g_autoptr(Ledger) played =
        runner_play(training->store, plan, &options, &generation->run, error);
    training->is_rating = false;
    if (!played && (error->kind != ERROR_INTERRUPTED || interrupt_signal()))
        return false;
    g_autoptr(Ledger) ledger = ledger_read(training->store, generation->run, NULL, error);
    if (!ledger)
        return false;
    Sample sample = tally_sample(&ledger->results->tally, 0);
    Estimate score = sample_score(&sample), elo = sample_elo(&sample);
    generation->score = score.value;
    generation->score_low = score.interval.low;
    generation->score_high = score.interval.high;
    generation->elo = elo.value;
    generation->elo_low = elo.interval.low;
    generation->elo_high = elo.interval.high;
    return true;
}

static int games_in_generation(const Training *training) {
    return (int)(training->learner.counts.games - training->state.games_before);
}

// Plays the rest of this generation's games, as far as the time allows, and learns from them all.
static bool play_generation(Training *training, Error *error) {
    Learner *learner = &training->learner;
    int left;
    while ((left = training->options->games - games_in_generation(training)) > 0 &&
           watch_selfplay(training)) {
        if (!learner_round(learner, left, watch_selfplay, training, error))
            return false;
        training->games = learner->counts.games;
    }
    if (!interrupt_signal() && games_in_generation(training) > 0 &&
        !learner_round(learner, 0, watch_learning, training, error))
        return false;
    return game_has_kept_limits(training->options->game, error) &&
           (!interrupt_signal() || error_interrupted(error));
}

static void announce(Training *training, const Generation *generation) {
    progress_clear(&training->progress);
    fprintf(stderr, "generation %d at %s: ", generation->generation,
            figure_seconds(generation->seconds).text);
    if (isnan(generation->score))
        fputs("not rated", stderr);
    else
        fprintf(stderr, "scores %s (%s)", figure_percent(generation->score, 1).text,
                figure_percent_range(generation->score_low, generation->score_high, 1).text);
    if (training->was_cut)
        fputs(", since --minutes cut its rating match short", stderr);
    if (!isnan(generation->policy_loss))
        fprintf(stderr, ", policy loss %.3f, value loss %.3f", generation->policy_loss,
                generation->value_loss);
    fputc('\n', stderr);
}

// The checkpoint comes last, so a generation that is cut off here is simply finished again.
static bool finish_generation(Training *training, Error *error) {
    TrainingState *state = &training->state;
    LearnerCounts *counts = &training->learner.counts;
    double steps = counts->loss_steps ? (double)counts->loss_steps : NAN;
    Generation generation = {.generation = state->generation,
                             .games = counts->games,
                             .positions = counts->positions,
                             .seconds = seconds_spent(training),
                             .policy_loss = counts->loss_sum.policy / steps,
                             .value_loss = counts->loss_sum.value / steps};
    if (!workspace_save_weights(&training->workspace, &training->learner, error) ||
        !rate(training, &generation, error) ||
        !store_add_generation(training->store, state->id, &generation, error))
        return false;
    if (!training->options->quiet)
        announce(training, &generation);
    state->latest = generation;
    state->generation++;
    state->games_before = counts->games;
    counts->loss_sum = (Loss){0};
    counts->loss_steps = 0;
    return save_checkpoint(training, error);
}

static bool is_finished(const Training *training) {
    int made = training->state.generation - 1, limit = training->options->generations;
    return made >= 0 && games_in_generation(training) == 0 &&
           (has_spent(training, selfplay_share) || (limit && made >= limit));
}

static bool run_generations(Training *training, Error *error) {
    if (training->state.generation == 0 && !finish_generation(training, error))
        return false;
    while (!is_finished(training))
        if (!play_generation(training, error) ||
            (games_in_generation(training) > 0 && !finish_generation(training, error)))
            return false;
    return true;
}

static void announce_start(const Training *training) {
    const TrainingOptions *options = training->options;
    if (is_finished(training))
        fprintf(stderr, "this training has reached its limit; raise --minutes or --generations "
                        "to go on, or start again with --fresh\n");
    else
        fprintf(stderr, "%s %s: %s weights, rated at %s against %s\n",
                training->is_resumed ? "resuming" : "learning", options->game->spec,
                figure_count(shape_weights(&training->learner.nets->shape)).text,
                figure_counted((uint64_t)options->learner.playouts, "playout").text,
                options->opponent);
}

static bool train(Training *training, Error *error) {
    interrupt_catch();
    training->origin = clock_seconds() - training->state.seconds;
    training->games = training->learner.counts.games;
    training->progress = progress_begin();
    if (!training->options->quiet)
        announce_start(training);
    // Weights never exist without a checkpoint, and lost ones come back from it.
    bool ok = training->is_resumed
                  ? training->workspace.found[FILE_WEIGHTS] ||
                        workspace_save_weights(&training->workspace, &training->learner, error)
                  : save_checkpoint(training, error);
    ok = ok && run_generations(training, error);
    progress_clear(&training->progress);
    if (!ok && error->kind == ERROR_INTERRUPTED && save_checkpoint(training, error))
        error_write(error, ERROR_INTERRUPTED,
                    "interrupted; the training is saved, and the same command resumes it");
    if (ok && !training->learner.steps)
        fprintf(stderr, "the limit came before any learning, so the weights are untrained; raise "
                        "it to go on\n");
    return ok;
}

Store *training_run(const TrainingOptions *options, Generation *last, Error *error) {
    Training training = {options};
    g_autoptr(Store) store =
        prepare(&training, error) ? store_open(options->database, STORE_CREATE, error) : NULL;
    training.store = store;
    bool ok = store && train(&training, error);
    *last = training.state.latest;
    learner_destroy(&training.learner);
    workspace_close(&training.workspace);
    return ok ? g_steal_pointer(&store) : NULL;
}
