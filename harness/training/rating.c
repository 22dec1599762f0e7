#include "harness/training/rating.h"

#include <stdlib.h>

#include "harness/runner/interrupt.h"
#include "harness/runner/runner.h"
#include "harness/stats/score.h"

enum { OPENING_PLIES = 2 };

// Every generation gets the same openings, so that the curve shows the network's change alone.
static bool plan_match(Experiment *experiment, const TrainingOptions *options, const char *player,
                       Error *error) {
    const char *players[] = {player, options->opponent};
    MatchRequest request = {
        .game = options->game->spec,
        .players = players,
        .player_count = COUNT_OF(players),
        .opening_plies = OPENING_PLIES,
        .overrides = {.games = (uint64_t)options->rating_games,
                      .has_seed = true,
                      .seed = options->learner.seed,
                      .plugins = options->plugins},
    };
    while (!experiment_from_match(experiment, &request, error))
        if (request.opening_plies-- == 0) // a tiny board has no room for a longer opening
            return false;
    return true;
}

bool rating_check(const TrainingOptions *options, Error *error) {
    Experiment experiment;
    if (!plan_match(&experiment, options, "random", error))
        return error_at(error, "the rating match");
    experiment_destroy(&experiment);
    return true;
}

static char *learner_spec(const TrainingOptions *options, Error *error) {
    char playouts[16], *text = NULL;
    snprintf(playouts, sizeof playouts, "%d", options->learner.playouts);
    Spec spec;
    if (spec_begin(&spec, &strategy_catalog, "alphazero", error) &&
        spec_set(&spec, "weights", options->out, error) &&
        spec_set(&spec, "playouts", playouts, error) && spec_finish(&spec, error))
        text = spec_format(&spec, SPEC_SHORT, error);
    spec_destroy(&spec);
    return text;
}

static bool read_result(Store *store, Generation *generation, Error *error) {
    Run run;
    if (!store_load_run(store, generation->run, &run, error))
        return false;
    Tally *tally = store_tally_run(store, &run, error);
    run_destroy(&run);
    if (!tally)
        return false;
    Sample sample = tally_sample(tally, 0);
    Estimate score = sample_score(&sample), elo = sample_elo(&sample);
    tallies_destroy(tally, 1);
    generation->score = score.value;
    generation->score_low = score.interval.low;
    generation->score_high = score.interval.high;
    generation->elo = elo.value;
    generation->elo_low = elo.interval.low;
    generation->elo_high = elo.interval.high;
    return true;
}

bool rating_play(const TrainingOptions *options, Store *store, bool (*watch)(void *context),
                 void *watcher, Generation *generation, Error *error) {
    char *player = learner_spec(options, error);
    Experiment experiment;
    bool ok = player && plan_match(&experiment, options, player, error);
    free(player);
    if (!ok)
        return false;
    char name[32];
    snprintf(name, sizeof name, "generation %d", generation->generation);
    experiment.name = name; // the experiment's arena frees the old name, and not this one
    RunOptions run_options = {
        .threads = options->learner.threads, .quiet = true, .watch = watch, .watcher = watcher};
    ok = runner_play(store, &experiment, &run_options, &generation->run, error) ||
         (error->kind == ERROR_INTERRUPTED && !interrupt_signal());
    experiment_destroy(&experiment);
    return ok && read_result(store, generation, error);
}
