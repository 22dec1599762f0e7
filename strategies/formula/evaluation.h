// A user's formula, bound to one game's terms, to the spec's constants and to its table.
#pragma once

#include "engine/terms.h"
#include "strategies/formula/program.h"
#include "strategies/strategy.h"

// clang-format off
#define EVALUATION_TABLE_PARAM \
    {"table", PARAM_TABLE, .help = "what each cell adds to the terms own_table and opp_table"}
// clang-format on

// A term that the formula uses, and that can change during a game.
typedef struct {
    Term term; // own_table and opp_table have no `measure`
    int slot;  // the program's
} UsedTerm;

typedef struct {
    const Game *game;
    Program *program;
    UsedTerm used[MAX_TERMS + 2];
    int used_count;
    bool has_table;
    double table[MAX_CELLS];
} Evaluation;

// From the spec's formula, which must be set. Leaves nothing to destroy when it fails.
bool evaluation_init(Evaluation *evaluation, const Game *game, const Spec *spec, Error *error);
void evaluation_destroy(Evaluation *evaluation);
// For Strategy.check. A spec with no formula passes, unless it has a table.
bool evaluation_check(const Game *game, const Spec *spec, Error *error);

// A term's slot in the program; SLOT_UNUSED if the formula does not use it.
int evaluation_slot(const Evaluation *evaluation, const char *name);
// These are as `seat` sees a game that is not over.
double evaluation_term(const Evaluation *evaluation, const Term *term, const State *state,
                       int seat);
double evaluation_value(const Evaluation *evaluation, const State *state, int seat);
// Adds the value of each of the game's terms, and of the formula, for the side to move.
void evaluation_explain(const Evaluation *evaluation, const State *state, Analysis *analysis);

// The game's terms, and then own_table and opp_table if its cells can be held. Returns how many.
int evaluation_list_terms(const Game *game, Term terms[MAX_TERMS + 2]);
