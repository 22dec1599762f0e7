#include "engine/games/dujoku/dujoku.h"

enum { SIZE, COLOURS, REACH, PLAYERS };

const char *const dujoku_reach_names[REACH_KINDS] = {"queen", "rook", "bishop", "knight", "king"};

static const Param params[] = {
    [SIZE] = {"size", PARAM_SIZE, "6x6", 2, 16, .always_shown = true, .help = "the board"},
    [COLOURS] = {"colours", PARAM_INTEGER, "3", 1, DUJOKU_COLOURS, .always_shown = true,
                 .help = "how many colours of piece there are"},
    [REACH] = {"reach", PARAM_TEXT, "queen",
               .help = "queen, rook, bishop, knight or king; or one a colour: queen+rook+knight"},
    [PLAYERS] = {"players", PARAM_INTEGER, "2", 2, 3, .help = "how many share the board"},
};

static bool parse_reach(const char *text, size_t length, Reach *reach, Error *error) {
    for (; length && *text == ' '; length--)
        text++;
    while (length && text[length - 1] == ' ')
        length--;
    char name[48];
    snprintf(name, sizeof name, "%.*s", length < sizeof name ? (int)length : 40, text);
    for (*reach = 0; *reach < REACH_KINDS; ++*reach)
        if (strcasecmp(name, dujoku_reach_names[*reach]) == 0)
            return true;
    error_input(error, "reach: found \"%s\"", name);
    error_suggest(error, name, dujoku_reach_names, REACH_KINDS);
    return false;
}

// Reads names joined by `+`. A single name stands for every colour.
static bool parse_reaches(const char *text, Reach reaches[DUJOKU_COLOURS], int *count,
                          Error *error) {
    *count = 0;
    do {
        if (*count == DUJOKU_COLOURS)
            return error_input(error, "reach: more than %d names; give one for each colour",
                               DUJOKU_COLOURS);
        size_t length = strcspn(text, "+");
        if (!parse_reach(text, length, &reaches[(*count)++], error))
            return false;
        text += length;
    } while (*text++);
    for (int colour = *count; colour < DUJOKU_COLOURS; colour++)
        reaches[colour] = reaches[0];
    return true;
}

// A list of reaches sets the number of colours, and is given its one spelling.
static bool complete(Spec *spec, Error *error) {
    ParamValue *colours = &spec->values[COLOURS];
    Reach reaches[DUJOKU_COLOURS];
    int count;
    if (!parse_reaches(spec->values[REACH].text, reaches, &count, error))
        return false;
    if (count > 1 && !colours->given)
        colours->integer = count;
    if (count > 1 && colours->integer != count)
        return error_input(error,
                           "reach has %d names, but colours=%d; give one name, or one for each "
                           "colour",
                           count, (int)colours->integer);
    bool mixed = false;
    for (int colour = 1; colour < count; colour++)
        mixed |= reaches[colour] != reaches[0];
    char text[DUJOKU_COLOURS * sizeof "+bishop"], *end = text;
    for (int colour = 0; colour < (mixed ? count : 1); colour++)
        end += sprintf(end, "%s%s", colour ? "+" : "", dujoku_reach_names[reaches[colour]]);
    return param_parse(&params[REACH], text, &spec->values[REACH], error);
}

static Game *create(const Spec *spec, Error *error) {
    DujokuRules rules = {.columns = spec->values[SIZE].columns,
                         .rows = spec->values[SIZE].rows,
                         .players = (int)spec->values[PLAYERS].integer,
                         .colours = (int)spec->values[COLOURS].integer};
    int count;
    if (!parse_reaches(spec->values[REACH].text, rules.reaches, &count, error))
        return NULL;
    return BITS_PICK(dujoku_create, rules.columns * rules.rows)(&rules, error);
}

const GameType dujoku_type = {
    .schema = {"dujoku", "fill the most cells, keeping pieces of one colour out of reach", params,
               COUNT_OF(params), complete},
    .create = create,
};
