#include "strategies/formula/evaluation.h"

#include <stdlib.h>

#include "engine/base/word.h"

static const Term table_terms[] = {TERM_PAIR(
    "own_table", "opp_table",
    "the sum of the player's table over the cells that the side stands on or holds", NULL, 0)};

int evaluation_list_terms(const Game *game, Term terms[MAX_TERMS + 2]) {
    int count = terms_list(game, terms);
    for (int i = 0; i < 2 && game->ops->holder; i++)
        if (!terms_find(game, table_terms[i].name, &terms[count]))
            terms[count++] = table_terms[i];
    return count;
}

static const char *text_of(const Spec *spec, ParamType type) {
    for (int i = 0; i < spec->schema->param_count; i++)
        if (spec->schema->params[i].type == type)
            return spec->values[i].text;
    return NULL;
}

static bool read_table(Evaluation *evaluation, const char *text, Error *error) {
    const Game *game = evaluation->game;
    double numbers[MAX_CELLS];
    TableShape shape;
    if (!param_read_table(text, numbers, MAX_CELLS, &shape, error))
        return false;
    if (shape.count != game->cells || (shape.columns && shape.columns != game->columns))
        return error_input(error, "found %d numbers in rows of %d; %s needs %d in rows of %d",
                           shape.count, shape.columns ? shape.columns : shape.count, game->spec,
                           game->cells, game->columns);
    for (int cell = 0; cell < game->cells; cell++) {
        int line = cell / game->columns, row = line % game->rows;
        int from_top = line - row + game->rows - 1 - row;
        evaluation->table[cell] = numbers[from_top * game->columns + cell % game->columns];
    }
    return true;
}

static bool refuse_name(const Game *game, const Spec *spec, const char *name, Error *error) {
    Term terms[MAX_TERMS + 2];
    const char *names[MAX_TERMS + 2 + MAX_CONSTANTS];
    int count = evaluation_list_terms(game, terms);
    for (int i = 0; i < count; i++)
        names[i] = terms[i].name;
    for (int i = 0; i < spec->constant_count; i++)
        names[count++] = spec->constants[i];
    error_input(error, "\"%s\" is no term of %s, and no constant such as %s=1 is given", name,
                game->spec, name);
    error_suggest(error, name, names, (size_t)count);
    return false;
}

// Sets the name's constant value, or lists it as used.
static bool bind_name(Evaluation *evaluation, const Spec *spec, const char *name, int slot,
                      double *constant, Error *error) {
    const Game *game = evaluation->game;
    Term terms[MAX_TERMS + 2], *term = terms, *end = terms + evaluation_list_terms(game, terms);
    while (term < end && strcasecmp(term->name, name) != 0)
        term++;
    int given = spec_index(spec, name);
    if (given >= spec->schema->param_count) {
        *constant = spec->values[given].real;
        return term == end ||
               error_input(error, "%s is a term of %s; give the constant another name", term->name,
                           game->spec);
    }
    if (term == end && given >= 0)
        return error_input(error, "%s is a parameter of %s; give the constant another name", name,
                           spec->schema->name);
    if (term == end)
        return refuse_name(game, spec, name, error);
    if (!term->measure && !evaluation->has_table)
        return error_input(error, "%s needs the parameter table: a number for each cell", name);
    *constant = term->measure && term->is_constant ? term_value(term, game, NULL, 0) : NAN;
    if (isnan(*constant))
        evaluation->used[evaluation->used_count++] = (UsedTerm){*term, slot};
    return true;
}

static bool refuse_unused_table(Error *error) {
    return error_input(error, "table is not used; put own_table or opp_table in eval");
}

static bool compile(Evaluation *evaluation, const Spec *spec, const Formula *formula,
                    Error *error) {
    double constants[FORMULA_MAX_NAMES];
    for (int i = 0; i < formula->name_count; i++)
        if (!bind_name(evaluation, spec, formula->names[i].text, i, &constants[i], error))
            return error_at(error, "eval: column %d", formula->names[i].column);
    bool uses_table = false;
    for (int i = 0; i < evaluation->used_count; i++)
        uses_table |= !evaluation->used[i].term.measure;
    if (evaluation->has_table && !uses_table)
        return refuse_unused_table(error);
    evaluation->program = program_compile(formula, constants, error);
    return evaluation->program != NULL;
}

