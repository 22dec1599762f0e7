#include "harness/results/phrases.h"

#include <inttypes.h>
#include <math.h>

const char *phrase_verdict(Verdict verdict) {
    static const char *const names[] = {NULL, "pass", "inconclusive", "fail"};
    return names[verdict];
}

const char *phrase_verdict_aloud(Verdict verdict) {
    static const char *const names[] = {"", "pass", "INCONCLUSIVE", "FAIL"};
    return names[verdict];
}

const char *phrase_stop(Stop stop) {
    static const char *const names[] = {NULL,       "sprt",    "neither_bound", "precision",
                                        "forfeits", "repeats", "disputes"};
    return names[stop];
}

static double width_of(Estimate estimate) {
    return estimate.interval.high - estimate.interval.low;
}

static int decimals_of(Estimate score) {
    return width_of(score) < 0.003 ? 2 : 1;
}

Figure phrase_score(Estimate score) {
    return figure_percent(score.value, decimals_of(score));
}

Figure phrase_interval(Estimate score) {
    if (isnan(score.value))
        return (Figure){""};
    return figure_percent_range(score.interval.low, score.interval.high, decimals_of(score));
}

Figure phrase_score_with_interval(Estimate score) {
    if (isnan(score.value))
        return (Figure){""};
    return figure_printf("%s (%s)", phrase_score(score).text, phrase_interval(score).text);
}

Figure phrase_elo(Estimate elo) {
    int decimals = width_of(elo) < 20;
    if (!isfinite(elo.interval.low) && !isfinite(elo.interval.high))
        return (Figure){""};
    if (!isfinite(elo.interval.high))
        return figure_printf("≥ %.0f", floor(elo.interval.low));
    if (!isfinite(elo.interval.low))
        return figure_printf("≤ %.0f", ceil(elo.interval.high) + 0.0);
    return figure_printf("%s (%s to %s)", figure_signed(elo.value, decimals).text,
                         figure_signed(elo.interval.low, decimals).text,
                         figure_signed(elo.interval.high, decimals).text);
}

Figure phrase_mean(Estimate mean) {
    double margin = mean.interval.high - mean.value;
    if (!isfinite(margin))
        return isnan(mean.value) ? (Figure){""} : figure_printf("%.1f", mean.value);
    int decimals = margin < 0.005 ? 3 : margin < 0.05 ? 2 : 1;
    return figure_printf("%.*f ±%.*f", decimals, mean.value, decimals, margin);
}

Figure phrase_think(Estimate mean) {
    double margin = mean.interval.high / mean.value - 1;
    if (!isfinite(margin))
        return figure_seconds(mean.value);
    return figure_printf("%s ±%.0f%%", figure_seconds(mean.value).text, ceil(100 * margin));
}

Figure phrase_rounds(const Tally *tally, uint64_t rounds) {
    return figure_counted(rounds, tally->round_games == 1   ? "game"
                                  : tally->round_games == 2 ? "pair"
                                                            : "round");
}

Figure phrase_signature(const char *version, uint64_t signature) {
    return figure_printf("%s%s%016" PRIx64, version ? version : "", version ? ":" : "", signature);
}

char *phrase_match(const Match *match) {
    GString *name = g_string_new(match_label(match, 0));
    for (int player = 1; player < match->game->players; player++)
        g_string_append_printf(name, " vs %s", match_label(match, player));
    g_string_append_printf(name, " on %s", match->game->spec);
    return g_string_free(name, false);
}

Figure phrase_published(const Published *published) {
    Figure wins = figure_count(published->wins);
    return published->kind == PUBLISHED_SCORE ? figure_printf("%g%%", 100 * published->score)
           : published->kind == PUBLISHED_WINS
               ? wins
               : figure_printf("%s+%sd", wins.text, figure_count(published->draws).text);
}
