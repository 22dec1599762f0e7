#include "harness/config/keys.h"

#include <stdlib.h>

// In the order of their enums; a Tournament counts from 1.
static const char *const tournaments[] = {"round-robin", "gauntlet", NULL};
const char *const seats_choices[] = {"rotate", "fixed", NULL};
const char *const order_choices[] = {"listed", "shuffled", NULL};
const char *const sprt_model_choices[] = {"logistic", "normalized", NULL};

// A config's value for one of these is the default of its matches.
enum { IN_BOTH = IN_CONFIG | IN_MATCH };

// clang-format off
const Key config_keys[KEY_COUNT] = {
    [KEY_SCHEMA] = {{"$schema", PARAM_TEXT,
        .help = "where an editor finds the JSON Schema"}, IN_CONFIG},
    [KEY_NAME] = {{"name", PARAM_TEXT,
        .help = "the experiment's name in reports; by default, the file's"}, IN_CONFIG, "label"},
    [KEY_DESCRIPTION] = {{"description", PARAM_TEXT,
        .help = "free text, for whoever reads the config"}, IN_BOTH},
    [KEY_SEED] = {{"seed",
        .help = "where every random choice comes from; by default 1"}, IN_CONFIG, "seed"},
    [KEY_PLUGINS] = {{"plugins",
        .help = ".c or .so files with games or strategies, whose code is run"}, IN_CONFIG, "plugins"},
    [KEY_GAME] = {{"game",
        .help = "the game, or a list of games"}, IN_BOTH, "games"},
    [KEY_ROSTER] = {{"players",
        .help = "the players by name, or a list of players"}, IN_CONFIG, "roster"},
    [KEY_PLAYERS] = {{"players", .required = true,
        .help = "who plays: names from the config's players, or specs"}, IN_MATCH, "lineup"},
    [KEY_MATCHES] = {{"matches",
        .help = "the matches to play, in place of a tournament"}, IN_CONFIG, "matches"},
    [KEY_TOURNAMENT] = {{"tournament", PARAM_CHOICE, .choices = tournaments,
        .help = "all against all, or the first player against each other one"}, IN_CONFIG},
    [KEY_GAMES_PER_MATCH] = {{"games_per_match", PARAM_INTEGER, .min = 1, .max = MAX_GAMES,
        .help = "by default 100, 120 for three players, and no limit with sprt or precision"},
        IN_BOTH},
    [KEY_SEATS] = {{"seats", PARAM_CHOICE, "rotate", .choices = seats_choices,
        .help = "play each opening in every seat order, or only in the order named"}, IN_BOTH},
    [KEY_OPENING_PLIES] = {{"opening_plies", PARAM_INTEGER, "0", 0, MAX_PLIES,
        .help = "random plies before the players take over"}, IN_BOTH},
    [KEY_OPENINGS] = {{"openings",
        .help = "positions or moves to start from: a file with one a line, or a list"}, IN_BOTH,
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
        .help = "play until the score's interval reaches no further than this"}, IN_BOTH,
        .may_be_null = true},
    [KEY_TUNE] = {{"tune",
        .help = "a search for a player's best values, in place of matches"}, IN_CONFIG, "tune"},
    [KEY_RECORD_MOVES] = {{"record_moves", PARAM_BOOLEAN,
        .help = "store each move's time, score and line for built-in players too"}, IN_CONFIG},
    [KEY_LOGS] = {{"logs", PARAM_TEXT,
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
        .help = "the chance of passing at elo0"}, IN_SPRT},
    [KEY_BETA] = {{"beta", PARAM_REAL, "0.05", 1e-12, 0.5,
        .help = "the chance of failing at elo1"}, IN_SPRT},
    [KEY_MODEL] = {{"model", PARAM_CHOICE, "logistic", .choices = sprt_model_choices,
        .help = "the scale of elo0 and elo1"}, IN_SPRT},

    [KEY_TUNED] = {{"player", .required = true,
        .help = "the player, with LOW..HIGH in place of each number to tune"}, IN_TUNE, "tuned"},
    [KEY_START] = {{"start",
        .help = "values to start from; by default the middle of each range"}, IN_TUNE, "starts"},
    [KEY_OPPONENTS] = {{"opponents",
        .help = "whom the candidates play; by default each other"}, IN_TUNE, "opponents"},
    [KEY_BUDGET] = {{"games", PARAM_INTEGER, "20000", 1, MAX_TUNING_GAMES,
        .help = "the games of the search"}, IN_TUNE},
    [KEY_CHECK_GAMES] = {{"check_games", PARAM_INTEGER, .min = 1, .max = MAX_TUNING_GAMES,
        .help = "the games of the check on fresh seeds; by default a fifth as many"}, IN_TUNE},
};
// clang-format on

