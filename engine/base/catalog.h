// All the games, or all the players: the built-in ones, and then those of plug-ins.
#pragma once

#include "engine/base/param.h"

typedef struct Spec Spec;

typedef struct {
    const char *name;
    const char *summary;
    const Param *params;
    int param_count;
    // Optional: refuses parameters that do not go together, and sets the defaults that depend on
    // other parameters, with spec_default.
    bool (*complete)(Spec *spec, Error *error);
    uint64_t plugin_content; // a hash of the plug-in that it is from, or 0
    bool is_unloaded;        // stands in for a plug-in's, and so takes any parameter as text
    bool gives_way;          // to a plug-in's of the same name, which may be the older
    // Optional: one that many schemas have. A spec holds it among its constants, and it is no more
    // than a constant where the spec's formula names it.
    const Param *shared;
} Schema;

// For lists: the schema's own parameters, then the shared one, and then NULL.
static inline const Param *schema_listed_param(const Schema *schema, int index) {
    return index < schema->param_count    ? &schema->params[index]
           : index == schema->param_count ? schema->shared
                                          : NULL;
}

enum { MAX_ADDED_SCHEMAS = 192, MAX_SCHEMAS = 64 + MAX_ADDED_SCHEMAS };

// Start from a zeroed one.
typedef struct {
    Schema *schemas[MAX_ADDED_SCHEMAS]; // each starts a block for free()
    int count;
    Schema *(*invent)(const char *name, Error *error); // optional: one for an unknown name
} CatalogAdditions;

typedef struct {
    const char *noun;
    const Schema *(*at)(int index); // the built-in ones; NULL past the last
    CatalogAdditions *added;        // or NULL
    // Optional: a list like `at` with further names, and why those are refused here.
    const Schema *(*elsewhere)(int index);
    const char *refusal;
} Catalog;

// NULL past the last.
const Schema *catalog_at(const Catalog *catalog, int index);
// Names are read in any letter case.
const Schema *catalog_find(const Catalog *catalog, const char *name, Error *error);

// Takes the schema, whatever it returns.
bool catalog_add(CatalogAdditions *added, Schema *schema, Error *error);
void catalog_free_additions(CatalogAdditions *added);
