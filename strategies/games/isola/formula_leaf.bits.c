#include "strategies/games/isola/formula_leaf.h"

#include "strategies/formula/trends.h"

// By side: the searching player's, and the opponent's.
static const char *const count_names[2][COUNTS] = {{"own", "opp", "own2", "opp2", "shared"},
                                                   {"opp", "own", "opp2", "own2", "shared"}};
static const char *const place_names[2][MOST_PLACE_TERMS] = {
    {"own_x", "own_y", "own_centre", "own_table"}, {"opp_x", "opp_y", "opp_centre", "opp_table"}};

static bool is_among(const char *name, const char *const *names, int count) {
    while (count > 0 && strcmp(names[count - 1], name) != 0)
        count--;
    return count > 0;
}

// Returns the term's range.
static Trend add_place_term(PlaceTerms *place, const Evaluation *evaluation, const UsedTerm *used) {
    Trend range = {INFINITY, -INFINITY};
    int cells = evaluation->game->cells, seat = used->term.of_opponents;
    for (int cell = 0; cell < cells; cell++) {
        IsolaState state = {0};
        state.pawns[seat] = (uint8_t)cell;
        state.pawns[!seat] = (uint8_t)((cell + 1) % cells);
        double value = evaluation_term(evaluation, &used->term, (const State *)&state, 0);
        place->values[cell][place->count] = value;
        range = (Trend){fmin(range.low, value), fmax(range.high, value)};
    }
    place->slots[place->count++] = used->slot;
    return range;
}

// `trend` has the bits of the counts in the order of count_names[0].
static void set_roles(Leaves *leaves, const LeafTables *tables, int last_side, Trend trend) {
    leaves->sign = last_side == 0 ? 1 : -1;
    leaves->is_monotone = leaves->flood_count == 0 && !(trend.rises & trend.falls);
    for (int i = 0; i < COUNTS; i++) {
        int bit = i == SHARED ? i : i ^ last_side;
        leaves->count_slots[i] = evaluation_slot(leaves->evaluation, count_names[last_side][i]);
        if ((last_side == 0 ? trend.falls : trend.rises) >> bit & 1)
            leaves->helps[i] = leaves->isola->board;
        if ((last_side == 0 ? trend.rises : trend.falls) >> bit & 1)
            leaves->harms[i] = leaves->isola->board;
    }
    for (int role = LAST; role <= NEXT; role++) {
        leaves->places[role] = &tables->places[role ^ last_side];
        leaves->counts_two[role] = leaves->count_slots[LAST_TWO + role] != SLOT_UNUSED;
    }
}

bool VARIANT(leaf_tables_init)(LeafTables *tables, const Evaluation *evaluation, Error *error) {
    Leaves leaves = {(const Isola *)evaluation->game, evaluation, evaluation->program,
                     .distance_slot = evaluation_slot(evaluation, "distance")};
    tables->ply_slot = evaluation_slot(evaluation, "ply");
    Trend ranges[FORMULA_MAX_NAMES] = {0}, trend;
    for (int i = 0; i < evaluation->used_count; i++) {
        const UsedTerm *used = &evaluation->used[i];
        const char *name = used->term.name;
        int side = used->term.of_opponents;
        ranges[used->slot] = (Trend){0, evaluation->game->cells};
        if (is_among(name, place_names[side], MOST_PLACE_TERMS))
            ranges[used->slot] = add_place_term(&tables->places[side], evaluation, used);
        else if (!is_among(name, count_names[0], COUNTS) && used->slot != tables->ply_slot &&
                 used->slot != leaves.distance_slot)
            leaves.floods[leaves.flood_count++] = used;
        for (int count = 0; count < COUNTS; count++)
            ranges[used->slot].rises |= (strcmp(name, count_names[0][count]) == 0) << count;
    }
    if (!trend_of_program(evaluation->program, ranges, &trend, error))
        return false;
    for (int parity = 0; parity < 2; parity++) {
        tables->by_parity[parity] = leaves;
        set_roles(&tables->by_parity[parity], tables, !parity, trend);
    }
    return true;
}

void VARIANT(leaf_set_floods)(const Leaves *leaves, Bits free, int last, int next) {
    IsolaState state = {1, 1, {(uint8_t)last, (uint8_t)next}, free};
    for (int i = 0; i < leaves->flood_count; i++)
        leaves->program->slots[leaves->floods[i]->slot] = evaluation_term(
            leaves->evaluation, &leaves->floods[i]->term, (const State *)&state, leaves->sign < 0);
}
