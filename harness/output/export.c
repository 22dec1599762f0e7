#include "harness/output/export.h"

#include <cJSON.h>
#include <float.h>
#include <math.h>

#include "harness/output/match.h"
#include "harness/plan/seating.h"

typedef struct {
    Sink *sink;
    const Run *run;
    Match match;
    bool has_scores, has_points; // in any match
    const GArray *swept, *facts;
    TuningSearch *search; // if the run is a tuning
} Exporter;

// Numbered columns follow the match's players, whatever their seats. JSON has the CSV's keys.
typedef const char *const Keys[MAX_SEATS];
#define NUMBERED(key) \
    { key "_1", key "_2", key "_3", key "_4", key "_5", key "_6", key "_7", key "_8" }

static void write_result(const Exporter *exporter, const GameRecord *record,
                         const int seats[MAX_SEATS]) {
    static Keys scores = NUMBERED("score"), game_scores = NUMBERED("game_score"),
                points = NUMBERED("points");
    Sink *sink = exporter->sink;
    const Game *game = exporter->match.game;
    const GameResult *result = &record->result;
    const char *labels[1 + MAX_SEATS] = {NULL}; // by 1 + the seat
    for (int player = 0; player < game->players; player++)
        labels[1 + seats[player]] = match_label(&exporter->match, player);
    sink_text(sink, "winner", NULL, labels[1 + result->winner]);
    sink_ordinal(sink, "winner_seat", NULL, 1 + result->winner);
    int parts[MAX_SEATS], scored = record->termination == TERMINATION_DISPUTED ? 0 : game->players;
    result_split_point(result, game->players, parts);
    for (int i = 0; i < sink->seats; i++)
        sink_real(sink, scores[i], NULL,
                  i < scored ? (double)parts[seats[i]] / parts_of_a_point(game->players) : NAN,
                  NULL);
    for (int i = 0; exporter->has_scores && i < sink->seats; i++)
        sink_real(sink, game_scores[i], NULL,
                  i < game->players && game->has_scores && record->course != COURSE_OF_A_FAILURE
                      ? (double)result->seats[seats[i]].score
                      : NAN,
                  NULL);
    for (int i = 0; exporter->has_points && i < sink->seats; i++)
        sink_real(sink, points[i], NULL,
                  i < game->players && game->has_points ? (double)result->seats[seats[i]].points
                                                        : NAN,
                  NULL);
    sink_text(sink, "termination", NULL, record_termination(record));
    sink_text(sink, "forfeiter", NULL, labels[1 + record_forfeiter(record)]);
}

static void write_tuned_values(const Exporter *exporter, uint64_t number) {
    const TuningSearch *search = exporter->search;
    double values[MAX_TUNED];
    for (int player = 0; player < exporter->sink->seats; player++) {
        if (!tuning_search_values(search, exporter->match.number, number, player, values))
            continue;
        for (int i = 0; i < search->count; i++) {
            g_autofree char *key =
                g_strdup_printf("player_%d_%s", player + 1, search->ranges[i].name);
            sink_value(exporter->sink, key, NULL, figure_printf("%.15g", values[i]).text);
        }
    }
}

static void write_places(const Exporter *exporter, const GameRecord *record,
                         const int seats[MAX_SEATS]) {
    static Keys places = NUMBERED("place"), forfeits = NUMBERED("forfeit");
    Sink *sink = exporter->sink;
    int count = exporter->match.game->players;
    for (int i = 0; i < sink->seats; i++)
        sink_ordinal(sink, places[i], NULL, i < count ? record->result.seats[seats[i]].place : 0);
    for (int i = 0; i < sink->seats; i++) {
        Termination kind = record->result.seats[seats[i]].forfeit;
        sink_text(sink, forfeits[i], NULL, i < count && kind ? termination_names[kind] : NULL);
    }
}

