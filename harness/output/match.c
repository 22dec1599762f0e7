#include "harness/output/match.h"

#include <math.h>

#include "harness/results/phrases.h"

typedef struct {
    int player; // or NOBODY for the game
    const char *parameter;
    char *key;
} SweptColumn;

static void clear_column(void *column) {
    g_free(((SweptColumn *)column)->key);
}

// The game's come first, and then each player's.
static void add_column(GArray *columns, int player, const char *parameter) {
    guint at = 0;
    for (; at < columns->len; at++) {
        const SweptColumn *own = &g_array_index(columns, SweptColumn, at);
        if (own->player > player)
            break;
        if (own->player == player && g_str_equal(own->parameter, parameter))
            return;
    }
    SweptColumn column = {player, parameter,
                          player == NOBODY
                              ? g_strdup_printf("game_%s", parameter)
                              : g_strdup_printf("player_%d_%s", player + 1, parameter)};
    g_array_insert_val(columns, at, column);
}

GArray *swept_columns_find(const Plan *plan) {
    GArray *columns = g_array_new(false, false, sizeof(SweptColumn));
    g_array_set_clear_func(columns, clear_column);
    const Swept *swept;
    for (int number = 1; plan->swept->len && number <= plan->match_count; number++) {
        Match match = plan_match(plan, number);
        for (int player = NOBODY; player < match.game->players; player++)
            for (int i = 0; (swept = match_swept(&match, player, i)); i++)
                add_column(columns, player, swept->parameter);
    }
    return columns;
}

void swept_columns_write(Sink *sink, const GArray *columns, const Match *match) {
    for (guint at = 0; at < columns->len; at++) {
        const SweptColumn *own = &g_array_index(columns, SweptColumn, at);
        const char *value = NULL;
        const Swept *swept;
        for (int i = 0;
             own->player < match->game->players && (swept = match_swept(match, own->player, i));
             i++)
            if (g_str_equal(own->parameter, swept->parameter))
                value = swept->value;
        // The tag 1.10 is not 1.1, nor the commit 12e3456 a number.
        (g_str_equal(own->parameter, "git") ? sink_text : sink_value)(sink, own->key, NULL, value);
    }
}

void match_write_swept(Sink *sink, const Match *match, int player) {
    const Swept *swept;
    for (int i = 0; (swept = match_swept(match, player, i)); i++) {
        sink_object(sink, NULL, NULL);
        sink_ordinal(sink, "player", NULL, player + 1);
        sink_text(sink, "owner", NULL, swept->owner);
        sink_text(sink, "parameter", NULL, swept->parameter);
        sink_text(sink, "value", NULL, swept->value);
        sink_end(sink);
    }
}

int match_side(const Sink *sink, const Result *result) {
    const Match *match = &result->match;
    return sink_is_for_people(sink) && match->series->plan->tournament == TOURNAMENT_GAUNTLET &&
           match->game->players == 2 && match->series->rotate && !result_check_count(result) &&
           !match_swept(match, 0, 0) && match_swept(match, 1, 0);
}

void match_write_name(Sink *sink, const Match *match, int side) {
    bool rotate = match->series->rotate;
    sink_text(sink, "game", NULL, match->game->spec);
    sink_cell(sink, "game", COLUMN_SECTION, "%s%s", match->game->spec,
              rotate ? "" : ", fixed seats");
    sink_players(sink, sink_key(sink, "players", "player"), "");
    for (int player = 0; player < match->game->players; player++)
        sink_text(sink, NULL, NULL, match_label(match, player ^ side));
    sink_end(sink);
    sink_text(sink, "seats", NULL, rotate ? "rotate" : "fixed");
}

void match_write_score(Sink *sink, Estimate score) {
    sink_estimate(sink, sink_key(sink, NULL, "score"), "score", score, phrase_score);
    sink_estimate(sink, NULL, "95% interval", score, phrase_interval);
    sink_real(sink, sink_key(sink, "score", NULL), NULL, score.value, NULL);
    sink_interval(sink, "interval", score.interval);
}

void match_write_lengths(Sink *sink, const Tally *tally) {
    sink_list(sink, "lengths");
    Length length;
    for (int i = 0; (length = tally_length(tally, i)).games; i++)
        sink_reals(sink, NULL, (double[]){length.plies, (double)length.games}, 2);
    sink_end(sink);
}

static void write_counts(Sink *sink, const char *key, const Tally *tally, size_t offset) {
    sink_players(sink, key, NULL);
    for (int i = 0; i < tally->players; i++)
        sink_count(sink, NULL, NULL, G_STRUCT_MEMBER(uint64_t, &tally->by_player[i], offset));
    sink_end(sink);
}

static Estimate tally_think(const Tally *tally, int player) {
    return think_mean(&tally->by_player[player].think);
}

// What is measured for each player.
static const struct {
    const char *key, *heading;
    Estimate (*of)(const Tally *, int player);
    Figure (*show)(Estimate);
} means[] = {{"game_score", "game score", tally_game_score, phrase_mean},
             {"points", "points", tally_points, phrase_mean},
             {"place", "place", tally_place, phrase_mean},
             {"seconds_per_move", "time a move", tally_think, phrase_think}};

