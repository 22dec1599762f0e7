#include "strategies/mcts/uct.h"

#include <math.h>

#include "strategies/mcts/select.h"

enum {
    // With the solver and no RAVE, a leaf needs a visit for every so many of its siblings before it
    // gets children. That bounds the memory and the time spent on moves which are never tried.
    SIBLINGS_PER_VISIT = 16,
    // Of the positions that chance makes of a move, so many get a subtree. The rest get playouts.
    LUCK_SLOTS = 64,
    // In place of a mover, on the step from a move to one of those.
    DEALER = INT8_MIN,
};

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
        children[i].spread = uct_is_lost(&children[i], state->to_move) ? -1 : 0;
    }
    leaf->proof = proof_from_children(&uct->tree, leaf, state->to_move);
    leaf->next_child = !uct->has_rave && !game_is_chance(state) && children->spread == 0;
}

// Secrets may decide how a move at the root ends the game.
static void open_root(Uct *uct, Rng *rng) {
    if (!uct->tree.nodes->child_count)
        expand(uct, uct->tree.nodes, &uct->root, uct->solves && !uct->game->ops->guess, rng);
}

// N counts the simulation that is about to pass.
static __attribute__((noinline, pure)) float work_out_weight(const Uct *uct, uint32_t visits) {
    return (float)uct->playout.win * uct->exploration * sqrtf(natural_log(visits + 1));
}

ALWAYS_INLINE float exploration_weight(const Uct *uct, uint32_t visits) {
    return __builtin_expect(visits < uct->known_weights, true) ? uct->weights[visits]
                                                               : work_out_weight(uct, visits);
}

// Counts from 1. Chance picks at random, and so does a player whose every move is lost.
static __attribute__((noinline)) int select_move(Uct *uct, const Node *node, int mover, Rng *rng) {
    const Node *children = tree_children(&uct->tree, node);
    float weight = exploration_weight(uct, node->visits);
    if (node->visits > uct->grave_visits)
        uct->reference = node;
    int best = 0;
    if (mover >= 0 && uct->has_rave) {
        AmafTable table = amaf_table(&uct->tree, amaf_of(&uct->tree, uct->reference, mover));
        best = select_child(children, node->child_count, weight, &table, uct->rave_bias);
    } else if (mover >= 0) {
        best = select_child(children, node->child_count, weight, NULL, 0);
    }
    return best ? best : 1 + rng_below(rng, node->child_count);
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

// Whether a position's node has moves to choose from; it gets them once it has visits enough.
ALWAYS_INLINE bool is_open(Uct *uct, Node *node, int siblings, const State *state, Rng *rng) {
    if (__builtin_expect(node->child_count, true))
        return node->proof == UNPROVEN;
    if (node->proof == UNPROVEN && !game_is_over(state) &&
        node->visits > (uint32_t)(uct->solves && !uct->has_rave) * siblings / SIBLINGS_PER_VISIT &&
        tree_has_room(&uct->tree, SPARE_MOVES))
        expand(uct, node, state, uct->solves, rng);
    return node->child_count && node->proof == UNPROVEN;
}

// Walks down from the root, playing the moves on `state`. Returns the path's last step.
static __attribute__((noinline)) Step *descend(Uct *uct, State *state, Rng *rng) {
    const Game *game = uct->game;
    bool has_luck = uct_has_luck(uct);
    Step *step = uct->path;
    Node *node = uct->tree.nodes;
    for (int siblings = 0; is_open(uct, node, siblings, state, rng);) {
        int mover = (int)state->to_move;
        int number = node->next_child ? node->next_child : select_move(uct, node, mover, rng);
        *step++ = (Step){node, mover, exploration_weight(uct, node->visits + 1)};
        siblings = node->child_count;
        Node *children = tree_children(&uct->tree, node);
        node = children + number - 1;
#pragma GCC unroll 4
        for (int line = 0; line < 4; line++) // for choose_ahead
            __builtin_prefetch((const char *)children + 61 * line);
        game->ops->play(game, state, node->move);
        if (__builtin_expect(has_luck, false) && node->proof == UNPROVEN) {
            game_deal(game, state, rng);
            Node *dealt = game_is_over(state) ? NULL : select_luck(uct, node, state);
            if (!dealt)
                break;
            *step++ = (Step){node, DEALER};
            node = dealt;
        }
    }
    step->node = node;
    return step;
}

static __attribute__((noinline)) void back_up(Uct *uct, const Step *step) {
    for (Node *child = step->node; step-- > uct->path; child = step->node) {
        Node *node = step->node;
        int mover = step->mover;
        child->visits++;
        if (mover == DEALER)
            continue;
        child->spread = 1 / sqrtf((float)child->visits);
        child->reward += mover >= 0 ? uct->playout.rewards[mover] : 0;
        if (child->proof != UNPROVEN) {
            child->spread = uct_is_lost(child, mover) ? -1 : child->spread;
            node->proof = proof_from_children(&uct->tree, node, mover);
        }
        if (uct->has_rave)
            record_moves(uct, node, mover, child->move);
    }
    uct->tree.nodes->visits++;
}

// On the way down each choice would wait for the last, but here the processor overlaps them.
static __attribute__((noinline)) void choose_ahead(Uct *uct, const Step *end) {
    const Tree tree = uct->tree;
    for (const Step *step = end; step-- > uct->path;) {
        Node *node = step->node;
        int best = 0;
        if (step->mover >= 0 && node->child_count <= MOST_NEXT_CHILD)
            best =
                select_child(tree_children(&tree, node), node->child_count, step->weight, NULL, 0);
        node->next_child = (uint8_t)best;
    }
}

static void simulate(Uct *uct, Rng *rng) {
    State state;
    game_copy(uct->game, &state, &uct->root);
    if (uct->game->ops->guess)
        uct->game->ops->guess(uct->game, &state, rng);
    for (int seat = 0; seat < MAX_PLAYERS; seat++)
        uct->playout.played[seat] = (MoveList){uct->playout.room[seat]};
    uct->reference = uct->tree.nodes;
    if (uct->known_weights <= uct->tree.nodes->visits && uct->known_weights < KEPT_WEIGHTS) {
        uct->weights[uct->known_weights] = work_out_weight(uct, uct->known_weights);
        uct->known_weights++;
    }
    const Step *end = descend(uct, &state, rng);
    if (end->node->proof == UNPROVEN)
        playout_run(&uct->playout, &state, rng);
    else
        playout_reward(&uct->playout, end->node->proof);
    back_up(uct, end);
    if (!uct->has_rave)
        choose_ahead(uct, end);
}

const UctOps VARIANT(uct_ops) = {open_root, simulate};
