#include "harness/assess/assessment.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "harness/runner/replay.h"

typedef struct {
    const Game *game;
    Moments plies, branching;
} GameMeasures;

// Positions within a game are alike, so a game gives one sample: its mean number of legal moves.
static bool measure_game(void *context, const GameRecord *record, Error *error) {
    GameMeasures *measures = context;
    const Game *game = measures->game;
    moments_add(&measures->plies, record->plies);
    if (!game_has_rules(game)) // a plug-in's, and not loaded
        return true;
    Replay replay;
    if (!replay_game(game, record, &replay, error)) {
        error->kind = ERROR_BROKEN;
        return error_at(error, "%s: stored game %" PRIu64 " is damaged", game->spec,
                        record->number);
    }
    double choices = 0;
    int plies = replay.line.count;
    for (int ply = 0; ply < plies; ply++) {
        Move moves[MAX_MOVES];
        choices += game->ops->moves(game, &replay.start, moves);
        game->ops->play(game, &replay.start, replay.line.moves[ply]);
    }
    if (plies)
        moments_add(&measures->branching, choices / plies);
    return true;
}

// A leader that is beyond the runner-up is beyond the third as well.
static int favoured_seat(const Tally *tally, int players) {
    const uint64_t *wins = tally->seat_wins;
    int leader = 0;
    uint64_t runner_up = 0;
    for (int seat = 1; seat < players; seat++)
        if (wins[seat] > wins[leader])
            leader = seat;
    for (int seat = 0; seat < players; seat++)
        if (seat != leader && wins[seat] > runner_up)
            runner_up = wins[seat];
    uint64_t lead = tally_independent(tally, wins[leader]),
             both = lead + tally_independent(tally, runner_up);
    return score_wilson(lead, both).interval.low > 0.5 ? leader : NOBODY;
}

static bool measure_play(Play *play, Store *store, const Run *run, const Tally *tallies, int match,
                         Error *error) {
    const Tally *tally = &tallies[match];
    GameMeasures measures = {run->experiment.matches[match].game};
    if (!store_visit_games(store, run->id, match + 1, 1, MAX_GAMES, measure_game, &measures, error))
        return false;
    play->games = tally->games;
    for (int seat = 0; seat < measures.game->players; seat++)
        play->seat_wins[seat] = tally_share(tally, tally->seat_wins[seat]);
    play->draws = tally_share(tally, tally->draws);
    play->favoured = favoured_seat(tally, measures.game->players);
    play->plies = estimate_not_negative(tally_mean(tally, &measures.plies));
    play->branching = estimate_not_negative(tally_mean(tally, &measures.branching));
    return true;
}

// The gain over several matches together. Among three, a player who is
// g times as strong as each of the others scores g / (g + 2).
static Gain measure_gain(const Tally *tallies, int count, int players) {
    Gain gain = {0};
    Overlap overlap = {0};
    Sample sample = {0};
    for (const Tally *tally = tallies; tally < tallies + count; tally++) {
        Sample own = tally_sample(tally, 0);
        sample_pool(&sample, &own);
        gain.games += tally->games;
        overlap_add(&overlap, &tally->stripes, 0, 1);
    }
    double par = elo_from_score(1.0 / players);
    gain.score = score_likelihood(&sample, overlap_factor(&overlap));
    Interval range = gain.score.interval;
    gain.elo = (Estimate){elo_from_score(gain.score.value) - par,
                          {elo_from_score(range.low) - par, elo_from_score(range.high) - par}};
    return gain;
}

static bool measure_variant(Assessment *assessment, int index, Store *store, const Tally *tallies,
                            Error *error) {
    const Run *run = &assessment->run;
    int first = index * (MATCH_FIRST_DOUBLING + assessment->doublings);
    const Tally *upsets = &tallies[first + MATCH_AGAINST_RANDOM];
    const Tally *ladder = &tallies[first + MATCH_FIRST_DOUBLING];
    Variant *variant = &assessment->variants[index];
    variant->game = run->experiment.matches[first].game;
    variant->games_against_random = upsets->games;
    variant->random_wins = tally_share(upsets, upsets->losses[0]);
    variant->random_draws =
        tally_share(upsets, upsets->games - upsets->wins[0] - upsets->losses[0]);
    for (int i = 0; i < assessment->doublings; i++)
        variant->gains[i] = measure_gain(&ladder[i], 1, variant->game->players);
    variant->pooled_gain = measure_gain(ladder, assessment->doublings, variant->game->players);
    return measure_play(&variant->random, store, run, tallies, first + MATCH_RANDOM_PLAY, error) &&
           measure_play(&variant->thinking, store, run, tallies, first + MATCH_THINKING_PLAY,
                        error);
}

static bool read_plan(Assessment *assessment, Error *error) {
    const Run *run = &assessment->run;
    const Match *matches = run->experiment.matches;
    assessment->doublings = plan_doublings(&run->experiment);
    if (assessment->doublings < 0)
        return error_input(error,
                           "run %" PRId64 " is no assessment; see `winrate report %" PRId64 "`",
                           run->id, run->id);
    if (!run->finished || run->shard.count)
        return error_input(error, "run %" PRId64 " is unfinished; repeat its command", run->id);
    assessment->thinker = matches[MATCH_THINKING_PLAY].players[0].label;
    assessment->variant_count =
        run->experiment.match_count / (MATCH_FIRST_DOUBLING + assessment->doublings);
    for (int i = 0; i < assessment->doublings; i++) {
        const Entrant *players = matches[MATCH_FIRST_DOUBLING + i].players;
        if (!plan_effort(matches->catalog, players[1].spec, &assessment->efforts[i], error) ||
            !plan_effort(matches->catalog, players[0].spec, &assessment->efforts[i + 1], error))
            return false;
    }
    return true;
}

bool assessment_load(Assessment *assessment, Store *store, int64_t run, const Plugins *plugins,
                     Error *error) {
    *assessment = (Assessment){0};
    if (!store_load_run(store, run, &assessment->run, error))
        return false;
    Tally *tallies = experiment_take_rules(&assessment->run.experiment, plugins, error) &&
                             read_plan(assessment, error)
                         ? store_tally_run(store, &assessment->run, error)
                         : NULL;
    bool ok = tallies;
    if (ok) {
        assessment->variants = allocate((size_t)assessment->variant_count, sizeof(Variant), error);
        ok = assessment->variants;
        for (int i = 0; ok && i < assessment->variant_count; i++)
            ok = measure_variant(assessment, i, store, tallies, error);
        for (int i = 0; i < assessment->run.experiment.match_count; i++)
            assessment->repeats +=
                tallies[i].games - tally_independent(&tallies[i], tallies[i].games);
        tallies_destroy(tallies, assessment->run.experiment.match_count);
    }
    if (!ok)
        assessment_destroy(assessment);
    return ok;
}

void assessment_destroy(Assessment *assessment) {
    free(assessment->variants);
    run_destroy(&assessment->run);
}
