#include "harness/config/schema.h"

#include "harness/config/keys.h"
#include "harness/engines/games.h"
#include "harness/engines/players.h"

// The text is written loosely, and tidied at the end: ' is ", @NAME refers to a definition, and a
// comma may follow any item. These are the shapes that no table describes.
static const char shapes[] =
    "'label': {'type': 'string', 'pattern': '^[^\\\\x00-\\\\x1f]+$'},"
    "'seed': {'type': ['integer', 'string'], 'minimum': 0, 'maximum': 18446744073709551615,"
    "  'pattern': '^[0-9]{1,20}$'},"
    "'signature': {'type': 'string', 'pattern': '^([^:]{1,31}:)?[0-9a-fA-F]{16}$'},"
    "'word': {'type': ['string', 'number', 'boolean']},"
    "'option': {'type': ['string', 'number', 'boolean', 'array'], 'minItems': 1,"
    "  'uniqueItems': true, 'items': @word},"
    "'variables': {'type': 'object', 'propertyNames': {'pattern': '^[A-Za-z_][A-Za-z_0-9]*$'},"
    "  'additionalProperties': {'type': 'array', 'allOf': [@option]}},"
    "'swept': {'type': ['array', 'string'], 'pattern': '[{].+[}]'},"
    "'row': {'type': ['array', 'number'], 'items': {'type': 'number'}},"
    "'constant': {'type': ['number', 'array', 'string'], 'pattern': '[{].+[}]', 'minItems': 1, "
    "'uniqueItems': true,"
    "  'items': {'type': 'number'}, 'description': 'a constant of the formula'},"
    "'openings': {'type': ['string', 'array', 'null'], 'minItems': 1, 'items': {'type': 'string'}},"
    "'plugins': {'type': ['string', 'array'], 'pattern': '.[.](c|so)$',"
    "  'items': {'type': 'string', 'pattern': '.[.](c|so)$'}},"
    // Without plug-ins and variables, every name is a built-in one.
    "'known_games': {'allOf': [@known_game], 'items': @known_game},"
    "'known_names': {'properties': {'game': @known_games,"
    "  'players': {'items': @known_strategy, 'additionalProperties': @known_strategy},"
    "  'matches': {'items': {'properties': {'game': @known_games,"
    "    'players': {'items': {'if': {'type': 'string'}, 'else': @known_strategy}}}}}}},"
    "'games': {'if': {'type': 'array'}, 'then': {'minItems': 1, 'items': @game}, 'else': @game},"
    "'roster': {'type': ['object', 'array'], 'propertyNames': @label,"
    "  'additionalProperties': @strategy, 'items': @strategy},"
    "'player': {'if': {'type': 'string'}, 'else': @strategy},"
    "'matches': {'type': 'array', 'minItems': 1, 'items': @match},"
    "'tuned': {'type': ['string', 'object'], 'required': ['name']},"
    "'starts': {'type': 'object', 'additionalProperties': {'type': ['number', 'boolean']}},"
    "'opponents': {'type': 'array', 'items': @player},";

static void add_string(GString *out, const char *before, const char *text) {
    g_string_append_printf(out, "%s'", before);
    for (; *text; text++)
        g_string_append_printf(out, strchr("'\"\\\n@", *text) ? "\\u%04x" : "%c", *text);
    g_string_append(out, "',");
}

// For a size, the schema checks the form and the reader the range.
static void add_type(GString *out, const Param *param) {
    static const char *const types[] = {
        [PARAM_INTEGER] = "'integer'",
        [PARAM_REAL] = "'number'",
        [PARAM_BOOLEAN] = "'boolean'",
        [PARAM_SIZE] = "['integer', 'string'], 'pattern': '^[0-9]+( *[xX] *[0-9]+)?$'",
        [PARAM_TABLE] = "['string', 'array'], 'items': @row",
        [PARAM_COMMAND] = "['string', 'array'], 'minItems': 1, 'items': @word",
        [PARAM_FILES] = "['string', 'array'], 'items': @word",
        [PARAM_PAIRS] = "['string', 'object'], 'additionalProperties': @option",
    };
    ParamType type = param->type;
    if (type == PARAM_INTEGER || type == PARAM_REAL || type == PARAM_SIZE)
        g_string_append_printf(out, "'minimum': %.17g, 'maximum': %.17g,", param->min, param->max);
    g_string_append_printf(out, "'type': %s,", types[type] ? types[type] : "'string'");
    for (int i = 0; type == PARAM_CHOICE && param->choices[i]; i++)
        add_string(out, i ? "" : "'enum': [", param->choices[i]);
    g_string_append(out, type == PARAM_CHOICE ? "]," : "");
}

// Leaves the property open, for its type.
static void begin_property(GString *out, const Param *param) {
    g_string_append_printf(out, "'%s': {", param->name);
    add_string(out, "'description': ", param->help ? param->help : "");
    if (param->fallback && param->type <= PARAM_BOOLEAN)
        g_string_append_printf(out, "'default': %s,", param->fallback);
    else if (param->fallback)
        add_string(out, "'default': ", param->fallback);
}

