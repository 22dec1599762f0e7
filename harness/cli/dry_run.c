#include "harness/cli/dry_run.h"

#include <inttypes.h>
#include <math.h>

#include "harness/config/programs.h"
#include "harness/identity/dependencies.h"
#include "harness/identity/identity.h"
#include "harness/output/document.h"
#include "harness/results/stopping.h"
#include "harness/support/words.h"

// 0 if a match has no limit.
static uint64_t total_games(const Plan *plan) {
    uint64_t total = plan_chooses(plan) ? plan_search_games(plan) + plan_check_games(plan) : 0;
    for (guint i = 0; i < plan->series->len; i++) {
        const Series *series = plan_series(plan, (int)i);
        if (series->games == 0)
            return 0;
        total += series->games * (uint64_t)series->matches.count;
    }
    return total;
}

// The mean in the worst case, or the limit if that is lower; 0 for a match of a fixed length.
static uint64_t expected_games(const Series *series) {
    return stopping_is_sequential(series)
               ? (uint64_t)fmin(stopping_expected_games(series), (double)series_limit(series))
               : 0;
}

static void describe_match(Sink *sink, Match match) {
    const Series *series = match.series;
    uint64_t expected = expected_games(series);
    g_autoptr(GString) meeting = g_string_new(NULL);
    sink_row(sink);
    sink_ordinal(sink, "match", "match", match.number);
    sink_text(sink, "game", "game", match.game->spec);
    sink_list(sink, "players");
    for (int i = 0; i < match.game->players; i++) {
        sink_text(sink, NULL, NULL, match_label(&match, i));
        g_string_append_printf(meeting, "%s%s", i ? " vs " : "", match_label(&match, i));
    }
    sink_end(sink);
    sink_text(sink, NULL, "players", meeting->str);
    sink_list(sink, "specs");
    for (int i = 0; i < match.game->players; i++)
        sink_text(sink, NULL, NULL, match_player(&match, i)->spec);
    sink_end(sink);
    sink_text(sink, "seats", "seats", series->rotate ? "rotate" : "fixed");
    sink_count(sink, "opening_plies", "opening plies", (uint64_t)series->opening_plies);
    sink_count(sink, "openings", NULL, series->book->count);
    sink_text(sink, "openings_order", NULL, series->shuffled ? "shuffled" : "listed");
    sink_flag(sink, "sprt", NULL, series->has_sprt);
    sink_real(sink, "precision", NULL, series->precision > 0 ? series->precision : NAN, NULL);
    sink_count_if(sink, "games", NULL, series->games, series->games);
    if (series->games)
        sink_cell(sink, "games", COLUMN_NUMBER, "%s%" PRIu64, expected ? "at most " : "",
                  series->games);
    else
        sink_cell(sink, "games", COLUMN_NUMBER, "until %s",
                  series->has_sprt ? "decided" : "precise");
    sink_count_if(sink, expected ? "expected_games" : NULL, "expected games", expected, expected);
    sink_end(sink);
}

// As bash would read it back, with every byte in sight.
static void append_word(GString *line, const char *word) {
    if (escape_is_faithful(word)) {
        words_append(line, (char *[]){(char *)word, NULL});
        return;
    }
    g_string_append(line, line->len ? " $'" : "$'");
    for (const unsigned char *at = (const unsigned char *)word; *at; at++)
        if (*at == '\n')
            g_string_append(line, "\\n");
        else
            g_string_append_printf(line,
                                   *at < ' ' || *at > '~' ? "\\x%02x"
                                   : strchr("\\'", *at)   ? "\\%c"
                                                          : "%c",
                                   *at);
    g_string_append_c(line, '\'');
}

static void show_words(Sink *sink, const char *heading, const char *const *words) {
    g_autoptr(GString) line = g_string_new(NULL);
    for (; *words; words++)
        append_word(line, *words);
    sink_text(sink, NULL, heading, line->str);
}

static bool show_command(Sink *sink, const char *heading, const char *command, Error *error) {
    g_autofree char **words = words_split(command ? command : "", error);
    if (words)
        show_words(sink, heading, (const char *const *)words);
    return words;
}