// fact_KEY is the game's, and fact_2_KEY the second player's.
static void write_facts(const Exporter *exporter, const GameRecord *record,
                        const int seats[MAX_SEATS]) {
    cJSON *values = record->facts ? cJSON_Parse(record->facts) : NULL;
    for (guint i = 0; i < exporter->facts->len; i++) {
        const Fact *fact = &g_array_index(exporter->facts, Fact, i);
        if (i && g_str_equal(fact->key, fact[-1].key) && !fact->player == !fact[-1].player)
            continue;
        for (int player = 0; player < (fact->player ? exporter->sink->seats : 1); player++) {
            g_autofree char *key = fact->player
                                       ? g_strdup_printf("fact_%d_%s", player + 1, fact->key)
                                       : g_strdup_printf("fact_%s", fact->key);
            g_autofree char *name = fact->player
                                        ? g_strdup_printf("%s.%d", fact->key, seats[player] + 1)
                                        : g_strdup(fact->key);
            const char *value =
                cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(values, name));
            // A JSON number would lose the last digits of a 64-bit seed.
            (value && strspn(value, "-" G_CSET_DIGITS) > DBL_DIG ? sink_text : sink_value)(
                exporter->sink, key, NULL, player < exporter->match.game->players ? value : NULL);
        }
    }
    cJSON_Delete(values);
}

static void write_fields(const Exporter *exporter, const GameRecord *record) {
    static Keys players = NUMBERED("player"), seat_keys = NUMBERED("seat");
    Sink *sink = exporter->sink;
    const Match *match = &exporter->match;
    int count = match->game->players, seats[MAX_SEATS] = {0};
    for (int seat = 0; seat < count; seat++)
        seats[seating_player(match, record->number, seat)] = seat;
    sink_ordinal(sink, "run", NULL, exporter->run->id);
    sink_ordinal(sink, "match", NULL, match->number);
    sink_count(sink, "number", NULL, record->number);
    sink_count(sink, "round", NULL, seating_round(match, record->number) + 1);
    sink_text(sink, "game", NULL, match->game->spec);
    for (int i = 0; i < sink->seats; i++)
        sink_text(sink, players[i], NULL, i < count ? match_label(match, i) : NULL);
    for (int i = 0; i < sink->seats; i++)
        sink_ordinal(sink, seat_keys[i], NULL, i < count ? seats[i] + 1 : 0);
    swept_columns_write(sink, exporter->swept, match);
    if (exporter->search)
        write_tuned_values(exporter, record->number);
    write_result(exporter, record, seats);
    sink_count(sink, "plies", NULL, (uint64_t)record->plies);
    sink_real(sink, "seconds", NULL, (double)record->nanoseconds / 1e9, NULL);
    sink_text(sink, "start", NULL, record->start);
    sink_text(sink, "moves", NULL, record->moves);
    if (sink->seats > 2)
        write_places(exporter, record, seats);
    write_facts(exporter, record, seats);
}

static bool write_game(void *context, const GameRecord *record, Error *error) {
    const Exporter *exporter = context;
    sink_row(exporter->sink);
    write_fields(exporter, record);
    sink_end(exporter->sink);
    return !ferror(exporter->sink->out) || error_broken(error, "cannot write the games: %m");
}

bool export_run(Store *store, const Run *run, Format format, FILE *out, Error *error) {
    const Plan *plan = run->plan;
    g_auto(Sink) sink = {format, out, plan_most_seats(plan)};
    g_autoptr(GArray) swept = swept_columns_find(plan);
    g_autoptr(GArray) facts = store_load_facts(store, run->id, error);
    if (!facts)
        return false;
    Exporter exporter = {&sink, run, plan_match(plan, 1), .swept = swept, facts};
    for (guint i = 0; i < plan->variants->len; i++) {
        exporter.has_scores |= plan_variant(plan, (int)i)->game->has_scores;
        exporter.has_points |= plan_variant(plan, (int)i)->game->has_points;
    }
    if (plan->tuning.player && !(exporter.search = findings_load_search(store, run, error)))
        return false;
    sink_table(&sink, NULL, NULL);
    sink_headings(&sink);
    write_fields(&exporter, &(GameRecord){.number = 1});
    sink_end(&sink);
    bool ok = true;
    for (int number = 1; ok && number <= plan->match_count; number++) {
        // A tuning that is being played may have gone on since its search was read.
        uint64_t last =
            exporter.search ? tuning_search_decided(exporter.search, number) : MAX_GAMES;
        exporter.match = plan_match(plan, number);
        ok = !last ||
             store_visit_games(store, run->id, number, 1, last, write_game, &exporter, error);
    }
    if (ok)
        sink_end(&sink);
    tuning_search_free(exporter.search);
    return ok;
}
