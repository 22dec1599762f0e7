#include "harness/config/config.h"

#include "harness/config/expand.h"
#include "harness/config/goals.h"
#include "harness/config/openings.h"
#include "harness/config/roster.h"
#include "harness/config/sweep_reader.h"
#include "harness/config/tuning_reader.h"
#include "harness/support/paths.h"
#include "harness/support/seed.h"

// A seed may be in quotes, since many JSON tools round large numbers.
static bool read_seed(const Reader *reader, const cJSON *node) {
    char room[WHOLE_TEXT];
    if (!node->valuestring)
        return reader_found(reader, node, "a whole number");
    const char *text = cJSON_IsNumber(node) ? config_tree_whole(node, room) : node->valuestring;
    return seed_parse(text, &reader->plan->seed, reader->error) || reader_blame(reader, node);
}

static bool read_logs(const Reader *reader, const cJSON *node) {
    if (!*node->valuestring)
        return reader_found(reader, node, "a folder's path");
    reader->plan->logs =
        reader_keep(reader, paths_join(reader->folder, node->valuestring, reader->error));
    return reader->plan->logs;
}

static bool read_heading(const Reader *reader, const Fields *fields) {
    Plan *plan = reader->plan;
    const cJSON *name = fields->nodes[KEY_NAME], *description = fields->nodes[KEY_DESCRIPTION];
    if (name && !cJSON_IsString(name))
        return reader_found(reader, name, "text");
    if (name && !roster_check_name(reader, name, name->valuestring))
        return false;
    if (name)
        plan->name = reader_copy(reader, name->valuestring);
    if (description)
        plan->description = reader_copy(reader, description->valuestring);
    plan->record_moves = fields->values[KEY_RECORD_MOVES].integer;
    plan->pin = fields->values[KEY_PIN].integer;
    plan->reuse = fields->values[KEY_REUSE].integer;
    return (!fields->nodes[KEY_LOGS] || read_logs(reader, fields->nodes[KEY_LOGS])) &&
           (!fields->nodes[KEY_SEED] || read_seed(reader, fields->nodes[KEY_SEED]));
}

static bool read_plugin(const Reader *reader, const cJSON *node) {
    if (!cJSON_IsString(node))
        return reader_found(reader, node, "the path of a .c or .so file, or a list of them");
    g_autofree char *path =
        paths_resolve(reader->folder, node->valuestring, PARAM_FILE, reader->error);
    return (path && plugins_add(reader->plan->plugins, path, reader->error)) ||
           reader_blame(reader, node);
}

static bool read_plugins(const Reader *reader, const cJSON *plugins) {
    if (!cJSON_IsArray(plugins))
        return !plugins || read_plugin(reader, plugins);
    for (const cJSON *node = plugins->child; node; node = node->next)
        if (!read_plugin(reader, node))
            return false;
    return true;
}

// Lays what one object says over the entry.
static bool apply(const Reader *reader, const Fields *own, Entry *entry) {
    Series *series = &entry->series;
    const cJSON *const *nodes = own->nodes;
    for (int id = 0; id < KEY_COUNT; id++)
        if (nodes[id])
            entry->fields.nodes[id] = nodes[id];
    if (!goals_read(reader, own, series) ||
        (nodes[KEY_OPENINGS] && !openings_read(reader, nodes[KEY_OPENINGS], &entry->book)))
        return false;
    if (nodes[KEY_OPENINGS_ORDER])
        series->shuffled = own->values[KEY_OPENINGS_ORDER].integer == ORDER_SHUFFLED;
    if (nodes[KEY_OPENING_PLIES])
        series->opening_plies = (int)own->values[KEY_OPENING_PLIES].integer;

    // A limit meant for ordinary matches must not cut a match's own SPRT or precision short.
    if (nodes[KEY_GAMES_PER_MATCH] || cJSON_IsNumber(nodes[KEY_PRECISION]) ||
        (nodes[KEY_SPRT] && series->has_sprt))
        series->games = (uint64_t)own->values[KEY_GAMES_PER_MATCH].integer;
    if (nodes[KEY_SEATS])
        series->rotate = own->values[KEY_SEATS].integer == SEATS_ROTATE;
    else if (series->published.given)
        series->rotate = false;
    return true;
}

// A published count and a signature each belong to one match.
static bool expand(const Reader *reader, const Entry *entry) {
    int before = reader->plan->match_count;
    if (!expand_entry(reader, entry))
        return false;
    int count = reader->plan->match_count - before;
    bool published = entry->series.published.given;
    return count == 1 || !(published || entry->series.expect.has_signature) ||
           reader_refuse(reader, entry->fields.nodes[published ? KEY_PUBLISHED : KEY_EXPECT],
                         "%s is of one match, but here are %d; write each out under \"matches\"",
                         published ? "a published result" : "a signature", count);
}

static bool read_matches(const Reader *reader, const cJSON *matches, const Entry *defaults) {
    if (!cJSON_IsArray(matches) || !matches->child)
        return reader_found(reader, matches, "a list of matches, such as [{\"players\": [...]}]");
    if (cJSON_GetArraySize(matches) > MAX_MATCHES)
        return reader_refuse(reader, matches, "too many matches; allowed: %d", MAX_MATCHES);
    for (const cJSON *node = matches->child; node; node = node->next) {
        Fields own;
        Entry entry = *defaults;
        entry.node = node;
        if (!keys_read(reader, node, IN_MATCH, &own) || !apply(reader, &own, &entry) ||
            !expand(reader, &entry))
            return false;
    }
    return true;
}

// A slip in it is worth knowing of even if every match names its own.
static bool check_game(const Reader *reader, const cJSON *game) {
    const Catalog *games = &reader->plan->plugins->match_games;
    Sweep unused;
    if (!cJSON_IsArray(game))
        return !game || sweep_read(reader, game, games, &unused);
    for (const cJSON *item = game->child; item; item = item->next)
        if (!sweep_read(reader, item, games, &unused))
            return false;
    return true;
}

bool config_read(const Reader *reader) {
    const cJSON *root = reader->tree.root;
    Fields fields;
    Entry defaults = {.series.rotate = true};
    if (!keys_read(reader, root, IN_CONFIG, &fields) || !read_heading(reader, &fields) ||
        !read_plugins(reader, fields.nodes[KEY_PLUGINS]) ||
        !check_game(reader, fields.nodes[KEY_GAME]) || !apply(reader, &fields, &defaults) ||
        (fields.nodes[KEY_ROSTER] && !roster_declare(reader, fields.nodes[KEY_ROSTER])))
        return false;
    if (fields.nodes[KEY_TUNE])
        return tuning_read(reader, fields.nodes[KEY_TUNE], &defaults);
    const cJSON *matches = fields.nodes[KEY_MATCHES], *tournament = fields.nodes[KEY_TOURNAMENT];
    if (matches && tournament)
        return reader_refuse(reader, tournament, "found \"matches\" too; keep one of the two");
    if (!matches && !tournament)
        return reader_refuse(
            reader, root, "nothing to play; add \"matches\", or \"tournament\": \"round-robin\"");
    if (tournament)
        reader->plan->tournament = (Tournament)(fields.values[KEY_TOURNAMENT].integer + 1);
    defaults.node = tournament;
    return matches ? read_matches(reader, matches, &defaults) : expand(reader, &defaults);
}
