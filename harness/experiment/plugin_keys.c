#include "harness/experiment/plugin_keys.h"

#include <stdlib.h>

#include "harness/experiment/paths.h"
#include "harness/plugins/unloaded.h"

static bool read_path(const Reader *reader, const cJSON *node) {
    if (!cJSON_IsString(node))
        return reader_found(reader, node, "the path of a .c or .so file, or a list of them");
    const char *path = node->valuestring;
    if (reader->folder)
        path = reader_keep(reader, paths_resolve(reader->folder, path, PARAM_FILE, reader->error));
    return (path && plugins_add(reader->experiment->plugins, path, reader->error)) ||
           reader_blame(reader, node);
}

bool plugin_keys_read(const Reader *reader, const Fields *fields) {
    const cJSON *plugins = fields->nodes[KEY_PLUGINS], *games = fields->nodes[KEY_PLUGIN_GAMES];
    if (games && !cJSON_IsObject(games))
        return reader_found(reader, games, "what winrate stored; remove the key");
    if (!cJSON_IsArray(plugins))
        return !plugins || read_path(reader, plugins);
    for (const cJSON *node = plugins->child; node; node = node->next)
        if (!read_path(reader, node))
            return false;
    return true;
}

static bool read_facts(const Reader *reader, const cJSON *facts, Game *game) {
    const cJSON *spec = cJSON_GetObjectItem(facts, "spec");
    const cJSON *seats = cJSON_GetObjectItem(facts, "seats");
    game->players = cJSON_GetArraySize(seats);
    game->has_scores = cJSON_IsTrue(cJSON_GetObjectItem(facts, "scores"));
    game->has_random_start = cJSON_IsTrue(cJSON_GetObjectItem(facts, "random_start"));
    bool ok = cJSON_IsString(spec) && game->players >= 2 && game->players <= MAX_PLAYERS;
    for (int seat = 0; ok && seat < game->players; seat++) {
        const cJSON *name = cJSON_GetArrayItem(seats, seat);
        ok = cJSON_IsString(name);
        if (ok && !(game->seat_names[seat] = reader_copy(reader, name->valuestring)))
            return false;
    }
    if (!ok)
        return reader_found(reader, facts, "what winrate stored; remove the key");
    free(game->spec);
    game->spec = duplicate(spec->valuestring, reader->error);
    return game->spec != NULL;
}

bool plugin_keys_describe(const Reader *reader, GameVariant *variant, int players) {
    if (!game_is_unloaded(variant->game) || variant->is_described)
        return true;
    variant->is_described = true;
    const cJSON *games =
        cJSON_GetObjectItem(reader->tree.root, config_keys[KEY_PLUGIN_GAMES].param.name);
    const cJSON *facts = cJSON_GetObjectItemCaseSensitive(games, variant->spec);
    if (facts)
        return read_facts(reader, facts, variant->game);
    if (players == MAX_PLAYERS)
        variant->game->players = players;
    return true;
}

static void write_facts(Json *json, const GameVariant *variant) {
    const Game *game = variant->game;
    json_object(json, variant->spec);
    json_string(json, "spec", game->spec);
    json_array(json, "seats");
    for (int seat = 0; seat < game->players; seat++)
        json_string(json, NULL, game->seat_names[seat]);
    json_end(json);
    json_boolean(json, "scores", game->has_scores);
    json_boolean(json, "random_start", game->has_random_start);
    json_end(json);
}

void plugin_keys_write(Json *json, const Experiment *experiment) {
    const Plugins *plugins = experiment->plugins;
    if (plugins->count == 0)
        return;
    json_array(json, config_keys[KEY_PLUGINS].param.name);
    for (int i = 0; i < plugins->count; i++)
        json_string(json, NULL, plugins->files[i].path);
    json_end(json);
    json_object(json, config_keys[KEY_PLUGIN_GAMES].param.name);
    for (int i = 0; i < experiment->arena->variant_count; i++) {
        const GameVariant *variant = &experiment->arena->variants[i];
        const Schema *schema = &variant->game->type->schema;
        if (schema->plugin_content || schema->is_unloaded)
            write_facts(json, variant);
    }
    json_end(json);
}
