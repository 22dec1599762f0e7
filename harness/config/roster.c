#include "harness/config/roster.h"

#include <ctype.h>

#include "engine/base/text.h"
#include "harness/config/commits.h"
#include "harness/config/sweep_reader.h"
#include "harness/engines/players.h"
#include "harness/support/paths.h"
#include "harness/support/utf8.h"

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " ");
}

bool roster_check_name(const Reader *reader, const cJSON *node, const char *name) {
    for (const char *at = name; *at; at++)
        if (iscntrl((unsigned char)*at))
            return reader_refuse(reader, node,
                                 "found the control character U+%04X in a name; remove it", *at);
    return *skip_blanks(name) || reader_refuse(reader, node, "found an empty name; give one");
}

// deep(own=2,depth=3)
static char *label_point(const char *name, const SweepPoint *point, Error *error) {
    Text text;
    if (!text_begin(&text, error))
        return NULL;
    fputs(name, text.out);
    for (int i = 0; i < point->count; i++)
        fprintf(text.out, "%c%s=%s", i ? ',' : '(', point->values[i].parameter,
                point->values[i].value);
    fputs(point->count ? ")" : "", text.out);
    return text_finish(&text, error);
}

static char *make_label(const cJSON *node, const char *name, const Choice *choice, Error *error) {
    char *label = name ? label_point(name, &choice->point, error)
                  : cJSON_IsString(node) && !choice->point.count
                      ? duplicate(node->valuestring, error)
                      : spec_format(&choice->spec, SPEC_FULL, error);
    // Letter case means something only in names that a user chose, paths and commands.
    bool keeps_case = name != NULL;
    for (int i = 0; i < MAX_PARAMS; i++)
        keeps_case |= choice->spec.values[i].text != NULL;
    for (unsigned char *at = (unsigned char *)label; at && *at; at++)
        *at = (unsigned char)(iscntrl(*at) ? ' ' : keeps_case ? *at : tolower(*at));
    return label;
}

static Member *find_label(Draft *draft, const char *label) {
    for (int i = 0; i < draft->member_count; i++)
        if (strcmp(draft->members[i].entrant.label, label) == 0)
            return &draft->members[i];
    return NULL;
}

// Matches may spell out one player many times, but none is declared twice.
static Member *add_member(const Reader *reader, const cJSON *node, const Member *member) {
    Draft *draft = reader->draft;
    Member *known = find_label(draft, member->entrant.label);
    if (known && !member->declaration && strcmp(known->entrant.spec, member->entrant.spec) == 0)
        return known;
    if (known)
        reader_refuse(reader, node, "duplicate player \"%.200s\"; give each a name of its own",
                      member->entrant.label);
    else if (draft->member_count == MAX_ENTRANTS)
        reader_refuse(reader, node, "too many players; allowed: %d", MAX_ENTRANTS);
    else {
        draft->members[draft->member_count] = *member;
        return &draft->members[draft->member_count++];
    }
    return NULL;
}

Member *roster_add(const Reader *reader, const cJSON *node, const char *label, const char *spec) {
    Member member = {{reader_copy(reader, label), reader_copy(reader, spec)}};
    return member.entrant.label && member.entrant.spec ? add_member(reader, node, &member) : NULL;
}

static bool make_entrant(const Reader *reader, const cJSON *node, Choice *choice,
                         Entrant *entrant) {
    Error *error = reader->error;
    entrant->label = reader_keep(reader, make_label(node, node->string, choice, error));
    if (entrant->label && spec_finish(&choice->spec, error) &&
        paths_resolve_spec(&choice->spec, reader->folder, error) &&
        commits_pin(&choice->spec, error))
        entrant->spec = reader_keep(reader, spec_format(&choice->spec, SPEC_FULL, error));
    return entrant->spec || reader_blame(reader, node);
}

