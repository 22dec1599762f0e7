#include "harness/report/export.h"

#include "harness/experiment/seating.h"
#include "harness/format/figure.h"
#include "harness/report/swept_columns.h"
#include "harness/runner/replay.h"
#include "harness/tuning/search.h"

typedef struct {
    const Run *run;
    int match_number, most_players;
    bool has_scores, has_points; // in any match
    SweptColumns swept;
    TuningSearch search; // if the run is a tuning
    CsvWriter csv;
} Writer;

typedef const char *const Headings[MAX_PLAYERS];
#define HEADINGS(name) \
    { name "_1", name "_2", name "_3" }

static bool has_column(const Writer *writer, int player) {
    return player < MAX_PLAYERS && player < writer->most_players;
}

static void add_result(Writer *writer, const Match *match, const GameRecord *record,
                       const int seats[MAX_PLAYERS]) {
    static Headings scores = HEADINGS("score"), game_scores = HEADINGS("game_score"),
                    points = HEADINGS("points");
    CsvWriter *csv = &writer->csv;
    const Game *game = match->game;
    const Outcome *outcome = &record->outcome;
    int winner = outcome->winner, forfeiter = record->forfeiter, parts[MAX_PLAYERS] = {0};
    bool disputed = record->termination != TERMINATION_NORMAL && forfeiter == NOBODY;
    const char *labels[1 + MAX_PLAYERS] = {NULL}; // by 1 + the seat
    for (int player = 0; player < game->players; player++)
        labels[1 + seats[player]] = match->players[player].label;
    csv_text(csv, "winner", labels[1 + winner]);
    csv_count(csv, "winner_seat", (uint64_t)winner + 1, winner != NOBODY);
    split_point(game->players, outcome, forfeiter, parts);
    for (int i = 0; has_column(writer, i); i++)
        csv_real(csv, scores[i], (double)parts[seats[i]] / parts_of_a_point(game->players),
                 i < game->players && !disputed);
    for (int i = 0; writer->has_scores && has_column(writer, i); i++)
        csv_real(csv, game_scores[i], outcome->scores[seats[i]],
                 i < game->players && game->has_scores);
    for (int i = 0; writer->has_points && has_column(writer, i); i++)
        csv_real(csv, points[i], outcome->points[seats[i]], i < game->players && game->has_points);
    csv_text(csv, "termination", record_termination(record));
    csv_text(csv, "forfeiter", labels[1 + forfeiter]);
}

static void add_tuned_values(Writer *writer, uint64_t number) {
    const RangedSpec *tuned = &writer->run->experiment.tuning->player;
    double values[MAX_TUNED];
    for (int player = 0; has_column(writer, player); player++) {
        if (!tuning_search_values(&writer->search, writer->match_number - 1, number, player,
                                  values))
            continue;
        for (int i = 0; i < tuned->count; i++) {
            char heading[sizeof "player_1_" + TUNED_NAME_TEXT];
            snprintf(heading, sizeof heading, "player_%c_%s", '1' + player, tuned->places[i].name);
            csv_value(&writer->csv, heading, figure_printf("%.15g", values[i]).text);
        }
    }
}

// Numbered columns follow the match's players, whatever their seats.
static bool add_game(void *context, const GameRecord *record, Error *error) {
    static Headings players = HEADINGS("player"), seat_headings = HEADINGS("seat");
    Writer *writer = context;
    CsvWriter *csv = &writer->csv;
    const Match *match = &writer->run->experiment.matches[writer->match_number - 1];
    int count = match->game->players, seats[MAX_PLAYERS] = {0};
    for (int seat = 0; seat < count; seat++)
        seats[seating_player(match, record->number, seat)] = seat;
    if (csv->json)
        json_object(csv->json, NULL);
    csv_count(csv, "run", (uint64_t)writer->run->id, true);
    csv_count(csv, "match", (uint64_t)writer->match_number, true);
    csv_count(csv, "number", record->number, true);
    csv_count(csv, "round", seating_round(match, record->number) + 1, true);
    csv_text(csv, "game", match->game->spec);
    for (int i = 0; has_column(writer, i); i++)
        csv_text(csv, players[i], i < count ? match->players[i].label : NULL);
    for (int i = 0; has_column(writer, i); i++)
        csv_count(csv, seat_headings[i], (uint64_t)seats[i] + 1, i < count);
    swept_columns_write(&writer->swept, match, csv);
    if (writer->run->experiment.tuning)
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
    uint64_t last = writer->run->experiment.tuning
                        ? tuning_search_decided(&writer->search, writer->match_number - 1)
                        : MAX_GAMES;
    return last == 0 || store_visit_games(store, writer->run->id, writer->match_number, 1, last,
                                          add_game, writer, error);
}

bool export_run(Store *store, const Run *run, Format format, FILE *out, Error *error) {
    const Experiment *experiment = &run->experiment;
    Json json = {.out = out};
    Writer writer = {run, 1, .csv = {out, .headings = format == FORMAT_CSV}};
    for (int i = 0; i < experiment->match_count; i++) {
        const Game *game = experiment->matches[i].game;
        if (game->players > writer.most_players)
            writer.most_players = game->players;
        writer.has_scores |= game->has_scores;
        writer.has_points |= game->has_points;
    }
    bool ok = swept_columns_find(&writer.swept, experiment, error) &&
              (!experiment->tuning || (tuning_search_init(&writer.search, experiment, error) &&
                                       tuning_search_load(&writer.search, store, run->id, error)));
    if (ok && format == FORMAT_CSV)
        ok = add_game(&writer, &(GameRecord){.number = 1}, error);
    else if (ok)
        json_array(writer.csv.json = &json, NULL);
    for (; ok && writer.match_number <= experiment->match_count; writer.match_number++)
        ok = add_match(&writer, store, error);
    if (ok && writer.csv.json)
        json_end(&json);
    swept_columns_destroy(&writer.swept);
    tuning_search_destroy(&writer.search);
    return ok;
}
