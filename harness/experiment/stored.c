#include "harness/experiment/stored.h"

#include <inttypes.h>
#include <stdlib.h>

#include "engine/base/text.h"
#include "harness/experiment/keys.h"
#include "harness/format/json.h"

static const char *key(KeyId id) {
    return config_keys[id].param.name;
}

static void write_choice(Json *json, KeyId id, int choice) {
    json_string(json, key(id), config_keys[id].param.choices[choice]);
}

static void write_strings(Json *json, KeyId id, const char *const *strings, size_t count) {
    json_array(json, key(id));
    for (size_t i = 0; i < count; i++)
        json_string(json, NULL, strings[i]);
    json_end(json);
}

static void write_published(Json *json, const Published *published) {
    if (!published->given)
        return;
    json_object(json, key(KEY_PUBLISHED));
    if (published->kind == PUBLISHED_SCORE)
        json_real(json, key(KEY_SCORE), published->score);
    else
        json_unsigned(json, key(KEY_WINS), published->wins);
    if (published->kind == PUBLISHED_WINS_AND_DRAWS)
        json_unsigned(json, key(KEY_DRAWS), published->draws);
    json_unsigned(json, key(KEY_GAMES), published->games);
    if (published->seconds > 0)
        json_real(json, key(KEY_SECONDS), published->seconds);
    json_end(json);
}

static void write_expect(Json *json, const Expect *expect) {
    if (!expect_is_given(expect))
        return;
    json_object(json, key(KEY_EXPECT));
    if (expect->has_min_score)
        json_real(json, key(KEY_MIN_SCORE), expect->min_score);
    if (expect->has_max_score)
        json_real(json, key(KEY_MAX_SCORE), expect->max_score);
    if (expect->has_min_points)
        json_real(json, key(KEY_MIN_POINTS), expect->min_points);
    if (expect->has_signature) {
        char text[sizeof expect->signature_version + 20];
        snprintf(text, sizeof text, "%s%s%016" PRIx64, expect->signature_version,
                 *expect->signature_version ? ":" : "", expect->signature);
        json_string(json, key(KEY_SIGNATURE), text);
    }
    if (expect->has_max_forfeits)
        json_unsigned(json, key(KEY_MAX_FORFEITS), expect->max_forfeits);
    json_end(json);
}

static void write_sprt(Json *json, const Sprt *sprt) {
    json_object(json, key(KEY_SPRT));
    json_real(json, key(KEY_ELO0), sprt->elo0);
    json_real(json, key(KEY_ELO1), sprt->elo1);
    json_real(json, key(KEY_ALPHA), sprt->alpha);
    json_real(json, key(KEY_BETA), sprt->beta);
    write_choice(json, KEY_MODEL, (int)sprt->model);
    json_end(json);
}

static void write_swept(Json *json, const Match *match) {
    json_array(json, key(KEY_SWEPT));
    for (int i = 0; i < match->swept_count; i++) {
        const Swept *swept = &match->swept[i];
        json_object(json, NULL);
        if (swept->player != NOBODY)
            json_integer(json, key(KEY_PLAYER), swept->player + 1);
        json_string(json, key(KEY_OWNER), swept->owner);
        json_string(json, key(KEY_PARAMETER), swept->parameter);
        json_string(json, key(KEY_VALUE), swept->value);
        json_end(json);
    }
    json_end(json);
}

static const char *full_game_spec(const ExperimentArena *arena, const Game *game) {
    const GameVariant *variant = arena->variants;
    while (variant->game != game)
        variant++;
    return variant->spec;
}

static void write_match(Json *json, const ExperimentArena *arena, const Match *match,
                        const Book *usual) {
    json_object(json, NULL);
    json_string(json, key(KEY_GAME), full_game_spec(arena, match->game));
    json_array(json, key(KEY_PLAYERS));
    for (int i = 0; i < match->game->players; i++)
        json_string(json, NULL, match->players[i].label);
    json_end(json);
    if (match->games)
        json_unsigned(json, key(KEY_GAMES_PER_MATCH), match->games);
    write_choice(json, KEY_SEATS, match->rotate ? SEATS_ROTATE : SEATS_FIXED);
    json_integer(json, key(KEY_OPENING_PLIES), match->opening_plies);
    if (usual && !match->openings)
        json_null(json, key(KEY_OPENINGS));
    else if (usual && match->listed_openings != usual->positions)
        write_strings(json, KEY_OPENINGS, match->listed_openings, match->opening_count);
    if (match->shuffled)
        write_choice(json, KEY_OPENINGS_ORDER, ORDER_SHUFFLED);
    write_published(json, &match->published);
    write_expect(json, &match->expect);
    if (match->has_sprt)
        write_sprt(json, &match->sprt);
    if (match->precision > 0)
        json_real(json, key(KEY_PRECISION), match->precision);
    if (match->swept_count)
        write_swept(json, match);
    json_end(json);
}

