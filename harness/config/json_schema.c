#include "harness/config/json_schema.h"

#include <stdlib.h>

#include "engine/base/text.h"
#include "harness/config/keys.h"
#include "harness/engines/games.h"
#include "harness/engines/players.h"

// The text is written loosely, with ' for " and a comma after every item, and tidied at the end.
// These are the shapes that no table describes.
static const char shapes[] =
    "'label': {'type': 'string', 'pattern': '^[^\\\\x00-\\\\x1f]+$'},"
    "'seed': {'type': ['integer', 'string'], 'minimum': 0, 'maximum': 18446744073709551615,"
    "  'pattern': '^[0-9]{1,20}$'},"
    "'signature': {'type': 'string', 'pattern': '^([^:]{1,31}:)?[0-9a-fA-F]{16}$'},"
    "'word': {'type': ['string', 'number', 'boolean']},"
    "'option': {'type': ['string', 'number', 'boolean', 'array'], 'minItems': 1,"
    "  'uniqueItems': true, 'items': {'$ref': '#/definitions/word'}},"
    "'row': {'type': ['array', 'number'], 'items': {'type': 'number'}},"
    "'constant': {'type': ['number', 'array'], 'minItems': 1, 'uniqueItems': true,"
    "  'items': {'type': 'number'}, 'description': 'a constant of the formula'},"
    "'openings': {'type': ['string', 'array', 'null'], 'minItems': 1, 'items': {'type': 'string'}},"
    "'plugins': {'type': ['string', 'array'], 'pattern': '.[.](c|so)$',"
    "  'items': {'type': 'string', 'pattern': '.[.](c|so)$'}},"
    // Without plug-ins, every name is a built-in one.
    "'known_games': {'allOf': [{'$ref': '#/definitions/known_game'}],"
    "  'items': {'$ref': '#/definitions/known_game'}},"
    "'known_names': {'properties': {'game': {'$ref': '#/definitions/known_games'},"
    "  'players': {'items': {'$ref': '#/definitions/known_strategy'},"
    "    'additionalProperties': {'$ref': '#/definitions/known_strategy'}},"
    "  'matches': {'items': {'properties': {'game': {'$ref': '#/definitions/known_games'},"
    "    'players': {'items': {'if': {'type': 'string'},"
    "      'else': {'$ref': '#/definitions/known_strategy'}}}}}}}},"
    "'games': {'if': {'type': 'array'},"
    "  'then': {'minItems': 1, 'items': {'$ref': '#/definitions/game'}},"
    "  'else': {'$ref': '#/definitions/game'}},"
    "'roster': {'type': ['object', 'array'], 'propertyNames': {'$ref': '#/definitions/label'},"
    "  'additionalProperties': {'$ref': '#/definitions/strategy'},"
    "  'items': {'$ref': '#/definitions/strategy'}},"
    "'lineup': {'type': 'array', 'minItems': 2, 'maxItems': 3,"
    "  'items': {'if': {'type': 'string'}, 'else': {'$ref': '#/definitions/strategy'}}},"
    "'matches': {'type': 'array', 'minItems': 1, 'items': {'$ref': '#/definitions/match'}},"
    "'tuned': {'type': ['string', 'object'], 'required': ['name']},"
    "'starts': {'type': 'object', 'additionalProperties': {'type': 'number'}},"
    "'opponents': {'type': 'array',"
    "  'items': {'if': {'type': 'string'}, 'else': {'$ref': '#/definitions/strategy'}}},";

static void print_string(const char *text, FILE *out) {
    fputc('"', out);
    for (; *text; text++)
        fprintf(out, strchr("'\"\\\n", *text) ? "\\u%04x" : "%c", *text);
    fputs("\",", out);
}

static void print_description(const char *text, FILE *out) {
    fputs("'description': ", out);
    print_string(text ? text : "", out);
}

// For a size, the schema checks the form and the reader the range.
static void print_type(const Param *param, FILE *out) {
    ParamType type = param->type;
    if (type == PARAM_INTEGER || type == PARAM_REAL || type == PARAM_SIZE)
        fprintf(out, "'minimum': %.17g, 'maximum': %.17g,", param->min, param->max);
    static const char *const types[] = {
        [PARAM_INTEGER] = "'integer'",
        [PARAM_REAL] = "'number'",
        [PARAM_BOOLEAN] = "'boolean'",
        [PARAM_SIZE] = "['integer', 'string'], 'pattern': '^[0-9]+( *[xX] *[0-9]+)?$'",
        [PARAM_TABLE] = "['string', 'array'], 'items': {'$ref': '#/definitions/row'}",
        [PARAM_COMMAND] = "['string', 'array'], 'minItems': 1",
        [PARAM_FILES] = "['string', 'array']",
        [PARAM_PAIRS] = "['string', 'object']",
    };
    fprintf(out, "'type': %s,", types[type] ? types[type] : "'string'");
    if (type >= PARAM_COMMAND)
        fputs(type == PARAM_PAIRS ? "'additionalProperties': {'$ref': '#/definitions/option'},"
                                  : "'items': {'$ref': '#/definitions/word'},",
              out);
    if (type != PARAM_CHOICE)
        return;
    fputs("'enum': [", out);
    for (int i = 0; param->choices[i]; i++)
        print_string(param->choices[i], out);
    fputs("],", out);
}

