#include "harness/output/export.h"

#include <math.h>

#include "harness/output/swept_columns.h"
#include "harness/plan/seating.h"
#include "harness/play/replay.h"
#include "harness/results/findings.h"
#include "harness/support/figure.h"

typedef struct {
    const Run *run;
    Match match;
    int most_players;
    bool has_scores, has_points; // in any match
    SweptColumns swept;
    TuningSearch *search; // if the run is a tuning
    CsvWriter csv;
} Writer;

typedef const char *const Headings[MAX_SEATS];
#define HEADINGS(name) \
    { name "_1", name "_2", name "_3", name "_4", name "_5", name "_6", name "_7", name "_8" }

static bool has_column(const Writer *writer, int player) {
    return player < MAX_SEATS && player < writer->most_players;
}

static void add_result(Writer *writer, const Match *match, const GameRecord *record,
                       const int seats[MAX_SEATS]) {
    static Headings scores = HEADINGS("score"), game_scores = HEADINGS("game_score"),
                    points = HEADINGS("points");
    CsvWriter *csv = &writer->csv;
    const Game *game = match->game;
    const GameResult *outcome = &record->result;
    int winner = outcome->winner, forfeiter = record_forfeiter(record), parts[MAX_SEATS] = {0};
    bool disputed = record->termination == TERMINATION_DISPUTED;
    const char *labels[1 + MAX_SEATS] = {NULL}; // by 1 + the seat
    for (int player = 0; player < game->players; player++)
        labels[1 + seats[player]] = match_label(match, player);
    csv_text(csv, "winner", labels[1 + winner]);
    csv_count(csv, "winner_seat", (uint64_t)winner + 1, winner != NOBODY);
    result_split_point(outcome, game->players, parts);
    for (int i = 0; has_column(writer, i); i++)
        csv_real(csv, scores[i], (double)parts[seats[i]] / parts_of_a_point(game->players),
                 i < game->players && !disputed);
    for (int i = 0; writer->has_scores && has_column(writer, i); i++)
        csv_real(csv, game_scores[i], outcome->seats[seats[i]].score,
                 i < game->players && game->has_scores);
    for (int i = 0; writer->has_points && has_column(writer, i); i++)
        csv_real(csv, points[i], outcome->seats[seats[i]].points,
                 i < game->players && game->has_points);
    csv_text(csv, "termination", record_termination(record));
    csv_text(csv, "forfeiter", labels[1 + forfeiter]);
}

static void add_tuned_values(Writer *writer, uint64_t number) {
    const TuningSearch *tuned = writer->search;
    double values[MAX_TUNED];
    for (int player = 0; has_column(writer, player); player++) {
        if (!tuning_search_values(tuned, writer->match.number, number, player, values))
            continue;
        for (int i = 0; i < tuned->count; i++) {
            g_autofree char *heading =
                g_strdup_printf("player_%d_%s", player + 1, tuned->ranges[i].name);
            csv_value(&writer->csv, heading, figure_printf("%.15g", values[i]).text);
        }
    }
}

// Numbered columns follow the match's players, whatever their seats.
static bool add_game(void *context, const GameRecord *record, Error *error) {
    static Headings players = HEADINGS("player"), seat_headings = HEADINGS("seat");
    Writer *writer = context;
    CsvWriter *csv = &writer->csv;
    const Match *match = &writer->match;
    int count = match->game->players, seats[MAX_SEATS] = {0};
    for (int seat = 0; seat < count; seat++)
        seats[seating_player(match, record->number, seat)] = seat;
    if (csv->json)
        json_object(csv->json, NULL);
    csv_count(csv, "run", (uint64_t)writer->run->id, true);
    csv_count(csv, "match", (uint64_t)writer->match.number, true);
    csv_count(csv, "number", record->number, true);
    csv_count(csv, "round", seating_round(match, record->number) + 1, true);
    csv_text(csv, "game", match->game->spec);
    for (int i = 0; has_column(writer, i); i++)
        csv_text(csv, players[i], i < count ? match_label(match, i) : NULL);
    for (int i = 0; has_column(writer, i); i++)
        csv_count(csv, seat_headings[i], (uint64_t)seats[i] + 1, i < count);
    swept_columns_write(&writer->swept, match, csv);
    if (writer->search)
        add_tuned_values(writer, record->number);
    add_result(writer, match, record, seats);
    csv_count(csv, "plies", (uint64_t)record->plies, true);
    csv_real(csv, "seconds", (double)record->nanoseconds / 1e9, true);
    csv_text(csv, "start", record->start);
    csv_text(csv, "moves", record->moves);
    csv_end_row(csv);
    return !ferror(csv->out) || error_broken(error, "cannot write the games: %m");
}

// A tuning that is being played may have gone on since its search was read.
static bool add_match(Writer *writer, Store *store, Error *error) {
    uint64_t last =
        writer->search ? tuning_search_decided(writer->search, writer->match.number) : MAX_GAMES;
    return last == 0 || store_visit_games(store, writer->run->id, writer->match.number, 1, last,
                                          add_game, writer, error);
}

bool export_run(Store *store, const Run *run, Format format, FILE *out, Error *error) {
    const Plan *plan = run->plan;
    Json json = {.out = out};
    Writer writer = {run, plan_match(plan, 1), .csv = {out, .headings = format == FORMAT_CSV}};
    for (guint i = 0; i < plan->variants->len; i++) {
        const Game *game = plan_variant(plan, (int)i)->game;
        if (game->players > writer.most_players)
            writer.most_players = game->players;
        writer.has_scores |= game->has_scores;
        writer.has_points |= game->has_points;
    }
    bool ok = swept_columns_find(&writer.swept, plan, error) &&
              (!plan->tuning.player || (writer.search = findings_load_search(store, run, error)));
    if (ok && format == FORMAT_CSV)
        ok = add_game(&writer, &(GameRecord){.number = 1}, error);
    else if (ok)
        json_array(writer.csv.json = &json, NULL);
    for (int number = 1; ok && number <= plan->match_count; number++) {
        writer.match = plan_match(plan, number);
        ok = add_match(&writer, store, error);
    }
    if (ok && writer.csv.json)
        json_end(&json);
    swept_columns_destroy(&writer.swept);
    tuning_search_free(writer.search);
    return ok;
}
