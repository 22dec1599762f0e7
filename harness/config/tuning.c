#include "harness/config/tuning.h"

#include "harness/support/words.h"

// Quoting leaves dots alone, so the n-th ".." among a spec's values is the n-th in its text.
typedef struct {
    Plan *plan;
    const char *text, *rest;
    bool numbers_only;
} Finder;

static void pass_dots(Finder *finder, const char *value) {
    for (; (value = strstr(value, "..")) && strstr(finder->rest, ".."); value += 2)
        finder->rest = strstr(finder->rest, "..") + 2;
}

static int find_range(const Plan *plan, const char *name) {
    int index = (int)plan->ranges->len - 1;
    while (index >= 0 && strcasecmp(plan_range(plan, index)->name, name) != 0)
        index--;
    return index;
}

// The finder has just passed the value's dots. A number's type says whether its range is whole. An
// argument's place includes its braces.
static bool add_range(Finder *finder, const char *name, const char *value, ParamType type,
                      Error *error) {
    int braces = type == PARAM_COMMAND;
    g_autofree char *ends = g_strndup(value + braces, strlen(value + braces) - (size_t)braces);
    if (!range_is_meant(ends) || (finder->numbers_only && (braces || range_is_switch(ends))))
        return true;
    TunedRange range = {.name = plan_copy(finder->plan, name), .length = (int)strlen(value)};
    if (!range_parse(ends, &range, error))
        return false;
    range.at = (int)(finder->rest - 2 - finder->text - (strstr(value, "..") - value));
    range.whole = type <= PARAM_REAL ? type == PARAM_INTEGER : range.whole;
    range.start = range.is_switch ? g_ascii_tolower(*ends) == 't'
                                  : range_round(&range, (range.low + range.high) / 2, USUAL_GRAIN);
    if (range.at < 0 || !g_str_has_prefix(finder->text + range.at, value))
        return error_input(error, "%s: the range %s has quotes within it; remove them", name,
                           value);
    if (find_range(finder->plan, name) >= 0)
        return error_input(error, "%s has two ranges; keep one", name);
    if (finder->plan->ranges->len == MAX_TUNED)
        return error_input(error, "too many ranges at %s; allowed: %d", name, MAX_TUNED);
    g_array_append_val(finder->plan->ranges, range);
    return true;
}

