#include "strategies/formula/program.h"

#include <stdlib.h>

typedef struct {
    FormulaNode *nodes;
    Instruction *next;
    int slot_count;
} Compiler;

typedef struct {
    int slot;
    double factor;
} Operand;

static int operand_count(FormulaOp op) {
    return (op >= FORMULA_NEGATE) + (op >= FORMULA_ADD) + (op >= FORMULA_CHOOSE);
}

// Turns a node into a number if nothing in it varies.
static void fold(FormulaNode *node, const FormulaNode *nodes, const double *constants) {
    double values[3] = {0};
    for (int i = 0; i < operand_count(node->op); i++) {
        if (nodes[node->operands[i]].op != FORMULA_NUMBER)
            return;
        values[i] = nodes[node->operands[i]].number;
    }
    if (node->op == FORMULA_NUMBER ||
        (node->op == FORMULA_NAME && isnan(constants[node->operands[0]])))
        return;
    node->number = node->op == FORMULA_NAME     ? constants[node->operands[0]]
                   : node->op == FORMULA_CHOOSE ? values[values[0] != 0 ? 1 : 2]
                                                : program_apply(node->op, values[0], values[1]);
    node->op = FORMULA_NUMBER;
}

static void emit(Compiler *compiler, FormulaOp op, Operand operand) {
    *compiler->next++ = (Instruction){op, operand.slot, operand.factor};
}

static void emit_node(Compiler *compiler, int index);

static Operand emit_to_slot(Compiler *compiler, int index) {
    emit_node(compiler, index);
    Operand stored = {compiler->slot_count++, 1};
    emit(compiler, FORMULA_NAME, stored);
    return stored;
}

// Which operand of a product is a number; -1 if the node is no such product.
static int find_factor(const Compiler *compiler, const FormulaNode *node) {
    for (int i = 0; i < 2 && node->op == FORMULA_MULTIPLY; i++)
        if (compiler->nodes[node->operands[i]].op == FORMULA_NUMBER)
            return i;
    return -1;
}

static bool is_plain(const Compiler *compiler, int index) {
    return compiler->nodes[index].op <= FORMULA_NAME;
}

// Emits what must be worked out before the node can be an operand.
static Operand emit_operand(Compiler *compiler, int index) {
    const FormulaNode *node = &compiler->nodes[index];
    if (node->op == FORMULA_NUMBER)
        return (Operand){SLOT_ONE, node->number};
    if (node->op == FORMULA_NAME)
        return (Operand){node->operands[0], 1};
    int factor = find_factor(compiler, node);
    if (factor < 0)
        return emit_to_slot(compiler, index);
    int other = node->operands[!factor];
    Operand operand = (is_plain(compiler, other) ? emit_operand : emit_to_slot)(compiler, other);
    return (Operand){operand.slot, compiler->nodes[node->operands[factor]].number};
}

// Leaves the node's value in the accumulator.
static void emit_node(Compiler *compiler, int index) {
    const FormulaNode *node = &compiler->nodes[index];
    int factor = find_factor(compiler, node);
    if (is_plain(compiler, index) || (factor >= 0 && is_plain(compiler, node->operands[!factor]))) {
        emit(compiler, FORMULA_NUMBER, emit_operand(compiler, index));
        return;
    }
    Operand others[2] = {{SLOT_ONE, 1}, {SLOT_ONE, 1}};
    for (int i = 1; i < operand_count(node->op); i++)
        others[i - 1] = emit_operand(compiler, node->operands[i]);
    emit_node(compiler, node->operands[0]);
    if (node->op == FORMULA_SUBTRACT)
        emit(compiler, FORMULA_ADD, (Operand){others[0].slot, -others[0].factor});
    else
        emit(compiler, node->op, others[0]);
    if (node->op == FORMULA_CHOOSE)
        emit(compiler, node->op, others[1]);
}

Program *program_compile(const Formula *formula, const double *constants, Error *error) {
    // A node needs at most one slot, and one instruction each to work it out, store it and use it.
    size_t count = (size_t)formula->node_count, slots = SLOT_ONE + 1 + count;
    Program *program = allocate(
        1, sizeof *program + slots * sizeof(double) + 3 * count * sizeof(Instruction), error);
    FormulaNode *nodes = program ? allocate(count, sizeof *nodes, error) : NULL;
    if (!nodes) {
        free(program);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        nodes[i] = formula->nodes[i];
        fold(&nodes[i], nodes, constants);
    }
    Compiler compiler = {nodes, (Instruction *)(program->slots + slots), SLOT_ONE + 1};
    program->code = compiler.next;
    emit_node(&compiler, formula->node_count - 1);
    program->end = compiler.next;
    program->slot_count = compiler.slot_count;
    program->slots[SLOT_ONE] = 1;
    free(nodes);
    return program;
}
