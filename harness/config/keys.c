#include "harness/config/keys.h"

// In the order of their enums; a Tournament counts from 1.
static const char *const tournaments[] = {"round-robin", "gauntlet", "race", "league", NULL};
static const char *const seats_choices[] = {"rotate", "fixed", NULL};
static const char *const order_choices[] = {"listed", "shuffled", NULL};
static const char *const sprt_model_choices[] = {"logistic", "normalized", NULL};

// A config's value for one of these is the default of its matches.
enum { IN_BOTH = IN_CONFIG | IN_MATCH };

// clang-format off
const Key config_keys[KEY_COUNT] = {
    [KEY_SCHEMA] = {{"$schema", PARAM_TEXT, .may_be_empty = true,
        .help = "where an editor finds the JSON Schema"}, IN_CONFIG},
    [KEY_NAME] = {{"name", PARAM_TEXT,
        .help = "the experiment's name in reports; by default, the file's"}, IN_CONFIG, "label"},
    [KEY_DESCRIPTION] = {{"description", PARAM_TEXT, .may_be_empty = true,
        .help = "free text, for whoever reads the config"}, IN_BOTH},
    [KEY_SEED] = {{"seed", PARAM_TEXT,
        .help = "where every random choice comes from; by default 1, unless a config sets it"}, IN_CONFIG, "seed"},
    [KEY_PLUGINS] = {{"plugins",
        .help = ".c or .so files with games or strategies, whose code is run"}, IN_CONFIG, "plugins"},
    [KEY_GAME] = {{"game",
        .help = "the game, or a list of games"}, IN_BOTH, "games"},
    [KEY_ROSTER] = {{"players",
        .help = "the players by name, or a list of players"}, IN_CONFIG, "roster"},
    [KEY_PLAYERS] = {{"players", .required = true,
        .help = "who plays: names from the config's players, or specs"}, IN_MATCH, "lineup"},
    [KEY_VARIABLES] = {{"variables",
        .help = "lists by name: the experiment is repeated with each value for {NAME} in its games and players"},
        IN_CONFIG, "variables"},
    [KEY_MATCHES] = {{"matches",
        .help = "the matches to play, in place of a tournament"}, IN_CONFIG, "matches"},
    [KEY_TOURNAMENT] = {{"tournament", PARAM_CHOICE, .choices = tournaments,
        .help = "all against all, the first against the others, a search for the best, or a league that goes on from the database"}, IN_CONFIG},
    [KEY_BUDGET] = {{"budget", PARAM_INTEGER, .min = 1, .max = MAX_TUNING_GAMES,
        .help = "the games of a race or a league; by default 200 a player"}, IN_CONFIG},
    [KEY_RACE_CHECK_GAMES] = {{"check_games", PARAM_INTEGER, .min = 1, .max = MAX_TUNING_GAMES,
        .help = "the further games of a race's check; by default a fifth of its budget"}, IN_CONFIG},
    [KEY_GAMES_PER_MATCH] = {{"games_per_match", PARAM_INTEGER, .min = 1, .max = MAX_GAMES,
        .help = "by default 100, 120 for more players than two, and no limit with sprt or precision"},
        IN_BOTH},
    [KEY_SEATS] = {{"seats", PARAM_CHOICE, "rotate", .choices = seats_choices,
        .help = "play each opening in every seat order, or only in the order named"}, IN_BOTH},
    [KEY_OPENING_PLIES] = {{"opening_plies", PARAM_INTEGER, "0", 0, MAX_PLIES,
        .help = "random plies before the players take over"}, IN_BOTH},
    [KEY_OPENINGS] = {{"openings", PARAM_FILE,
        .help = "positions or moves to start from: a file with one a line, or in a config a list"}, IN_BOTH,
        "openings"},
    [KEY_OPENINGS_ORDER] = {{"openings_order", PARAM_CHOICE, "listed", .choices = order_choices,
        .help = "use the openings as listed, or in an order drawn from the seed"}, IN_BOTH},
    [KEY_PUBLISHED] = {{"published",
        .help = "a published result to compare with; seats are fixed, unless the match says so"},
        IN_MATCH, "published"},
    [KEY_EXPECT] = {{"expect",
        .help = "what the first player must achieve"}, IN_BOTH, "expect"},
    [KEY_SPRT] = {{"sprt",
        .help = "a sequential test of the first player's Elo gain"}, IN_BOTH, "sprt"},
    [KEY_PRECISION] = {{"precision", PARAM_REAL, .min = LEAST_PRECISION, .max = 0.5,
        .help = "play until the score's interval reaches no further than this, as in 0.01"}, IN_BOTH,
        .may_be_null = true},
    [KEY_TUNE] = {{"tune",
        .help = "a search for a player's best values, in place of matches"}, IN_CONFIG, "tune"},
    [KEY_RECORD_MOVES] = {{"record_moves", PARAM_BOOLEAN,
        .help = "store each move's time, score and line for built-in players too"}, IN_CONFIG},
    [KEY_LOGS] = {{"logs", PARAM_FOLDER, .allowed = "a folder's path",
        .help = "a folder for each game's conversation and standard error"}, IN_CONFIG},
    [KEY_PIN] = {{"pin", PARAM_BOOLEAN,
        .help = "keep each worker, and its engines, on a CPU of its own"}, IN_CONFIG},
    [KEY_REUSE] = {{"reuse", PARAM_BOOLEAN,
        .help = "take the games that the database already holds, and play only the rest"},
        IN_CONFIG},

    [KEY_WINS] = {{"wins", PARAM_INTEGER, .min = 0, .max = MAX_GAMES,
        .help = "the first player's published wins"}, IN_PUBLISHED},
    [KEY_DRAWS] = {{"draws", PARAM_INTEGER, .min = 0, .max = MAX_GAMES,
        .help = "the published draws, beside the wins"}, IN_PUBLISHED},
    [KEY_SCORE] = {{"score", PARAM_REAL, .min = 0, .max = 1,
        .help = "in place of wins: the first player's score, such as 0.522 for 52.2%"}, IN_PUBLISHED},
    [KEY_GAMES] = {{"games", PARAM_INTEGER, .min = 1, .max = MAX_GAMES, .required = true,
        .help = "the published number of games"}, IN_PUBLISHED},
    [KEY_SECONDS] = {{"seconds", PARAM_REAL, .min = 0, .max = 1e12,
        .help = "the published time for all those games"}, IN_PUBLISHED},

    [KEY_MIN_SCORE] = {{"min_score", PARAM_REAL, .min = 0, .max = 1,
        .help = "the score's whole interval must be at or above this"}, IN_EXPECT},
    [KEY_MAX_SCORE] = {{"max_score", PARAM_REAL, .min = 0, .max = 1,
        .help = "the score's whole interval must be at or below this"}, IN_EXPECT},
    [KEY_MIN_POINTS] = {{"min_points", PARAM_REAL, .min = 0, .max = 1e6,
        .help = "the whole interval of the mean points must be at or above this"}, IN_EXPECT},
    [KEY_SIGNATURE] = {{"signature",
        .help = "pins the exact games; copy it from a report"}, IN_EXPECT, "signature"},
    [KEY_MAX_FORFEITS] = {{"max_forfeits", PARAM_INTEGER, "0", 0, MAX_GAMES,
        .help = "more forfeits than this, by anybody, fail the match"}, IN_EXPECT},

    [KEY_ELO0] = {{"elo0", PARAM_REAL, .min = -10000, .max = 10000, .required = true,
        .help = "the Elo gain at which the test should fail"}, IN_SPRT},
    [KEY_ELO1] = {{"elo1", PARAM_REAL, .min = -10000, .max = 10000, .required = true,
        .help = "the Elo gain at which the test should pass"}, IN_SPRT},
    [KEY_ALPHA] = {{"alpha", PARAM_REAL, "0.05", 1e-12, 0.5,
        .help = "the chance of a false pass, at elo0"}, IN_SPRT},
    [KEY_BETA] = {{"beta", PARAM_REAL, "0.05", 1e-12, 0.5,
        .help = "the chance of a false fail, at elo1"}, IN_SPRT},
    [KEY_MODEL] = {{"model", PARAM_CHOICE, "logistic", .choices = sprt_model_choices,
        .help = "the scale of elo0 and elo1"}, IN_SPRT},

    [KEY_TUNED] = {{"player", .required = true,
        .help = "the player, with LOW..HIGH in place of each number to tune"}, IN_TUNE, "tuned"},
    [KEY_START] = {{"start",
        .help = "values to start from; by default the middle of each range"}, IN_TUNE, "starts"},
    [KEY_OPPONENTS] = {{"opponents",
        .help = "whom the candidates play; by default each other"}, IN_TUNE, "opponents"},
    [KEY_TUNING_GAMES] = {{"games", PARAM_INTEGER, "20000", 1, MAX_TUNING_GAMES,
        .help = "the games of the search"}, IN_TUNE},
    [KEY_CHECK_GAMES] = {{"check_games", PARAM_INTEGER, .min = 1, .max = MAX_TUNING_GAMES,
        .help = "the games of the check on fresh seeds; by default a fifth as many"}, IN_TUNE},
};
// clang-format on