// An argument is named after the option before it, as in `--depth {1..5}` or `k={0..1}`; or by its
// place: arg1, arg2...
static bool add_arguments(Finder *finder, const char *command, Error *error) {
    g_autoptr(GRegex) pattern =
        g_regex_new("(?:-([[:alpha:]][\\w-]*)[ "
                    "=]+['\"]?|\\b([[:alpha:]]\\w*)=)?(\\{[^{}]*\\.\\.[^{}]*\\})|\\.\\.",
                    0, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;
    g_autofree char *valid = g_utf8_make_valid(command, -1);
    bool ok = true;
    g_regex_match(pattern, valid, 0, &found);
    for (; ok && g_match_info_matches(found); g_match_info_next(found, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(found);
        pass_dots(finder, parts[0]);
        if (!parts[1])
            continue;
        int end, word = 0;
        g_match_info_fetch_pos(found, 3, NULL, &end);
        for (int i = 1; i < end; i++)
            word += valid[i] == ' ' && valid[i - 1] != ' ';
        const char *option = *parts[1] ? parts[1] : parts[2];
        g_autofree char *name = *option && find_range(finder->plan, option) < 0
                                    ? g_strdup(option)
                                    : g_strdup_printf("arg%d", word);
        ok = add_range(finder, name, parts[3], PARAM_COMMAND, error);
    }
    return ok;
}

static bool visit_setting(void *finder, Spec *spec, const char *name, const char *value,
                          Error *error) {
    int index = spec_declare(spec, name, error);
    if (index < 0)
        return false;
    Param param = spec_param(spec, index);
    if (strcmp(param.name, "cmd") == 0)
        return add_arguments(finder, value, error);
    if (param.type != PARAM_PAIRS) {
        pass_dots(finder, value);
        return add_range(finder, param.name, value, MIN(param.type, PARAM_TEXT), error);
    }
    g_autofree char **words = words_split(value, error);
    for (int i = 0; words && words[i]; i++) {
        pass_dots(finder, words[i]);
        g_auto(GStrv) pair = g_strsplit(words[i], "=", 2);
        if (pair[0] && pair[1] && !add_range(finder, pair[0], pair[1], PARAM_TEXT, error))
            return false;
    }
    return words || error_at(error, "%s", param.name);
}

bool tuning_find_ranges(Plan *plan, const char *spec, bool numbers_only, Error *error) {
    g_auto(Spec) names = {0};
    g_array_set_size(plan->ranges, 0);
    return spec_read_with(&names, &plan->plugins->players, spec, visit_setting,
                          &(Finder){plan, spec, spec, numbers_only}, error);
}

void tuning_set_player(Plan *plan, const char *spec) {
    plan->tuning.player = plan_copy(plan, spec);
    for (guint i = 0; i < plan->ranges->len; i++) {
        TunedRange *range = plan_range(plan, (int)i);
        const char *before = plan->tuning.player;
        range->at += (int)strlen(before) - (int)strlen(spec);
        plan->tuning.player = plan_keep(plan, ranges_fill(before, range, 1, &range->start));
        range->length += (int)strlen(plan->tuning.player) - (int)strlen(before);
    }
}

static bool read_start(const Plan *plan, const cJSON *start, Error *error) {
    int index = find_range(plan, start->string);
    if (index < 0) {
        const char *names[MAX_TUNED];
        for (guint i = 0; i < plan->ranges->len; i++)
            names[i] = plan_range(plan, (int)i)->name;
        error_input(error, "\"%.200s\" has a start but no range", start->string);
        error_suggest(error, start->string, names, plan->ranges->len);
        return false;
    }
    TunedRange *range = plan_range(plan, index);
    Param param = {.type = range->is_switch ? PARAM_BOOLEAN
                           : range->whole   ? PARAM_INTEGER
                                            : PARAM_REAL,
                   NULL,
                   range->low,
                   range->high};
    ParamValue value = {0};
    bool ok = param_parse(&param, tree_word(start) ? tree_word(start) : "", &value, error);
    range->start = (double)value.integer + value.real;
    return ok || error_at(error, "the start of %s", range->name);
}

static bool read_ranges(const Reader *reader, const Fields *fields, const char *spec) {
    const cJSON *player = fields->nodes[KEY_TUNED], *starts = fields->nodes[KEY_START];
    if (!spec || !tuning_find_ranges(reader->plan, spec, false, reader->error))
        return reader_blame(reader, player);
    if (reader->plan->ranges->len == 0)
        return reader_refuse(reader, player,
                             "the player has no range, so there is nothing to tune; write "
                             "LOW..HIGH in place of a number, as in k=0..4");
    if (starts && !cJSON_IsObject(starts))
        return reader_found(reader, starts, "{\"PARAMETER\": VALUE, ...}");
    for (const cJSON *start = starts ? starts->child : NULL; start; start = start->next) {
        if (cJSON_GetObjectItem(starts, start->string) != start)
            return reader_refuse(reader, start, "%.200s has two starts; keep one", start->string);
        if (!read_start(reader->plan, start, reader->error))
            return reader_blame(reader, start);
    }
    return true;
}

// The spec is finished at its starting values, and then spelt in full with its ranges.
static bool read_player(const Reader *reader, const Fields *fields, const char **label) {
    g_auto(Sweep) sweep = {.has_ranges = true, .has_label = true};
    Spec *spec = &sweep.common;
    if (!sweep_read(reader, fields->nodes[KEY_TUNED], &reader->plan->plugins->players, &sweep) ||
        !read_ranges(reader, fields,
                     reader_keep(reader, spec_format(spec, SPEC_FULL, reader->error))))
        return false;
    for (int i = 0; i < spec_param_count(spec); i++) {
        Param param = spec_param(spec, i);
        if (param.type > PARAM_BOOLEAN || !spec->values[i].text)
            continue;
        double start = plan_range(reader->plan, find_range(reader->plan, param.name))->start;
        if (param.type != PARAM_REAL)
            spec->values[i].integer = (int64_t)start;
        else
            spec->values[i].real = start;
    }
    const char *full = roster_finish_spec(reader, spec);
    if (!read_ranges(reader, fields, full))
        return false;
    tuning_set_player(reader->plan, full);
    *label = sweep.label ? sweep.label : "best";
    return roster_check_name(reader, fields->nodes[KEY_TUNED], *label);
}

static bool read_opponents(const Reader *reader, const cJSON *list, GPtrArray *opponents) {
    if (list && !cJSON_IsArray(list))
        return reader_found(reader, list, LIST_OF_PLAYERS);
    for (const cJSON *node = list ? list->child : NULL; node; node = node->next) {
        guint next = opponents->len, first;
        if (!roster_find(reader, node, opponents))
            return false;
        for (; next < opponents->len; next++)
            if (g_ptr_array_find(opponents, opponents->pdata[next], &first) && first < next)
                return reader_refuse(reader, node, "\"%.200s\" is an opponent twice; keep one",
                                     ((Member *)opponents->pdata[next])->entrant.label);
    }
    return true;
}

// The series of the check or of the search. In self-play, the player meets its `twin`.
static bool add_series(const Reader *reader, Entry entry, const char *label, const char *twin) {
    const Plan *plan = reader->plan;
    g_autoptr(GPtrArray) twins = g_ptr_array_new();
    if (!(entry.tuned = roster_add(reader, entry.node, (Member){{label, plan->tuning.player}})))
        return false;
    if (plan->tuning.self_play) {
        g_ptr_array_add(twins,
                        roster_add(reader, entry.node, (Member){{twin, plan->tuning.player}}));
        entry.opponents = twins;
    }
    if (!entry.opponents->pdata[0] || !entry_expand(reader, &entry))
        return false;
    for (guint i = 0; i < plan->variants->len; i++)
        if (plan_variant(plan, (int)i)->game->players != plan_variant(plan, 0)->game->players)
            return reader_refuse(reader, entry.fields.nodes[KEY_GAME],
                                 "the games of one tuning must have the same number of players");
    return true;
}

bool tuning_read(const Reader *reader, const cJSON *node, const Entry *defaults) {
    static const KeyId others[] = {KEY_MATCHES, KEY_TOURNAMENT, KEY_GAMES_PER_MATCH,
                                   KEY_SPRT,    KEY_PRECISION,  KEY_VARIABLES};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (defaults->fields.nodes[others[i]])
            return reader_refuse(reader, defaults->fields.nodes[others[i]],
                                 "found \"tune\" too, which says what is played; keep one");
    Fields fields;
    const char *label;
    g_autoptr(GPtrArray) opponents = g_ptr_array_new();
    if (!keys_read(reader, node, IN_TUNE, &fields) || !read_player(reader, &fields, &label) ||
        !read_opponents(reader, fields.nodes[KEY_OPPONENTS], opponents))
        return false;
    reader->plan->tuning.self_play = opponents->len == 0;
    reader->plan->budget = (uint64_t)fields.values[KEY_TUNING_GAMES].integer;
    reader->plan->check_games = (uint64_t)fields.values[KEY_CHECK_GAMES].integer;
    Entry check = *defaults;
    check.node = fields.nodes[KEY_TUNED];
    check.opponents = opponents;
    Entry search = check;
    search.series.expect = (Expect){0};
    return add_series(reader, check, label, "start") &&
           add_series(reader, search, "candidate", "rival");
}
