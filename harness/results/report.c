#include "harness/results/report.h"

#include <inttypes.h>
#include <math.h>
#include <unistd.h>

#include "harness/engines/games.h"
#include "harness/results/phrases.h"
#include "harness/results/union.h"
#include "harness/store/store.h"
#include "harness/support/figure.h"
#include "harness/support/words.h"

enum { MAX_LISTED_SPANS = 8 };

static Entry entry_of(const Result *result) {
    Entry entry = {result};
    memcpy(entry.players, result->match.players, sizeof entry.players);
    return entry;
}

// A list of matches makes a ranking too, if it has more players than one match and is no gate.
// Only a list can hold the same games twice. Published rows have their own table.
static bool rank(Report *report, Error *error) {
    const Plan *plan = report->run.plan;
    bool tournament = plan->tournament != TOURNAMENT_NONE;
    if (report->findings || (!tournament && report->verdict != VERDICT_NONE))
        return true;
    if (plan->tournament == TOURNAMENT_LEAGUE) {
        report->league = g_new(RatingList, 1);
        bool ok = rating_list_of_league(report->league, report->store, report->run.id, true, error);
        report->rankings = g_steal_pointer(&report->league->rankings);
        report->ranking_count = report->league->ranking_count;
        report->league->ranking_count = 0;
        return ok;
    }
    const Result *end = report->results + report->result_count;
    g_autoptr(GArray) parts = union_new();
    for (const Result *own = report->results; !tournament && own < end; own++)
        if (!own->match.series->published.given)
            g_array_append_vals(
                parts,
                &(UnionPart){
                    {own->match}, entry_of(own), own->match.series->variant, report->run.id},
                1);
    if (!union_count(report->store, parts, error))
        return false;
    report->rankings = g_new(Ranking, plan->variants->len);
    for (guint variant = 0; variant < plan->variants->len; variant++) {
        const Game *game = plan_variant(plan, (int)variant)->game;
        g_autoptr(GArray) entries = union_entries(parts, (int)variant);
        for (const Result *own = report->results; tournament && own < end; own++)
            if (own->match.game == game && !own->match.series->published.given)
                g_array_append_vals(entries, (Entry[]){entry_of(own)}, 1);
        Ranking *ranking = &report->rankings[report->ranking_count++];
        *ranking = (Ranking){game, game->spec};
        if (!ranking_fill(ranking, plan->entrants, entries, NULL, error))
            return false;
        if (ranking->count <= (tournament ? 0 : game->players))
            ranking_destroy(&report->rankings[--report->ranking_count]);
    }
    return overall_fill(&report->overall, report->rankings, report->ranking_count, error);
}

static int by_appearance(const void *a, const void *b, void *plan) {
    for (int i = 0; i < (int)((Plan *)plan)->entrants->len; i++) {
        const char *label = plan_entrant(plan, i)->label;
        int order = g_str_equal(label, ((const EngineUse *)b)->label) -
                    g_str_equal(label, ((const EngineUse *)a)->label);
        if (order)
            return order;
    }
    return 0;
}

static bool load_engine_uses(Report *report, Error *error) {
    Plan *plan = report->run.plan;
    if (!plan_has_engines(plan) &&
        !plan->plugin_files->len) // a plug-in's game may end at max_plies
        report->engine_uses.engines = g_array_new(false, false, sizeof(EngineUse));
    else if (!store_load_engine_uses(report->store, report->run.id, &report->engine_uses, error))
        return false;
    g_array_sort_with_data(report->engine_uses.engines, by_appearance, plan);
    return !plan_has_engines(plan) ||
           (report->facts = store_load_facts(report->store, report->run.id, error));
}

