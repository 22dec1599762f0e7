#include "strategies/learner/explain.h"

#include <math.h>

typedef enum { MAP_POLICY, MAP_VALUE, MAP_KINDS } MapKind;

static float network_value(const Puct *puct, const State *state) {
    Move moves[MAX_MOVES];
    float priors[MAX_MOVES];
    int count = puct->game->ops->moves(puct->game, state, moves);
    return puct->evaluate(puct->network, puct->game, state, moves, count, priors);
}

// The search's value of a move at the root, or else the network's of the position after it.
static float move_value(const Puct *puct, const Edge *edge) {
    if (edge->visits)
        return edge->value;
    State state;
    game_copy(puct->game, &state, &puct->root_state);
    int8_t mover = state.to_move;
    puct->game->ops->play(puct->game, &state, edge->move);
    if (game_is_over(&state))
        return puct_result(puct->game, &state, mover);
    return (state.to_move == mover ? 1.0F : -1.0F) * network_value(puct, &state);
}

// A plane of the policy has no name, so it is described by a move that uses it.
static void describe_plane(const Game *game, Move move, int part, int parts, char *text,
                           size_t size) {
    char name[MOVE_TEXT];
    game->ops->format_move(game, move, name);
    if (parts > 1)
        snprintf(text, size, ", a move's %s cell", part ? "second" : "first");
    else
        snprintf(text, size, ", moves like %s", name);
}

static void add_maps(const Game *game, const char *plane, Analysis *analysis) {
    static const char *const titles[MAP_KINDS] = {"policy in %", "value"};
    for (int kind = 0; kind < MAP_KINDS; kind++) {
        int map = analysis->map_count++;
        snprintf(analysis->maps[map].title, sizeof analysis->maps[map].title, "%s%s", titles[kind],
                 plane);
        for (int cell = 0; cell < game->cells; cell++)
            analysis->maps[map].values[cell] = NAN;
    }
}

// A cell shows the summed probability and the best value of the moves that use it. Each plane has
// its own maps, unless there are too many planes.
static void draw_maps(const Puct *puct, Analysis *analysis) {
    const Game *game = puct->game;
    bool by_plane = game->policy_planes > 1 && game->policy_planes * MAP_KINDS <= MAX_MAPS;
    int first_map[MAX_MAPS];
    memset(first_map, -1, sizeof first_map);
    Move moves[MAX_MOVES]; // in the game's order, which the search has changed in the edges
    int count = game->ops->moves(game, &puct->root_state, moves);
    for (int i = 0; i < count; i++) {
        const Edge *edge = puct->nodes->edges;
        while (edge->move != moves[i])
            edge++;
        float value = move_value(puct, edge);
        int slots[2], parts = game->ops->move_slots(game, edge->move, slots);
        for (int part = 0; part < parts; part++) {
            int plane = by_plane ? slots[part] / game->cells : 0, cell = slots[part] % game->cells;
            if (first_map[plane] < 0) {
                char description[32] = "";
                if (by_plane)
                    describe_plane(game, edge->move, part, parts, description, sizeof description);
                first_map[plane] = analysis->map_count;
                add_maps(game, description, analysis);
            }
            float *policy = &analysis->maps[first_map[plane] + MAP_POLICY].values[cell];
            float *best = &analysis->maps[first_map[plane] + MAP_VALUE].values[cell];
            *policy = (isnan(*policy) ? 0 : *policy) + 100 * edge->prior;
            *best = fmaxf(*best, value);
        }
    }
}

static void expected_line(const Puct *puct, Line *line) {
    const PuctNode *node = puct->nodes;
    do {
        const Edge *edge = puct_best(node);
        line->moves[line->count++] = edge->move;
        node = edge->child ? &puct->nodes[edge->child] : NULL;
    } while (node && node->tried);
}

void explain_choice(const Puct *puct, uint64_t playouts, SearchInfo *info) {
    search_info_set_score(info, roundf(100 * puct_value(puct->nodes)));
    info->nodes = playouts;
    if (info->line)
        expected_line(puct, info->line);
}

void explain_search(const Puct *puct, Analysis *analysis) {
    const PuctNode *root = puct->nodes;
    analysis->best[analysis->best_count++] = puct_best(root)->move;
    analysis->value = puct_value(root);
    analysis->kind = !root->proven     ? VALUE_NUMBER
                     : root->value > 0 ? VALUE_WIN
                     : root->value < 0 ? VALUE_LOSS
                                       : VALUE_DRAW;
    expected_line(puct, &analysis->line);
    analysis->depth = root->tried ? analysis->line.count : 0;
    if (!puct->game->has_abstract_slots)
        draw_maps(puct, analysis);
    snprintf(analysis->note, sizeof analysis->note,
             "values run from -1, a loss, to 1, a win; the network alone gives this position %.2f",
             network_value(puct, &puct->root_state));
}