// Between two, the score tells people the place.
static bool has_mean(const Sink *sink, const Game *game, Mean mean) {
    return mean == MEAN_PLACE    ? game->players > 2 || sink_is_json(sink)
           : mean == MEAN_POINTS ? game->has_points
                                 : mean == MEAN_THINK || game->has_scores;
}

void match_write_means(Sink *sink, const Result *result, Mean mean) {
    sink_players(sink, means[mean].key, means[mean].heading);
    for (int i = 0; has_mean(sink, result->match.game, mean) && i < result->tally.players; i++) {
        Estimate estimate = means[mean].of(&result->tally, i ^ match_side(sink, result));
        if (sink_is_for_people(sink))
            sink_estimate(sink, NULL, NULL, estimate, means[mean].show);
        else
            sink_real(sink, NULL, NULL, estimate.value, NULL);
    }
    sink_end(sink);
}

void match_write_player(Sink *sink, const Result *result, int player) {
    for (Mean mean = 0; mean < MEANS; mean++)
        if (has_mean(sink, result->match.game, mean))
            sink_estimate(sink, means[mean].key, means[mean].heading,
                          means[mean].of(&result->tally, player), means[mean].show);
}

void match_write_forfeits(Sink *sink, const Tally *tally, int player) {
    for (Termination kind = TERMINATION_ILLEGAL; kind < TERMINATION_DISPUTED; kind++) {
        uint64_t count = tally_forfeits(tally, player, kind);
        sink_count_if(sink, termination_names[kind], termination_names[kind], count,
                      count || kind <= TERMINATION_CRASH || !sink_is_for_people(sink));
    }
}

static void write_elo(Sink *sink, const Result *result) {
    Estimate elo = result_elo(result);
    if (match_side(sink, result))
        elo = (Estimate){-elo.value, {-elo.interval.high, -elo.interval.low}};
    if (!sink_is_json(sink)) {
        sink_estimate(sink, "elo", "Elo", elo, phrase_elo);
        sink_real(sink, "los", NULL, result_superiority(result), NULL);
    } else {
        sink_object(sink, "elo", NULL);
        sink_real(sink, "value", NULL, elo.value, NULL);
        sink_real(sink, "low", NULL, elo.interval.low, NULL);
        sink_real(sink, "high", NULL, elo.interval.high, NULL);
        sink_real(sink, "los", NULL, result_superiority(result), NULL);
        sink_end(sink);
    }
}

static void write_sprt(Sink *sink, const Result *result) {
    const Series *series = result->match.series;
    Judged judged = tally_judged(&result->tally);
    if (!series->has_sprt && sink_is_json(sink))
        return;
    sink_real(sink, "llr", NULL, series->has_sprt ? judged.llr : NAN, NULL);
    sink_object(sink, "sprt", NULL);
    sink_text(sink, "model", NULL, series->has_sprt ? sprt_model_name(series->sprt.model) : NULL);
    if (sink_is_json(sink)) {
        sink_real(sink, "elo0", NULL, series->sprt.elo0, NULL);
        sink_real(sink, "elo1", NULL, series->sprt.elo1, NULL);
        sink_real(sink, "alpha", NULL, series->sprt.alpha, NULL);
        sink_real(sink, "beta", NULL, series->sprt.beta, NULL);
        sink_interval(sink, "bounds", sprt_bounds(&series->sprt));
        sink_list(sink, "path");
        for (int i = 0; i < judged.path_count; i++)
            sink_reals(sink, NULL, (double[]){(double)judged.path[i].games, judged.path[i].llr}, 2);
        sink_end(sink);
    }
    sink_end(sink);
}

// With the signature, which the CSV has among these columns.
static void write_published(Sink *sink, const Report *report, const Result *result) {
    const Published *published = &result->match.series->published;
    Significance test =
        published->given ? result->judgement->reproduction : (Significance){NAN, NAN};
    Figure signature = phrase_signature(report->run.key.version, result->tally.signature);
    sink_text(sink, sink_key(sink, "signature", NULL), NULL, signature.text);
    if (!published->given && sink_is_json(sink))
        return;
    sink_object(sink, sink_key(sink, "published", NULL), NULL);
    sink_count_if(sink, sink_key(sink, "wins", "published_wins"), NULL, published->wins,
                  published->given);
    sink_count_if(sink, sink_key(sink, "games", "published_games"), NULL, published->games,
                  published->given);
    sink_real(sink, sink_key(sink, "seconds", "published_seconds"), NULL,
              published->seconds > 0 ? published->seconds : NAN, NULL);
    sink_real(sink, "p", NULL, test.p, NULL);
    sink_real(sink, "p_adjusted", NULL, test.adjusted, NULL);
    sink_text(sink, sink_key(sink, NULL, "signature"), NULL, signature.text);
    sink_count_if(sink, sink_key(sink, "draws", "published_draws"), NULL, published->draws,
                  published->kind == PUBLISHED_WINS_AND_DRAWS);
    sink_real(sink, sink_key(sink, "score", "published_score"), NULL,
              published->kind == PUBLISHED_SCORE ? published->score : NAN, NULL);
    if (sink_is_json(sink)) {
        sink_estimate(sink, "rate", NULL, result->judgement->published_rate, NULL);
        sink_estimate(sink, "our_rate", NULL, result->judgement->win_rate, NULL);
    }
    sink_end(sink);
}

