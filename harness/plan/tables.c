#include "harness/plan/tables.h"

#include <inttypes.h>

// clang-format off
#define TYPE_OF(value) _Generic(value, bool: FIELD_BOOLEAN, int: FIELD_INT, unsigned: FIELD_INT, \
                                uint64_t: FIELD_COUNT, double: FIELD_REAL, const char *: FIELD_TEXT)
#define FIELD(name, Row, member, ...) \
    {name, TYPE_OF(((Row *)NULL)->member), offsetof(Row, member), __VA_ARGS__}

static const PlanTable tables[] = {
    {"plans", NULL, 0, {
        FIELD("name", Plan, name, DECIDES),
        FIELD("description", Plan, description, REMARKS),
        FIELD("seed", Plan, seed, DECIDES),
        FIELD("tournament", Plan, tournament, DECIDES),
        FIELD("tuned_player", Plan, tuning.player, DESCRIBES),
        FIELD("self_play", Plan, tuning.self_play, DECIDES),
        FIELD("games", Plan, budget, DECIDES),
        FIELD("check_games", Plan, check_games, DECIDES),
        FIELD("reusable", Plan, is_reusable, REMARKS)}},
    {"plan_games", "game", offsetof(Plan, variants), {
        FIELD("spec", GameVariant, spec, DESCRIBES),
        FIELD("name", GameVariant, name, REMARKS),
        FIELD("seat_names", GameVariant, seat_names, REMARKS),
        FIELD("scores", GameVariant, has_scores, REMARKS),
        FIELD("random_start", GameVariant, has_random_start, REMARKS),
        FIELD("from_plugin", GameVariant, from_plugin, REMARKS),
        FIELD("identity", GameVariant, identity, DIGESTS)}},
    {"plan_players", "player", offsetof(Plan, entrants), {
        FIELD("label", Entrant, label, DECIDES),
        FIELD("spec", Entrant, spec, DESCRIBES),
        FIELD("first_swept", Entrant, swept.first, REMARKS),
        FIELD("swept", Entrant, swept.count, DECIDES),
        FIELD("identity", Entrant, identity, DIGESTS)}},
    {"plan_openings", "opening", offsetof(Plan, openings), {{"position", FIELD_TEXT}}},
    {"plan_series", "series of matches", offsetof(Plan, series), {
        FIELD("game", Series, variant, DECIDES),
        FIELD("first_swept", Series, swept.first, REMARKS),
        FIELD("swept", Series, swept.count, DECIDES),
        FIELD("first_opening", Series, openings.first, DECIDES),
        FIELD("openings", Series, openings.count, DECIDES),
        FIELD("first_seat", Series, lineups.first, REMARKS),
        FIELD("seats", Series, lineups.count, DECIDES),
        FIELD("games_per_match", Series, games, DECIDES),
        FIELD("rotate", Series, rotate, DECIDES),
        FIELD("shuffled", Series, shuffled, DECIDES),
        FIELD("opening_plies", Series, opening_plies, DECIDES),
        FIELD("published", Series, published.given, DECIDES),
        FIELD("published_kind", Series, published.kind, DECIDES),
        FIELD("published_wins", Series, published.wins, DECIDES),
        FIELD("published_draws", Series, published.draws, DECIDES),
        FIELD("published_games", Series, published.games, DECIDES),
        FIELD("published_score", Series, published.score, DECIDES),
        FIELD("published_seconds", Series, published.seconds, DECIDES),
        FIELD("has_min_score", Series, expect.has_min_score, DECIDES),
        FIELD("min_score", Series, expect.min_score, DECIDES),
        FIELD("has_max_score", Series, expect.has_max_score, DECIDES),
        FIELD("max_score", Series, expect.max_score, DECIDES),
        FIELD("has_min_points", Series, expect.has_min_points, DECIDES),
        FIELD("min_points", Series, expect.min_points, DECIDES),
        FIELD("has_signature", Series, expect.has_signature, DECIDES),
        FIELD("signature", Series, expect.signature, DECIDES),
        FIELD("signature_version", Series, expect.signature_version, DECIDES),
        FIELD("has_max_forfeits", Series, expect.has_max_forfeits, DECIDES),
        FIELD("max_forfeits", Series, expect.max_forfeits, DECIDES),
        FIELD("sprt", Series, has_sprt, DECIDES),
        FIELD("elo0", Series, sprt.elo0, DECIDES),
        FIELD("elo1", Series, sprt.elo1, DECIDES),
        FIELD("alpha", Series, sprt.alpha, DECIDES),
        FIELD("beta", Series, sprt.beta, DECIDES),
        FIELD("model", Series, sprt.model, DECIDES),
        FIELD("precision", Series, precision, DECIDES),
        FIELD("seed_offset", Series, seed_offset, DECIDES)}},
    {"plan_seats", "listed seat", offsetof(Plan, lineups), {{"player", FIELD_INT}}},
    {"plan_sweeps", "swept value", offsetof(Plan, swept), {
        FIELD("owner", Swept, owner, DECIDES),
        FIELD("parameter", Swept, parameter, DECIDES),
        FIELD("value", Swept, value, DECIDES)}},
    {"plan_ranges", "range", offsetof(Plan, ranges), {
        FIELD("name", TunedRange, name, DECIDES),
        FIELD("low", TunedRange, low, DECIDES),
        FIELD("high", TunedRange, high, DECIDES),
        FIELD("start", TunedRange, start, DECIDES),
        FIELD("whole", TunedRange, whole, DECIDES),
        FIELD("switch", TunedRange, is_switch, DECIDES),
        FIELD("at", TunedRange, at, REMARKS),
        FIELD("length", TunedRange, length, REMARKS)}},
    {"plan_plugins", "plug-in", offsetof(Plan, plugin_files), {
        FIELD("path", PlanFile, path, DESCRIBES),
        FIELD("content", PlanFile, content, DIGESTS)}},
    {"plan_files", "file", offsetof(Plan, files), {
        FIELD("path", PlanFile, path, REMARKS),
        FIELD("content", PlanFile, content, REMARKS),
        FIELD("reader", PlanFile, reader, REMARKS),
        FIELD("size", PlanFile, size, REMARKS),
        FIELD("modified", PlanFile, modified, REMARKS),
        FIELD("variables", PlanFile, variables, REMARKS),
        FIELD("names", PlanFile, names, REMARKS)}},
};
// clang-format on