static void note_partial(Report *report) {
    const Run *run = &report->run;
    if (run->key.shard.count)
        note_add(report->notes,
                 "This is shard %d of %d%s, so it has no verdict; join the shards with winrate "
                 "merge.",
                 run->key.shard.index, run->key.shard.count, run->finished ? "" : ", unfinished");
    else if (!run->finished && run->merged)
        note_add(report->notes, "This merged run lacks games, so it cannot pass; play the missing "
                                "shards and merge again.");
    else if (!run->finished)
        note_add(report->notes, "This run is unfinished, so it cannot pass; the command that "
                                "started it resumes it.");
}

static void note_search(Report *report) {
    const Findings *findings = report->findings;
    const Plan *plan = report->run.plan;
    if (findings->forfeits)
        note_add(report->notes,
                 "In the search, %s ended in a forfeit, which counts as a loss, or in a dispute; "
                 "the view forfeit_log says why.",
                 figure_counted(findings->forfeits, "game").text);
    if (report->run.finished &&
        (findings->games != plan->budget || report->games != plan->check_games))
        note_add(report->notes,
                 "The search was asked for %s and the check for %s, but each plays whole rotations "
                 "of the seats, and at least one for each board and opponent.",
                 figure_counted(plan->budget, "game").text, figure_count(plan->check_games).text);
}

static void note_overruns(Report *report) {
    const GArray *engines = report->engine_uses.engines;
    const EngineUse *worst = NULL;
    uint64_t count = 0;
    for (guint i = 0; i < engines->len; i++) {
        const EngineUse *use = &g_array_index(engines, EngineUse, i);
        count += use->overruns > 0;
        if (use->overruns > (worst ? worst->overruns : 0))
            worst = use;
    }
    if (worst)
        note_add(report->notes,
                 "%s overran its time in %s of %s, and its slowest took %s. %s%sAn overrun within "
                 "the margin loses nothing; lower margin to make it a loss.",
                 worst->label, figure_count(worst->overruns).text,
                 figure_counted(worst->moves, "move").text,
                 figure_seconds(worst->slowest_move).text,
                 count > 1 ? figure_counted(count - 1, "other engine").text : "",
                 count > 1 ? " overran too. " : "");
}

static void note_endings(Report *report) {
    const EngineUses *uses = &report->engine_uses;
    const uint64_t counts[] = {uses->resigned, uses->adjudicated, uses->capped};
    static const char *const kinds[] = {"resigned", "adjudicated by the engines' scores",
                                        "drawn at max_plies"};
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if (counts[i])
            g_string_append_printf(list, "%s%s %s", list->len ? ", " : "",
                                   figure_counted(counts[i], "game").text, kinds[i]);
    if (list->len)
        note_add(report->notes, "Not played to the end: %s.", list->str);
}

// Starts with "In matches 1–3, 7, ". The text's GAMES stands for the sum of their counts.
static void note_matches(Report *report, uint64_t (*count)(const Result *), const char *text) {
    g_autoptr(GString) spans = g_string_new(NULL);
    uint64_t sum = 0;
    int matches = 0, unlisted = 0, span_count = 0;
    for (int first = 0, end; first < report_judged_count(report); first = end + 1) {
        for (end = first; end < report_judged_count(report) && count(&report->results[end]); end++)
            sum += count(&report->results[end]);
        matches += end - first;
        if (end == first || span_count++ >= MAX_LISTED_SPANS)
            unlisted += end - first;
        else if (end == first + 1)
            g_string_append_printf(spans, ", %d", end);
        else
            g_string_append_printf(spans, ", %d–%d", first + 1, end);
    }
    if (unlisted)
        g_string_append_printf(spans, " and %d more", unlisted);
    g_autoptr(GString) rest = g_string_new(text);
    g_string_replace(rest, "GAMES", figure_counted(sum, "game").text, 1);
    if (matches && report_judged_count(report) == 1)
        note_add(report->notes, "In this match, %s", rest->str);
    else if (matches)
        note_add(report->notes, "In match%s%s, %s", matches > 1 ? "es" : "", spans->str + 1,
                 rest->str);
}

static uint64_t count_forfeits(const Result *result) {
    return result->tally.forfeited;
}

