#include "harness/output/json_shapes.h"

#include <math.h>

void report_json_interval(Json *json, const char *key, Estimate estimate) {
    json_array(json, key);
    json_real(json, NULL, estimate.interval.low);
    json_real(json, NULL, estimate.interval.high);
    json_end(json);
}

void report_json_estimate(Json *json, const char *key, Estimate estimate) {
    json_object(json, key);
    json_real(json, "value", estimate.value);
    json_real(json, "low", estimate.interval.low);
    json_real(json, "high", estimate.interval.high);
    json_end(json);
}

Figure report_json_packed(Estimate score) {
    return figure_printf(" %ld %ld %ld", isnan(score.value) ? -1 : lround(1e4 * score.value),
                         lround(1e4 * score.interval.low), lround(1e4 * score.interval.high));
}

void report_json_notes(Json *json, const NoteList *notes) {
    json_array(json, "notes");
    for (int i = 0; i < notes->count; i++)
        json_string(json, NULL, notes->items[i]);
    json_end(json);
}

void report_json_players(Json *json, const Match *match) {
    json_array(json, "players");
    for (int player = 0; player < match->game->players; player++)
        json_string(json, NULL, match_label(match, player));
    json_end(json);
}

void report_json_generations(Json *json, const GArray *generations) {
    json_array(json, "generations");
    for (guint i = 0; i < generations->len; i++) {
        const Generation *own = &g_array_index(generations, Generation, i);
        json_object(json, NULL);
        json_integer(json, "generation", own->generation);
        json_integer(json, "run", own->run);
        json_unsigned(json, "games", own->games);
        json_unsigned(json, "positions", own->positions);
        json_real(json, "seconds", own->seconds);
        json_real(json, "policy_loss", own->policy_loss);
        json_real(json, "value_loss", own->value_loss);
        report_json_estimate(json, "score",
                             (Estimate){own->score, {own->score_low, own->score_high}});
        report_json_estimate(json, "elo", (Estimate){own->elo, {own->elo_low, own->elo_high}});
        json_end(json);
    }
    json_end(json);
}
