// Random starts: `stones` for each player that form no pattern, always in bounded time.
//
// Scattering stones until no pattern forms gives every start the same chance. On a crowded board
// that hardly ever succeeds. There a start is a random walk, through starts, from one that
// annealing found when the game was made.
#include "engine/games/hip/board.h"
#include "engine/grid_bits.h"

enum {
    SCATTER_TRIES = 2000,
    WALK_STEPS_PER_CELL = 200,
    SEARCH_EFFORT = 20 * 1000 * 1000, // in words of patterns through the cells tried
    UPHILL_ODDS = 150,                // against a step that adds one pattern, in the search
};

// Returns how many patterns the stones form, or gives up at the first if `hasty`.
static int scatter(const Hip *hip, Bits stones[2], bool hasty, Rng *rng) {
    stones[0] = stones[1] = BITS_NONE;
    int patterns = 0;
    for (int i = 0; i < 2 * hip->stones && !(hasty && patterns); i++) {
        int cell = bits_random(hip->board & ~(stones[0] | stones[1]), rng);
        patterns += hip_patterns_made(hip, stones[i % 2], cell);
        stones[i % 2] |= bits_cell(cell);
    }
    return patterns;
}

// Exchanges what is on two cells. Returns the change in the number of patterns.
static int exchange(const Hip *hip, Bits stones[2], int a, int b) {
    int change = 0;
    for (int seat = 0; seat < 2; seat++) {
        if (bits_has(stones[seat], a) == bits_has(stones[seat], b))
            continue;
        int from = bits_has(stones[seat], a) ? a : b, to = a + b - from;
        stones[seat] ^= bits_cell(from);
        change +=
            hip_patterns_made(hip, stones[seat], to) - hip_patterns_made(hip, stones[seat], from);
        stones[seat] ^= bits_cell(to);
    }
    return change;
}

// Tries a random exchange, and keeps it if it adds no pattern or, with `uphill`, by rare chance.
static int step(const Hip *hip, Bits stones[2], bool uphill, Rng *rng) {
    Bits next[2] = {stones[0], stones[1]};
    int a = rng_below(rng, hip->base.cells), b = rng_below(rng, hip->base.cells);
    int change = exchange(hip, next, a, b);
    for (int added = 0; added < change; added++)
        if (!uphill || rng_below(rng, UPHILL_ODDS))
            return 0;
    memcpy(stones, next, sizeof next);
    return change;
}

bool VARIANT(hip_find_start)(Hip *hip, Error *error) {
    Rng rng = rng_stream(0, 0, 0);
    int cells = hip->base.cells, patterns = scatter(hip, hip->some_start, false, &rng);
    int step_effort = 8 + BITS_WORDS * (hip->first[cells] - hip->first[0]) / cells;
    for (int effort = 0; patterns && effort < SEARCH_EFFORT; effort += step_effort)
        patterns += step(hip, hip->some_start, true, &rng);
    return !patterns ||
           error_input(error,
                       "stones=%d: found no way to place that many each without a pattern; use "
                       "fewer stones or a larger board",
                       hip->stones);
}

void VARIANT(hip_random_start)(const Hip *hip, Bits stones[2], Rng *rng) {
    for (int attempt = 0; attempt < SCATTER_TRIES; attempt++)
        if (!scatter(hip, stones, true, rng))
            return;
    int symmetry = rng_below(rng, grid_symmetry_count(&hip->base)), swap = rng_below(rng, 2);
    for (int seat = 0; seat < 2; seat++)
        stones[seat ^ swap] = grid_symmetric_cells(&hip->base, symmetry, hip->some_start[seat]);
    for (int i = 0; i < WALK_STEPS_PER_CELL * hip->base.cells; i++)
        step(hip, stones, false, rng);
}
