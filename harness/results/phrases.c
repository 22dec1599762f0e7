#include "harness/results/phrases.h"

#include <inttypes.h>
#include <math.h>

#include "harness/support/escape.h"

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

Figure phrase_think(const Moments *think) {
    Estimate mean = think_mean(think);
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

void phrase_print_match(const Match *match, Format format, FILE *out) {
    for (int player = 0; player < match->game->players; player++) {
        fputs(player ? " vs " : "", out);
        escape_print(match_label(match, player), format, out);
    }
    fputs(" on ", out);
    escape_print(match->game->spec, format, out);
}

void phrase_print_replay(const Report *report, int match, uint64_t game, Format format, FILE *out) {
    fprintf(out, "winrate replay %" PRId64 " %d %" PRIu64, report->run.id, match, game);
    escape_print(report->db_option, format, out);
}

Figure phrase_published(const Published *published) {
    Figure wins = figure_count(published->wins);
    return published->kind == PUBLISHED_SCORE ? figure_printf("%g%%", 100 * published->score)
           : published->kind == PUBLISHED_WINS
               ? wins
               : figure_printf("%s+%sd", wins.text, figure_count(published->draws).text);
}

void phrase_print_extension(const Report *report, Format format, FILE *out) {
    fprintf(out, "winrate run --from %" PRId64 " --games %" PRIu64 " --reuse", report->run.id,
            report->extended_games);
    escape_print(report->db_option, format, out);
}

Figure phrase_more_games(const Check *check) {
    return figure_printf("about %s should settle it, if they go like these",
                         figure_counted(check->more_games, "more game").text);
}
