#include "harness/assess/assessment.h"

#include <inttypes.h>

#include "harness/play/replay.h"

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
    LiveGame replay;
    if (!replay_game(game, record, &replay, error)) {
        error->kind = ERROR_BROKEN;
        return error_at(error, "%s: stored game %" PRIu64 " is damaged", game->spec,
                        record->number);
    }
    double choices = 0, turns = 0;
    int plies = live_game_rewind(&replay);
    for (Move moves[MAX_MOVES]; replay.line.count < plies; live_game_step(&replay))
        if (!game_is_chance(&replay.state)) {
            choices += game->ops->moves(game, &replay.state, moves);
            turns++;
        }
    if (turns > 0)
        moments_add(&measures->branching, choices / turns);
    return true;
}

// A leader that is beyond the runner-up is beyond the others as well.
static int favoured_seat(const Tally *tally, int players) {
    int leader = 0;
    uint64_t most = 0, runner_up = 0;
    for (int seat = 0; seat < players; seat++) {
        uint64_t wins = tally->by_player[seat].seat_wins;
        runner_up = MAX(runner_up, MIN(most, wins));
        leader = wins > most ? seat : leader;
        most = MAX(most, wins);
    }
    uint64_t lead = tally_independent(tally, most),
             both = lead + tally_independent(tally, runner_up);
    return score_wilson(lead, both).interval.low > 0.5 ? leader : NOBODY;
}

static bool measure_play(Play *play, const Ledger *ledger, int match, Error *error) {
    const Tally *tally = &ledger->results[match].tally;
    GameMeasures measures = {ledger->results[match].match.game};
    if (!store_visit_games(ledger->store, ledger->run.id, match + 1, 1, MAX_GAMES, measure_game,
                           &measures, error))
        return false;
    play->games = tally->games;
    for (int seat = 0; seat < measures.game->players; seat++)
        play->seat_wins[seat] = tally_share(tally, tally->by_player[seat].seat_wins);
    play->draws = tally_share(tally, tally->draws);
    play->favoured = favoured_seat(tally, measures.game->players);
    play->plies = estimate_not_negative(tally_mean(tally, &measures.plies));
    play->branching = estimate_not_negative(tally_mean(tally, &measures.branching));
    return true;
}

// The gain over several matches together. Among n, a player who is g times as strong as each of the
// others scores g / (g + n - 1).
static Gain measure_gain(const Result *results, int count, int players) {
    Gain gain = {0};
    Overlap overlap = {0};
    Sample sample = {0};
    for (int i = 0; i < count; i++) {
        const Tally *tally = &results[i].tally;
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

static bool measure_variant(Assessment *assessment, int index, const Ledger *ledger, Error *error) {
    int first = index * (MATCH_FIRST_DOUBLING + assessment->doublings);
    const Tally *upsets = &ledger->results[first + MATCH_AGAINST_RANDOM].tally;
    const Result *ladder = &ledger->results[first + MATCH_FIRST_DOUBLING];
    Variant *variant = &assessment->variants[index];
    variant->game = ledger->results[first].match.game;
    variant->games_against_random = upsets->games;
    variant->random_wins = tally_share(upsets, upsets->by_player->losses);
    variant->random_draws =
        tally_share(upsets, upsets->games - upsets->by_player->wins - upsets->by_player->losses);
    for (int i = 0; i < assessment->doublings; i++)
        variant->gains[i] = measure_gain(&ladder[i], 1, variant->game->players);
    variant->pooled_gain = measure_gain(ladder, assessment->doublings, variant->game->players);
    return measure_play(&variant->random, ledger, first + MATCH_RANDOM_PLAY, error) &&
           measure_play(&variant->thinking, ledger, first + MATCH_THINKING_PLAY, error);
}

static bool read_plan(Assessment *assessment, const Result *results, Error *error) {
    const Run *run = &assessment->run;
    const Catalog *catalog = &run->plan->plugins->players;
    assessment->doublings = plan_doublings(run->plan);
    if (assessment->doublings < 0)
        return error_input(error,
                           "run %" PRId64 " is no assessment; see `winrate report %" PRId64 "`",
                           run->id, run->id);
    if (!run->finished || run->key.shard.count)
        return error_input(error, "run %" PRId64 " is unfinished; repeat its command", run->id);
    assessment->thinker = match_label(&results[MATCH_THINKING_PLAY].match, 0);
    assessment->variant_count =
        run->plan->match_count / (MATCH_FIRST_DOUBLING + assessment->doublings);
    for (int i = 0; i < assessment->doublings; i++) {
        const Match *match = &results[MATCH_FIRST_DOUBLING + i].match;
        if (!plan_effort(catalog, match_player(match, 1)->spec, &assessment->efforts[i], error) ||
            !plan_effort(catalog, match_player(match, 0)->spec, &assessment->efforts[i + 1], error))
            return false;
    }
    return true;
}

bool assessment_measure(Assessment *assessment, const Ledger *ledger, Error *error) {
    *assessment = (Assessment){ledger->run};
    bool ok = read_plan(assessment, ledger->results, error);
    assessment->variants = g_new0(Variant, assessment->variant_count);
    for (int i = 0; ok && i < assessment->variant_count; i++)
        ok = measure_variant(assessment, i, ledger, error);
    for (int i = 0; i < ledger->run.plan->match_count; i++) {
        const Tally *tally = &ledger->results[i].tally;
        assessment->repeats += tally->games - tally_independent(tally, tally->games);
    }
    return ok;
}