static int find_key(const char *name, unsigned sections) {
    for (int i = 0; i < KEY_COUNT; i++)
        if (config_keys[i].sections & sections && strcasecmp(name, config_keys[i].param.name) == 0)
            return i;
    return -1;
}

// Where a misplaced key belongs.
static const char *home_of(const Key *key) {
    switch (key->sections) {
    case IN_CONFIG:
        return "at the top level";
    case IN_MATCH:
    case IN_BOTH:
        return "in a match";
    case IN_EXPECT:
        return "under \"expect\"";
    case IN_TUNE:
        return "under \"tune\"";
    case IN_SPRT:
        return "under \"sprt\"";
    default:
        return "under \"published\"";
    }
}

static bool refuse_unknown(const Reader *reader, const cJSON *node, Section section) {
    const char *names[KEY_COUNT];
    size_t count = 0;
    for (int i = 0; i < KEY_COUNT; i++)
        if (config_keys[i].sections & section)
            names[count++] = config_keys[i].param.name;
    error_input(reader->error, "unknown key \"%.200s\"", node->string);
    int elsewhere = find_key(node->string, ~0U);
    if (elsewhere == KEY_TUNED) // most likely a slip for "players"
        elsewhere = -1;
    const char *meant = node->string;
    if (elsewhere == KEY_GAMES && section & IN_BOTH)
        meant = config_keys[KEY_GAMES_PER_MATCH].param.name;
    else if (elsewhere >= 0)
        error_append(reader->error, " here; it belongs %s", home_of(&config_keys[elsewhere]));
    error_suggest(reader->error, meant, names, count);
    return reader_blame(reader, node);
}

static bool read_plain(const Reader *reader, const cJSON *node, const Param *param,
                       ParamValue *value) {
    char *text = config_tree_param_text(node, param, reader->error);
    bool ok = text && (param->type == PARAM_TEXT || param_parse(param, text, value, reader->error));
    free(text);
    return ok || reader_blame(reader, node);
}

bool keys_read(const Reader *reader, const cJSON *object, Section section, Fields *fields) {
    memset(fields, 0, sizeof *fields);
    if (!cJSON_IsObject(object))
        return reader_found(reader, object, "an {object}");
    for (const cJSON *node = object->child; node; node = node->next) {
        int id = find_key(node->string, section);
        if (id < 0)
            return refuse_unknown(reader, node, section);
        if (fields->nodes[id])
            return reader_refuse(reader, node, "duplicate key \"%s\"; keep one", node->string);
        fields->nodes[id] = node;
        const Key *key = &config_keys[id];
        bool is_plain = !key->shape && !(key->may_be_null && cJSON_IsNull(node));
        if (is_plain && !read_plain(reader, node, &key->param, &fields->values[id]))
            return false;
    }
    for (int id = 0; id < KEY_COUNT; id++) {
        const Param *param = &config_keys[id].param;
        if (fields->nodes[id] || !(config_keys[id].sections & section))
            continue;
        if (param->required)
            return reader_refuse(reader, object, "the key \"%s\" is missing: %s", param->name,
                                 param->help);
        if (param->fallback &&
            !param_parse(param, param->fallback, &fields->values[id], reader->error))
            return false;
    }
    return true;
}
