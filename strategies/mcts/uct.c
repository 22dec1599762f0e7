#include "strategies/mcts/uct.h"

#include <math.h>

#include "strategies/mcts/amaf.h"

enum {
    // With the solver and no RAVE, a leaf needs a visit for every so many of its siblings before it
    // gets children. That bounds the memory and the time spent on moves which are never tried.
    SIBLINGS_PER_VISIT = 16,
    // The tree is full once it has room for fewer nodes than this.
    LEAST_ROOM = 2048,
    // Of the positions that chance makes of a move, so many get a subtree. The rest get playouts.
    LUCK_SLOTS = 64,
};

// Makes a move's bound negative, if only as -0.
#define LOST_SPREAD (-1.0f)

// Within 0.0002. The last bits of libm's log differ between machines, and then so would the games.
static float natural_log(uint32_t number) {
    int exponent = 31 - __builtin_clz(number);
    float mantissa = (float)number / (float)(UINT32_C(1) << exponent);
    float z = (mantissa - 1) / (mantissa + 1), square = z * z;
    return (float)exponent * 0.693147f + 2 * z * (1 + square * (1.0f / 3 + square * 0.2f));
}

// The proof that follows from a node's children. A player who must lose, but can choose to whom,
// leaves the node unproven, and so does chance unless all its outcomes end alike.
static int8_t proof_from_children(const Tree *tree, const Node *node, int mover) {
    const Node *children = tree_children(tree, node);
    unsigned seen = 0;
    for (int i = 0; i < node->child_count; i++)
        seen |= 1u << (children[i].proof - UNPROVEN);
    if (mover >= 0 && seen >> (mover - UNPROVEN) & 1)
        return (int8_t)mover;
    if (mover >= 0 && !(seen & 1) && seen >> (NOBODY - UNPROVEN) & 1)
        return NOBODY;
    return (int8_t)(seen & (seen - 1) ? UNPROVEN : children[0].proof);
}

// Adds the moves in random order. If it `proves`, it marks those that end the game.
static __attribute__((noinline)) void expand(Uct *uct, Node *leaf, const State *state, bool proves,
                                             Rng *rng) {
    const Game *game = uct->game;
    Move moves[MAX_MOVES];
    int count = game->ops->moves(game, state, moves);
    if (!tree_has_room(&uct->tree, count))
        return;
    Node *children = tree_add_children(&uct->tree, leaf, count);
    Rng stream = *rng;
    for (int i = 0; i < count; i++) {
        int other = rng_below(&stream, i + 1);
        children[i].move = children[other].move;
        children[other].move = moves[i];
    }
    *rng = stream;
    for (int i = 0; i < count && proves; i++) {
        State next;
        game_copy(game, &next, state);
        game->ops->play(game, &next, children[i].move);
        if (!game_is_over(&next))
            continue;
        children[i].proof = (int8_t)game->ops->outcome(game, &next).winner;
        children[i].spread = uct_is_lost(&children[i], state->to_move) ? LOST_SPREAD : 0;
    }
    leaf->proof = proof_from_children(&uct->tree, leaf, state->to_move);
}

// Secrets may decide how a move at the root ends the game.
void uct_open_root(Uct *uct, Rng *rng) {
    if (!uct->tree.nodes->child_count)
        expand(uct, uct->tree.nodes, &uct->root, uct->solves && !uct->game->ops->guess, rng);
}

// Each step down the tree waits for this, and a logarithm and a root take long.
static float exploration_weight(Uct *uct, uint32_t visits) {
    if (visits < KEPT_WEIGHTS && uct->weights[visits] != 0)
        return uct->weights[visits];
    float weight = (float)uct->playout.win * uct->exploration * sqrtf(natural_log(visits + 1));
    if (visits < KEPT_WEIGHTS)
        uct->weights[visits] = weight;
    return weight;
}

