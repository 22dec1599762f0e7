#include "strategies/learner/puct.h"

#include <math.h>
#include <stdlib.h>

// A move not yet tried is taken to be this much worse than its position.
#define UNTRIED_PENALTY 0.2F

bool puct_create(Puct *puct, const Game *game, const Network *network, uint64_t playouts,
                 size_t bytes, Error *error) {
    // Nodes and the table get an eighth of the memory.
    size_t nodes = bytes / 8 / (sizeof(PuctNode) + 2 * sizeof(uint32_t));
    size_t edges = bytes / 8 * 7 / sizeof(Edge);
    nodes = playouts < nodes ? playouts + 1 : nodes;
    edges = nodes * MAX_MOVES < edges ? nodes * MAX_MOVES : edges;
    *puct = (Puct){.game = game,
                   .network = network,
                   .evaluate = CPU_PICK(network_evaluate),
                   .exploration = PUCT_EXPLORATION,
                   .node_capacity = nodes,
                   .edge_capacity = edges,
                   .table_size = 2 * nodes};
    return (puct->nodes = allocate(nodes, sizeof *puct->nodes, error)) &&
           (puct->edges = allocate(edges + MAX_MOVES, sizeof *puct->edges, error)) &&
           (puct->table = allocate(puct->table_size, sizeof *puct->table, error));
}

void puct_destroy(Puct *puct) {
    free(puct->nodes);
    free(puct->edges);
    free(puct->table);
}

// Apart from `descend`, which recurses.
__attribute__((noinline)) static uint32_t add_node(Puct *puct, const State *state, uint64_t key) {
    Move moves[MAX_MOVES];
    float priors[MAX_MOVES];
    int count = puct->game->ops->moves(puct->game, state, moves);
    float value = puct->evaluate(puct->network, puct->game, state, moves, count, priors);
    Edge *edges = puct->edges + puct->edge_count;
    for (int i = 0; i < count; i++)
        edges[i] = (Edge){.move = moves[i], .prior = priors[i]};
    puct->edge_count += (size_t)count;
    puct->nodes[puct->node_count] =
        (PuctNode){.key = key, .edges = edges, .count = count, .visits = 1, .value = value};
    return (uint32_t)puct->node_count++;
}

// A stale entry never matches: a node of this search with that key would have replaced it.
static uint32_t find_or_add_node(Puct *puct, const State *state) {
    uint64_t key = hash_bytes(0, state, puct->game->state_size);
    uint32_t *entry = &puct->table[(__uint128_t)key * puct->table_size >> 64];
    if (*entry == 0 || *entry >= puct->node_count || puct->nodes[*entry].key != key)
        *entry = add_node(puct, state, key);
    return *entry;
}

void puct_begin(Puct *puct, const State *state) {
    puct->node_count = puct->edge_count = 0;
    game_copy(puct->game, &puct->root_state, state);
    add_node(puct, state, 0);
}

static int likeliest(const PuctNode *node, int first) {
    int best = first;
    float highest = node->edges[first].prior;
    for (int i = first + 1; i < node->count; i++)
        if (node->edges[i].prior > highest) {
            highest = node->edges[i].prior;
            best = i;
        }
    return best;
}

// Untried moves differ only in their priors, so just the likeliest of them competes.
static Edge *select_edge(const Puct *puct, PuctNode *node) {
    Edge *edges = node->edges, *best = edges;
    float urge = puct->exploration * sqrtf((float)node->visits), highest = -INFINITY;
    for (Edge *edge = edges; edge < edges + node->tried; edge++) {
        float score = edge->value + urge * edge->prior / (float)(edge->visits + 1);
        if (score > highest && !edge_is_lost(edge)) {
            highest = score;
            best = edge;
        }
    }
    if (node->tried == node->count)
        return best;
    Edge *untried = edges + node->tried;
    if (node->ordered == node->tried) {
        Edge *found = edges + likeliest(node, node->ordered++), displaced = *untried;
        *untried = *found;
        *found = displaced;
    }
    if (node->value - UNTRIED_PENALTY + urge * untried->prior <= highest)
        return best;
    node->tried++;
    return untried;
}

// A node is proven by one winning move, or by all of its moves.
static void try_proof(PuctNode *node, const Edge *proven) {
    float best = proven->value;
    if (best <= 0)
        for (const Edge *edge = node->edges; edge < node->edges + node->count; edge++) {
            if (!edge->proven)
                return;
            best = edge->value > best ? edge->value : best;
        }
    node->proven = true;
    node->value = best;
}

// Goes down from an unproven node to a new leaf or a known result. Returns what it found there for
// the node's mover, which is the node's exact value if that proved it.
static float descend(Puct *puct, PuctNode *node, State *state) {
    const Game *game = puct->game;
    Edge *edge = select_edge(puct, node);
    float value = edge->value;
    if (!edge->proven) {
        int8_t mover = state->to_move;
        game->ops->play(game, state, edge->move);
        if (game_is_over(state)) {
            value = puct_result(game, state, mover);
            edge->proven = true;
        } else {
            size_t known = puct->node_count;
            if (!edge->child)
                edge->child = find_or_add_node(puct, state);
            PuctNode *child = &puct->nodes[edge->child];
            float sign = state->to_move == mover ? 1 : -1;
            bool is_leaf = puct->node_count > known || child->proven;
            value = sign * (is_leaf ? child->value : descend(puct, child, state));
            edge->proven = child->proven;
        }
    }
    edge->visits++;
    edge->value = edge->proven ? value : edge->value + (value - edge->value) / (float)edge->visits;
    node->visits++;
    node->value += (value - node->value) / (float)node->visits;
    if (edge->proven)
        try_proof(node, edge);
    return node->proven ? node->value : value;
}

bool puct_playout(Puct *puct) {
    if (puct->nodes->proven || puct->node_count == puct->node_capacity ||
        puct->edge_count + SPARE_MOVES > puct->edge_capacity)
        return false;
    State state;
    game_copy(puct->game, &state, &puct->root_state);
    descend(puct, puct->nodes, &state);
    return true;
}

static bool is_preferred(const Edge *edge, const Edge *other) {
    if (edge_is_lost(edge) != edge_is_lost(other))
        return edge_is_lost(other);
    return edge->visits != other->visits ? edge->visits > other->visits
                                         : edge->value > other->value;
}

const Edge *puct_best(const PuctNode *node) {
    const Edge *best = NULL, *draw = NULL;
    for (const Edge *edge = node->edges; edge < node->edges + node->tried; edge++) {
        if (edge->proven && edge->value > 0)
            return edge;
        if (edge->proven && edge->value == 0 && (!draw || is_preferred(edge, draw)))
            draw = edge;
        if (!best || is_preferred(edge, best))
            best = edge;
    }
    if (!best || (edge_is_lost(best) && node->tried < node->count))
        return node->edges + likeliest(node, node->tried);
    return draw && best->value < 0 ? draw : best;
}
