#include "strategies/games/isola/formula_leaf.h"

#include <stdlib.h>

#include "strategies/formula/trends.h"

// In pairs: the searching player's, and the opponent's.
static const char *const count_names[MEASURES] = {
    "own",    "opp",      "own2",     "opp2",          "shared",
    "shared", "own_area", "opp_area", "own_territory", "opp_territory"};
static const char *const place_names[2][MOST_PLACE_TERMS] = {
    {"own_x", "own_y", "own_centre", "own_table", "own_cells"},
    {"opp_x", "opp_y", "opp_centre", "opp_table", "opp_cells"}};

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

// `trend` has the bits of the counts in the order of count_names.
static void set_roles(Leaves *leaves, LeafTables *tables, const Evaluation *evaluation,
                      int last_side, Trend trend) {
    leaves->sign = last_side == 0 ? 1 : -1;
    leaves->is_monotone = !(trend.rises & trend.falls);
    leaves->memo = tables->memos[last_side];
    leaves->key_mask = UINT64_C(0xff) << 8 * NEXT_STEPS;
    for (int i = 0; i < MEASURES; i++) {
        int bit = i ^ last_side;
        leaves->count_slots[i] = evaluation_slot(evaluation, count_names[bit]);
        if (i < COUNTS && leaves->count_slots[i] != SLOT_UNUSED)
            leaves->key_mask |= UINT64_C(0xff) << 8 * i;
        if ((last_side == 0 ? trend.falls : trend.rises) >> bit & 1)
            leaves->helps[i] = leaves->isola->board;
        if ((last_side == 0 ? trend.rises : trend.falls) >> bit & 1)
            leaves->harms[i] = leaves->isola->board;
    }
    for (int role = LAST; role <= NEXT; role++) {
        leaves->places[role] = &tables->places[role ^ last_side];
        leaves->counts_two[role] = leaves->count_slots[LAST_TWO + role] != SLOT_UNUSED;
        if (leaves->places[role]->count || leaves->distance_slot != SLOT_UNUSED)
            leaves->key_mask |= UINT64_C(0xff) << (role == LAST ? KEY_LAST : KEY_NEXT);
    }
}

bool VARIANT(leaf_tables_init)(LeafTables *tables, const Evaluation *evaluation, Error *error) {
    Leaves leaves = {(const Isola *)evaluation->game, evaluation->program,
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
        else if (is_among(name, &count_names[LAST_TWO], COUNTS - LAST_TWO))
            leaves.needs |= NEEDS_COUNTS;
        leaves.has_area |= is_among(name, &count_names[AREA], 2);
        leaves.has_territory |= is_among(name, &count_names[TERRITORY], 2);
        for (int count = 0; count < MEASURES; count++)
            ranges[used->slot].rises |= (strcmp(name, count_names[count]) == 0) << count;
    }
    if (leaves.has_area || leaves.has_territory)
        leaves.needs |= NEEDS_FLOODS;
    if (!trend_of_program(evaluation->program, ranges, &trend, error))
        return false;
    for (int parity = 0; parity < 2; parity++) {
        tables->by_parity[parity] = leaves;
        set_roles(&tables->by_parity[parity], tables, evaluation, !parity, trend);
    }
    return true;
}

double VARIANT(leaf_work_out)(const Leaves *leaves, LeafKey key) {
    double *slots = leaves->program->slots;
    int cells[2] = {(uint8_t)(key.counts >> KEY_LAST), (uint8_t)(key.counts >> KEY_NEXT)};
#pragma GCC unroll 5
    for (int i = 0; i < COUNTS; i++)
        slots[leaves->count_slots[i]] = (uint8_t)(key.counts >> 8 * i);
    for (int i = AREA; i < MEASURES && leaves->needs & NEEDS_FLOODS; i++)
        slots[leaves->count_slots[i]] = (uint8_t)(key.floods >> 8 * (i - AREA));
#pragma GCC unroll 2
    for (int role = LAST; role <= NEXT; role++) {
        const PlaceTerms *place = leaves->places[role];
        for (int i = 0; i < place->count; i++)
            slots[place->slots[i]] = place->values[cells[role]][i];
    }
    if (leaves->distance_slot != SLOT_UNUSED) {
        int columns = leaves->isola->base.columns;
        int across = abs(cells[LAST] % columns - cells[NEXT] % columns);
        int up = abs(cells[LAST] / columns - cells[NEXT] / columns);
        slots[leaves->distance_slot] = across > up ? across : up;
    }
    return leaves->sign * program_run(leaves->program);
}

// Adds a term, with the tiles whose loss can lower it and can raise it.
ALWAYS_INLINE void add_flood(const Leaves *leaves, int measure, Lanes tiles, int owed,
                             Lanes lowering, Lanes raising, Floods *floods) {
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++) {
        int count = bits_count(LANE(tiles, lane)) - owed;
        floods->counts[lane] |= (uint32_t)(count > 0 ? count : 0) << 8 * (measure - AREA);
    }
    floods->helpful |= (lowering & leaves->helps[measure]) | (raising & leaves->harms[measure]);
    floods->harmful |= (lowering & leaves->harms[measure]) | (raising & leaves->helps[measure]);
}

void VARIANT(leaf_flood)(const Leaves *leaves, Lanes free, int last, int next, Floods *floods) {
    const Isola *isola = leaves->isola;
    Floods found = {0};
    Lanes steps[2] = {free & isola->neighbours[last], free & isola->neighbours[next]};
#pragma GCC unroll 2
    for (int role = LAST; role <= NEXT; role++)
        if (leaves->count_slots[AREA + role] != SLOT_UNUSED) {
            // Removals that were left out are taken to have fallen inside the area. So one that
            // falls outside it raises the area, and only one that cuts tiles off lowers it.
            int owed = bits_count(LANE(free, 0)) - leaves->free_count;
            Lanes area = flood_fill(isola, free, steps[role]);
            Lanes cuts = area & flood_bridges(isola, free | bits_cell(role == LAST ? last : next));
            add_flood(leaves, AREA + role, area, owed > 0 ? owed : 0, cuts, free & ~area, &found);
            found.areas[role] = LANE(area, 0);
            found.singular |= LANE(cuts, 0);
        }
    if (leaves->has_territory) {
        // A pawn's shortest paths to the tiles that it wins cross only such tiles, and those to
        // the tiles that it wins or ties likewise.
        flood_race(isola, free, steps);
        found.singular |= LANE(steps[LAST], 0) | LANE(steps[NEXT], 0);
#pragma GCC unroll 2
        for (int role = LAST; role <= NEXT; role++) {
            Lanes won = steps[role] & ~steps[!role];
            if (leaves->count_slots[TERRITORY + role] != SLOT_UNUSED)
                add_flood(leaves, TERRITORY + role, won, 0, won, steps[!role], &found);
        }
    }
    *floods = found;
}