static void write_checks(Sink *sink, const Report *report, const Result *result) {
    sink_list(sink, "checks");
    for (int i = 0; i < result_check_count(result); i++) {
        const Check *check = &result->judgement->checks[i];
        g_autofree char *replay = report_replay(report, result, check->game);
        sink_object(sink, NULL, NULL);
        sink_text(sink, "check", NULL, check->name);
        sink_text(sink, "verdict", NULL, phrase_verdict(check->verdict));
        sink_text(sink, "expected", NULL, check->expected);
        sink_text(sink, "seen", NULL, check->seen);
        sink_count_if(sink, "more_games", NULL, check->more_games, check->more_games);
        sink_text(sink, "replay", NULL, replay);
        sink_end(sink);
    }
    sink_end(sink);
}

// What only JSON has.
static void write_details(Sink *sink, const Report *report, const Result *result) {
    const Match *match = &result->match;
    const Tally *tally = &result->tally;
    write_counts(sink, "losses", tally, offsetof(PlayerTally, losses));
    write_counts(sink, "seat_wins", tally, offsetof(PlayerTally, seat_wins));
    sink_count(sink, "disputed", NULL, tally->disputed);
    sink_count(sink, "opening_plies", NULL, (uint64_t)match->series->opening_plies);
    sink_flag(sink, "complete", NULL, tally->complete);
    sink_text(sink, "stopped_by", NULL, phrase_stop(tally->stop));
    if (tally->players == 2 && match->series->rotate) {
        Sample sample = tally_sample(tally, 0);
        sink_list(sink, "pairs");
        for (int i = 0; i < sample.steps; i++)
            sink_count(sink, NULL, NULL, sample.counts[i]);
        sink_end(sink);
    }
    match_write_lengths(sink, tally);
    sink_list(sink, "by_player");
    for (int player = 0; player < tally->players; player++) {
        sink_object(sink, NULL, NULL);
        sink_estimate(sink, "score", NULL, result_score(result, player), NULL);
        match_write_player(sink, result, player);
        sink_object(sink, "forfeits", NULL);
        match_write_forfeits(sink, tally, player);
        sink_end(sink);
        sink_end(sink);
    }
    sink_end(sink);
    sink_list(sink, "swept");
    for (int player = NOBODY; player < tally->players; player++)
        match_write_swept(sink, match, player);
    sink_end(sink);
    write_checks(sink, report, result);
}

void match_write(Sink *sink, const Report *report, const Result *result) {
    const Tally *tally = &result->tally;
    Estimate plies = tally_plies(tally);
    int side = match_side(sink, result);
    sink_ordinal(sink, sink_key(sink, NULL, "run"), NULL, report->run.id);
    sink_ordinal(sink, "match", "#", result->match.number);
    match_write_name(sink, &result->match, side);
    sink_count(sink, "games", NULL, tally->games);
    write_counts(sink, "wins", tally, offsetof(PlayerTally, wins));
    sink_count(sink, "draws", NULL, tally->draws);
    sink_count(sink, NULL, "won", tally->by_player[side].wins);
    sink_count(sink, NULL, "drawn", tally_draws(tally, 0));
    sink_count(sink, NULL, "lost", tally->by_player[side].losses);
    match_write_score(sink, result_score(result, side));
    sink_text(sink, "verdict", NULL, phrase_verdict(result_verdict(result)));
    write_elo(sink, result);
    sink_text(sink, NULL, "verdict", phrase_verdict_aloud(result_verdict(result)));
    write_sprt(sink, result);
    sink_estimate(sink, "first_seat", NULL, result_score(result, FIRST_SEAT), NULL);
    sink_estimate(sink, sink_key(sink, NULL, "mean_plies"), NULL, plies, NULL);
    sink_real(sink, sink_key(sink, "mean_plies", NULL), NULL, plies.value, NULL);
    sink_interval(sink, "plies_interval", plies.interval);
    sink_count(sink, "distinct_games", NULL, tally->distinct_games);
    sink_count(sink, "repeats", NULL, tally_repeated_games(tally));
    sink_count(sink, "forfeits", NULL, tally->forfeits);
    sink_real(sink, "seconds", NULL, tally->seconds, NULL);
    if (sink->format == FORMAT_CSV) {
        match_write_means(sink, result, MEAN_THINK);
        match_write_means(sink, result, MEAN_GAME_SCORE);
        match_write_means(sink, result, MEAN_POINTS);
    }
    write_published(sink, report, result);
    if (sink_is_json(sink))
        write_details(sink, report, result);
}
