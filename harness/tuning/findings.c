#include "harness/tuning/findings.h"

#include <math.h>
#include <stdlib.h>

#include "harness/tuning/search.h"

enum { BINS = 500 };    // across a range; neighbours are joined into the profile's points
#define EDGE_SHARE 0.02 // of a range
// This release steered by a half point for every game without a sole winner. Any other scores would
// lead to values that its stored tunings never played.
#define HALF_POINT_BUILD "d1f85cc963e5"

typedef struct {
    Findings *findings;
    ProfilePoint bins[][BINS + 1]; // `value` is a sum here
} Gathering;

static void add_point(ProfilePoint *sum, const ProfilePoint *point) {
    sum->value += point->value;
    moments_pool(&sum->scores, &point->scores);
}

static void observe(void *context, const TuningSearch *search, const double *scores) {
    Gathering *gathering = context;
    const Tuning *tuning = search->experiment->tuning;
    int batch = gathering->findings->batches++;
    uint64_t start = tuner_batch_start(search->tuner, batch);
    uint64_t end = tuner_batch_start(search->tuner, batch + 1);
    for (int i = 0; i < tuning->player.count; i++) {
        PathPoint *point = &gathering->findings->parameters[i].path[batch];
        *point = (PathPoint){end * search->round_games, search->best[i]};
        tuner_window(search->tuner, batch, i, &point->low, &point->high);
    }
    for (uint64_t round = start; round < end; round++) {
        if (isnan(scores[round - start]))
            continue;
        double values[2][MAX_TUNED];
        tuner_candidates(search->tuner, round, values[0], values[1]);
        for (int side = 0; side < (tuning->self_play ? 2 : 1); side++)
            for (int i = 0; i < tuning->player.count; i++) {
                const TunedRange *range = &tuning->player.ranges[i];
                double score = tuning_search_share(search, scores[round - start], side);
                double share = (values[side][i] - range->low) / (range->high - range->low);
                add_point(&gathering->bins[i][(int)(share * BINS)],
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
static char *short_spec(const Experiment *experiment, const double *values, Error *error) {
    char *text = ranges_fill(&experiment->tuning->player, values, error);
    Spec spec;
    Error unknown;
    if (!text || !spec_parse(&spec, experiment->catalogs.players, text, &unknown))
        return text;
    free(text);
    text = spec_format(&spec, SPEC_SHORT, error);
    spec_destroy(&spec);
    return text;
}

static bool conclude(const Gathering *gathering, const TuningSearch *search, Error *error) {
    Findings *findings = gathering->findings;
    const RangedSpec *player = &search->experiment->tuning->player;
    findings->games = search->games;
    findings->forfeits = search->forfeits;
    findings->is_over = tuning_search_is_over(search);
    findings->count = player->count;
    for (int i = 0; i < player->count; i++) {
        Finding *finding = &findings->parameters[i];
        const TunedRange *range = finding->range = &player->ranges[i];
        finding->name = player->places[i].name;
        finding->best = search->best[i];
        finding->matters = tuner_matters(search->tuner, i);
        double share = (finding->best - range->low) / (range->high - range->low);
        finding->edge = share <= EDGE_SHARE ? "low" : share >= 1 - EDGE_SHARE ? "high" : NULL;
        join_bins(finding, gathering->bins[i]);
    }
    return (findings->best = short_spec(search->experiment, search->best, error)) != NULL;
}

Findings *findings_load(Store *store, const Run *run, Error *error) {
    size_t count = (size_t)run->experiment.tuning->player.count;
    Findings *findings = allocate(1, sizeof *findings + count * sizeof(Finding), error);
    Gathering *gathering = allocate(1, sizeof *gathering + count * sizeof *gathering->bins, error);
    TuningSearch search = {0};
    bool ok = findings && gathering && tuning_search_init(&search, &run->experiment, error);
    if (ok) {
        gathering->findings = findings;
        search.no_winner_is_half = strcmp(run->build, HALF_POINT_BUILD) == 0;
        search.observe = observe;
        search.context = gathering;
        ok = tuning_search_load(&search, store, run->id, error) &&
             conclude(gathering, &search, error);
    }
    tuning_search_destroy(&search);
    free(gathering);
    if (!ok)
        free(findings);
    return ok ? findings : NULL;
}

void findings_destroy(Findings *findings) {
    if (findings)
        free(findings->best);
    free(findings);
}
