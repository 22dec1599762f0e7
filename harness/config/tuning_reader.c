#include "harness/config/tuning_reader.h"

#include "engine/base/rng.h"
#include "harness/config/tuned_player.h"
#include "harness/plan/seating.h"

static bool read_opponents(const Reader *reader, const cJSON *list, Candidates *opponents) {
    if (list && !cJSON_IsArray(list))
        return reader_found(reader, list, "a list of players, such as [\"mobility\", \"random\"]");
    for (const cJSON *node = list ? list->child : NULL; node; node = node->next) {
        Candidates found;
        if (!roster_find(reader, node, &found))
            return false;
        for (int i = 0; i < found.count; i++) {
            for (int earlier = 0; earlier < opponents->count; earlier++)
                if (opponents->members[earlier] == found.members[i])
                    return reader_refuse(reader, node, "\"%.200s\" is an opponent twice; keep one",
                                         found.members[i]->entrant.label);
            opponents->members[opponents->count++] = found.members[i];
        }
    }
    return true;
}

// Adds the series of the check or of the search.
static bool add_series(const Reader *reader, Entry entry, const char *const labels[2],
                       Candidates *opponents) {
    const Plan *plan = reader->plan;
    entry.opponents = opponents;
    if (!(entry.tuned = roster_add(reader, entry.node, labels[0], plan->tuning.player)))
        return false;
    if (plan->tuning.self_play) {
        opponents->count = 1;
        if (!(opponents->members[0] =
                  roster_add(reader, entry.node, labels[1], plan->tuning.player)))
            return false;
    }
    if (!expand_entry(reader, &entry))
        return false;
    for (guint i = 0; i < plan->variants->len; i++)
        if (plan_variant(plan, (int)i)->game->players != plan_variant(plan, 0)->game->players)
            return reader_refuse(reader, entry.fields.nodes[KEY_GAME],
                                 "the games of one tuning must have the same number of players");
    return true;
}

bool tuning_read(const Reader *reader, const cJSON *node, const Entry *defaults) {
    static const KeyId others[] = {KEY_MATCHES, KEY_TOURNAMENT, KEY_GAMES_PER_MATCH, KEY_SPRT,
                                   KEY_PRECISION};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (defaults->fields.nodes[others[i]])
            return reader_refuse(reader, defaults->fields.nodes[others[i]],
                                 "found \"tune\" too, which says what is played; keep one");
    Fields fields;
    Candidates opponents = {0};
    RangedSpec player;
    if (!keys_read(reader, node, IN_TUNE, &fields) ||
        !tuned_player_read(reader, fields.nodes[KEY_TUNED], fields.nodes[KEY_START], &player) ||
        !read_opponents(reader, fields.nodes[KEY_OPPONENTS], &opponents))
        return false;
    reader->plan->tuning =
        (Tuning){.self_play = opponents.count == 0,
                 .games = (uint64_t)fields.values[KEY_BUDGET].integer,
                 .check_games = (uint64_t)fields.values[KEY_CHECK_GAMES].integer};
    ranged_spec_add_to_plan(&player, reader->plan);
    Entry entry = *defaults;
    entry.node = fields.nodes[KEY_TUNED];
    if (!add_series(reader, entry, (const char *[]){"best", "start"}, &opponents))
        return false;
    entry.series.expect = (Expect){0};
    return add_series(reader, entry, (const char *[]){"candidate", "rival"}, &opponents);
}