bool evaluation_init(Evaluation *evaluation, const Game *game, const Spec *spec, Error *error) {
    const char *table = text_of(spec, PARAM_TABLE);
    *evaluation = (Evaluation){game, .has_table = table != NULL};
    if (table && !read_table(evaluation, table, error))
        return error_at(error, "table");
    Formula *formula = formula_parse(text_of(spec, PARAM_FORMULA), error);
    bool ok = formula && compile(evaluation, spec, formula, error);
    free(formula);
    return ok;
}

void evaluation_destroy(Evaluation *evaluation) {
    free(evaluation->program);
}

bool evaluation_check(const Game *game, const Spec *spec, Error *error) {
    if (!text_of(spec, PARAM_FORMULA))
        return !text_of(spec, PARAM_TABLE) || refuse_unused_table(error);
    Evaluation evaluation;
    bool ok = evaluation_init(&evaluation, game, spec, error);
    evaluation_destroy(&evaluation);
    return ok;
}

int evaluation_slot(const Evaluation *evaluation, const char *name) {
    for (int i = 0; i < evaluation->used_count; i++)
        if (strcmp(evaluation->used[i].term.name, name) == 0)
            return evaluation->used[i].slot;
    return SLOT_UNUSED;
}

static bool rests_on_held(const Term *term) {
    return !term->measure || term->measure == terms_measure_held;
}

// A table's numbers are added from the lowest cell up, which decides how the sum is rounded.
ALWAYS_INLINE double sum_held(const Evaluation *evaluation, const Term *term, const Held *held,
                              int seat) {
    double sum = 0;
    for (int word = 0; 64 * word < evaluation->game->cells; word++) {
        uint64_t cells = held->by_seat[seat][word];
        if (term->of_opponents)
            cells = held->by_seat[!seat][word] | held->by_seat[seat == 2 ? 1 : 2][word];
        if (term->measure)
            sum += word_count(cells);
        else
            for (; cells; cells &= cells - 1)
                sum += evaluation->table[64 * word + word_first(cells)];
    }
    return sum;
}

double evaluation_term(const Evaluation *evaluation, const Term *term, const State *state,
                       int seat) {
    if (term->measure)
        return term_value(term, evaluation->game, state, seat);
    Held held;
    terms_find_held(evaluation->game, state, &held);
    return sum_held(evaluation, term, &held, seat);
}

double evaluation_value(const Evaluation *evaluation, const State *state, int seat) {
    Held held;
    bool is_held_known = false;
    for (const UsedTerm *used = evaluation->used; used < evaluation->used + evaluation->used_count;
         used++) {
        double *value = &evaluation->program->slots[used->slot];
        if (!rests_on_held(&used->term)) {
            *value = term_value(&used->term, evaluation->game, state, seat);
            continue;
        }
        if (!is_held_known)
            terms_find_held(evaluation->game, state, &held);
        is_held_known = true;
        *value = sum_held(evaluation, &used->term, &held, seat);
    }
    return program_run(evaluation->program);
}

_Static_assert(MAX_TERMS + 2 <= MAX_TERM_VALUES, "an analysis has room for every term");

void evaluation_explain(const Evaluation *evaluation, const State *state, Analysis *analysis) {
    Term terms[MAX_TERMS + 2];
    int count = evaluation_list_terms(evaluation->game, terms);
    for (int i = 0; i < count; i++)
        if (terms[i].measure || evaluation->has_table)
            analysis->terms[analysis->term_count++] = (TermValue){
                terms[i].name, evaluation_term(evaluation, &terms[i], state, state->to_move)};
    analysis->formula_value = evaluation_value(evaluation, state, state->to_move);
}