const PlanTable *plan_table(int index) {
    return index < (int)COUNT_OF(tables) ? &tables[index] : NULL;
}

static GArray *array_of(const Plan *plan, const PlanTable *table) {
    return G_STRUCT_MEMBER(GArray *, plan, table->array);
}

int plan_table_rows(const Plan *plan, const PlanTable *table) {
    return table->array ? (int)array_of(plan, table)->len : 1;
}

char *plan_table_row(const Plan *plan, const PlanTable *table, int index) {
    if (!table->array)
        return (char *)plan;
    GArray *array = array_of(plan, table);
    return array->data + (size_t)index * g_array_get_element_size(array);
}

char *plan_table_add(Plan *plan, const PlanTable *table) {
    int index = plan_table_rows(plan, table);
    if (table->array)
        g_array_set_size(array_of(plan, table), (guint)index + 1);
    return plan_table_row(plan, table, index);
}

static const size_t sizes[] = {sizeof(bool), sizeof(int), sizeof(uint64_t), sizeof(double)};

void plan_copy_tables(Plan *plan, const Plan *source) {
    for (const PlanTable *table = tables; table < tables + COUNT_OF(tables); table++)
        for (int i = 0; i < plan_table_rows(source, table); i++) {
            char *row = plan_table_add(plan, table), *original = plan_table_row(source, table, i);
            for (const PlanField *field = table->fields; field->name; field++)
                if (field->type == FIELD_TEXT)
                    G_STRUCT_MEMBER(char *, row, field->offset) =
                        plan_copy(plan, G_STRUCT_MEMBER(char *, original, field->offset));
                else
                    memcpy(row + field->offset, original + field->offset, sizes[field->type]);
        }
}

static uint64_t hash_field(uint64_t hash, const PlanField *field, const char *row) {
    if (field->type != FIELD_TEXT)
        return hash_bytes(hash, row + field->offset, sizes[field->type]);
    const char *text = G_STRUCT_MEMBER(const char *, row, field->offset);
    return hash_bytes(hash, text ? text : "", text ? strlen(text) + 1 : 0);
}

