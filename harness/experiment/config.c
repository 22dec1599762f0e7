#include "harness/experiment/config.h"

#include "harness/experiment/expand.h"
#include "harness/experiment/goals.h"
#include "harness/experiment/openings.h"
#include "harness/experiment/paths.h"
#include "harness/experiment/plugin_keys.h"
#include "harness/experiment/roster.h"
#include "harness/experiment/sweep_reader.h"
#include "harness/experiment/tuning_reader.h"
#include "harness/seed.h"

// A seed may be in quotes, since many JSON tools round large numbers.
static bool read_seed(const Reader *reader, const cJSON *node) {
    char room[WHOLE_TEXT];
    if (!node->valuestring)
        return reader_found(reader, node, "a whole number");
    const char *text = cJSON_IsNumber(node) ? config_tree_whole(node, room) : node->valuestring;
    return seed_parse(text, &reader->experiment->seed, reader->error) || reader_blame(reader, node);
}

static bool read_logs(const Reader *reader, const cJSON *node) {
    if (!*node->valuestring)
        return reader_found(reader, node, "a folder's path");
    reader->experiment->logs =
        reader_keep(reader, paths_join(reader->folder, node->valuestring, reader->error));
    return reader->experiment->logs;
}

static bool read_heading(const Reader *reader, const Fields *fields) {
    Experiment *experiment = reader->experiment;
    const cJSON *name = fields->nodes[KEY_NAME], *description = fields->nodes[KEY_DESCRIPTION];
    if (name && !cJSON_IsString(name))
        return reader_found(reader, name, "text");
    if (name && !roster_check_name(reader, name, name->valuestring))
        return false;
    if (name)
        experiment->name = reader_copy(reader, name->valuestring);
    if (description)
        experiment->description = reader_copy(reader, description->valuestring);
    if (!experiment->name || (description && !experiment->description))
        return false;
    experiment->record_moves = fields->values[KEY_RECORD_MOVES].integer;
    experiment->pin = fields->values[KEY_PIN].integer;
    experiment->reuse = fields->values[KEY_REUSE].integer;
    if (fields->nodes[KEY_LOGS] && reader->folder && !read_logs(reader, fields->nodes[KEY_LOGS]))
        return false;
    experiment->seed = 1;
    if (fields->nodes[KEY_SEED] && !read_seed(reader, fields->nodes[KEY_SEED]))
        return false;
    if (reader->overrides.has_seed)
        experiment->seed = reader->overrides.seed;
    return true;
}

static bool read_swept(const Reader *reader, const cJSON *list, int players, Match *match) {
    if (!cJSON_IsArray(list))
        return reader_found(reader, list, "a list");
    match->swept = reader_allocate(reader, (size_t)cJSON_GetArraySize(list), sizeof *match->swept);
    for (const cJSON *item = list->child; match->swept && item; item = item->next) {
        Fields fields;
        if (!keys_read(reader, item, IN_SWEPT, &fields))
            return false;
        Swept *swept = &match->swept[match->swept_count++];
        *swept = (Swept){(int)fields.values[KEY_PLAYER].integer - 1,
                         reader_copy(reader, fields.nodes[KEY_OWNER]->valuestring),
                         reader_copy(reader, fields.nodes[KEY_PARAMETER]->valuestring),
                         reader_copy(reader, fields.nodes[KEY_VALUE]->valuestring)};
        if (swept->player >= players)
            return reader_found(reader, fields.nodes[KEY_PLAYER], "one of the match's players");
        if (!swept->owner || !swept->parameter || !swept->value)
            return false;
    }
    return match->swept != NULL;
}