static bool describe_program(void *sink, const char *owner, const Spec *spec, Error *error) {
    const char *commit = spec_text(spec, "git"), *build = spec_text(spec, "build");
    const char *command = spec_text(spec, "cmd"), *variables = spec_text(spec, "env");
    sink_row(sink);
    sink_text(sink, "player", "player", owner);
    sink_text(sink, "cmd", NULL, command);
    sink_text(sink, "dir", NULL, spec_text(spec, "dir"));
    sink_text(sink, variables ? "env" : NULL, NULL, variables);
    sink_text(sink, commit ? "commit" : NULL, NULL, commit);
    sink_text(sink, commit ? "build" : NULL, NULL, build);
    sink_cell(sink, "checks out", COLUMN_TEXT, "%.12s", commit ? commit : "");
    show_words(sink, "builds it with", (const char *[]){build ? "sh" : NULL, "-c", build, NULL});
    bool ok = show_command(sink, "starts the program", command, error);
    show_words(sink, "in the folder", (const char *[]){spec_text(spec, "dir"), NULL});
    ok = ok && show_command(sink, "with the variables", variables, error);
    sink_end(sink);
    return ok;
}

static bool describe_programs(Sink *sink, const Plan *plan, Error *error) {
    const Plugins *plugins = plan->plugins;
    if (plugins->count)
        document_paragraph(
            sink,
            "No plug-in was loaded, so unknown names were taken to be theirs, and not checked.");
    sink_table(sink, "plugins", NULL);
    for (const Plugin *plugin = plugins->files; plugin < plugins->files + plugins->count; plugin++)
        if (sink_is_json(sink)) {
            sink_text(sink, NULL, NULL, plugin->path);
        } else {
            sink_row(sink);
            show_words(sink, "loads the plug-in", (const char *[]){plugin->path, NULL});
            sink_end(sink);
        }
    sink_end(sink);
    sink_table(sink, "programs", NULL);
    bool ok = programs_visit(plan, describe_program, sink, error);
    sink_end(sink);
    return ok;
}

bool dry_run_print(Plan *plan, Format format, FILE *out, Error *error) {
    uint64_t identity = 0, games = total_games(plan);
    if (format == FORMAT_HTML)
        return error_input(error,
                           "--dry-run has no html form; allowed: text, json, csv, md, latex");
    g_autoptr(GPtrArray) manifests =
        format == FORMAT_JSON ? plan_identify(plan, &identity, error) : NULL;
    if (format == FORMAT_JSON && !manifests)
        return false;
    if (manifests)
        identity = identity_with_arguments(identity, manifests);
    Sink sink = {format, out, .csv_as_shown = true};
    sink_object(&sink, NULL, NULL);
    sink_text(&sink, "name", NULL, plan->name);
    sink_count(&sink, "seed", NULL, plan->seed);
    sink_text(&sink, "identity", NULL, figure_printf("%016" PRIx64, identity).text);
    sink_count_if(&sink, "games", NULL, games, games);
    sink_table(&sink, "matches", NULL);
    for (int number = 1; number <= plan->match_count; number++)
        describe_match(&sink, plan_match(plan, number));
    sink_end(&sink);
    bool expects = false;
    for (guint i = 0; i < plan->series->len; i++)
        expects |= expected_games(plan_series(plan, (int)i)) > 0;
    if (expects)
        document_paragraph(
            &sink,
            "Expected games are the mean in the worst case; draws and unequal players need fewer.");
    Figure matches =
        plan_chooses(plan)
            ? figure_printf("Matches chosen among %u players", plan->entrants->len)
            : figure_printf("%d match%s", plan->match_count, plan->match_count > 1 ? "es" : "");
    document_paragraph(&sink, "%s%s, seed %" PRIu64 ". Nothing was played.", matches.text,
                       games ? figure_printf(", %" PRIu64 " games", games).text : "", plan->seed);
    // A CSV file holds one table, but nobody should miss that programs would be started.
    bool ok =
        describe_programs(format == FORMAT_CSV ? &(Sink){FORMAT_TEXT, stderr} : &sink, plan, error);
    sink_end(&sink);
    return ok;
}
