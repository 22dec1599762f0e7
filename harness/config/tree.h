// A config as a cJSON tree that knows where its values stand. It is JSON with comments and trailing
// commas. A number keeps its text in `valuestring`, since cJSON's readings of it lose digits, and
// every node has its offset in `valueint`.
#pragma once

#include <cJSON.h>
#include <glib.h>

#include "engine/base/param.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

enum { FROM_FLAG = -1 }; // in place of an offset

typedef struct {
    const char *name, *text; // NULL if it was made from a command line
    const cJSON *root;
} ConfigTree;

// An empty object. From here on, cJSON's allocations cannot fail.
cJSON *tree_new(void);
// `text` is from source_decode.
cJSON *tree_parse(const char *name, const char *text, Error *error);

// Puts "FILE:LINE:COLUMN: PATH: " before the message, or the flag or the argument.
void tree_write_place(const ConfigTree *tree, const cJSON *node, Error *error);
// Writes "found VALUE; allowed: ..." as a message.
void tree_write_found(const cJSON *node, const char *allowed, Error *error);

// Text, a number, true or false, as written; NULL for any other value.
const char *tree_word(const cJSON *node);
// The same for g_free, but a number that is exactly whole, as 3.0 and 1e6 are, as plain digits.
char *tree_plain_word(const cJSON *node);
// Reads a value whose JSON type suits the parameter. An option that is swept has the value "...".
// The caller names the place of an error.
bool tree_read_param(const cJSON *node, const Param *param, ParamValue *value, Error *error);
