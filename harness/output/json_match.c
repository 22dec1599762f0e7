// One match of a report, as JSON.
#include <math.h>
#include <stdlib.h>

#include "harness/output/json_shapes.h"
#include "harness/results/phrases.h"

static void write_counts(Json *json, const char *key, const uint64_t *counts, int count) {
    json_array(json, key);
    for (int i = 0; i < count; i++)
        json_unsigned(json, NULL, counts[i]);
    json_end(json);
}

static void write_player_results(Json *json, const Result *result) {
    const Game *game = result->match.game;
    const Tally *tally = &result->tally;
    json_array(json, "by_player");
    for (int player = 0; player < game->players; player++) {
        json_object(json, NULL);
        report_json_estimate(json, "score", result_score(result, player));
        report_json_estimate(json, "seconds_per_move", think_mean(&tally->by_player[player].think));
        if (game->has_scores)
            report_json_estimate(json, "game_score", tally_game_score(tally, player));
        if (game->has_points)
            report_json_estimate(json, "points", tally_points(tally, player));
        json_object(json, "forfeits");
        for (int kind = TERMINATION_ILLEGAL; kind < TERMINATION_DISPUTED; kind++)
            json_unsigned(json, termination_names[kind], tally_forfeits(tally, player, kind));
        json_end(json);
        json_end(json);
    }
    json_end(json);
}

void report_json_lengths(Json *json, const Tally *tally) {
    json_array(json, "lengths");
    Length length;
    for (int i = 0; (length = tally_length(tally, i)).games; i++)
        write_counts(json, NULL, (uint64_t[]){length.plies, length.games}, 2);
    json_end(json);
}

static void write_lengths(Json *json, const Result *result) {
    const Tally *tally = &result->tally;
    Estimate plies = tally_plies(tally);
    json_real(json, "mean_plies", plies.value);
    report_json_interval(json, "plies_interval", plies);
    report_json_lengths(json, tally);
}

static void write_elo(Json *json, const Result *result) {
    Sample sample = tally_sample(&result->tally, 0);
    Estimate elo = result_elo(result);
    if (result->match.series->rotate)
        write_counts(json, "pairs", sample.counts, sample.steps);
    json_object(json, "elo");
    json_real(json, "value", elo.value);
    json_real(json, "low", elo.interval.low);
    json_real(json, "high", elo.interval.high);
    json_real(json, "los", result_superiority(result));
    json_end(json);
}

static void write_sprt(Json *json, const Sprt *sprt, const Tally *tally) {
    json_real(json, "llr", tally_judged(tally).llr);
    json_object(json, "sprt");
    json_string(json, "model", sprt_model_name(sprt->model));
    json_real(json, "elo0", sprt->elo0);
    json_real(json, "elo1", sprt->elo1);
    json_real(json, "alpha", sprt->alpha);
    json_real(json, "beta", sprt->beta);
    report_json_interval(json, "bounds", (Estimate){.interval = sprt_bounds(sprt)});
    json_array(json, "path");
    for (int i = 0; i < tally_judged(tally).path_count; i++) {
        json_array(json, NULL);
        json_unsigned(json, NULL, tally_judged(tally).path[i].games);
        json_real(json, NULL, tally_judged(tally).path[i].llr);
        json_end(json);
    }
    json_end(json);
    json_end(json);
}

static void write_published(Json *json, const Result *result) {
    const Published *published = &result->match.series->published;
    json_object(json, "published");
    json_unsigned(json, "wins", published->wins);
    json_real(json, "draws",
              published->kind == PUBLISHED_WINS_AND_DRAWS ? (double)published->draws : NAN);
    json_real(json, "score", published->kind == PUBLISHED_SCORE ? published->score : NAN);
    json_unsigned(json, "games", published->games);
    json_real(json, "seconds", published->seconds > 0 ? published->seconds : NAN);
    report_json_estimate(json, "rate", result->judgement->published_rate);
    report_json_estimate(json, "our_rate", result->judgement->win_rate);
    json_real(json, "p", result->judgement->reproduction.p);
    json_real(json, "p_adjusted", result->judgement->reproduction.adjusted);
    json_end(json);
}

