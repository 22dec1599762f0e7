#include "harness/results/findings.h"

#include <math.h>

enum { BINS = 500 };    // across a range; neighbours are joined into the profile's points
#define EDGE_SHARE 0.02 // of a range

// The tuner wants equal players to score 1/2, so among three a share of 0 counts as a quarter.
static double least_score(int players) {
    return (players - 2.0) / (2 * (players - 1));
}

// A dispute earns nothing, which steers away from values that cause one. Between candidates that
// says nothing of either, so the round is left out.
static bool round_share(const void *context, int match, uint64_t round, double *share) {
    const Ledger *ledger = context;
    const Tally *tally = &ledger->results[match - 1].tally;
    const RoundScore *score = ledger_round(ledger, match, round);
    if (!score)
        return false;
    *share = score->disputes && ledger->run.plan->tuning.self_play
                 ? NAN
                 : (double)score->parts / (parts_of_a_point(tally->players) * tally->round_games);
    return true;
}

bool findings_round_score(const void *context, int match, uint64_t round, double *score) {
    if (!round_share(context, match, round, score))
        return false;
    double least = least_score(((const Ledger *)context)->results[match - 1].tally.players);
    *score = least + (1 - least) * *score;
    return true;
}

static void add_point(ProfilePoint *sum, const ProfilePoint *point) {
    sum->value += point->value;
    moments_pool(&sum->scores, &point->scores);
}

// The bins' `value` is a sum.
static void fill_bins(const Ledger *ledger, const TuningSearch *search, int batch,
                      ProfilePoint bins[][BINS + 1]) {
    g_autoptr(GArray) shares = g_array_new(false, false, sizeof(double));
    bool is_whole = tuning_search_scores(search, batch, round_share, ledger, shares);
    for (guint round = 0; is_whole && round < shares->len; round++) {
        double values[2][MAX_TUNED], share = g_array_index(shares, double, round);
        tuner_candidates(search->tuner, tuner_batch_start(search->tuner, batch) + round, values[0],
                         values[1]);
        for (int side = 0; side <= search->plan->tuning.self_play && !isnan(share); side++)
            for (int i = 0; i < search->count; i++) {
                const TunedRange *range = &search->ranges[i];
                double score = side ? (1 - share) / (ledger->results->tally.players - 1) : share;
                double place = (values[side][i] - range->low) / (range->high - range->low);
                add_point(&bins[i][(int)(place * BINS)],
                          &(ProfilePoint){values[side][i], {score, score * score, 1}});
            }
    }
}

// Each point gets about as many candidates.
static void join_bins(Finding *finding, const ProfilePoint bins[BINS + 1]) {
    uint64_t total = 0, joined = 0;
    for (int i = 0; i <= BINS; i++)
        total += bins[i].scores.count;
    for (int i = 0; joined < total; i++) {
        ProfilePoint *point = &finding->profile[finding->profile_count];
        add_point(point, &bins[i]);
        joined += bins[i].scores.count;
        if (point->scores.count &&
            joined * PROFILE_POINTS >= total * (uint64_t)(finding->profile_count + 1)) {
            point->value /= (double)point->scores.count;
            finding->profile_count++;
        }
    }
}

// Without its defaults, if the player is at hand to say which they are.
static char *short_spec(const TuningSearch *search, const double *values, Error *error) {
    g_autofree char *text =
        ranges_fill(search->plan->tuning.player, search->ranges, search->count, values);
    Spec spec;
    if (!spec_parse(&spec, &search->plan->plugins->players, text, &(Error){0}))
        return g_steal_pointer(&text);
    char *brief = spec_format(&spec, SPEC_SHORT, error);
    spec_destroy(&spec);
    return brief;
}

static void conclude(Finding *finding, const TuningSearch *search, int parameter) {
    const TunedRange *range = finding->range = &search->ranges[parameter];
    const Window *window = search->tuner->climbs[parameter].windows;
    for (int batch = 0; batch < search->tuner->evidence.batches; batch++, window++)
        finding->path[batch] = (PathPoint){
            (uint64_t)window->end * search->round_games, window[WINDOW_DELAY].best,
            range_round(range, position_value(range, window_position(window, -1)), window->grain),
            range_round(range, position_value(range, window_position(window, 1)), window->grain)};
    finding->best = tuner_latest(search->tuner, parameter)->best;
    finding->matters = tuner_latest(search->tuner, parameter)->matters != 0;
    double share = (finding->best - range->low) / (range->high - range->low);
    finding->edge = range->is_switch          ? NULL
                    : share <= EDGE_SHARE     ? "low"
                    : share >= 1 - EDGE_SHARE ? "high"
                                              : NULL;
}

TuningSearch *findings_load_search(Store *store, const Run *run, Error *error) {
    g_autoptr(GArray) decisions = g_array_new(false, false, sizeof(double));
    if (!store_load_decisions(store, run->id, decisions, error))
        return NULL;
    TuningSearch *search = tuning_search_new(run->plan);
    tuning_search_restore(search, decisions);
    return search;
}

Findings *findings_load(const Ledger *ledger, Error *error) {
    g_autoptr(TuningSearch) search = findings_load_search(ledger->store, &ledger->run, error);
    if (!search)
        return NULL;
    size_t count = (size_t)search->count;
    Findings *findings = g_malloc0(sizeof *findings + count * sizeof(Finding));
    *findings = (Findings){
        .is_over = tuner_is_over(search->tuner), search->tuner->evidence.batches, search->count};
    for (int i = search->matches; i < 2 * search->matches; i++) {
        findings->games += ledger->results[i].tally.games;
        findings->forfeits +=
            ledger->results[i].tally.forfeited + ledger->results[i].tally.disputed;
    }
    g_autofree ProfilePoint(*bins)[BINS + 1] = g_malloc0(count * sizeof *bins);
    for (int batch = 0; batch < findings->batches; batch++)
        fill_bins(ledger, search, batch, bins);
    double best[MAX_TUNED];
    for (int i = 0; i < search->count; i++) {
        conclude(&findings->parameters[i], search, i);
        join_bins(&findings->parameters[i], bins[i]);
        best[i] = findings->parameters[i].best;
    }
    if (!(findings->best = short_spec(search, best, error)))
        g_clear_pointer(&findings, g_free);
    return findings;
}

void findings_destroy(Findings *findings) {
    if (findings)
        g_free(findings->best);
    g_free(findings);
}