uint64_t plan_hash(const Plan *plan) {
    uint64_t hash = 0;
    for (const PlanTable *table = tables; table < tables + COUNT_OF(tables); table++) {
        for (int i = 0; i < plan_table_rows(plan, table); i++)
            for (const PlanField *field = table->fields; field->name; field++)
                if (field->role == DECIDES || field->role == DIGESTS)
                    hash = hash_field(hash, field, plan_table_row(plan, table, i));
        hash = hash_add(hash, table->array);
    }
    return hash;
}

static void append_field(GString *text, const PlanField *field, const char *row) {
    const void *value = row + field->offset;
    if (field->type == FIELD_BOOLEAN)
        g_string_append(text, *(const bool *)value ? "true" : "false");
    else if (field->type == FIELD_INT)
        g_string_append_printf(text, "%d", *(const int *)value);
    else if (field->type == FIELD_COUNT)
        g_string_append_printf(text, "%" PRIu64, *(const uint64_t *)value);
    else if (field->type == FIELD_REAL)
        g_string_append_printf(text, "%.15g", *(const double *)value);
    else
        g_string_append_printf(text, "%.400s",
                               *(char *const *)value ? *(char *const *)value : "absent");
}

static char *describe_rows(const PlanTable *table, int index, const char *before, const char *now) {
    for (const PlanField *field = table->fields; field->name; field++) {
        if (field->role >= DIGESTS || hash_field(0, field, before) == hash_field(0, field, now))
            continue;
        GString *text = g_string_new(NULL);
        if (table->noun)
            g_string_printf(text, "%s %d: ", table->noun, index + 1);
        g_string_append_printf(text, "%s was ", field->name);
        append_field(text, field, before);
        g_string_append(text, ", and is now ");
        append_field(text, field, now);
        return g_string_free(text, false);
    }
    return NULL;
}

char *plan_describe_difference(const Plan *before, const Plan *now) {
    char *text = NULL;
    for (const PlanTable *table = tables; !text && table->array != offsetof(Plan, files); table++) {
        int old_rows = plan_table_rows(before, table), rows = plan_table_rows(now, table);
        if (old_rows != rows)
            return g_strdup_printf("it had %d %s, and now has %d", old_rows,
                                   table->name + strlen("plan_"), rows);
        for (int i = 0; !text && i < rows; i++)
            text = describe_rows(table, i, plan_table_row(before, table, i),
                                 plan_table_row(now, table, i));
    }
    return text;
}

static bool describe_stand_in(Plan *plan, const GameVariant *variant, Error *error) {
    Game *game = variant->game;
    char *names = plan_copy(plan, variant->seat_names);
    for (game->players = 0; names && game->players < MAX_SEATS; game->players++)
        game->seat_names[game->players] = strsep(&names, "\n");
    game->has_scores = variant->has_scores;
    game->has_random_start = variant->has_random_start;
    g_free(game->spec);
    game->spec = g_strdup(variant->name);
    return game->players >= 2 || error_broken(error, "it has no seats");
}

static bool take_rules(GameVariant *variant, const Plugins *loaded, Error *error) {
    Game *stored = variant->game;
    const Schema *schema = catalog_find(&loaded->games, stored->type->schema.name, error);
    if (!schema || schema->is_unloaded || schema->gives_way)
        return true;
    Game *game = game_open_from(&loaded->games, variant->spec, NULL, error);
    bool fits =
        game && ((game->players == stored->players && game->has_scores == stored->has_scores) ||
                 error_input(error, "its seats or its scores have changed"));
    game_close(fits ? stored : game);
    if (fits)
        variant->game = game;
    else
        error_append(error, "; load the plug-in that played the run, or none");
    return fits;
}

bool plan_open_games(Plan *plan, const Plugins *loaded, Error *error) {
    for (guint i = 0; i < plan->plugin_files->len; i++)
        if (!plugins_add(plan->plugins, g_array_index(plan->plugin_files, PlanFile, i).path, error))
            return false;
    for (guint i = 0; i < plan->variants->len; i++) {
        GameVariant *variant = plan_variant(plan, (int)i);
        if (!variant->from_plugin || plugins_claim_game(plan->plugins, variant->spec, error))
            variant->game = game_open_from(&plan->plugins->match_games, variant->spec, NULL, error);
        if (!variant->game || (variant->game->type->schema.is_unloaded &&
                               !(describe_stand_in(plan, variant, error) &&
                                 (!loaded || take_rules(variant, loaded, error)))))
            return error_at(error, "the stored game %s", variant->name);
    }
    return true;
}
