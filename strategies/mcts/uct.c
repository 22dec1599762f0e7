#include "strategies/mcts/uct.h"

#include <math.h>

enum {
    // A leaf needs a visit for every so many of its siblings before it gets children. That bounds
    // the memory and the time that a playout spends on moves which are never tried.
    SIBLINGS_PER_VISIT = 16,
    // Of the positions that chance makes of a move, so many get a subtree. The rest get playouts.
    LUCK_SLOTS = 64,
};

// Within 0.0002. The last bits of libm's log differ between machines, and then so would the games.
static float natural_log(uint32_t number) {
    int exponent = 31 - __builtin_clz(number);
    float mantissa = (float)number / (float)(UINT32_C(1) << exponent);
    float z = (mantissa - 1) / (mantissa + 1), square = z * z;
    return (float)exponent * 0.693147f + 2 * z * (1 + square * (1.0f / 3 + square * 0.2f));
}

// The proof that follows from a node's children. A player who must lose, but can choose to whom,
// leaves the node unproven.
static int8_t proof_from_children(const Tree *tree, const Node *node, int mover) {
    const Node *children = tree_children(tree, node);
    bool any_open = false, any_draw = false, all_alike = true;
    for (int i = 0; i < node->child_count; i++) {
        if (children[i].proof == mover)
            return children[i].proof;
        any_open |= children[i].proof == UNPROVEN;
        any_draw |= children[i].proof == NOBODY;
        all_alike &= children[i].proof == children[0].proof;
    }
    if (any_draw && !any_open)
        return NOBODY;
    return (int8_t)(all_alike ? children[0].proof : UNPROVEN);
}

// Adds the moves in random order, and proves those that end the game unless secrets decide how.
static void expand(Uct *uct, Node *leaf, const State *state, bool is_known, Rng *rng) {
    const Game *game = uct->game;
    Move moves[MAX_MOVES];
    int count = game->ops->moves(game, state, moves);
    Node *children = tree_add_children(&uct->tree, leaf, count);
    for (int i = 0; i < count; i++) {
        int other = rng_below(rng, i + 1);
        children[i].move = children[other].move;
        children[other].move = moves[i];
    }
    for (int i = 0; i < count && is_known; i++) {
        State next;
        game_copy(game, &next, state);
        game->ops->play(game, &next, children[i].move);
        if (game_is_over(&next))
            children[i].proof = (int8_t)game->ops->outcome(game, &next).winner;
    }
    leaf->proof = proof_from_children(&uct->tree, leaf, state->to_move);
}

void uct_open_root(Uct *uct, Rng *rng) {
    if (!uct->tree.nodes->child_count)
        expand(uct, uct->tree.nodes, &uct->root, !uct->game->ops->guess, rng);
}

// Each step down the tree waits for this, and a logarithm and a root take long.
static float exploration_weight(Uct *uct, uint32_t visits) {
    if (visits < KEPT_WEIGHTS && uct->weights[visits] != 0)
        return uct->weights[visits];
    float weight = (float)uct->game->players * uct->exploration * sqrtf(natural_log(visits + 1));
    if (visits < KEPT_WEIGHTS)
        uct->weights[visits] = weight;
    return weight;
}

// An untried move, or else the one with the highest upper bound. A lost one only if all are lost.
static Node *select_move(Uct *uct, const Node *node, int mover, Rng *rng) {
    Node *children = tree_children(&uct->tree, node), *best = NULL;
    float weight = exploration_weight(uct, node->visits), highest = -1;
    for (Node *child = children; child < children + node->child_count; child++) {
        if (uct_is_lost(child, mover))
            continue;
        if (!child->visits)
            return child;
        float bound = ((float)child->reward * child->spread + weight) * child->spread;
        if (bound > highest) {
            highest = bound;
            best = child;
        }
    }
    return best ? best : &children[rng_below(rng, node->child_count)];
}

// The node for what chance and the guess at the secrets have made of a move, if it has one.
static Node *select_luck(Uct *uct, Node *node, const State *state) {
    if (!node->child_count) {
        if (node->visits <= LUCK_SLOTS / SIBLINGS_PER_VISIT ||
            !tree_has_room(&uct->tree, LUCK_SLOTS))
            return NULL;
        tree_add_children(&uct->tree, node, LUCK_SLOTS);
    }
    uint64_t hash = hash_bytes(0, state, uct->game->state_size);
    Node *children = tree_children(&uct->tree, node);
    for (Node *child = children; child < children + LUCK_SLOTS; child++)
        if (!child->visits || child->position_hash == hash) {
            child->position_hash = hash;
            return child;
        }
    return NULL;
}

static int play_out(const Game *game, const State *state, Rng *rng) {
    return (game_is_over(state) ? game->ops->outcome(game, state) : game_playout(game, state, rng))
        .winner;
}

// Takes one playout through a position's node, and returns its winner.
static int descend(Uct *uct, Node *node, int siblings, State *state, Rng *rng) {
    const Game *game = uct->game;
    if (node->proof == UNPROVEN && !node->child_count && !game_is_over(state) &&
        node->visits > (uint32_t)siblings / SIBLINGS_PER_VISIT &&
        tree_has_room(&uct->tree, MAX_MOVES))
        expand(uct, node, state, true, rng);
    if (node->proof != UNPROVEN)
        return node->proof;
    if (!node->child_count)
        return play_out(game, state, rng);

    int mover = (uint8_t)state->to_move, winner;
    Node *child = select_move(uct, node, mover, rng);
    game->ops->play(game, state, child->move);
    if (!uct_has_luck(uct) || child->proof != UNPROVEN) {
        winner = descend(uct, child, node->child_count, state, rng);
    } else {
        game_deal(game, state, rng);
        Node *dealt = game_is_over(state) ? NULL : select_luck(uct, child, state);
        winner =
            dealt ? descend(uct, dealt, node->child_count, state, rng) : play_out(game, state, rng);
        if (dealt)
            dealt->visits++;
    }

    child->visits++;
    child->spread = 1 / sqrtf((float)child->visits);
    child->reward += (uint32_t)(winner == mover ? game->players : winner == NOBODY);
    if (child->proof != UNPROVEN)
        node->proof = proof_from_children(&uct->tree, node, mover);
    return winner;
}

void uct_playout(Uct *uct, Rng *rng) {
    State state;
    game_copy(uct->game, &state, &uct->root);
    if (uct->game->ops->guess)
        uct->game->ops->guess(uct->game, &state, rng);
    descend(uct, uct->tree.nodes, 0, &state, rng);
    uct->tree.nodes->visits++;
}