static uint64_t count_disputes(const Result *result) {
    return result->tally.disputed - result->tally.failed;
}

static uint64_t count_failures(const Result *result) {
    return result->tally.failed;
}

static uint64_t count_repeats(const Result *result) {
    return tally_repeated_games(&result->tally);
}

static uint64_t count_leftovers(const Result *result) {
    return result->tally.complete ? result->tally.games % result->tally.round_games : 0;
}

static uint64_t is_imprecise(const Result *result) {
    return result->match.series->precision > 0 && result_is_whole(result) &&
           result->tally.stop != STOP_PRECISION;
}

static uint64_t is_no_duel(const Result *result) {
    return result->match.game->players > 2;
}

static void annotate(Report *report) {
    const Game *game = plan_variant(report->run.plan, 0)->game;
    g_autofree char *repeats = g_strdup_printf(
        "GAMES only repeated earlier ones. Such duplicates count in the score, but make no "
        "interval or verdict surer; %s for more distinct games.",
        game->type == &referee_game_type ? "pass {seed} in a form that the referee heeds"
        : game_has_rules(game)           ? "set opening_plies (--opening-plies) higher"
                                         : "give more openings (--openings)");
    note_partial(report);
    if (report->findings)
        note_search(report);
    note_matches(report, count_forfeits,
                 "GAMES ended in a forfeit (such as an illegal move, a timeout or a crash), which "
                 "counts as a loss.");
    note_matches(report, count_disputes,
                 "the result of GAMES is disputed. Such a game scores for nobody, and fails a gate "
                 "as a forfeit does.");
    note_matches(
        report, count_failures,
        "the referee failed twice in GAMES; the view forfeit_log has its command and its "
        "last words. Such a game is disputed: it scores for nobody, and fails a gate unless "
        "--max-forfeits allows it. With --reuse, that takes no new games.");
    note_overruns(report);
    note_endings(report);
    note_matches(report, count_repeats, repeats);
    if (!report->run.key.shard.count)
        note_matches(report, count_leftovers,
                     "the number of games leaves the last rotation of seats unfinished. What is "
                     "left over (GAMES) counts in wins and scores, but not in intervals, Elo or "
                     "tests.");
    note_matches(report, is_imprecise,
                 "the games ended before the interval was as narrow as the precision asks.");
    note_matches(report, is_no_duel,
                 "more than two players meet, so an even score is an equal share, such as a third "
                 "for three; tied leaders split the point. A match's Elo and SPRT are of its first "
                 "player against its second, by who is placed ahead.");
    overall_add_notes(&report->overall, report->rankings, report->ranking_count, report->notes);
    for (int i = 0; i < report->ranking_count; i++)
        ranking_add_notes(&report->rankings[i], report->notes);
}

// Reports get published, so a database below the working folder is named from there.
static char *db_option(const char *path) {
    g_autofree char *folder = getcwd(NULL, 0);
    size_t length = folder ? strlen(folder) : 0;
    if (length > 1 && g_str_has_prefix(path, folder) && path[length] == '/')
        path += length + strspn(path + length, "/");
    if (g_str_equal(path, "results/winrate.db"))
        return g_strdup("");
    GString *option = g_string_new(" --db");
    words_append(option, (char *[]){(char *)path, NULL});
    return g_string_free(option, false);
}

