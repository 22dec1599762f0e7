#include "harness/config/entry.h"

#include <inttypes.h>
#include <math.h>

#include "harness/config/files.h"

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
    Fields fields = {0};
    series->has_sprt = !cJSON_IsNull(node);
    if (series->has_sprt && !keys_read(reader, node, IN_SPRT, &fields))
        return false;
    series->sprt = (Sprt){.elo0 = fields.values[KEY_ELO0].real,
                          .elo1 = fields.values[KEY_ELO1].real,
                          .alpha = fields.values[KEY_ALPHA].real,
                          .beta = fields.values[KEY_BETA].real,
                          .model = (SprtModel)fields.values[KEY_MODEL].integer};
    return true;
}

bool entry_apply(const Reader *reader, const Fields *own, Entry *entry) {
    Series *series = &entry->series;
    const cJSON *const *nodes = own->nodes;
    for (int id = 0; id < KEY_COUNT; id++)
        if (nodes[id])
            entry->fields.nodes[id] = nodes[id];

    // A match's own way to end replaces the one that it would inherit, and its limit.
    bool has_precision = cJSON_IsNumber(nodes[KEY_PRECISION]);
    bool has_sprt = cJSON_IsObject(nodes[KEY_SPRT]);
    series->has_sprt &= !has_precision;
    if (nodes[KEY_PRECISION] || has_sprt)
        series->precision = own->values[KEY_PRECISION].real;
    if (nodes[KEY_GAMES_PER_MATCH] || has_precision || has_sprt)
        series->games = (uint64_t)own->values[KEY_GAMES_PER_MATCH].integer;

    if (nodes[KEY_OPENINGS_ORDER])
        series->shuffled = own->values[KEY_OPENINGS_ORDER].integer == ORDER_SHUFFLED;
    if (nodes[KEY_OPENING_PLIES])
        series->opening_plies = (int)own->values[KEY_OPENING_PLIES].integer;
    if (nodes[KEY_SEATS] || nodes[KEY_PUBLISHED])
        series->rotate = nodes[KEY_SEATS] && own->values[KEY_SEATS].integer == SEATS_ROTATE;
    return (!nodes[KEY_PUBLISHED] ||
            read_published(reader, nodes[KEY_PUBLISHED], &series->published)) &&
           (!nodes[KEY_EXPECT] || read_expect(reader, nodes[KEY_EXPECT], &series->expect)) &&
           (!nodes[KEY_SPRT] || read_sprt(reader, nodes[KEY_SPRT], series)) &&
           (!nodes[KEY_OPENINGS] || openings_read(reader, nodes[KEY_OPENINGS], &entry->book));
}

static bool check_goals(const Reader *reader, const Fields *fields, const Series *series,
                        const Game *game) {
    if (game->players != 2 && series->published.given)
        return reader_refuse(reader, fields->nodes[KEY_PUBLISHED],
                             "a published result needs exactly two players, and %s has %d",
                             game->spec, game->players);
    if (series->has_sprt && series->precision > 0)
        return reader_refuse(reader, fields->nodes[KEY_SPRT],
                             "an SPRT and a precision each decide when a match ends; keep one");
    if (series->expect.has_min_points && !game->has_points)
        return reader_refuse(reader, cJSON_GetObjectItem(fields->nodes[KEY_EXPECT], "min_points"),
                             "%s has no competition points; use min_score", game->spec);
    return !series->has_sprt ||
           sprt_check(&series->sprt, 2 * seating_orders(game->players, series->rotate) + 1,
                      reader->error) ||
           reader_blame(reader, fields->nodes[KEY_SPRT]);
}

// An entry on one game, while its players are chosen.
typedef struct {
    const Reader *reader;
    const Entry *entry;
    GPtrArray *candidates[MAX_SEATS]; // of Members, for each place in the entry's `players`
    Series series;
    const Game *game;
    bool game_varies; // with a variable
    int lineup[MAX_SEATS];
} Expansion;

static Rows add_swept(const Expansion *self, const Swept *point) {
    GArray *swept = self->reader->plan->swept;
    Rows rows = {(int)swept->len};
    for (; point && point[rows.count].owner && !self->entry->tuned; rows.count++)
        g_array_append_val(swept, point[rows.count]);
    return rows;
}