// A node that has a key is named by it.
static bool read_player(const Reader *reader, const cJSON *node, bool declared,
                        Candidates *candidates) {
    Sweep sweep;
    if (!sweep_read(reader, node, &reader->plan->plugins->players, &sweep) ||
        !commits_sweep(reader, node, &sweep))
        return false;
    candidates->count = sweep.count;
    for (int i = 0; i < candidates->count; i++) {
        Choice choice;
        Member member = {.declaration = declared ? node : NULL};
        bool ok = sweep_choose(reader, node, &sweep, i, &choice) &&
                  make_entrant(reader, node, &choice, &member.entrant);
        spec_destroy(&choice.spec);
        if (!ok)
            return false;
        member.point = choice.point;
        if (node->string)
            member.key = choice.point.count ? choice.point.values[0].owner : member.entrant.label;
        candidates->members[i] = add_member(reader, node, &member);
        if (!candidates->members[i])
            return false;
    }
    return true;
}

bool roster_declare(const Reader *reader, const cJSON *players) {
    if (!cJSON_IsObject(players) && !cJSON_IsArray(players))
        return reader_found(reader, players, "{\"NAME\": PLAYER, ...} or [PLAYER, ...]");
    for (const cJSON *node = players->child; node; node = node->next) {
        if (node->string && cJSON_GetObjectItemCaseSensitive(players, node->string) != node)
            return reader_refuse(reader, node, "duplicate key \"%.200s\"; keep one", node->string);
        Candidates unused;
        if ((node->string && !roster_check_name(reader, node, node->string)) ||
            !read_player(reader, node, true, &unused))
            return false;
    }
    return true;
}

// Loosely is whatever their letter case and the blanks around them.
static bool same_name(const char *a, const char *b, bool loosely) {
    if (!loosely)
        return strcmp(a, b) == 0;
    for (a = skip_blanks(a), b = skip_blanks(b); *skip_blanks(a) && *skip_blanks(b);) {
        uint32_t from_a, from_b;
        a += utf8_decode(a, &from_a);
        b += utf8_decode(b, &from_b);
        if (g_unichar_toupper(from_a) != g_unichar_toupper(from_b))
            return false;
    }
    return *skip_blanks(a) == *skip_blanks(b);
}

static void collect(Draft *draft, const char *name, bool loosely, Candidates *candidates) {
    candidates->count = 0;
    for (Member *member = draft->members; member < draft->members + draft->member_count; member++)
        if (member->key &&
            (same_name(name, member->key, loosely) ||
             (member->point.count && same_name(name, member->entrant.label, loosely))))
            candidates->members[candidates->count++] = member;
}

// A name that is no strategy either may be a slip for one of both kinds.
static bool check_is_spec(const Reader *reader, const cJSON *node) {
    const Catalog *players = &reader->plan->plugins->players;
    const char *names[2 * MAX_ENTRANTS], *name = node->valuestring;
    Spec spec;
    if (strchr(name, ':') || spec_read(&spec, players, name, reader->error))
        return true; // without parameters, it holds nothing to destroy
    size_t count = 0;
    for (int i = 0; i < reader->draft->member_count; i++) {
        const char *key = reader->draft->members[i].key;
        if (key && (!count || strcmp(key, names[count - 1]) != 0))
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

bool roster_find(const Reader *reader, const cJSON *node, Candidates *candidates) {
    if (!cJSON_IsString(node))
        return read_player(reader, node, false, candidates);
    collect(reader->draft, node->valuestring, false, candidates);
    if (candidates->count == 0)
        collect(reader->draft, node->valuestring, true, candidates);
    if (candidates->count == 0)
        return check_is_spec(reader, node) && read_player(reader, node, false, candidates);
    const char *first = candidates->members[0]->key;
    const char *last = candidates->members[candidates->count - 1]->key;
    return strcmp(first, last) == 0 ||
           reader_refuse(reader, node,
                         "\"%.200s\" may be \"%.200s\" or \"%.200s\"; write it exactly",
                         node->valuestring, first, last);
}

bool roster_check_player(const Catalog *players, const char *player, const Game *game,
                         const Series *series, Error *error) {
    if (game_is_unloaded(game))
        return true;
    Spec spec;
    bool ok = spec_parse(&spec, players, player, error) &&
              player_check(players, game, &spec, error) &&
              (!(series->opening_plies || series->openings.count) ||
               player_check_openings(game, &spec, error));
    spec_destroy(&spec);
    return ok;
}
