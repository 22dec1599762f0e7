// The mobility player on Isola beside plain minimax on an array of characters.
#include "engine/games/isola/isola.h"
#include "tests/support/testing.h"

enum { WIN = 100000, HOLE = '.', TILE = 'x' };

typedef struct {
    int columns, rows, own, opp, switch_ply, depth, searcher;
    bool fixed_starts;
    bool cuts; // alpha-beta's, to afford fuller boards
    int pawns[2];
    char cells[MAX_CELLS];
} Twin;

static int list_steps(const Twin *twin, int seat, int steps[8]) {
    int x = twin->pawns[seat] % twin->columns, y = twin->pawns[seat] / twin->columns, count = 0;
    for (int row = y - 1; row <= y + 1; row++)
        for (int column = x - 1; column <= x + 1; column++)
            if (row >= 0 && row < twin->rows && column >= 0 && column < twin->columns &&
                twin->cells[row * twin->columns + column] == TILE)
                steps[count++] = row * twin->columns + column;
    return count;
}

static bool is_fixed(const Twin *twin, int cell) {
    int start = twin->rows / 2 * twin->columns;
    return twin->fixed_starts && (cell == start || cell == twin->columns * twin->rows - 1 - start);
}

static void put_pawn(Twin *twin, int seat, int cell) {
    twin->cells[twin->pawns[seat]] = TILE;
    twin->cells[cell] = "RB"[seat];
    twin->pawns[seat] = cell;
}

static int minimax(Twin *twin, int seat, int depth, int low, int high);

static int after_removal(Twin *twin, int seat, int cell, int depth, int low, int high) {
    char before = twin->cells[cell];
    twin->cells[cell] = (char)(before == TILE ? HOLE : before);
    int value = -minimax(twin, !seat, depth - 1, -high, -low);
    twin->cells[cell] = before;
    return value;
}

// The value for the side to move; with cuts, exact only between `low` and `high`.
static int minimax(Twin *twin, int seat, int depth, int low, int high) {
    int steps[8], step_count = list_steps(twin, seat, steps), from = twin->pawns[seat], best = -WIN;
    if (step_count > 0 && depth == 0) {
        int value = twin->own * list_steps(twin, twin->searcher, steps) -
                    twin->opp * list_steps(twin, !twin->searcher, steps);
        return seat == twin->searcher ? value : -value;
    }
    for (int i = 0; i < step_count; i++) {
        put_pawn(twin, seat, steps[i]);
        int removals = 0, cells = twin->columns * twin->rows;
        for (int cell = 0; cell <= cells && !(twin->cuts && best >= high); cell++)
            if (cell < cells ? twin->cells[cell] == TILE && !is_fixed(twin, cell) : !removals) {
                removals++;
                int value = after_removal(twin, seat, cell < cells ? cell : steps[i], depth,
                                          best > low ? best : low, high);
                best = value > best ? value : best;
            }
        put_pawn(twin, seat, from);
    }
    return best;
}

// The moves that are best at `depth`, and their value.
static int best_moves(Twin *twin, int depth, const Game *game, const State *state, Analysis *best) {
    Move moves[MAX_MOVES];
    int count = game->ops->moves(game, state, moves), best_value = -WIN - 1;
    int seat = twin->searcher, from = twin->pawns[seat];
    for (int i = 0; i < count; i++) {
        put_pawn(twin, seat, isola_step(moves[i]));
        int value = after_removal(twin, seat, isola_removal(moves[i]), depth, best_value - 1, WIN);
        put_pawn(twin, seat, from);
        if (value > best_value)
            best->best_count = 0;
        if (value >= best_value) {
            best_value = value;
            best->best[best->best_count++] = moves[i];
        }
    }
    return best_value;
}

static int twin_analyze(Twin twin, const Game *game, const State *state, Analysis *best) {
    int ply = twin.depth > 1 ? twin.depth : 0, own = twin.own;
    for (int cell = 0; cell < game->cells; cell++)
        ply += twin.cells[cell] == HOLE;
    if (ply >= twin.switch_ply) {
        twin.own = twin.opp;
        twin.opp = own;
    }
    int value = best_moves(&twin, 1, game, state, best);
    return value == WIN ? WIN : best_moves(&twin, twin.depth, game, state, best);
}

