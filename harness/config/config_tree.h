// A config as a cJSON tree that knows where its values stand. A number keeps its text in
// `valuestring`, since cJSON's own readings of it lose digits.
#pragma once

#include <cJSON.h>

#include "engine/base/param.h"

typedef struct {
    const char *name; // NULL if made from a command line, where places would mean nothing
    const char *text; // from source_decode; outlives the tree
    cJSON *root;
} ConfigTree;

bool config_tree_parse(ConfigTree *tree, const char *name, const char *text, Error *error);
void config_tree_destroy(ConfigTree *tree);

// Puts "FILE:LINE:COLUMN: PATH: " before the message.
void config_tree_write_place(const ConfigTree *tree, const cJSON *node, Error *error);
// Writes "found VALUE; allowed: ..." as a message.
void config_tree_write_found(const cJSON *node, const char *allowed, Error *error);

// A number as plain digits if it is exactly whole, as 3.0 and 1e6 are; otherwise as written.
enum { WHOLE_TEXT = 24 };
const char *config_tree_whole(const cJSON *number, char room[WHOLE_TEXT]);

// Text, a number, true or false, as written; NULL for any other value.
const char *config_tree_word(const cJSON *node);
// A value as param_parse reads it, if its JSON type suits the parameter. The caller frees it, and
// names the place of an error. An option that is swept has the value "...".
char *config_tree_param_text(const cJSON *node, const Param *param, Error *error);