static KeyId find_key(const char *name, unsigned sections) {
    for (KeyId i = 0; i < KEY_COUNT; i++)
        if (config_keys[i].sections & sections && strcasecmp(name, config_keys[i].param.name) == 0)
            return i;
    return KEY_NONE;
}

const char *section_key(unsigned sections) {
    return sections == IN_PUBLISHED ? "published"
           : sections == IN_EXPECT  ? "expect"
           : sections == IN_SPRT    ? "sprt"
           : sections == IN_TUNE    ? "tune"
                                    : NULL;
}

static bool refuse_unknown(const Reader *reader, const cJSON *node, Section section) {
    const char *names[KEY_COUNT], *meant = node->string;
    size_t count = 0;
    for (int i = 0; i < KEY_COUNT; i++)
        if (config_keys[i].sections & section)
            names[count++] = config_keys[i].param.name;
    error_input(reader->error, "unknown key \"%.200s\"", node->string);
    KeyId elsewhere = find_key(node->string, ~0U);
    // "player" is most likely a slip for "players".
    unsigned home = elsewhere == KEY_TUNED ? 0 : config_keys[elsewhere].sections;
    if (elsewhere == KEY_GAMES && section & IN_BOTH)
        meant = config_keys[KEY_GAMES_PER_MATCH].param.name;
    else if (section_key(home))
        error_append(reader->error, " here; it belongs under \"%s\"", section_key(home));
    else if (home)
        error_append(reader->error, " here; it belongs %s",
                     home == IN_CONFIG ? "at the top level" : "in a match");
    error_suggest(reader->error, meant, names, count);
    return reader_blame(reader, node);
}

