// Ratings and cross-tables as JSON.
#include "harness/format/figure.h"
#include "harness/report/json.h"

static void write_ratings(Json *json, const League *league) {
    for (int i = 0; i < league->count; i++) {
        const Standing *standing = &league->standings[i];
        json_object(json, NULL);
        json_string(json, "game", league->name);
        json_string(json, "player", standing->label);
        json_real(json, "elo", standing->rating.elo);
        json_real(json, "margin", standing->rating.margin);
        json_integer(json, "pool", standing->rating.pool + 1);
        json_boolean(json, "unbounded", standing->rating.padded);
        if (standing->contends)
            json_boolean(json, "may_be_best", standing->may_be_best);
        json_integer(json, "arrival", standing->arrival + 1);
        json_unsigned(json, "games", standing->games);
        json_real(json, "score", standing->score.value);
        report_json_interval(json, "interval", standing->score);
        report_json_estimate(json, "seconds_per_move", think_mean(&standing->think));
        json_end(json);
    }
}

static void write_crossings(Json *json, const League *league) {
    for (int i = 0; i < league->crossing_count; i++) {
        const Crossing *crossing = &league->crossings[i];
        json_object(json, NULL);
        json_string(json, "game", league->name);
        json_string(json, "player", league->standings[crossing->a].label);
        json_string(json, "opponent", league->standings[crossing->b].label);
        json_unsigned(json, "games", crossing->games);
        json_real(json, "score", crossing->score.value);
        report_json_interval(json, "interval", crossing->score);
        json_end(json);
    }
}

// A list for each league, of "RANK RANK GAMES SCORE"; see page/packed.js.
static void pack_crossings(Json *json, const League *league) {
    json_array(json, NULL);
    for (int i = 0; i < league->crossing_count; i++) {
        const Crossing *own = &league->crossings[i];
        json_string(json, NULL,
                    figure_printf("%d %d %.0f%s", own->a, own->b, (double)own->games,
                                  report_json_packed(own->score).text)
                        .text);
    }
    json_end(json);
}

void report_json_leagues(Json *json, const League *leagues, int count, bool for_page) {
    int crossings = 0;
    json_array(json, "ratings");
    for (int i = 0; i < count; i++) {
        write_ratings(json, &leagues[i]);
        crossings += leagues[i].crossing_count;
    }
    json_end(json);
    bool packed = for_page && crossings > MAX_UNPACKED;
    json_array(json, packed ? "packed_cross_tables" : "cross_table");
    for (int i = 0; i < count; i++)
        if (leagues[i].count)
            (packed ? pack_crossings : write_crossings)(json, &leagues[i]);
    json_end(json);
}
