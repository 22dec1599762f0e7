#include "harness/config/roster.h"

#include "harness/config/files.h"
#include "harness/engines/players.h"
#include "harness/identity/dependencies.h"
#include "harness/process/git.h"
#include "harness/support/words.h"

bool roster_check_name(const Reader *reader, const cJSON *node, const char *name) {
    for (const char *at = name; *at; at++)
        if (g_ascii_iscntrl(*at))
            return reader_refuse(reader, node,
                                 "found the control character U+%04X in a name; remove it", *at);
    return name[strspn(name, " ")] || reader_refuse(reader, node, "found an empty name; give one");
}

// Matches may spell out one player many times, but none is declared in two places.
Member *roster_add(const Reader *reader, const cJSON *node, Member member) {
    for (guint i = 0; i < reader->members->len; i++) {
        Member *known = reader->members->pdata[i];
        if (strcmp(known->entrant.label, member.entrant.label) != 0)
            continue;
        if ((!member.declaration || member.declaration == known->declaration) &&
            strcmp(known->entrant.spec, member.entrant.spec) == 0)
            return known;
        reader_refuse(reader, node, "duplicate player \"%.200s\"; give each a name of its own",
                      member.entrant.label);
        return NULL;
    }
    if (reader->members->len == MAX_ENTRANTS) {
        reader_refuse(reader, node, "too many players; allowed: %d", MAX_ENTRANTS);
        return NULL;
    }
    Member *added = g_memdup2(&member, sizeof member);
    g_ptr_array_add(reader->members, added);
    return added;
}

// Makes a list of an engine's `git` if that is a range, such as HEAD~10..HEAD.
static bool sweep_commits(const Reader *reader, Sweep *sweep, Error *error) {
    const char *range = spec_text(&sweep->common, "git"), *dir = spec_text(&sweep->common, "dir");
    if (!range || !strstr(range, ".."))
        return true;
    g_autofree char *folder = paths_resolve(reader->folder, dir ? dir : ".", PARAM_FOLDER, error);
    g_autofree char *list = folder ? git_list(folder, range, error) : NULL;
    if (list && !*list)
        return error_input(error, "%.200s holds no commit; write OLD..NEW, as in HEAD~10..HEAD",
                           range);
    g_auto(GStrv) commits = list ? g_strsplit(g_strchomp(list), "\n", 0) : NULL;
    return commits && sweep_add_list(sweep, spec_index(&sweep->common, "git"), commits, error);
}

// Puts the commit's hash in place of its name, so that a branch which moves changes no run.
static bool pin_commit(Spec *spec, Error *error) {
    Commit commit;
    int index = spec_index(spec, "git");
    return !spec_text(spec, "git") ||
           (git_find(spec_text(spec, "dir"), spec_text(spec, "git"), &commit, error) &&
            param_parse(&spec->schema->params[index], commit.hash, &spec->values[index], error)) ||
           error_at(error, "git");
}

const char *roster_finish_spec(const Reader *reader, Spec *spec) {
    return paths_finish_spec(spec, reader->folder, reader->error) && pin_commit(spec, reader->error)
               ? reader_keep(reader, spec_format(spec, SPEC_FULL, reader->error))
               : NULL;
}

// A player that has a name goes by it, as in deep(own=2,depth=3); any other by its spec.
static char *make_label(const Reader *reader, const char *name, const Sweep *sweep,
                        const Spec *spec, const Swept *point) {
    unsigned shown = 0;
    g_autofree char *start = name ? variables_fill_text(reader->variables, name, &shown)
                             : cJSON_IsString(sweep->filled) && !sweep->axis_count
                                 ? g_strdup(sweep->filled->valuestring)
                                 : spec_format(spec, SPEC_FULL, &(Error){0});
    g_autoptr(GString) label = g_string_new(start);
    int count =
        sweep->used & ~shown ? INT_MAX : sweep->axis_count; // the name may show the variables
    for (int i = 0; name && point && i < count && point[i].owner; i++)
        g_string_append_printf(label, "%c%s=%s%s", i ? ',' : '(', point[i].parameter,
                               point[i].value, i + 1 < count && point[i + 1].owner ? "" : ")");
    // Letter case means something only in names that a user chose, paths and commands.
    bool keeps_case = name != NULL;
    for (int i = 0; i < MAX_PARAMS; i++)
        keeps_case |= spec->values[i].text != NULL;
    for (char *at = label->str; *at; at++)
        *at = (char)(g_ascii_iscntrl(*at) ? ' ' : keeps_case ? *at : g_ascii_tolower(*at));
    return g_utf8_make_valid(label->str, -1);
}

