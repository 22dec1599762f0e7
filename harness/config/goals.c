#include "harness/config/goals.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { SIGNATURE_DIGITS = 16, VERSION_TEXT = 32 };

static bool read_published(const Reader *reader, const cJSON *node, Published *published) {
    Fields fields;
    if (!keys_read(reader, node, IN_PUBLISHED, &fields))
        return false;
    const cJSON *wins = fields.nodes[KEY_WINS], *draws = fields.nodes[KEY_DRAWS],
                *score = fields.nodes[KEY_SCORE];
    if (!wins && !score)
        return reader_refuse(reader, node, "the key \"wins\" is missing; give it, or \"score\"");
    if (score && (wins || draws))
        return reader_refuse(reader, score, "found \"%s\" too; give the counts or the score",
                             wins ? "wins" : "draws");
    *published = (Published){.given = true,
                             .kind = score   ? PUBLISHED_SCORE
                                     : draws ? PUBLISHED_WINS_AND_DRAWS
                                             : PUBLISHED_WINS,
                             .wins = (uint64_t)fields.values[KEY_WINS].integer,
                             .draws = (uint64_t)fields.values[KEY_DRAWS].integer,
                             .games = (uint64_t)fields.values[KEY_GAMES].integer,
                             .score = fields.values[KEY_SCORE].real,
                             .seconds = fields.values[KEY_SECONDS].real};
    if (score) // for programs that read a report's published wins
        published->wins = (uint64_t)llround(published->score * (double)published->games);
    if (published->wins > published->games)
        return reader_refuse(reader, wins,
                             "found %" PRIu64 "; allowed: at most the %" PRIu64 " games",
                             published->wins, published->games);
    return published->draws <= published->games - published->wins ||
           reader_refuse(reader, draws,
                         "found %" PRIu64 "; allowed: at most the %" PRIu64
                         " games that were not won",
                         published->draws, published->games - published->wins);
}

static bool read_signature(const Reader *reader, const cJSON *node, Expect *expect) {
    const char *text = cJSON_IsString(node) ? node->valuestring : "";
    const char *colon = strchr(text, ':'), *hex = colon ? colon + 1 : text;
    size_t version_length = colon ? (size_t)(colon - text) : 0;
    if (strspn(hex, "0123456789abcdefABCDEF") != SIGNATURE_DIGITS || hex[SIGNATURE_DIGITS] ||
        colon == text || version_length >= VERSION_TEXT)
        return reader_found(reader, node,
                            "16 hex digits in quotes, with or without VERSION: before them, as a "
                            "report gives them");
    expect->has_signature = true;
    expect->signature = strtoull(hex, NULL, 16);
    expect->signature_version = colon ? reader_keep(reader, g_strndup(text, version_length)) : NULL;
    return true;
}

static bool read_expect(const Reader *reader, const cJSON *node, Expect *expect) {
    *expect = (Expect){0};
    if (cJSON_IsNull(node))
        return true;
    Fields fields;
    if (!keys_read(reader, node, IN_EXPECT, &fields))
        return false;
    if (!node->child)
        return reader_found(reader, node,
                            "min_score, max_score, min_points, signature or max_forfeits in it");
    *expect = (Expect){.has_min_score = fields.nodes[KEY_MIN_SCORE] != NULL,
                       .has_max_score = fields.nodes[KEY_MAX_SCORE] != NULL,
                       .has_min_points = fields.nodes[KEY_MIN_POINTS] != NULL,
                       .has_max_forfeits = fields.nodes[KEY_MAX_FORFEITS] != NULL,
                       .min_score = fields.values[KEY_MIN_SCORE].real,
                       .max_score = fields.values[KEY_MAX_SCORE].real,
                       .min_points = fields.values[KEY_MIN_POINTS].real,
                       .max_forfeits = (uint64_t)fields.values[KEY_MAX_FORFEITS].integer};
    if (expect->has_max_score && expect->max_score < expect->min_score)
        return reader_refuse(reader, fields.nodes[KEY_MAX_SCORE],
                             "found %g; allowed: at least min_score, which is %g",
                             expect->max_score, expect->min_score);
    const cJSON *signature = fields.nodes[KEY_SIGNATURE];
    return !signature || read_signature(reader, signature, expect);
}

static bool read_sprt(const Reader *reader, const cJSON *node, Series *series) {
    series->sprt = (Sprt){0};
    series->has_sprt = !cJSON_IsNull(node);
    if (!series->has_sprt)
        return true;
    Fields fields;
    if (!keys_read(reader, node, IN_SPRT, &fields))
        return false;
    series->sprt = (Sprt){.elo0 = fields.values[KEY_ELO0].real,
                          .elo1 = fields.values[KEY_ELO1].real,
                          .alpha = fields.values[KEY_ALPHA].real,
                          .beta = fields.values[KEY_BETA].real,
                          .model = (SprtModel)fields.values[KEY_MODEL].integer};
    return true;
}

bool goals_read(const Reader *reader, const Fields *fields, Series *series) {
    const cJSON *published = fields->nodes[KEY_PUBLISHED], *expect = fields->nodes[KEY_EXPECT],
                *sprt = fields->nodes[KEY_SPRT], *precision = fields->nodes[KEY_PRECISION];
    // A match's own way to end replaces the one that it would inherit.
    if (cJSON_IsNumber(precision))
        series->has_sprt = false;
    if (precision || cJSON_IsObject(sprt))
        series->precision = fields->values[KEY_PRECISION].real;
    return (!published || read_published(reader, published, &series->published)) &&
           (!expect || read_expect(reader, expect, &series->expect)) &&
           (!sprt || read_sprt(reader, sprt, series));
}

bool goals_check(const Reader *reader, const Fields *fields, const Series *series,
                 const Game *game) {
    if (game->players != 2 && (series->has_sprt || series->published.given))
        return reader_refuse(reader, fields->nodes[series->has_sprt ? KEY_SPRT : KEY_PUBLISHED],
                             "%s needs exactly two players, and %s has %d",
                             series->has_sprt ? "an SPRT" : "a published result", game->spec,
                             game->players);
    if (series->has_sprt && series->precision > 0)
        return reader_refuse(reader, fields->nodes[KEY_SPRT],
                             "an SPRT and a precision each decide when a match ends; keep one");
    if (series->expect.has_min_points && !game->has_points)
        return reader_refuse(reader, cJSON_GetObjectItem(fields->nodes[KEY_EXPECT], "min_points"),
                             "%s has no competition points; use min_score", game->spec);
    return !series->has_sprt || sprt_check(&series->sprt, series->rotate ? 5 : 3, reader->error) ||
           reader_blame(reader, fields->nodes[KEY_SPRT]);
}