bool keys_read(const Reader *reader, const cJSON *object, Section section, Fields *fields) {
    *fields = (Fields){0};
    if (!cJSON_IsObject(object))
        return reader_found(reader, object, "an {object}");
    for (const cJSON *node = object->child; node; node = node->next) {
        KeyId id = find_key(node->string, section);
        if (id == KEY_NONE)
            return refuse_unknown(reader, node, section);
        if (fields->nodes[id])
            return reader_refuse(reader, node, "duplicate key \"%s\"; keep one", node->string);
        fields->nodes[id] = node;
        const Key *key = &config_keys[id];
        bool is_plain = !key->shape && !(key->may_be_null && cJSON_IsNull(node));
        if (is_plain && !tree_read_param(node, &key->param, &fields->values[id], reader->error))
            return reader_blame(reader, node);
        reader_keep(reader, fields->values[id].text);
    }
    for (int id = 0; id < KEY_COUNT; id++) {
        const Param *param = &config_keys[id].param;
        if (fields->nodes[id] || !(config_keys[id].sections & section))
            continue;
        if (param->required)
            return reader_refuse(reader, object, "the key \"%s\" is missing: %s", param->name,
                                 param->help);
        if (param->fallback)
            param_parse(param, param->fallback, &fields->values[id], reader->error);
    }
    return true;
}

cJSON *key_add(cJSON *object, KeyId id, cJSON *value) {
    const char *section = section_key(config_keys[id].sections);
    cJSON *parent = section ? cJSON_GetObjectItem(object, section) : object;
    if (!parent) {
        parent = cJSON_AddObjectToObject(object, section);
        parent->valueint = FROM_FLAG;
    }
    cJSON_AddItemToObject(parent, config_keys[id].param.name, value);
    return value;
}

void key_set(cJSON *object, KeyId id, const char *text) {
    ParamType type = config_keys[id].param.type;
    cJSON *value = type == PARAM_BOOLEAN  ? cJSON_CreateBool(strcmp(text, "true") == 0)
                   : type > PARAM_BOOLEAN ? cJSON_CreateString(text)
                                          : cJSON_CreateNumber(strtod(text, NULL));
    if (cJSON_IsNumber(value))
        value->valuestring = g_strdup(text);
    key_add(object, id, value)->valueint = FROM_FLAG;
}