Report *report_build(Ledger *ledger, Error *error) {
    const Run *run = &ledger->run;
    bool is_tuning = run->plan->tuning.player;
    int count = is_tuning ? plan_check_matches(run->plan)
                          : run->plan->match_count - plan_has_check(run->plan);
    Report *report = g_new(Report, 1);
    *report = (Report){ledger->store,
                       *run,
                       ledger->results,
                       .result_count = count,
                       .generations = g_array_new(false, false, sizeof(Generation)),
                       .books = g_ptr_array_new_with_free_func(book_results_free),
                       .notes = g_ptr_array_new_with_free_func(g_free),
                       .check = plan_has_check(run->plan) ? &ledger->results[count] : NULL,
                       .verdict = judge_results(ledger, count + plan_has_check(run->plan)),
                       .db_option = db_option(store_path(ledger->store))};
    for (int i = 0; i < count; i++)
        report->games += report->results[i].tally.games;
    uint64_t games = run->finished && !run->key.shard.count && !is_tuning
                         ? judge_games_wanted(report->results, count)
                         : 0;
    if (games)
        report->extension =
            g_strdup_printf("winrate run --from %" PRId64 " --games %" PRIu64 " --reuse%s", run->id,
                            games, report->db_option);
    if (!(is_tuning ? (report->findings = findings_load(ledger, error)) != NULL
                    : opening_results_load(report->books, ledger, error)) ||
        !store_count_reused(ledger->store, run->id, &report->reused, error) ||
        !store_load_generations(ledger->store, run->id, report->generations, error) ||
        !load_engine_uses(report, error) || !rank(report, error)) {
        report_free(report);
        return NULL;
    }
    annotate(report);
    return report;
}

void report_free(Report *report) {
    for (int i = 0; i < report->ranking_count; i++)
        ranking_destroy(&report->rankings[i]);
    g_free(report->rankings);
    ranking_destroy(&report->overall);
    if (report->league)
        rating_list_destroy(report->league);
    g_free(report->league);
    findings_destroy(report->findings);
    g_array_unref(report->generations);
    g_clear_pointer(&report->engine_uses.engines, g_array_unref);
    g_clear_pointer(&report->facts, g_array_unref);
    g_ptr_array_unref(report->books);
    g_ptr_array_unref(report->notes);
    g_free(report->extension);
    g_free(report->db_option);
    g_free(report);
}

char *report_replay(const Report *report, const Result *result, uint64_t game) {
    return game ? g_strdup_printf("winrate replay %" PRId64 " %d %" PRIu64 "%s", report->run.id,
                                  result->match.number, game, report->db_option)
                : NULL;
}

const Result *report_closest_to_failing(const Report *report) {
    const Result *closest = NULL;
    int passed = 0;
    for (const Result *own = report->results; own < report->results + report->result_count; own++) {
        if (!own->match.series->published.given || !result_check_count(own) ||
            own->judgement->checks[0].verdict != VERDICT_PASS)
            continue;
        if (passed++ == 0 || own->judgement->reproduction.p < closest->judgement->reproduction.p)
            closest = own;
    }
    return passed > 1 ? closest : NULL;
}

Estimate report_check_score(const Report *report) {
    Estimate mean = {0};
    for (int i = 0; i < report->result_count; i++) {
        Estimate score = result_score(&report->results[i], 0);
        mean.value += score.value / report->result_count;
        mean.interval.low += score.interval.low / report->result_count;
        mean.interval.high += score.interval.high / report->result_count;
    }
    return mean;
}

char *report_summarise_race(const Report *report) {
    const Result *check = report->check;
    const char *best = match_label(&check->match, 0), *second = match_label(&check->match, 1);
    Sample ahead = tally_ahead(&check->tally, 0, 1);
    Estimate score = sample_score(&ahead);
    if (!check->tally.complete || isnan(score.value))
        return g_strdup_printf("The race chose %s, but its check against %s has no result%s.", best,
                               second, check->tally.complete ? "" : " yet");
    return g_strdup_printf("The race chose %s. In %s against the runner-up, %s, it %s %s, so %s.",
                           best, figure_counted(check->tally.games, "fresh game").text, second,
                           check->tally.players > 2 ? "was placed ahead in" : "scored",
                           phrase_score_with_interval(score).text,
                           score.interval.low > 0.5 ? "it is the stronger of the two"
                           : score.interval.high < 0.5
                               ? "the runner-up beats it: prefer that one, or raise the budget"
                               : "the two cannot be told apart by these alone");
}