// Scatters the pawns and `tiles` tiles, most of them near a pawn, and writes the position.
static void scatter(Twin *twin, int tiles, Rng *rng, char position[POSITION_TEXT]) {
    int cells = twin->columns * twin->rows, reach = 1 + rng_below(rng, 3);
    for (int cell = 0; cell < cells; cell++)
        twin->cells[cell] = is_fixed(twin, cell) ? TILE : HOLE;
    twin->pawns[0] = rng_below(rng, cells);
    twin->pawns[1] = (twin->pawns[0] + 1 + rng_below(rng, cells - 1)) % cells;
    for (int tries = 0; tiles > 0 && tries < 2000; tries++) {
        int cell = rng_below(rng, cells), pawn = twin->pawns[tries & 1];
        bool near = abs(cell % twin->columns - pawn % twin->columns) <= reach &&
                    abs(cell / twin->columns - pawn / twin->columns) <= reach;
        if (twin->cells[cell] == HOLE && (near || rng_below(rng, cells) == 0)) {
            twin->cells[cell] = TILE;
            tiles--;
        }
    }
    twin->cells[twin->pawns[0]] = 'R';
    twin->cells[twin->pawns[1]] = 'B';
    for (int row = twin->rows - 1; row >= 0; row--) {
        position = mempcpy(position, &twin->cells[row * twin->columns], (size_t)twin->columns);
        *position++ = row > 0 ? '/' : ' ';
    }
    memcpy(position, twin->searcher ? "b" : "r", 2);
}

static void compare_one(int columns, int rows, int depth, int tiles, bool cuts, Rng *rng) {
    static const int weights[][2] = {{2, 1}, {1, 2}, {2, 1}, {1, 1},   {0, 0},
                                     {0, 1}, {3, 0}, {7, 3}, {1, 1000}};
    const int *pair = weights[rng_below(rng, COUNT_OF(weights))];
    Twin twin = {columns, rows, pair[0], pair[1], .depth = depth, .cuts = cuts};
    twin.searcher = rng_below(rng, 2);
    twin.fixed_starts = rng_below(rng, 2);
    twin.switch_ply = abs(columns * rows - tiles - 4 + rng_below(rng, depth + 4));
    char position[POSITION_TEXT], spec[80];
    scatter(&twin, tiles, rng, position);
    snprintf(spec, sizeof spec, "mobility:own=%d,opp=%d,depth=%d,switch=%d", twin.own, twin.opp,
             depth, twin.switch_ply);
    State state;
    Game *game = testing_game(twin.fixed_starts ? "isola:starts=fixed" : "isola", position, &state);
    Player *player = testing_player(game, spec);
    if (!game_is_over(&state)) {
        Analysis wanted = {0}, seen;
        int value = twin_analyze(twin, game, &state, &wanted);
        testing_analyze(player, &state, &seen);
        int got = seen.kind == VALUE_WIN ? WIN : seen.kind == VALUE_LOSS ? -WIN : (int)seen.value;
        require(got == value && seen.best_count == wanted.best_count &&
                    memcmp(seen.best, wanted.best, sizeof(Move) * seen.best_count) == 0,
                "%s on %s \"%s\": value %d with %d moves, not %d with %d", spec, game->spec,
                position, got, seen.best_count, value, wanted.best_count);
        Move move = testing_choose(player, &state, rng);
        while (wanted.best_count > 0 && wanted.best[wanted.best_count - 1] != move)
            wanted.best_count--;
        require(wanted.best_count > 0, "%s on \"%s\" chose a worse move", spec, position);
    }
    player_close(player);
    game_close(game);
}

static void compare(uint64_t seed, int samples, const int most_tiles[8], bool cuts) {
    static const int sizes[][2] = {{3, 3}, {4, 3}, {4, 4}, {5, 5},  {3, 7},  {8, 6},
                                   {5, 5}, {8, 8}, {9, 8}, {5, 13}, {16, 16}};
    Rng rng = rng_stream(seed, 0, 0);
    for (int i = 0; i < samples; i++) {
        const int *size = sizes[rng_below(&rng, COUNT_OF(sizes))];
        int depth = 1 + i % 7;
        compare_one(size[0], size[1], depth, 1 + rng_below(&rng, most_tiles[depth]), cuts, &rng);
    }
}

TEST(values_and_best_moves_are_those_of_plain_minimax) {
    compare(1, SAMPLES(1000), (const int[]){0, 200, 30, 13, 9, 7, 6, 6}, false);
}

TEST(they_are_those_of_plain_alpha_beta_on_fuller_boards) {
    compare(2, SAMPLES(500), (const int[]){0, 20, 70, 24, 14, 11, 10, 9}, true);
}

TEST(the_portable_code_agrees) {
    assert_int_equal(setenv("WINRATE_CPU", "portable", 1), 0);
    compare(3, SAMPLES(300), (const int[]){0, 200, 40, 20, 13, 10, 9, 8}, true);
    assert_int_equal(unsetenv("WINRATE_CPU"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_and_best_moves_are_those_of_plain_minimax),
        cmocka_unit_test(they_are_those_of_plain_alpha_beta_on_fuller_boards),
        cmocka_unit_test(the_portable_code_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
