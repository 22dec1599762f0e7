// Recursive descent. Each read_ function adds the nodes of what it reads, that of the whole last.
#include "engine/base/formula.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Formula *formula;
    const char *text, *at; // `at` is never on a blank
    int nesting;
    Error *error;
} Parser;

static const struct {
    const char *sign;
    FormulaOp op;
    int precedence;
} operators[] = {
    {"||", FORMULA_OR, 1},      {"&&", FORMULA_AND, 2},     {"==", FORMULA_EQUAL, 3},
    {"!=", FORMULA_UNEQUAL, 3}, {"<=", FORMULA_AT_MOST, 4}, {">=", FORMULA_AT_LEAST, 4},
    {"<", FORMULA_LESS, 4},     {">", FORMULA_MORE, 4},     {"+", FORMULA_ADD, 5},
    {"-", FORMULA_SUBTRACT, 5}, {"*", FORMULA_MULTIPLY, 6}, {"/", FORMULA_DIVIDE, 6},
};

static const char *const function_names[] = {"abs", "sqrt", "min", "max"};
static const FormulaOp function_ops[] = {FORMULA_ABS, FORMULA_SQRT, FORMULA_MIN, FORMULA_MAX};
enum { OPERATORS = sizeof operators / sizeof *operators, FUNCTIONS = 4 };

size_t formula_name_length(const char *text) {
    size_t length = 0;
    while (isalpha((unsigned char)text[length]) || text[length] == '_' ||
           (length && isdigit((unsigned char)text[length])))
        length++;
    return length;
}

int formula_find(const Formula *formula, const char *name) {
    for (int i = 0; i < formula->name_count; i++)
        if (strcasecmp(formula->names[i].text, name) == 0)
            return i;
    return -1;
}

static int column(const Parser *parser) {
    return (int)(parser->at - parser->text) + 1;
}

static void advance(Parser *parser, size_t length) {
    parser->at += length + strspn(parser->at + length, " \t\r\n");
}

static bool accept(Parser *parser, const char *sign) {
    bool is_there = strncmp(parser->at, sign, strlen(sign)) == 0;
    if (is_there)
        advance(parser, strlen(sign));
    return is_there;
}

static bool refuse(const Parser *parser, const char *wanted) {
    const char *at = parser->at;
    if (!*at)
        return error_input(parser->error, "the formula ends where it needs %s", wanted);
    int length = (int)formula_name_length(at);
    while (length == 0 || (at[length] & 0xc0) == 0x80) // one whole character
        length++;
    error_input(parser->error, "found \"%.*s\" where the formula needs %s", length, at, wanted);
    if (*at == '^' || (*at == '*' && at > parser->text && at[-1] == '*'))
        error_append(parser->error, "; write a power as a product, such as own*own");
    return false;
}

static int last(const Parser *parser) {
    return parser->formula->node_count - 1;
}

// Each node takes up a character of its own, so there is always room.
static bool add(Parser *parser, FormulaNode node) {
    parser->formula->nodes[parser->formula->node_count++] = node;
    return true;
}

static bool read_choice(Parser *parser);

static bool read_nested(Parser *parser, bool (*read)(Parser *)) {
    if (parser->nesting == FORMULA_MAX_NESTING)
        return error_input(parser->error, "the formula nests too deeply; allowed: %d levels",
                           FORMULA_MAX_NESTING);
    parser->nesting++;
    bool ok = read(parser);
    parser->nesting--;
    return ok;
}

static bool read_number(Parser *parser) {
    char *end;
    double number = strtod(parser->at, &end);
    size_t length = (size_t)(end - parser->at);
    if (length == 0)
        return refuse(parser, "a number, a name or \"(\"");
    if (!isfinite(number) || strcspn(parser->at, "xX") < length)
        return error_input(parser->error, "found %.*s; allowed: a decimal number up to 1e308",
                           (int)length, parser->at);
    advance(parser, length);
    return add(parser, (FormulaNode){FORMULA_NUMBER, .number = number});
}

