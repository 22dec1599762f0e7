#include "harness/config/ranges.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/text.h"

#define LARGEST_END 1e15 // whole numbers stay exact, and print as digits

static const char name_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";

// Is told of each NAME=VALUE in a spec, those in its options and env included.
typedef bool PlaceVisitor(RangedSpec *spec, const RangePlace *place, Error *error);

// A comma ends a value if NAME= follows it. Others belong to a formula.
static const char *end_of_value(const char *at) {
    bool quoted = *at == '"';
    for (bool open = false; *at; at++) {
        open ^= quoted && *at == '"';
        if (open || *at != ',')
            continue;
        const char *next = at + 1 + strspn(at + 1, " \t");
        next += strspn(next, name_letters);
        next += strspn(next, " \t");
        if (!*next || (next[0] == '=' && next[1] != '='))
            break;
    }
    return at;
}

static void set_value(RangePlace *place, const char *text, const char *from, const char *to) {
    from += strspn(from, " \t\"'");
    while (to > from && strchr(" \t\r\n\"'", to[-1]))
        to--;
    place->at = (size_t)(from - text);
    place->length = to > from ? (size_t)(to - from) : 0;
}

// Pairs are words with a shell's quoting. In a quoted value, each double quote is doubled.
static bool visit_pairs(RangedSpec *spec, PlaceKind kind, const char *at, const char *end,
                        PlaceVisitor *visit, Error *error) {
    bool doubled = *at == '"';
    for (at += doubled, end -= doubled; at < end; at++) {
        RangePlace place = {.kind = kind};
        const char *value = NULL;
        size_t length = 0;
        for (char quote = 0; at < end && (quote || !isspace((unsigned char)*at)); at++)
            if (quote ? *at == quote : *at == '"' || *at == '\'') {
                quote = quote ? '\0' : *at;
                at += doubled && *at == '"';
            } else if (*at == '=' && !value)
                value = at + 1;
            else {
                at += *at == '\\' && quote != '\'' && at + 1 < end;
                if (!value && length + 1 < sizeof place.name)
                    place.name[length++] = *at;
            }
        if (!value)
            continue;
        set_value(&place, spec->text, value, at < end ? at : end);
        if (!visit(spec, &place, error))
            return false;
    }
    return true;
}

static bool visit_places(RangedSpec *spec, PlaceVisitor *visit, Error *error) {
    for (const char *at = strchr(spec->text, ':'), *value; at && (value = strchr(at, '='));) {
        RangePlace place = {0};
        at += 1 + strspn(at + 1, " \t");
        for (size_t i = 0; i < strspn(at, name_letters) && i + 1 < sizeof place.name; i++)
            place.name[i] = (char)tolower((unsigned char)at[i]);
        value += 1 + strspn(value + 1, " \t");
        at = end_of_value(value);
        set_value(&place, spec->text, value, at);
        PlaceKind kind = strcmp(place.name, "options") == 0 ? PLACE_OPTION
                         : strcmp(place.name, "env") == 0   ? PLACE_VARIABLE
                                                            : PLACE_PARAMETER;
        if (!(kind == PLACE_PARAMETER ? visit(spec, &place, error)
                                      : visit_pairs(spec, kind, value, at, visit, error)))
            return false;
    }
    return true;
}

static bool read_end(const char *text, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end > text && !end[strspn(end, " ")] && fabs(*number) <= LARGEST_END;
}

static bool add_range(RangedSpec *spec, const RangePlace *place, Error *error) {
    char text[100];
    snprintf(text, sizeof text, "%.*s", (int)place->length, spec->text + place->at);
    char *dots = strstr(text, "..");
    if (!dots || text[strspn(text, "0123456789+-.eE ")] || !strpbrk(text, "0123456789"))
        return true; // no range: a path, perhaps
    TunedRange range = {0};
    *dots = '\0';
    bool is_sound = place->length < sizeof text && read_end(text, &range.low) && dots[2] != '.' &&
                    read_end(dots + 2, &range.high);
    range.whole = !strpbrk(text, ".eE") && !strpbrk(dots + 2, ".eE");
    *dots = '.';
    if (!is_sound)
        return error_input(error, "%s: found \"%s\"; allowed: LOW..HIGH, with numbers up to %g",
                           place->name, text, LARGEST_END);
    if (range.low > range.high)
        return error_input(error, "%s: the range %s is reversed; write the lower end first",
                           place->name, text);
    if (range.high - range.low <= 1e-9 * fmax(fabs(range.high), 1e-3))
        return error_input(error, "%s: the range %s is empty; widen it, or give one value",
                           place->name, text);
    for (int i = 0; i < spec->count; i++)
        if (strcasecmp(spec->places[i].name, place->name) == 0)
            return error_input(error, "%s has two ranges; keep one", place->name);
    if (spec->count == MAX_TUNED)
        return error_input(error, "too many ranges at %s; allowed: %d", place->name, MAX_TUNED);
    spec->places[spec->count] = *place;
    spec->ranges[spec->count++] = range;
    return true;
}

bool ranges_read(RangedSpec *spec, const char *text, Error *error) {
    *spec = (RangedSpec){text};
    return visit_places(spec, add_range, error);
}

// Those that have been moved come first, and `count` says how many they are.
static bool move_range(RangedSpec *spec, const RangePlace *place, Error *error) {
    (void)error;
    for (int i = spec->count; i < MAX_TUNED && spec->places[i].length; i++)
        if (spec->places[i].kind == place->kind && strcmp(spec->places[i].name, place->name) == 0) {
            TunedRange range = spec->ranges[i];
            spec->places[i] = spec->places[spec->count];
            spec->ranges[i] = spec->ranges[spec->count];
            spec->places[spec->count] = *place;
            spec->ranges[spec->count++] = range;
            break;
        }
    return true;
}

bool ranges_move(RangedSpec *spec, const char *text, Error *error) {
    int count = spec->count;
    spec->text = text;
    spec->count = 0;
    visit_places(spec, move_range, error);
    return spec->count == count || error_input(error, "%s cannot be tuned; give it one value",
                                               spec->places[spec->count].name);
}

static TunedRange placed_range(const RangedSpec *spec, int index) {
    TunedRange range = spec->ranges[index];
    range.at = (int)spec->places[index].at;
    range.length = (int)spec->places[index].length;
    return range;
}

char *ranged_spec_fill(const RangedSpec *spec, const double *values) {
    TunedRange ranges[MAX_TUNED];
    for (int i = 0; i < spec->count; i++)
        ranges[i] = placed_range(spec, i);
    return ranges_fill(spec->text, ranges, spec->count, values);
}

void ranged_spec_add_to_plan(const RangedSpec *spec, Plan *plan) {
    plan->tuning.player = plan_copy(plan, spec->text);
    for (int i = 0; i < spec->count; i++) {
        TunedRange range = placed_range(spec, i);
        range.name = plan_copy(plan, spec->places[i].name);
        g_array_append_val(plan->ranges, range);
    }
}