// Compares as a value does that is not negative, and whole numbers are compared without a branch.
static inline int32_t rank_of(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// An untried move, or else the one with the highest upper bound; NULL if all are lost.
static Node *select_by_bound(Uct *uct, const Node *node) {
    Node *children = tree_children(&uct->tree, node), *best = NULL;
    float weight = exploration_weight(uct, node->visits);
    int32_t highest = -1;
    for (Node *child = children; child < children + node->child_count; child++) {
        if (!rank_of(child->spread))
            return child;
        float spread = child->spread;
        int32_t bound = rank_of(((float)child->reward * fabsf(spread) + weight) * spread);
        best = bound > highest ? child : best;
        highest = bound > highest ? bound : highest;
    }
    return best;
}

// The same by RAVE. Its blend of the two means comes down to one division.
static Node *select_by_rave(Uct *uct, const Node *node, int mover) {
    static const Node blank;
    const Node *amaf = amaf_of(&uct->tree, uct->reference, mover);
    Node *children = tree_children(&uct->tree, node), *best = NULL;
    float weight = exploration_weight(uct, node->visits);
    int32_t highest = -1;
    for (Node *child = children; child < children + node->child_count; child++) {
        const Node *any = amaf->child_count ? amaf_find(&uct->tree, amaf, child->move) : NULL;
        any = any ? any : &blank;
        if (uct_is_lost(child, mover))
            continue;
        if (!(child->visits | any->visits))
            return child;
        float trust = 1 + uct->rave_bias * (float)any->visits;
        float mean = ((float)any->reward + trust * (float)child->reward) /
                     ((float)any->visits + trust * (float)child->visits);
        int32_t value = rank_of(mean + weight * (child->spread + (float)!child->visits));
        best = value > highest ? child : best;
        highest = value > highest ? value : highest;
    }
    return best;
}

// Chance picks at random, and so does a player whose every move is lost.
static Node *select_move(Uct *uct, const Node *node, int mover, Rng *rng) {
    if (node->visits > uct->grave_visits)
        uct->reference = node;
    Node *best = mover < 0       ? NULL
                 : uct->has_rave ? select_by_rave(uct, node, mover)
                                 : select_by_bound(uct, node);
    return best ? best : tree_children(&uct->tree, node) + rng_below(rng, node->child_count);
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

// Counts the moves from this node on: for both sides if nodes below it may read them.
static void record_moves(Uct *uct, const Node *node, int mover, Move move) {
    Playout *playout = &uct->playout;
    if (mover >= 0)
        move_list_add(&playout->played[mover], move);
    for (int seat = 0; seat < uct->game->players; seat++)
        if (seat == mover || uct->grave_visits)
            amaf_record(&uct->tree, amaf_of(&uct->tree, node, seat), uct->game->cells,
                        &playout->played[seat], playout->rewards[seat]);
}

// Takes one simulation through a position's node, and leaves its rewards in uct->playout.
static void descend(Uct *uct, Node *node, int siblings, State *state, Rng *rng) {
    const Game *game = uct->game;
    if (!node->child_count && node->proof == UNPROVEN && !game_is_over(state) &&
        node->visits > (uint32_t)(uct->solves && !uct->has_rave) * siblings / SIBLINGS_PER_VISIT &&
        tree_has_room(&uct->tree, LEAST_ROOM))
        expand(uct, node, state, uct->solves, rng);
    if (node->proof != UNPROVEN) {
        playout_reward(&uct->playout, node->proof);
        return;
    }
    if (!node->child_count) {
        playout_run(&uct->playout, state, rng);
        return;
    }

    int mover = (int)state->to_move;
    Node *child = select_move(uct, node, mover, rng), *next = child;
    game->ops->play(game, state, child->move);
    if (uct_has_luck(uct) && child->proof == UNPROVEN) {
        game_deal(game, state, rng);
        next = game_is_over(state) ? NULL : select_luck(uct, child, state);
    }
    if (next)
        descend(uct, next, node->child_count, state, rng);
    else
        playout_run(&uct->playout, state, rng);
    if (next && next != child)
        next->visits++;

    child->visits++;
    child->spread = 1 / sqrtf((float)child->visits);
    child->reward += mover >= 0 ? uct->playout.rewards[mover] : 0;
    if (child->proof != UNPROVEN) {
        child->spread = uct_is_lost(child, mover) ? LOST_SPREAD : child->spread;
        node->proof = proof_from_children(&uct->tree, node, mover);
    }
    if (uct->has_rave)
        record_moves(uct, node, mover, child->move);
}

void uct_playout(Uct *uct, Rng *rng) {
    State state;
    game_copy(uct->game, &state, &uct->root);
    if (uct->game->ops->guess)
        uct->game->ops->guess(uct->game, &state, rng);
    for (int seat = 0; seat < MAX_PLAYERS; seat++)
        uct->playout.played[seat] = (MoveList){uct->playout.room[seat]};
    uct->reference = uct->tree.nodes;
    descend(uct, uct->tree.nodes, 0, &state, rng);
    uct->tree.nodes->visits++;
}