// From just after the opening bracket.
static bool read_arguments(Parser *parser, FormulaOp op) {
    if (!read_nested(parser, read_choice))
        return false;
    if (op < FORMULA_ADD)
        return (accept(parser, ")") || refuse(parser, "an operator or \")\"")) &&
               add(parser, (FormulaNode){op, {last(parser)}});
    if (*parser->at != ',')
        return refuse(parser, "\",\" and a second argument");
    for (int left = last(parser); accept(parser, ","); left = last(parser))
        if (!read_nested(parser, read_choice) ||
            !add(parser, (FormulaNode){op, {left, last(parser)}}))
            return false;
    return accept(parser, ")") || refuse(parser, "an operator, \",\" or \")\"");
}

static bool read_name(Parser *parser, size_t length) {
    if (length >= FORMULA_NAME_TEXT)
        return error_input(parser->error, "found a name of %zu characters; allowed: %d", length,
                           FORMULA_NAME_TEXT - 1);
    char name[FORMULA_NAME_TEXT] = "";
    memcpy(name, parser->at, length);
    Parser after = *parser;
    advance(&after, length);
    for (int i = 0; i < FUNCTIONS; i++)
        if (strcasecmp(name, function_names[i]) == 0) {
            *parser = after;
            return accept(parser, "(") ? read_arguments(parser, function_ops[i])
                                       : refuse(parser, "\"(\"");
        }
    if (*after.at == '(') {
        error_input(parser->error, "unknown function \"%s\"", name);
        error_suggest(parser->error, name, function_names, FUNCTIONS);
        return false;
    }
    Formula *formula = parser->formula;
    int index = formula_find(formula, name);
    if (index < 0) {
        if (formula->name_count == FORMULA_MAX_NAMES)
            return error_input(parser->error, "found too many names; allowed: %d different ones",
                               FORMULA_MAX_NAMES);
        index = formula->name_count++;
        memcpy(formula->names[index].text, name, sizeof name);
        formula->names[index].column = column(parser);
    }
    *parser = after;
    return add(parser, (FormulaNode){FORMULA_NAME, {index}});
}

static bool read_operand(Parser *parser) {
    char sign = *parser->at;
    if (accept(parser, "+") || accept(parser, "-") || accept(parser, "!"))
        return read_nested(parser, read_operand) &&
               (sign == '+' || add(parser, (FormulaNode){sign == '-' ? FORMULA_NEGATE : FORMULA_NOT,
                                                         {last(parser)}}));
    if (accept(parser, "("))
        return read_nested(parser, read_choice) &&
               (accept(parser, ")") || refuse(parser, "an operator or \")\""));
    size_t length = formula_name_length(parser->at);
    return length ? read_name(parser, length) : read_number(parser);
}

// Operands joined by operators of at least this precedence, grouped from the left.
static bool read_operation(Parser *parser, int precedence) {
    bool ok = read_operand(parser);
    for (int i = 0; ok && i < OPERATORS; i++)
        if (operators[i].precedence >= precedence && accept(parser, operators[i].sign)) {
            int left = last(parser);
            ok = read_operation(parser, operators[i].precedence + 1) &&
                 add(parser, (FormulaNode){operators[i].op, {left, last(parser)}});
            i = -1;
        }
    return ok;
}

static bool read_choice(Parser *parser) {
    if (!read_operation(parser, 1))
        return false;
    int condition = last(parser);
    if (!accept(parser, "?"))
        return true;
    if (!read_nested(parser, read_choice))
        return false;
    int chosen = last(parser);
    return (accept(parser, ":") || refuse(parser, "an operator or \":\"")) &&
           read_nested(parser, read_choice) &&
           add(parser, (FormulaNode){FORMULA_CHOOSE, {condition, chosen, last(parser)}});
}

Formula *formula_parse(const char *text, Error *error) {
    size_t length = strlen(text);
    if (length > FORMULA_MAX_LENGTH) {
        error_input(error, "column %d: the formula is too long; allowed: %d characters",
                    FORMULA_MAX_LENGTH + 1, FORMULA_MAX_LENGTH);
        return NULL;
    }
    Formula *formula = allocate(1, sizeof *formula + length * sizeof(FormulaNode), error);
    if (!formula)
        return NULL;
    Parser parser = {formula, text, text, .error = error};
    advance(&parser, 0);
    if (read_choice(&parser) && (!*parser.at || refuse(&parser, "an operator")))
        return formula;
    error_write_before(error, "column %d", column(&parser));
    free(formula);
    return NULL;
}
