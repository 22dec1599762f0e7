// The keys of a config. One table drives the reader, the JSON Schema, and the flags that set keys.
#pragma once

#include "harness/config/reader.h"

// The kinds of object that have keys, as bits.
typedef enum {
    IN_CONFIG = 1,
    IN_MATCH = 2,
    IN_PUBLISHED = 4,
    IN_EXPECT = 8,
    IN_SPRT = 16,
    IN_TUNE = 32,
} Section;

typedef enum {
    KEY_NONE,
    KEY_SCHEMA,
    KEY_NAME,
    KEY_DESCRIPTION,
    KEY_SEED,
    KEY_PLUGINS,
    KEY_GAME,
    KEY_ROSTER,
    KEY_PLAYERS,
    KEY_VARIABLES,
    KEY_MATCHES,
    KEY_TOURNAMENT,
    KEY_BUDGET,
    KEY_RACE_CHECK_GAMES,
    KEY_GAMES_PER_MATCH,
    KEY_SEATS,
    KEY_OPENING_PLIES,
    KEY_OPENINGS,
    KEY_OPENINGS_ORDER,
    KEY_PUBLISHED,
    KEY_EXPECT,
    KEY_SPRT,
    KEY_PRECISION,
    KEY_TUNE,
    KEY_RECORD_MOVES,
    KEY_LOGS,
    KEY_PIN,
    KEY_REUSE,

    KEY_WINS,
    KEY_DRAWS,
    KEY_SCORE,
    KEY_GAMES,
    KEY_SECONDS,

    KEY_MIN_SCORE,
    KEY_MAX_SCORE,
    KEY_MIN_POINTS,
    KEY_SIGNATURE,
    KEY_MAX_FORFEITS,

    KEY_ELO0,
    KEY_ELO1,
    KEY_ALPHA,
    KEY_BETA,
    KEY_MODEL,

    KEY_TUNED,
    KEY_START,
    KEY_OPPONENTS,
    KEY_TUNING_GAMES,
    KEY_CHECK_GAMES,

    KEY_COUNT,
} KeyId;

enum { SEATS_ROTATE, SEATS_FIXED };
enum { ORDER_LISTED, ORDER_SHUFFLED };

typedef struct {
    Param param;
    unsigned sections;
    const char *shape; // for a value that is no plain parameter: its definition in the JSON Schema
    bool may_be_null;  // a plain one, whose value is then 0
} Key;

extern const Key config_keys[KEY_COUNT];

// One object of a config.
typedef struct {
    const cJSON *nodes[KEY_COUNT]; // NULL where a key is absent
    ParamValue values[KEY_COUNT];  // of the plain ones, with their defaults
} Fields;

// Keys are read in any letter case. Refuses unknown, duplicate and missing ones, and plain values
// that do not fit.
bool keys_read(const Reader *reader, const cJSON *object, Section section, Fields *fields);
// The key under which a section's object stands; NULL for a config and a match.
const char *section_key(unsigned sections);

// Puts a value in a config or a match that is being made, in the key's section, and returns it.
cJSON *key_add(cJSON *object, KeyId id, cJSON *value);
// The same for a flag's value, which has passed the key's Param. Errors will name the flag.
void key_set(cJSON *object, KeyId id, const char *text);