static void print_notes(const Param *param, FILE *out) {
    print_description(param->help, out);
    if (!param->fallback)
        return;
    fputs("'default': ", out);
    if (param->type <= PARAM_BOOLEAN)
        fprintf(out, "%s,", param->fallback);
    else
        print_string(param->fallback, out);
}

static void print_parameter(const Param *param, FILE *out) {
    fprintf(out, "'%s': {", param->name);
    print_notes(param, out);
    if (param_can_sweep(param)) {
        fputs("'if': {'type': 'array'}, 'then': {'minItems': 1, 'uniqueItems': true, 'items': {",
              out);
        print_type(param, out);
        fputs("}}, 'else': {", out);
    }
    print_type(param, out);
    fputs(param_can_sweep(param) ? "}}," : "},", out);
}

static void print_schema(const Schema *schema, FILE *out) {
    fprintf(out, "{'if': {'type': 'object', 'properties': {'name': {'const': '%s'}}}, 'then': {",
            schema->name);
    print_description(schema->summary, out);
    fprintf(out, "'additionalProperties': %s, 'required': ['name',",
            schema_find_formula(schema) < 0 ? "false" : "{'$ref': '#/definitions/constant'}");
    for (int i = 0; i < schema->param_count; i++)
        if (schema->params[i].required)
            print_string(schema->params[i].name, out);
    fputs("], 'properties': {'name': true,", out);
    for (int i = 0; i < schema->param_count; i++)
        print_parameter(&schema->params[i], out);
    fputs("}}},", out);
}

static void print_catalog(const Catalog *catalog, FILE *out) {
    fprintf(out, "'known_%s': {'pattern': '^(", catalog->noun);
    for (int i = 0; catalog->at(i); i++)
        fprintf(out, "%s%s", i ? "|" : "", catalog->at(i)->name);
    fputs(")(:|$)', 'properties': {'name': {'enum': [", out);
    for (int i = 0; catalog->at(i); i++)
        print_string(catalog->at(i)->name, out);
    fprintf(out, "]}}}, '%s': {'type': ['string', 'object'], 'required': ['name'], 'allOf': [",
            catalog->noun);
    for (int i = 0; catalog->at(i); i++)
        print_schema(catalog->at(i), out);
    fputs("]},", out);
}

static void print_section(Section section, FILE *out) {
    fputs("'additionalProperties': false, 'required': [", out);
    for (const Key *key = config_keys; key < config_keys + KEY_COUNT; key++)
        if (key->sections & section && key->param.required)
            print_string(key->param.name, out);
    fputs("], 'properties': {", out);
    for (const Key *key = config_keys; key < config_keys + KEY_COUNT; key++) {
        if (!(key->sections & section))
            continue;
        fprintf(out, "'%s': {", key->param.name);
        print_notes(&key->param, out);
        fputs(key->may_be_null ? "'if': {'type': 'null'}, 'else': {" : "", out);
        if (key->shape)
            fprintf(out, "'$ref': '#/definitions/%s'", key->shape);
        else
            print_type(&key->param, out);
        fputs(key->may_be_null ? "}}," : "},", out);
    }
    fputs("}},", out);
}

static void print_loosely(FILE *out) {
    static const struct {
        Section section;
        const char *start;
    } sections[] = {
        {IN_MATCH, "'match': {'type': 'object',"},
        {IN_PUBLISHED, "'published': {'type': 'object', 'dependencies': {'draws': ['wins']},"
                       "'oneOf': [{'required': ['wins']}, {'required': ['score']}],"},
        {IN_EXPECT, "'expect': {'type': ['object', 'null'], 'minProperties': 1,"},
        {IN_SPRT, "'sprt': {'type': ['object', 'null'],"},
        {IN_TUNE, "'tune': {'type': 'object',"},
    };
    fputs("{'$schema': 'http://json-schema.org/draft-07/schema#', 'title': 'A winrate config',"
          "'$comment': 'Made by: winrate generate schema',"
          "'allowComments': true, 'allowTrailingCommas': true,"
          "'allOf': [{'$ref': '#/definitions/config'},"
          "  {'if': {'required': ['plugins']}, 'else': {'$ref': '#/definitions/known_names'}}],"
          "'definitions': {'config': {'type': 'object',"
          "'oneOf': [{'required': ['matches']}, {'required': ['tournament', 'players', 'game']},"
          "  {'required': ['tune', 'game']}],"
          "'not': {'required': ['matches', 'tournament']},",
          out);
    print_section(IN_CONFIG, out);
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        fputs(sections[i].start, out);
        print_section(sections[i].section, out);
    }
    fputs(shapes, out);
    print_catalog(&match_game_catalog, out);
    print_catalog(&player_catalog, out);
    fputs("}}", out);
}

bool json_schema_print(FILE *out, Error *error) {
    Text text;
    if (!text_begin(&text, error))
        return false;
    print_loosely(text.out);
    char *loose = text_finish(&text, error);
    for (char *at = loose; at && (at = strchr(at, '\''));)
        *at = '"';
    ConfigTree tree = {0};
    bool ok = loose && config_tree_parse(&tree, "the schema", loose, error);
    char *tidy = ok ? cJSON_Print(tree.root) : NULL;
    if (tidy)
        fprintf(out, "%s\n", tidy);
    else if (ok)
        ok = error_memory(error);
    cJSON_free(tidy);
    config_tree_destroy(&tree);
    free(loose);
    return ok;
}
