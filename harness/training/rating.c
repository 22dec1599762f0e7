#include "harness/training/rating.h"

#include "harness/config/config.h"
#include "harness/schedule/runner.h"
#include "harness/stats/score.h"
#include "harness/support/interrupt.h"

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

bool rating_check(const TrainingOptions *options, Error *error) {
    g_autoptr(Plan) plan = plan_rating(options, "random", error);
    return plan || error_at(error, "the rating match");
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
    g_autoptr(Ledger) ledger = ledger_read(store, generation->run, NULL, error);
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

bool rating_play(const TrainingOptions *options, Store *store, bool (*watch)(void *context),
                 void *watcher, Generation *generation, Error *error) {
    g_autofree char *player = learner_spec(options, error);
    g_autoptr(Plan) plan = player ? plan_rating(options, player, error) : NULL;
    if (!plan)
        return false;
    plan->name = plan_keep(plan, g_strdup_printf("generation %d", generation->generation));
    RunOptions run_options = {{options->learner.threads}, {.quiet = true}, watch, watcher};
    g_autoptr(Ledger) played = runner_play(store, plan, &run_options, &generation->run, error);
    return (played || (error->kind == ERROR_INTERRUPTED && !interrupt_signal())) &&
           read_result(store, generation, error);
}
