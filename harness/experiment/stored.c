#include "harness/experiment/stored.h"

#include <inttypes.h>
#include <stdlib.h>

#include "engine/base/text.h"
#include "harness/experiment/keys.h"
#include "harness/experiment/plugin_keys.h"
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

static void write_swept(Json *json, const Swept *swept, int player) {
    json_object(json, NULL);
    if (player != NOBODY)
        json_integer(json, key(KEY_PLAYER), player + 1);
    json_string(json, key(KEY_OWNER), swept->owner);
    json_string(json, key(KEY_PARAMETER), swept->parameter);
    json_string(json, key(KEY_VALUE), swept->value);
    json_end(json);
}

static void write_settings(Json *json, const Match *match, const Book *usual) {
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
}

// A bare one goes by the short spec, which has no paths.
static const char *game_spec(const ExperimentArena *arena, const Game *game, bool bare) {
    return bare ? game->spec : arena_game_spec(arena, game);
}

static void write_match(Json *json, const ExperimentArena *arena, const Match *match,
                        const Book *usual, bool bare) {
    json_object(json, NULL);
    json_string(json, key(KEY_GAME), game_spec(arena, match->game, bare));
    json_array(json, key(KEY_PLAYERS));
    for (int i = 0; i < match->game->players; i++)
        json_string(json, NULL, match->players[i].label);
    json_end(json);
    write_settings(json, match, usual);
    if (match->swept_count) {
        json_array(json, key(KEY_SWEPT));
        for (const Swept *swept = match->swept; swept < match->swept + match->swept_count; swept++)
            write_swept(json, swept, swept->player);
        json_end(json);
    }
    json_end(json);
}

// Moves lead to other positions on each board.
static bool shares_openings(const Experiment *experiment) {
    for (int i = 0; i < experiment->match_count; i++)
        if (experiment->matches[i].listed_openings != experiment->matches->listed_openings)
            return false;
    return true;
}

// A tournament may have half a million matches, so it is stored as one, unless its game is swept or
// its matches differ in their length or their openings.
static bool stays_a_tournament(const Experiment *experiment) {
    for (int i = 0; i < experiment->match_count; i++)
        if ((experiment->matches[i].swept_count &&
             experiment->matches[i].swept->player == NOBODY) ||
            experiment->matches[i].games != experiment->matches->games)
            return false;
    return experiment->arena->drew_tournament && shares_openings(experiment);
}

static void write_tournament(Json *json, const Experiment *experiment, const Book *usual,
                             bool bare) {
    const ExperimentArena *arena = experiment->arena;
    const Match *first = experiment->matches;
    json_array(json, key(KEY_GAME));
    for (const Match *match = first; match < first + experiment->match_count; match++)
        if (match->players[0].label == first->players[0].label &&
            match->players[1].label == first->players[1].label &&
            (match->game->players == 2 ||
             match->players[2].label == arena->members[2].entrant.label))
            json_string(json, NULL, game_spec(arena, match->game, bare));
    json_end(json);
    write_settings(json, first, usual);
    json_array(json, key(KEY_SWEPT));
    for (int i = 0; i < arena->member_count; i++)
        for (int value = 0; value < arena->members[i].point.count; value++)
            write_swept(json, &arena->members[i].point.values[value], i);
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
        json_string(json, NULL, game_spec(experiment->arena, first[i].game, bare));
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
    if (!bare)
        plugin_keys_write(&json, experiment);
    bool as_tournament = stays_a_tournament(experiment);
    if (experiment->tournament != TOURNAMENT_NONE)
        write_choice(&json, as_tournament ? KEY_TOURNAMENT : KEY_EXPANDED_FROM,
                     (int)experiment->tournament - 1);
    json_object(&json, key(KEY_ROSTER));
    for (const Member *member = arena->members; member < arena->members + arena->member_count;
         member++)
        if (member->plays && (!bare || as_tournament)) // whose order is that of the matches
            json_string(&json, member->entrant.label, bare ? "" : member->entrant.spec);
    json_end(&json);
    const Book *usual = most_used_book(arena);
    if (experiment->tuning && usual && usual->source && !shares_openings(experiment))
        usual = usual->source; // it has no matches to give each board its own
    if (usual)
        write_strings(&json, KEY_OPENINGS, usual->positions, usual->count);
    bool ok = !experiment->tuning || write_tuning(&json, experiment, bare, error);
    if (as_tournament) {
        write_tournament(&json, experiment, usual, bare);
    } else if (!experiment->tuning) {
        json_array(&json, key(KEY_MATCHES));
        for (int i = 0; i < experiment->match_count; i++)
            write_match(&json, arena, &experiment->matches[i], usual, bare);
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