void report_json_swept(Json *json, const Match *match, int player) {
    const Swept *swept;
    for (int i = 0; (swept = match_swept(match, player, i)); i++) {
        json_object(json, NULL);
        json_real(json, "player", player == NOBODY ? NAN : player + 1.0);
        json_string(json, "owner", swept->owner);
        json_string(json, "parameter", swept->parameter);
        json_string(json, "value", swept->value);
        json_end(json);
    }
}

static void write_by_player(Json *json, const char *key, const Tally *tally, size_t offset) {
    json_array(json, key);
    for (int i = 0; i < tally->players; i++)
        json_unsigned(json, NULL, G_STRUCT_MEMBER(uint64_t, &tally->by_player[i], offset));
    json_end(json);
}

static bool write_check(Json *json, const Report *report, int match, const Check *check,
                        Error *error) {
    Text text;
    if (!text_begin(&text, error))
        return false;
    phrase_print_replay(report, match, check->game, FORMAT_TEXT, text.out);
    char *replay = text_finish(&text, error);
    if (!replay)
        return false;
    json_object(json, NULL);
    json_string(json, "check", check->name);
    json_string(json, "verdict", phrase_verdict(check->verdict));
    json_string(json, "expected", check->expected);
    json_string(json, "seen", check->seen);
    json_real(json, "more_games", check->more_games ? (double)check->more_games : NAN);
    json_string(json, "replay", check->game ? replay : NULL);
    json_end(json);
    free(replay);
    return true;
}

bool report_write_json_match(Json *json, const char *key, const Report *report,
                             const Result *result, Error *error) {
    const Match *match = &result->match;
    const Tally *tally = &result->tally;
    json_object(json, key);
    json_integer(json, "match", result->match.number);
    json_string(json, "game", match->game->spec);
    report_json_players(json, match);
    json_unsigned(json, "games", tally->games);
    write_by_player(json, "wins", tally, offsetof(PlayerTally, wins));
    json_unsigned(json, "draws", tally->draws);
    write_by_player(json, "losses", tally, offsetof(PlayerTally, losses));
    Estimate score = result_score(result, 0);
    json_real(json, "score", score.value);
    report_json_interval(json, "interval", score);
    json_string(json, "verdict", phrase_verdict(result_verdict(result)));
    json_string(json, "seats", match->series->rotate ? "rotate" : "fixed");
    json_integer(json, "opening_plies", match->series->opening_plies);
    json_boolean(json, "complete", tally->complete);
    json_string(json, "stopped_by", phrase_stop(tally->stop));
    json_unsigned(json, "distinct_games", tally->distinct_games);
    json_unsigned(json, "repeats", tally_repeated_games(&result->tally));
    json_unsigned(json, "forfeits", result->tally.forfeits);
    json_unsigned(json, "disputed", tally->disputed);
    json_string(json, "signature",
                phrase_signature(report->run.key.version, tally->signature).text);
    json_real(json, "seconds", tally->seconds);
    write_by_player(json, "seat_wins", tally, offsetof(PlayerTally, seat_wins));
    report_json_estimate(json, "first_seat", result_score(result, FIRST_SEAT));
    if (match->game->players == 2)
        write_elo(json, result);
    write_lengths(json, result);
    if (match->series->has_sprt)
        write_sprt(json, &match->series->sprt, tally);
    if (match->series->published.given)
        write_published(json, result);
    write_player_results(json, result);
    json_array(json, "swept");
    for (int player = NOBODY; player < match->game->players; player++)
        report_json_swept(json, match, player);
    json_end(json);
    json_array(json, "checks");
    for (int i = 0; i < result_check_count(result); i++)
        if (!write_check(json, report, result->match.number, &result->judgement->checks[i], error))
            return false;
    json_end(json);
    json_end(json);
    return true;
}