// With nothing `found`, the node declares its players.
static bool read_player(const Reader *reader, const cJSON *node, GPtrArray *found) {
    g_auto(Sweep) sweep = {.has_label = !node->string};
    if (!sweep_read(reader, node, &reader->plan->plugins->players, &sweep) ||
        (sweep.label && !roster_check_name(reader, node, sweep.label)))
        return false;
    const char *name = node->string ? node->string : sweep.label;
    if (!sweep_commits(reader, &sweep, reader->error))
        return reader_blame(reader, node);
    g_autofree char *owner = name          ? g_strdup(name)
                             : !sweep.used ? spec_format(&sweep.common, SPEC_FULL, reader->error)
                             : cJSON_IsString(node) ? g_strdup(node->valuestring)
                                                    : cJSON_PrintUnformatted(node);
    for (int i = 0; i < sweep.count; i++) {
        g_auto(Spec) spec = sweep_spec(&sweep, i);
        Member member = {.key = found ? NULL : name, .declaration = found ? NULL : node};
        member.point = sweep_point(reader, &sweep, i, owner);
        member.entrant.label =
            reader_keep(reader, make_label(reader, name, &sweep, &spec, member.point));
        if (!(member.entrant.spec = roster_finish_spec(reader, &spec)))
            return reader_blame(reader, node);
        Member *added = roster_add(reader, node, member);
        if (!added)
            return false;
        if (found)
            g_ptr_array_add(found, added);
    }
    return true;
}

bool roster_declare(const Reader *reader, const cJSON *players) {
    if (!cJSON_IsObject(players) && !cJSON_IsArray(players))
        return reader_found(reader, players, "{\"NAME\": PLAYER, ...} or [PLAYER, ...]");
    for (const cJSON *node = players->child; node; node = node->next) {
        if (node->string && cJSON_GetObjectItemCaseSensitive(players, node->string) != node)
            return reader_refuse(reader, node, "duplicate key \"%.200s\"; keep one", node->string);
        if ((node->string && !roster_check_name(reader, node, node->string)) ||
            !read_player(reader, node, NULL))
            return false;
    }
    return true;
}

// Whatever their letter case and the blanks around them.
static gboolean is_like(const void *first, const void *second) {
    const char *a = first, *b = second;
    for (a += strspn(a, " "), b += strspn(b, " "); a[strspn(a, " ")] && b[strspn(b, " ")];) {
        uint32_t from_a, from_b;
        a += utf8_decode(a, &from_a);
        b += utf8_decode(b, &from_b);
        if (g_unichar_toupper(from_a) != g_unichar_toupper(from_b))
            return false;
    }
    return !a[strspn(a, " ")] && !b[strspn(b, " ")];
}

static void collect(const Reader *reader, const char *name, GEqualFunc is_same, GPtrArray *found) {
    for (guint i = 0; i < reader->members->len; i++) {
        Member *member = reader->members->pdata[i];
        if (member->key &&
            (is_same(name, member->key) || (member->point && is_same(name, member->entrant.label))))
            g_ptr_array_add(found, member);
    }
}

// A name that is no strategy either may be a slip for one of both kinds.
static bool check_is_spec(const Reader *reader, const cJSON *node) {
    const Catalog *players = &reader->plan->plugins->players;
    g_autofree char *name = g_strstrip(g_strdup(node->valuestring));
    if (strpbrk(name, ":={") || catalog_find(players, name, reader->error))
        return true;
    const char *names[MAX_ENTRANTS + MAX_SCHEMAS];
    size_t count = 0;
    for (guint i = 0; i < reader->members->len; i++) {
        const char *key = ((Member *)reader->members->pdata[i])->key;
        if (key && (!count || key != names[count - 1]))
            names[count++] = key;
    }
    if (count == 0)
        return reader_blame(reader, node);
    for (int i = 0; catalog_at(players, i); i++)
        names[count++] = catalog_at(players, i)->name;
    error_input(reader->error, "unknown player \"%.200s\"", name);
    error_suggest(reader->error, name, names, count);
    return reader_blame(reader, node);
}

bool roster_find(const Reader *reader, const cJSON *node, GPtrArray *found) {
    if (!cJSON_IsString(node))
        return read_player(reader, node, found);
    guint before = found->len;
    g_autofree char *name =
        variables_fill_text(reader->variables, node->valuestring, &reader->variables->used);
    collect(reader, node->valuestring, g_str_equal, found);
    if (found->len == before)
        collect(reader, name, is_like, found);
    if (found->len == before)
        return check_is_spec(reader, node) && read_player(reader, node, found);
    const Member *first = found->pdata[before], *last = found->pdata[found->len - 1];
    return first->key == last->key ||
           reader_refuse(reader, node,
                         "\"%.200s\" may be \"%.200s\" or \"%.200s\"; write it exactly",
                         node->valuestring, first->key, last->key);
}

bool roster_check(const Reader *reader, Member *member, const Game *game, bool has_openings) {
    if (game_is_unloaded(game) ||
        (member->checked == game && member->checked_openings == has_openings))
        return true;
    member->checked = game;
    member->checked_openings = has_openings;
    const Catalog *players = &reader->plan->plugins->players;
    g_auto(Spec) spec = {0};
    return spec_parse(&spec, players, member->entrant.spec, reader->error) &&
           player_check(players, game, &spec, reader->error) &&
           (!has_openings || player_check_openings(game, &spec, reader->error));
}
