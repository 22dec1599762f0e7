// Ratings and cross-tables as JSON.
#include "harness/output/json_shapes.h"
#include "harness/support/figure.h"

static void write_ratings(Json *json, const Ranking *ranking) {
    for (int i = 0; i < ranking->count; i++) {
        const Standing *standing = &ranking->standings[i];
        json_object(json, NULL);
        json_string(json, "game", ranking->name);
        json_string(json, "player", standing->label);
        json_array(json, "other_labels");
        for (const char *const *label = standing->other_labels; label && *label; label++)
            json_string(json, NULL, *label);
        json_end(json);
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

static void write_cross_table(Json *json, const Ranking *ranking) {
    for (int i = 0; i < ranking->head_to_head_count; i++) {
        const HeadToHead *met = &ranking->head_to_heads[i];
        json_object(json, NULL);
        json_string(json, "game", ranking->name);
        json_string(json, "player", ranking->standings[met->a].label);
        json_string(json, "opponent", ranking->standings[met->b].label);
        json_unsigned(json, "games", met->games);
        json_real(json, "score", met->score.value);
        report_json_interval(json, "interval", met->score);
        json_end(json);
    }
}

// A list for each ranking, of "RANK RANK GAMES SCORE"; see page/packed.js.
static void pack_cross_table(Json *json, const Ranking *ranking) {
    json_array(json, NULL);
    for (int i = 0; i < ranking->head_to_head_count; i++) {
        const HeadToHead *own = &ranking->head_to_heads[i];
        json_string(json, NULL,
                    figure_printf("%d %d %.0f%s", own->a, own->b, (double)own->games,
                                  report_json_packed(own->score).text)
                        .text);
    }
    json_end(json);
}

void report_json_rankings(Json *json, const Ranking *rankings, int count, bool for_page) {
    int rows = 0;
    json_array(json, "ratings");
    for (int i = 0; i < count; i++) {
        write_ratings(json, &rankings[i]);
        rows += rankings[i].head_to_head_count;
    }
    json_end(json);
    bool packed = for_page && rows > MAX_UNPACKED;
    json_array(json, packed ? "packed_cross_tables" : "cross_table");
    for (int i = 0; i < count; i++)
        if (rankings[i].count)
            (packed ? pack_cross_table : write_cross_table)(json, &rankings[i]);
    json_end(json);
}
