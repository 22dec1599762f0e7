#include "harness/config/tuned_player.h"

#include <stdlib.h>

#include "engine/base/text.h"
#include "harness/config/commits.h"
#include "harness/support/paths.h"

// A range is text wherever it stands, so the parameters are checked later, as a spec's.
static bool print_member(const cJSON *member, FILE *out, Error *error) {
    ParamType type = cJSON_IsObject(member)         ? PARAM_PAIRS
                     : cJSON_IsNumber(member)       ? PARAM_REAL
                     : cJSON_IsBool(member)         ? PARAM_BOOLEAN
                     : !cJSON_IsArray(member)       ? PARAM_TEXT
                     : cJSON_IsArray(member->child) ? PARAM_TABLE
                                                    : PARAM_FILES;
    if (cJSON_IsArray(member) && cJSON_IsNumber(member->child))
        return error_input(error, "a tuning sweeps nothing; write a range, as in \"0..4\"");
    char *value = config_tree_param_text(member, &(Param){member->string, type}, error);
    if (!value)
        return false;
    fprintf(out, "%s=\"", member->string);
    for (const char *at = value; *at; at++)
        fprintf(out, "%c%s", *at, *at == '"' ? "\"" : "");
    fputs("\",", out);
    free(value);
    return true;
}

static char *read_as_text(const Reader *reader, const cJSON *node) {
    if (cJSON_IsString(node))
        return reader_copy(reader, node->valuestring);
    const cJSON *name = cJSON_GetObjectItem(node, "name"), *member = node->child;
    if (!cJSON_IsString(name)) {
        reader_found(reader, node, "\"NAME:PARAMETER=LOW..HIGH,...\" or {\"name\": ...}");
        return NULL;
    }
    Text text;
    if (!text_begin(&text, reader->error))
        return NULL;
    fprintf(text.out, "%s:", name->valuestring);
    while (member && (member == name || print_member(member, text.out, reader->error)))
        member = member->next;
    char *spec = reader_keep(reader, text_finish(&text, reader->error));
    if (member)
        reader_blame(reader, member);
    return member ? NULL : spec;
}

// Refuses ends beyond a parameter's limits, and lets its type say whether the range is whole.
static bool check_ends(const Reader *reader, RangedSpec *player, bool high) {
    double values[MAX_TUNED];
    for (int i = 0; i < player->count; i++)
        values[i] = high ? player->ranges[i].high : player->ranges[i].low;
    Error *error = reader->error;
    Spec spec = {0};
    char *text = ranged_spec_fill(player, values);
    bool ok = text && spec_read(&spec, &reader->plan->plugins->players, text, error);
    for (int i = 0; ok && i < player->count; i++) {
        const RangePlace *place = &player->places[i];
        if (place->kind != PLACE_PARAMETER || spec.schema->is_unloaded)
            continue;
        int index = spec_find(&spec, place->name, error);
        ParamType type = index < 0 ? PARAM_TEXT : spec_param(&spec, index).type;
        player->ranges[i].whole = type == PARAM_INTEGER;
        ok = type == PARAM_INTEGER || type == PARAM_REAL ||
             error_input(error, "%s is no number, so it cannot be tuned; give it one value",
                         place->name);
    }
    spec_destroy(&spec);
    free(text);
    return ok;
}

static bool read_start(const Reader *reader, const cJSON *member, RangedSpec *player) {
    const char *names[MAX_TUNED];
    for (int i = 0; i < player->count; i++) {
        TunedRange *range = &player->ranges[i];
        names[i] = player->places[i].name;
        if (strcasecmp(member->string, names[i]) != 0)
            continue;
        Param param = {names[i], range->whole ? PARAM_INTEGER : PARAM_REAL, NULL, range->low,
                       range->high};
        ParamValue value = {0};
        if (!param_parse(&param, member->valuestring ? member->valuestring : "", &value,
                         reader->error))
            return error_at(reader->error, "the start of %s", names[i]);
        range->start = range->whole ? (double)value.integer : value.real;
        return true;
    }
    error_input(reader->error, "\"%.200s\" has a start but no range", member->string);
    error_suggest(reader->error, member->string, names, (size_t)player->count);
    return false;
}

static bool spell_in_full(const Reader *reader, RangedSpec *player) {
    double starts[MAX_TUNED];
    for (int i = 0; i < player->count; i++)
        starts[i] = player->ranges[i].start;
    Error *error = reader->error;
    char *text = reader_keep(reader, ranged_spec_fill(player, starts));
    {
        Spec spec;
        if (!spec_parse(&spec, &reader->plan->plugins->players, text, error))
            return false;
        text = paths_resolve_spec(&spec, reader->folder, error) && commits_pin(&spec, error)
                   ? reader_keep(reader, spec_format(&spec, SPEC_FULL, error))
                   : NULL;
        spec_destroy(&spec);
    }
    return text && ranges_move(player, text, error);
}

bool tuned_player_read(const Reader *reader, const cJSON *node, const cJSON *start,
                       RangedSpec *player) {
    const char *text = read_as_text(reader, node);
    if (!text)
        return false;
    if (!ranges_read(player, text, reader->error) || !check_ends(reader, player, false) ||
        !check_ends(reader, player, true))
        return reader_blame(reader, node);
    if (player->count == 0)
        return reader_refuse(reader, node,
                             "the player has no range, so there is nothing to tune; write "
                             "LOW..HIGH in place of a number, as in k=0..4");
    for (TunedRange *range = player->ranges; range < player->ranges + player->count; range++)
        range->start = range_round(range, (range->low + range->high) / 2);
    if (start && !cJSON_IsObject(start))
        return reader_found(reader, start, "{\"PARAMETER\": VALUE, ...}");
    for (const cJSON *member = start ? start->child : NULL; member; member = member->next) {
        if (cJSON_GetObjectItem(start, member->string) != member)
            return reader_refuse(reader, member, "%.200s has two starts; keep one", member->string);
        if (!read_start(reader, member, player))
            return reader_blame(reader, member);
    }
    return spell_in_full(reader, player) || reader_blame(reader, node);
}
