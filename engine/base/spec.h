// A spec names a game or a player: `isola:size=8x6,starts=fixed`. A value that holds a comma is
// double-quoted, and a quote within it is doubled. Names are read in any letter case.
// A formula's commas need no quotes, and its constants are further parameters: `eval=k*own,k=2`.
#pragma once

#include "engine/base/catalog.h"
#include "engine/base/formula.h"

// A spec has room for the parameters of its schema, and for the constants of a formula.
enum { MAX_CONSTANTS = 40, MAX_PARAMS = 20 + MAX_CONSTANTS };

// The index of its PARAM_FORMULA, or -1.
int schema_find_formula(const Schema *schema);
bool schema_shares(const Schema *schema, const char *name); // see Schema.shared

struct Spec {
    const Schema *schema;
    ParamValue values[MAX_PARAMS]; // in the order of schema->params, and then of `constants`
    char constants[MAX_CONSTANTS][FORMULA_NAME_TEXT]; // in lower case
    int constant_count;
};

// These count the constants too. A constant's name points into the spec.
int spec_param_count(const Spec *spec);
Param spec_param(const Spec *spec, int index);
// The value of Schema.shared; 0 if it is not given, or is the formula's.
double spec_shared_value(const Spec *spec);

// Reads a whole spec. Leaves nothing to destroy when it fails.
bool spec_parse(Spec *spec, const Catalog *catalog, const char *text, Error *error);
void spec_destroy(Spec *spec);

// spec_parse in steps, for other sources than a string. Destroy the spec whatever they return.
bool spec_begin(Spec *spec, const Catalog *catalog, const char *name, Error *error);
int spec_index(const Spec *spec, const char *name); // or -1
// The same, with an error for a name that is not there.
int spec_find(const Spec *spec, const char *name, Error *error);
// The same, but where the schema has a formula, a new name becomes a constant.
int spec_declare(Spec *spec, const char *name, Error *error);
bool spec_set(Spec *spec, const char *name, const char *value, Error *error);
bool spec_read(Spec *spec, const Catalog *catalog, const char *text, Error *error); // unfinished
// The same, but `set` gets each NAME=VALUE in turn, unquoted, and may see a list or a range in it.
typedef bool SpecSetter(void *context, Spec *spec, const char *name, const char *value,
                        Error *error);
bool spec_read_with(Spec *spec, const Catalog *catalog, const char *text, SpecSetter *set,
                    void *context, Error *error);
bool spec_finish(Spec *spec, Error *error);
// Sets a parameter that has no value yet.
bool spec_default(Spec *spec, int index, const char *value, Error *error);

typedef enum { SPEC_SHORT, SPEC_FULL } SpecForm; // without, or with, the defaults

// One spelling for each meaning. The caller frees it.
char *spec_format(const Spec *spec, SpecForm form, Error *error);
