// What a reader must know to trust the figures.
#include "engine/base/text.h"
#include "harness/engines/games.h"
#include "harness/output/engines.h"
#include "harness/output/ranking_notes.h"
#include "harness/output/tuning.h"
#include "harness/plan/seating.h"
#include "harness/results/phrases.h"

enum { MAX_LISTED = 8 };

// A note's writer prints nothing when it has nothing to say.
typedef void NoteWriter(const Report *report, FILE *out);

static void note_partial(const Report *report, FILE *out) {
    const Shard *shard = &report->run.key.shard;
    if (shard->count)
        fprintf(out,
                "This is shard %d of %d%s, so it has no verdict; join the shards with "
                "winrate merge.",
                shard->index, shard->count, report->run.finished ? "" : ", unfinished");
    else if (!report->run.finished && report->run.merged)
        fputs("This merged run lacks games, so it cannot pass; play the missing shards and merge "
              "again.",
              out);
    else if (!report->run.finished)
        fputs("This run is unfinished, so it cannot pass; the command that started it resumes it.",
              out);
}

// Prints "In matches 1-3, 7, " and returns the sum of their counts.
static uint64_t list_matches(const Report *report, uint64_t (*count)(const Result *), FILE *out) {
    uint64_t sum = 0;
    int matches = 0, listed = 0, spans = 0;
    for (int i = 0; i < report->result_count; i++) {
        sum += count(&report->results[i]);
        matches += count(&report->results[i]) > 0;
    }
    if (matches > 0)
        fputs(report->result_count == 1 ? "In this match"
              : matches > 1             ? "In matches "
                                        : "In match ",
              out);
    for (int i = 0; i < report->result_count && report->result_count > 1; i++) {
        if (!count(&report->results[i]) || spans == MAX_LISTED)
            continue;
        int first = i;
        while (i + 1 < report->result_count && count(&report->results[i + 1]))
            i++;
        fprintf(out, "%s%d", spans++ ? ", " : "", first + 1);
        if (i > first)
            fprintf(out, "–%d", i + 1);
        listed += i - first + 1;
    }
    if (spans > 0 && listed < matches)
        fprintf(out, " and %d more", matches - listed);
    return sum;
}

static uint64_t count_repeats(const Result *result) {
    return tally_repeated_games(&result->tally);
}

static const char *advice_on_repeats(const Game *game) {
    if (game->type == &referee_game_type)
        return "pass the referee {seed}";
    return game_has_rules(game) ? "set opening_plies (--opening-plies) higher"
                                : "give more openings (--openings)";
}

static void note_repeats(const Report *report, FILE *out) {
    uint64_t repeats = list_matches(report, count_repeats, out);
    if (repeats)
        fprintf(out,
                ", %s only repeated earlier ones. Such duplicates count in the score, but make no "
                "interval or verdict surer; %s for more distinct games.",
                figure_counted(repeats, "game").text,
                advice_on_repeats(report->results->match.game));
}

static uint64_t count_leftovers(const Result *result) {
    const Tally *tally = &result->tally;
    return tally->complete ? tally->games % tally->round_games : 0;
}

static void note_leftovers(const Report *report, FILE *out) {
    uint64_t leftovers =
        report->run.key.shard.count ? 0 : list_matches(report, count_leftovers, out);
    if (leftovers)
        fprintf(out,
                ", the number of games leaves the last rotation of seats unfinished. What is left "
                "over (%s) counts in wins and scores, but not in intervals, Elo or tests.",
                figure_counted(leftovers, "game").text);
}

static uint64_t count_imprecise(const Result *result) {
    return result->match.series->precision > 0 && result_is_whole(result) &&
           result->tally.stop != STOP_PRECISION;
}

static void note_imprecise(const Report *report, FILE *out) {
    if (list_matches(report, count_imprecise, out))
        fputs(", the games ended before the interval was as narrow as the precision asks.", out);
}

static uint64_t count_forfeits(const Result *result) {
    return result->tally.forfeits - result->tally.disputed;
}

static void note_forfeits(const Report *report, FILE *out) {
    uint64_t forfeits = list_matches(report, count_forfeits, out);
    if (forfeits)
        fprintf(out,
                ", %s ended in a forfeit (such as an illegal move, a timeout or a crash), which "
                "counts as a loss.",
                figure_counted(forfeits, "game").text);
}

static uint64_t count_disputes(const Result *result) {
    return result->tally.disputed;
}

static void note_disputes(const Report *report, FILE *out) {
    uint64_t disputes = list_matches(report, count_disputes, out);
    if (disputes)
        fprintf(out,
                ", the result of %s is disputed. Such a game scores for nobody, and fails a gate "
                "as a forfeit does.",
                figure_counted(disputes, "game").text);
}

static uint64_t count_trio(const Result *result) {
    return result->match.game->players > 2;
}

static void note_trios(const Report *report, FILE *out) {
    if (list_matches(report, count_trio, out))
        fputs(", three players meet, so an even score is a third; tied leaders split "
              "the point. Elo, ratings and the cross-table "
              "need exactly two players.",
              out);
}

bool report_annotate(Report *report, Error *error) {
    static NoteWriter *const of_run[] = {
        note_partial, tuning_note,  note_forfeits,  note_disputes,  note_overruns,
        note_endings, note_repeats, note_leftovers, note_imprecise, note_trios};
    for (size_t i = 0; i < COUNT_OF(of_run); i++) {
        Text text;
        if (!text_begin(&text, error))
            return false;
        of_run[i](report, text.out);
        if (!note_list_add(&report->notes, &text, error))
            return false;
    }
    for (int i = 0; i < report->ranking_count; i++)
        if (!ranking_add_notes(&report->rankings[i], &report->notes, error))
            return false;
    return true;
}