// Lays what one object says over the entry.
static bool apply(const Reader *reader, const Fields *own, Entry *entry) {
    Match *match = &entry->match;
    const cJSON *const *nodes = own->nodes;
    for (int id = 0; id < KEY_COUNT; id++)
        if (nodes[id])
            entry->fields.nodes[id] = nodes[id];
    if (!goals_read(reader, own, match) ||
        (nodes[KEY_OPENINGS] && !openings_read(reader, nodes[KEY_OPENINGS], &entry->book)) ||
        (nodes[KEY_SWEPT] && nodes[KEY_PLAYERS] &&
         !read_swept(reader, nodes[KEY_SWEPT], cJSON_GetArraySize(nodes[KEY_PLAYERS]), match)))
        return false;
    if (nodes[KEY_OPENINGS_ORDER])
        match->shuffled = own->values[KEY_OPENINGS_ORDER].integer == ORDER_SHUFFLED;
    if (nodes[KEY_OPENING_PLIES])
        match->opening_plies = (int)own->values[KEY_OPENING_PLIES].integer;

    // A limit meant for ordinary matches must not cut a match's own SPRT or precision short.
    if (nodes[KEY_GAMES_PER_MATCH] || cJSON_IsNumber(nodes[KEY_PRECISION]) ||
        (nodes[KEY_SPRT] && match->has_sprt))
        match->games = (uint64_t)own->values[KEY_GAMES_PER_MATCH].integer;
    if (reader->overrides.precision > 0) {
        match->precision = reader->overrides.precision;
        match->games = 0;
    }
    if (reader->overrides.games)
        match->games = reader->overrides.games;

    if (nodes[KEY_SEATS])
        match->rotate = own->values[KEY_SEATS].integer == SEATS_ROTATE;
    else if (match->published.given)
        match->rotate = false;
    return true;
}

// A published count and a signature each belong to one match.
static bool expand(const Reader *reader, const Entry *entry) {
    int before = reader->experiment->match_count;
    if (!expand_entry(reader, entry))
        return false;
    int count = reader->experiment->match_count - before;
    bool published = entry->match.published.given;
    return count == 1 || !(published || entry->match.expect.has_signature) ||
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
    const Catalog *games = reader->experiment->catalogs.games;
    Sweep unused;
    if (!cJSON_IsArray(game))
        return !game || sweep_read(reader, game, games, &unused);
    for (const cJSON *item = game->child; item; item = item->next)
        if (!sweep_read(reader, item, games, &unused))
            return false;
    return true;
}

// A stored tournament lists the swept values of all its players, in their order.
static bool read_roster_sweeps(const Reader *reader, const cJSON *list) {
    Match all = {0};
    if (!read_swept(reader, list, reader->arena->member_count, &all))
        return false;
    for (Swept *swept = all.swept; swept < all.swept + all.swept_count; swept++) {
        SweepPoint *point =
            swept->player == NOBODY ? NULL : &reader->arena->members[swept->player].point;
        if (!point || (point->count && point->values + point->count != swept))
            return reader_found(reader, list, "the values of each player together");
        point->values = point->count++ ? point->values : swept;
    }
    return true;
}

bool config_read(const Reader *reader) {
    const cJSON *root = reader->tree.root;
    Fields fields;
    Entry defaults = {.match.rotate = true};
    if (!keys_read(reader, root, IN_CONFIG, &fields) || !read_heading(reader, &fields) ||
        !plugin_keys_read(reader, &fields) || !check_game(reader, fields.nodes[KEY_GAME]) ||
        !apply(reader, &fields, &defaults) ||
        (fields.nodes[KEY_ROSTER] && !roster_declare(reader, fields.nodes[KEY_ROSTER])) ||
        (fields.nodes[KEY_SWEPT] && !read_roster_sweeps(reader, fields.nodes[KEY_SWEPT])))
        return false;
    if (fields.nodes[KEY_TUNE])
        return tuning_read(reader, fields.nodes[KEY_TUNE], &defaults);
    const cJSON *matches = fields.nodes[KEY_MATCHES], *tournament = fields.nodes[KEY_TOURNAMENT];
    if (matches && tournament)
        return reader_refuse(reader, tournament, "found \"matches\" too; keep one of the two");
    if (!matches && !tournament)
        return reader_refuse(
            reader, root, "nothing to play; add \"matches\", or \"tournament\": \"round-robin\"");
    KeyId kind = tournament ? KEY_TOURNAMENT : KEY_EXPANDED_FROM;
    if (fields.nodes[kind])
        reader->experiment->tournament = (Tournament)(fields.values[kind].integer + 1);
    defaults.node = tournament;
    reader->arena->drew_tournament = tournament != NULL;
    return matches ? read_matches(reader, matches, &defaults) : expand(reader, &defaults);
}