// Another combination of the variables may have added it already.
static bool join(const Expansion *self, Member *member) {
    const Reader *reader = self->reader;
    GArray *entrants = reader->plan->entrants;
    for (guint i = 0; !member->joined && i < entrants->len; i++)
        if (strcmp(plan_entrant(reader->plan, (int)i)->label, member->entrant.label) == 0)
            member->joined = (int)i + 1;
    if (member->joined)
        return g_str_equal(plan_entrant(reader->plan, member->joined - 1)->spec,
                           member->entrant.spec) ||
               error_input(reader->error,
                           "duplicate player \"%.200s\"; give each a name of its own",
                           member->entrant.label);
    member->entrant.swept = add_swept(self, member->point);
    member->joined = (int)g_array_append_val(entrants, member->entrant)->len;
    return entrants->len <= MAX_ENTRANTS ||
           error_input(reader->error, "too many players; allowed: %d", MAX_ENTRANTS);
}

// Checks that the member can play there, and adds it to the plan if it is new.
static bool seat(Expansion *self, Member *member, int place) {
    const Reader *reader = self->reader;
    const cJSON *lineup = self->entry->fields.nodes[KEY_PLAYERS];
    if (!roster_check(reader, member, self->game,
                      self->series.opening_plies || self->series.openings.count) ||
        (!member->joined && !join(self, member)))
        return reader_blame(reader, lineup                ? cJSON_GetArrayItem(lineup, place)
                                    : member->declaration ? member->declaration
                                                          : self->entry->node);
    self->lineup[place] = member->joined - 1;
    return true;
}

static bool has_room(const Expansion *self) {
    const Plan *plan = self->reader->plan;
    return plan_count_matches(plan, &self->series) <= (uint64_t)(MAX_MATCHES - plan->match_count) ||
           reader_refuse(self->reader, self->entry->node,
                         "too many matches; allowed: %d, with sweeps and tournaments expanded",
                         MAX_MATCHES);
}

static bool add_series(Expansion *self) {
    Plan *plan = self->reader->plan;
    if (plan_chooses(plan) && (plan->series->len || self->game_varies))
        return reader_refuse(self->reader, self->entry->node,
                             "a race or a league is on one game; play one for each");
    if (!has_room(self))
        return false;
    plan->match_count += (int)plan_count_matches(plan, &self->series);
    g_array_append_val(plan->series, self->series);
    self->series.lineups = (Rows){(int)plan->lineups->len};
    return true;
}

// A match that a variable leaves as it is would only play the same games again.
static bool is_new_lineup(const Expansion *self) {
    int key[2 + MAX_SEATS] = {self->entry->node->valueint, self->series.variant};
    memcpy(key + 2, self->lineup, (size_t)self->game->players * sizeof *key);
    const Variables *variables = self->reader->variables;
    return !variables->count || g_hash_table_add(variables->lineups, g_bytes_new(key, sizeof key));
}

// Every way to fill the places from `place` on, each with one of its candidates. A tournament has
// the same candidates for all, and takes them in ascending order from `first`.
static bool add_lineups(Expansion *self, int place, guint first) {
    const Plan *plan = self->reader->plan;
    if (place == self->game->players) {
        if (!is_new_lineup(self))
            return true;
        g_array_append_vals(plan->lineups, self->lineup, (guint)place);
        self->series.lineups.count += place;
        return has_room(self);
    }
    const GPtrArray *candidates =
        plan->tournament ? self->reader->members : self->candidates[place];
    guint end = plan->tournament == TOURNAMENT_GAUNTLET && !place ? 1 : candidates->len;
    for (guint i = first; i < end; i++)
        if (!seat(self, candidates->pdata[i], place) ||
            !add_lineups(self, place + 1, plan->tournament ? i + 1 : 0))
            return false;
    return true;
}

static bool add_matches(Expansion *self) {
    const Entry *entry = self->entry;
    // With variables, a tournament's players are only some of the plan's, so it lists its meetings.
    if (entry->fields.nodes[KEY_PLAYERS] ||
        (self->reader->variables->count && !plan_chooses(self->reader->plan)))
        return add_lineups(self, 0, 0) && (!self->series.lineups.count || add_series(self));
    bool ok = true;
    for (guint i = 0; ok && entry->tuned && i < entry->opponents->len; i++) {
        for (int place = 0; ok && place < self->game->players; place++)
            ok = seat(self, place ? entry->opponents->pdata[i] : entry->tuned, place);
        ok = ok && add_lineups(self, self->game->players, 0) && add_series(self);
    }
    for (guint i = 0; ok && !entry->tuned && i < self->reader->members->len; i++)
        ok = seat(self, self->reader->members->pdata[i], 0);
    return ok && (entry->tuned || add_series(self));
}

