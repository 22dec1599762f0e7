// A plan as tables. One list of each table's fields stores it, loads it, hashes it and compares it.
#pragma once

#include "harness/plan/plan.h"

typedef enum { FIELD_BOOLEAN, FIELD_INT, FIELD_COUNT, FIELD_REAL, FIELD_TEXT } FieldType;

typedef enum {
    DECIDES,   // the games or the verdict
    DESCRIBES, // where an identity decides, since this may hold a path of one machine
    DIGESTS,   // the games, as a hash that tells people nothing
    REMARKS,   // nothing
} FieldRole;

typedef struct {
    const char *name; // of its column, which is its key in a config where it has one
    FieldType type;
    size_t offset;
    FieldRole role;
} PlanField;

enum { MAX_PLAN_FIELDS = 40 };

typedef struct {
    const char *name, *noun;
    size_t array; // the offset of its GArray in a Plan; 0 for the Plan's own fields
    PlanField fields[MAX_PLAN_FIELDS + 1]; // ending in one without a name
} PlanTable;

// NULL past the last.
const PlanTable *plan_table(int index);
int plan_table_rows(const Plan *plan, const PlanTable *table);
char *plan_table_row(const Plan *plan, const PlanTable *table, int index);
// A zeroed row.
char *plan_table_add(Plan *plan, const PlanTable *table);

// Copies what would be stored.
void plan_copy_tables(Plan *plan, const Plan *source);

// Of all that decides the games and the verdict, once the players and games have their identities.
uint64_t plan_hash(const Plan *plan);
// "match 2: games_per_match was 100, and is now 200", for g_free; NULL if they are alike.
char *plan_describe_difference(const Plan *before, const Plan *now);

// Gives the rows of a stored plan their games again. It touches no file, so that a run can be
// reported after its programs are gone. A plug-in's game has no rules, unless `loaded`, which may
// be NULL, has it.
bool plan_open_games(Plan *plan, const Plugins *loaded, Error *error);