static void add_schema(GString *out, const Schema *schema) {
    add_string(out, "{'if': {'type': 'object', 'properties': {'name': {'const': ", schema->name);
    add_string(out, "}}}, 'then': {'description': ", schema->summary);
    g_string_append_printf(out, "'additionalProperties': %s, 'required': ['name',",
                           schema_find_formula(schema) < 0 ? "false" : "@constant");
    for (int i = 0; i < schema->param_count; i++)
        if (schema->params[i].required)
            add_string(out, "", schema->params[i].name);
    g_string_append(out, "], 'properties': {'name': true,");
    const Param *param;
    for (int i = 0; (param = schema_listed_param(schema, i)); i++) {
        begin_property(out, param);
        if (param_can_sweep(param)) {
            g_string_append(out, "'if': @swept,"
                                 "'then': {'minItems': 1, 'uniqueItems': true, 'items': {");
            add_type(out, param);
            g_string_append(out, "}}, 'else': {");
        }
        add_type(out, param);
        g_string_append(out, param_can_sweep(param) ? "}}," : "},");
    }
    g_string_append(out, "}}},");
}

static void add_catalog(GString *out, const Catalog *catalog) {
    g_string_append_printf(out, "'known_%s': {'pattern': '^(", catalog->noun);
    for (int i = 0; catalog->at(i); i++)
        g_string_append_printf(out, "%s%s", i ? "|" : "", catalog->at(i)->name);
    for (int i = 0; catalog->at(i); i++)
        add_string(out, i ? "" : ")(:|$)', 'properties': {'name': {'enum': [",
                   catalog->at(i)->name);
    g_string_append_printf(
        out, "]}}}, '%s': {'type': ['string', 'object'], 'required': ['name'], 'allOf': [",
        catalog->noun);
    for (int i = 0; catalog->at(i); i++)
        add_schema(out, catalog->at(i));
    g_string_append(out, "]},");
}

static void add_section(GString *out, Section section, const char *start) {
    g_string_append_printf(out, "%s, 'additionalProperties': false, 'required': [", start);
    for (const Key *key = config_keys; key < config_keys + KEY_COUNT; key++)
        if (key->sections & section && key->param.required)
            add_string(out, "", key->param.name);
    g_string_append(out, "], 'properties': {");
    for (const Key *key = config_keys; key < config_keys + KEY_COUNT; key++) {
        if (!(key->sections & section))
            continue;
        begin_property(out, &key->param);
        g_string_append(out, key->may_be_null ? "'if': {'type': 'null'}, 'else': {" : "");
        if (key->shape)
            g_string_append_printf(out, "'$ref': '#/definitions/%s'", key->shape);
        else
            add_type(out, &key->param);
        g_string_append(out, key->may_be_null ? "}}," : "},");
    }
    g_string_append(out, "}},");
}

bool json_schema_print(FILE *out, Error *error) {
    g_autoptr(GString) loose = g_string_new(
        "{'$schema': 'http://json-schema.org/draft-07/schema#', 'title': 'A winrate config',"
        "'$comment': 'Made by: winrate generate schema',"
        "'allowComments': true, 'allowTrailingCommas': true,"
        "'allOf': [@config, {'else': @known_names,"
        "  'if': {'anyOf': [{'required': ['plugins']}, {'required': ['variables']}]}}],");
    add_section(loose, IN_CONFIG,
                "'definitions': {'config': {'type': 'object', 'dependencies': {"
                "'budget': ['tournament'], 'check_games': ['tournament']}, 'oneOf': [{'required': "
                "['matches']},"
                "{'required': ['tournament', 'players', 'game']}, {'required': ['tune', 'game']}],"
                "'not': {'required': ['matches', 'tournament']}");
    add_section(loose, IN_MATCH, "'match': {'type': 'object'");
    add_section(loose, IN_PUBLISHED,
                "'published': {'type': 'object', 'dependencies': {'draws': ['wins']},"
                "'oneOf': [{'required': ['wins']}, {'required': ['score']}]");
    add_section(loose, IN_EXPECT, "'expect': {'type': ['object', 'null'], 'minProperties': 1");
    add_section(loose, IN_SPRT, "'sprt': {'type': ['object', 'null']");
    add_section(loose, IN_TUNE, "'tune': {'type': 'object'");
    g_string_append_printf(
        loose, "%s 'lineup': {'type': 'array', 'minItems': 2, 'maxItems': %d, 'items': @player},",
        shapes, MAX_SEATS);
    add_catalog(loose, &match_game_catalog);
    add_catalog(loose, &player_catalog);
    g_string_append(loose, "}}");

    g_autoptr(GRegex) reference = g_regex_new("@(\\w+)", 0, 0, NULL);
    g_autofree char *text =
        g_regex_replace(reference, loose->str, -1, 0, "{'$ref': '#/definitions/\\1'}", 0, NULL);
    g_autoptr(cJSON) root = tree_parse("the schema", g_strdelimit(text, "'", '"'), error);
    g_autofree char *tidy = root ? cJSON_Print(root) : NULL;
    if (tidy)
        fprintf(out, "%s\n", tidy);
    return tidy != NULL;
}