static bool expand_on(Expansion *self, int variant, const Swept *point) {
    const Reader *reader = self->reader;
    const Entry *entry = self->entry;
    const Game *game = self->game = plan_variant(reader->plan, variant)->game;
    self->series = entry->series;
    self->series.variant = variant;
    self->series.swept = add_swept(self, point);
    self->series.lineups.first = (int)reader->plan->lineups->len;
    const cJSON *lineup = entry->fields.nodes[KEY_PLAYERS];
    int count = lineup ? cJSON_GetArraySize(lineup) : (int)reader->members->len;
    if (lineup ? count != game->players : count < game->players && !entry->tuned)
        return reader_refuse(reader, lineup ? lineup : entry->node,
                             "found %d player%s, but %s needs %d", count, count == 1 ? "" : "s",
                             game->spec, game->players);
    return check_goals(reader, &entry->fields, &self->series, game) &&
           openings_give(reader, &entry->fields, entry->book, &self->series) && add_matches(self);
}

// Finds the one variant for an unfinished spec, or adds it.
static bool find_variant(const Expansion *self, Spec *spec, int *variant, Error *error) {
    Plan *plan = self->reader->plan;
    g_autofree char *text = paths_finish_spec(spec, self->reader->folder, error)
                                ? spec_format(spec, SPEC_FULL, error)
                                : NULL;
    for (*variant = 0; text && *variant < (int)plan->variants->len; ++*variant)
        if (strcmp(plan_variant(plan, *variant)->spec, text) == 0)
            return true;
    if (*variant == MAX_GAME_VARIANTS)
        return error_input(error, "too many variants of games; allowed: %d", MAX_GAME_VARIANTS);
    Game *game = text ? game_create(spec, error) : NULL;
    if (!game)
        return false;
    int named = cJSON_GetArraySize(self->entry->fields.nodes[KEY_PLAYERS]);
    if (game_is_unloaded(game) && named <= MAX_PLAYERS) // a dry run cannot ask it
        game->players = MAX(game->players, named);
    plan_add_variant(plan, text, game);
    return true;
}

static bool expand_game(Expansion *self, const cJSON *node) {
    const Reader *reader = self->reader;
    g_auto(Sweep) sweep = {0};
    bool ok = sweep_read(reader, node, &reader->plan->plugins->match_games, &sweep);
    self->game_varies = sweep.used;
    for (int i = 0, variant; ok && i < sweep.count; i++) {
        g_auto(Spec) spec = sweep_spec(&sweep, i);
        ok = openings_set_size(reader, &self->entry->fields, self->entry->book, &spec) &&
             (find_variant(self, &spec, &variant, reader->error) || reader_blame(reader, node)) &&
             expand_on(self, variant, sweep_point(reader, &sweep, i, spec.schema->name));
    }
    return ok;
}

bool entry_expand(const Reader *reader, const Entry *entry) {
    Expansion self = {reader, entry};
    const cJSON *lineup = entry->fields.nodes[KEY_PLAYERS], *games = entry->fields.nodes[KEY_GAME];
    if (lineup && !cJSON_IsArray(lineup))
        return reader_found(reader, lineup, LIST_OF_PLAYERS);
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (int i = 0; i < MAX_SEATS && cJSON_GetArrayItem(lineup, i); i++) {
        g_ptr_array_add(lists, self.candidates[i] = g_ptr_array_new());
        if (!roster_find(reader, cJSON_GetArrayItem(lineup, i), self.candidates[i]))
            return false;
    }
    if (!games)
        return reader_refuse(reader, entry->node,
                             "the key \"game\" is missing; add one such as \"game\": \"%s\"",
                             reader->plan->plugins->match_games.at(0)->name);
    int before = reader->plan->match_count;
    bool is_list = cJSON_IsArray(games) && games->child;
    for (const cJSON *game = is_list ? games->child : games; game;
         game = is_list ? game->next : NULL)
        if (!expand_game(&self, game))
            return false;
    int count = (reader->plan->match_count - before) * reader->variables->combinations;
    bool published = entry->series.published.given;
    return count == 1 || entry->tuned || !(published || entry->series.expect.has_signature) ||
           reader_refuse(reader, entry->fields.nodes[published ? KEY_PUBLISHED : KEY_EXPECT],
                         "%s is of one match, but here are %d; write each out under \"matches\"",
                         published ? "a published result" : "a signature", count);
}