// A bare one has the ranges in place of the player, whose paths may differ between machines.
static bool write_tuned(Json *json, const RangedSpec *player, bool bare, Error *error) {
    char *spec = ranges_fill(player, NULL, error);
    if (!spec)
        return false;
    json_string(json, key(KEY_TUNED), bare ? NULL : spec);
    free(spec);
    json_object(json, key(KEY_START));
    for (int i = 0; i < player->count; i++) {
        const TunedRange *range = &player->ranges[i];
        json_real(json, player->places[i].name, range->start);
        for (int part = 0; bare && part < 3; part++)
            json_real(json, "", (double[]){range->low, range->high, range->whole}[part]);
    }
    json_end(json);
    return true;
}

// The check's matches have each game against each opponent in turn.
static bool write_tuning(Json *json, const Experiment *experiment, bool bare, Error *error) {
    const Tuning *tuning = experiment->tuning;
    const Match *first = experiment->matches;
    json_array(json, key(KEY_GAME));
    for (int i = 0; i < tuning->matches; i += tuning->opponents)
        json_string(json, NULL, full_game_spec(experiment->arena, first[i].game));
    json_end(json);
    write_choice(json, KEY_SEATS, first->rotate ? SEATS_ROTATE : SEATS_FIXED);
    json_integer(json, key(KEY_OPENING_PLIES), first->opening_plies);
    write_choice(json, KEY_OPENINGS_ORDER, first->shuffled ? ORDER_SHUFFLED : ORDER_LISTED);
    write_expect(json, &first->expect);
    json_object(json, key(KEY_TUNE));
    bool ok = write_tuned(json, &tuning->player, bare, error);
    json_array(json, key(KEY_OPPONENTS));
    for (int i = 0; i < tuning->opponents && !tuning->self_play; i++)
        json_string(json, NULL, first[i].players[1].label);
    json_end(json);
    json_unsigned(json, key(KEY_BUDGET), tuning->games);
    json_unsigned(json, key(KEY_CHECK_GAMES), tuning->check_games);
    json_end(json);
    return ok;
}

// It is written once, at the top, and not for each of a tournament's thousands of matches.
static const Book *most_used_book(const ExperimentArena *arena) {
    const Book *most = NULL;
    for (const Book *book = arena->books; book; book = book->next)
        if (book->uses >= (most ? most->uses : 1))
            most = book;
    return most;
}

char *stored_format(const Experiment *experiment, bool bare, Error *error) {
    const ExperimentArena *arena = experiment->arena;
    Text text;
    if (!text_begin(&text, error))
        return NULL;
    Json json = {.out = text.out};
    json_object(&json, NULL);
    json_string(&json, key(KEY_NAME), experiment->name);
    if (experiment->description && !bare)
        json_string(&json, key(KEY_DESCRIPTION), experiment->description);
    json_unsigned(&json, key(KEY_SEED), experiment->seed);
    if (experiment->tournament != TOURNAMENT_NONE)
        write_choice(&json, KEY_EXPANDED_FROM, (int)experiment->tournament - 1);
    json_object(&json, key(KEY_ROSTER));
    for (const Member *member = arena->members; member < arena->members + arena->member_count;
         member++)
        if (member->plays && !bare)
            json_string(&json, member->entrant.label, member->entrant.spec);
    json_end(&json);
    const Book *usual = most_used_book(arena);
    if (usual)
        write_strings(&json, KEY_OPENINGS, usual->positions, usual->count);
    bool ok = !experiment->tuning || write_tuning(&json, experiment, bare, error);
    if (!experiment->tuning) {
        json_array(&json, key(KEY_MATCHES));
        for (int i = 0; i < experiment->match_count; i++)
            write_match(&json, arena, &experiment->matches[i], usual);
        json_end(&json);
    }
    json_end(&json);
    char *config = text_finish(&text, error);
    if (!ok)
        free(config);
    return ok ? config : NULL;
}

char *stored_format_request(const MatchRequest *request, Error *error) {
    Text text;
    if (!text_begin(&text, error))
        return NULL;
    Json json = {.out = text.out};
    json_object(&json, NULL);
    json_array(&json, key(KEY_MATCHES));
    json_object(&json, NULL);
    json_string(&json, key(KEY_GAME), request->game);
    write_strings(&json, KEY_PLAYERS, request->players, (size_t)request->player_count);
    write_choice(&json, KEY_SEATS, request->fixed_seats ? SEATS_FIXED : SEATS_ROTATE);
    json_integer(&json, key(KEY_OPENING_PLIES), request->opening_plies);
    json_string(&json, key(KEY_OPENINGS), request->openings_file);
    write_choice(&json, KEY_OPENINGS_ORDER, request->shuffled ? ORDER_SHUFFLED : ORDER_LISTED);
    if (request->sprt)
        write_sprt(&json, request->sprt);
    while (json.depth > 0)
        json_end(&json);
    return text_finish(&text, error);
}

char *experiment_to_json(const Experiment *experiment, Error *error) {
    return stored_format(experiment, false, error);
}
