#include "engine/terms.h"

int terms_count_moves(const Game *game, const State *state, int seat) {
    if (game->ops->safe_moves)
        return game->ops->safe_moves(game, state, seat);
    State supposed;
    Move moves[MAX_MOVES];
    game_copy(game, &supposed, state);
    supposed.to_move = (int8_t)seat;
    return game->ops->moves(game, &supposed, moves);
}

double terms_measure_moves(const Game *game, const State *state, int seat, int index) {
    (void)index;
    return terms_count_moves(game, state, seat);
}

enum { MOVES, PLY, COLUMNS, ROWS, CELLS, SCORE, HELD };

void terms_scan_held(const Game *game, const State *state, Held *held) {
    for (int cell = 0; cell < game->cells; cell++) {
        int seat = game->ops->holder(game, state, cell);
        if (seat != NOBODY)
            held->by_seat[seat][cell / 64] |= UINT64_C(1) << cell % 64;
    }
}

double terms_measure_held(const Game *game, const State *state, int seat, int index) {
    (void)index;
    Held held;
    terms_find_held(game, state, &held);
    int count = 0;
    for (int word = 0; 64 * word < game->cells; word++)
        count += __builtin_popcountll(held.by_seat[seat][word]);
    return count;
}

static double measure(const Game *game, const State *state, int seat, int index) {
    switch (index) {
    case PLY:
        return game->ops->ply(game, state);
    case COLUMNS:
        return game->columns;
    case ROWS:
        return game->rows;
    case CELLS:
        return game->cells;
    default:
        return game->ops->outcome(game, state).scores[seat];
    }
}

static const Term general_terms[] = {
    TERM_PAIR("own", "opp", "the moves that the side would have, were it to move",
              terms_measure_moves, MOVES),
    {"ply", "the plies played", measure, PLY},
    {"columns", "the board's width", measure, COLUMNS, .is_constant = true},
    {"rows", "the board's height", measure, ROWS, .is_constant = true},
    {"cells", "the board's cells", measure, CELLS, .is_constant = true},
    TERM_PAIR("own_score", "opp_score", "the score as it stands", measure, SCORE),
    TERM_PAIR("own_cells", "opp_cells", "the cells that the side stands on or holds",
              terms_measure_held, HELD),
};

static bool is_offered(const Game *game, const Term *general) {
    return general->index == PLY     ? game->ops->ply != NULL
           : general->index == SCORE ? game->has_scores
           : general->index == HELD  ? game->ops->holder != NULL
                                     : true;
}

static int index_of(const Term *terms, int count, const char *name) {
    int index = 0;
    while (index < count && strcasecmp(terms[index].name, name) != 0)
        index++;
    return index;
}

int terms_list(const Game *game, Term terms[MAX_TERMS]) {
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(general_terms); i++)
        if (is_offered(game, &general_terms[i]))
            terms[count++] = general_terms[i];
    for (const Term *own = game->ops->terms; own && own->name && count < MAX_TERMS; own++) {
        int index = index_of(terms, count, own->name);
        terms[index] = *own;
        count += index == count;
    }
    return count;
}

bool terms_find(const Game *game, const char *name, Term *term) {
    Term terms[MAX_TERMS];
    int count = terms_list(game, terms), index = index_of(terms, count, name);
    if (index < count)
        *term = terms[index];
    return index < count;
}

void terms_weighted(const Game *game, WeightedTerms *weighted) {
    int count = terms_list(game, weighted->terms);
    weighted->count = 0;
    for (int i = 0; i < count; i++)
        if (weighted->terms[i].weight != 0)
            weighted->terms[weighted->count++] = weighted->terms[i];
}

double terms_sum(const WeightedTerms *weighted, const Game *game, const State *state, int seat) {
    double sum = 0;
    for (const Term *term = weighted->terms; term < weighted->terms + weighted->count; term++)
        sum += term->weight * term_value(term, game, state, seat);
    return sum;
}
