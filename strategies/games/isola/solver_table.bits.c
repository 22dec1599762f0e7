// The position's tiles are numbered anew, the removable ones first, so that any set of them is one
// word. A layer holds all sets with the same number of removable tiles, in numerical order, and is
// worked out from the layer below. A set has one row for each of its tiles:
//
//     bit b of the row of tile a: with the root's mover on a and the other pawn on b,
//                                 whoever is to move in this layer loses
#include "strategies/games/isola/solver_table.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "engine/base/worker_pool.h"

enum { MOST_TILES = 32, LANES = 8, BASE_SIZE = 2, CHUNK_SETS = 1 << 14 };

typedef uint32_t Tiles;
typedef int32_t Lanes __attribute__((vector_size(LANES * sizeof(Tiles)), aligned(sizeof(Tiles))));

typedef struct {
    int count, removable_count;
    uint8_t cells[MOST_TILES], numbers[BITS_CELLS];
    Tiles fixed;
    Tiles beside[4][256];                           // the neighbours of a set, by its bytes
    Lanes adjacent[MOST_TILES][MOST_TILES / LANES]; // all bits set for a tile's neighbours
    uint64_t choose[MOST_TILES + 1][MOST_TILES + 1];

    int size; // of the layer being worked out
    Tiles *layer, *below;
    _Atomic uint64_t next_set;
    atomic_bool stopped;
    const Watcher *watcher;
    Solution *solution;
    uint64_t sets_below, nodes_before;
} Table;

static Tiles beside(const Table *table, Tiles set) {
    return table->beside[0][set & 0xff] | table->beside[1][set >> 8 & 0xff] |
           table->beside[2][set >> 16 & 0xff] | table->beside[3][set >> 24];
}

static void number_tiles(Table *table, Bits tiles) {
    for (; bits_any(tiles); table->count++) {
        table->cells[table->count] = (uint8_t)bits_pop(&tiles);
        table->numbers[table->cells[table->count]] = (uint8_t)table->count;
    }
}

static void table_init(Table *table, const Isola *isola, Bits tiles) {
    number_tiles(table, tiles & isola->removable);
    table->removable_count = table->count;
    number_tiles(table, tiles & ~isola->removable);
    for (int tile = 0; tile < table->count; tile++) {
        table->fixed |= (Tiles)(tile >= table->removable_count) << tile;
        Tiles around = 0;
        for (Bits rest = isola->neighbours[table->cells[tile]] & tiles; bits_any(rest);) {
            int other = table->numbers[bits_pop(&rest)];
            around |= 1U << other;
            table->adjacent[tile][other / LANES][other % LANES] = -1;
        }
        for (int byte = 0; byte < 256; byte++)
            table->beside[tile / 8][byte] |= byte >> tile % 8 & 1 ? around : 0;
    }
    for (int n = 0; n <= MOST_TILES; n++)
        for (int k = 0; k <= n; k++)
            table->choose[n][k] =
                k == 0 ? 1 : table->choose[n - 1][k - 1] + table->choose[n - 1][k];
}

static int row_count(const Table *table, int size) {
    return size + table->count - table->removable_count;
}

// The rows of the largest layer, and a margin for whole vectors to be read at either end.
static size_t layer_rows(const Table *table) {
    size_t most = 0;
    for (int size = BASE_SIZE; size < table->removable_count; size++) {
        size_t rows = table->choose[table->removable_count][size] * row_count(table, size);
        most = rows > most ? rows : most;
    }
    return most + 2 * (size_t)LANES;
}

// By plain search, for the last tiles, where a move can lack a removal.
static bool mover_wins(const Table *table, Tiles set, int me, int you) {
    for (Tiles steps = beside(table, 1U << me) & set & ~(1U << you); steps; steps &= steps - 1) {
        int step = word_first(steps);
        Tiles removals = set & ~(table->fixed | 1U << step | 1U << you);
        do {
            if (!mover_wins(table, set ^ (removals & -removals), you, step))
                return true;
        } while (removals &= removals - 1);
    }
    return false;
}

static bool root_moves(const Table *table) {
    return (table->removable_count - table->size) % 2 == 0;
}

static void solve_base_set(const Table *table, Tiles set, Tiles *rows) {
    for (Tiles as = set; as; as &= as - 1, rows++) {
        *rows = 0;
        for (Tiles bs = set ^ (as & -as); bs; bs &= bs - 1) {
            int a = word_first(as), b = word_first(bs);
            if (root_moves(table) ? !mover_wins(table, set, a, b) : !mover_wins(table, set, b, a))
                *rows |= 1U << b;
        }
    }
}

ALWAYS_INLINE void solve_set(const Table *table, Tiles set, Tiles *rows) {
    int size = table->size, count = row_count(table, size), tiles[MOST_TILES + 1] = {0};
    uint64_t rank = 0; // of the set without its first tile, then without its second, and so on
    for (Tiles rest = set, i = 0; rest; rest &= rest - 1, i++) {
        tiles[i] = word_first(rest);
        rank += i > 0 && (int)i < size ? table->choose[tiles[i]][i] : 0;
    }
    // Where the pawns can stand after the step, for some removal to win.
    Lanes won[MOST_TILES / LANES] = {0};
    for (int gone = 0; gone < size; gone++) {
        const Tiles *lost = &table->below[rank * (count - 1)];
        for (int first = 0; first < count; first += LANES) {
            Lanes row = first + (Lanes){0, 1, 2, 3, 4, 5, 6, 7};
            won[first / LANES] |= (*(const Lanes *)&lost[first] & (row < gone)) |
                                  (*(const Lanes *)&lost[first - 1] & (row > gone));
        }
        rank += table->choose[tiles[gone]][gone + 1] - table->choose[tiles[gone + 1]][gone + 1];
    }
    const Tiles *won_rows = (const Tiles *)won;
    Lanes by_tile[MOST_TILES / LANES] = {0};
    if (root_moves(table))
        for (int i = 0; i < count; i++)
#pragma GCC unroll 4
            for (int part = 0; part < MOST_TILES / LANES; part++)
                by_tile[part] |= table->adjacent[tiles[i]][part] & (int32_t)won_rows[i];
    for (int i = 0; i < count; i++) {
        Tiles wins = root_moves(table) ? ((Tiles *)by_tile)[tiles[i]] : beside(table, won_rows[i]);
        rows[i] = set & ~(wins | 1U << tiles[i]);
    }
}

static Tiles set_at(const Table *table, uint64_t rank) {
    Tiles set = 0;
    for (int tile = table->removable_count - 1, size = table->size; size > 0; tile--)
        if (table->choose[tile][size] <= rank) {
            rank -= table->choose[tile][size--];
            set |= 1U << tile;
        }
    return set;
}

static Tiles next_set(Tiles set) {
    Tiles carried = set + (set & -set);
    return carried | (set ^ carried) >> 2 >> word_first(set);
}

static void solve_layer(void *context, int index) {
    Table *table = context;
    uint64_t sets = table->choose[table->removable_count][table->size];
    int count = row_count(table, table->size);
    for (uint64_t rank; (rank = atomic_fetch_add(&table->next_set, CHUNK_SETS)) < sets;) {
        uint64_t end = rank + CHUNK_SETS < sets ? rank + CHUNK_SETS : sets;
        for (Tiles set = set_at(table, rank); rank < end; rank++, set = next_set(set)) {
            if (table->size == BASE_SIZE)
                solve_base_set(table, set | table->fixed, &table->layer[rank * count]);
            else
                solve_set(table, set | table->fixed, &table->layer[rank * count]);
        }
        if (index == 0) {
            uint64_t done = table->sets_below + end;
            table->solution->nodes = table->nodes_before + done;
            table->solution->progress = (double)done / (double)(1ULL << table->removable_count);
            table->stopped = !watcher_goes_on(table->watcher, table->solution);
        }
        if (table->stopped)
            return;
    }
}

// From the layer just below the root, in which a set lacks one tile.
static void read_root(const Table *table, const Game *game, const State *state) {
    const IsolaState *now = (const IsolaState *)state;
    Solution *solution = table->solution;
    Move moves[MAX_MOVES];
    int count = game->ops->moves(game, state, moves), you = table->numbers[now->pawns[!now->turn]];
    for (int i = 0; i < count && !solution->has_best; i++) {
        int step = table->numbers[isola_step(moves[i])];
        int gone = table->numbers[isola_removal(moves[i])];
        const Tiles *rows = &table->below[(table->removable_count - 1 - gone) * (table->count - 1)];
        solution->has_best = rows[step - (step > gone)] >> you & 1;
        solution->best = moves[i];
    }
    solution->low = solution->high = solution->has_best ? 1 : -1;
}

TableCost VARIANT(isola_table_cost)(const SolverHooks *hooks, const State *state) {
    const Isola *isola = (const Isola *)hooks->game;
    Bits tiles = isola_tiles((const IsolaState *)state);
    if (bits_count(tiles) > MOST_TILES || bits_count(tiles & isola->removable) <= BASE_SIZE)
        return (TableCost){.bytes = SIZE_MAX};
    Table table = {0};
    table_init(&table, isola, tiles);
    return (TableCost){1ULL << table.removable_count, 2 * sizeof(Tiles) * layer_rows(&table)};
}

void VARIANT(isola_tabulate)(const SolverHooks *hooks, const State *state, int threads,
                             const Watcher *watcher, Solution *solution) {
    Table table = {.watcher = watcher, .solution = solution, .nodes_before = solution->nodes};
    table_init(&table, (const Isola *)hooks->game, isola_tiles((const IsolaState *)state));
    size_t rows = layer_rows(&table);
    Tiles *memory = calloc(2 * rows, sizeof *memory);
    if (!memory)
        return;
    for (table.size = BASE_SIZE; table.size < table.removable_count && !table.stopped;
         table.size++) {
        table.layer = memory + table.size % 2 * rows + LANES;
        table.next_set = 0;
        uint64_t sets = table.choose[table.removable_count][table.size];
        worker_pool_run(sets > CHUNK_SETS ? threads : 1, solve_layer, &table);
        table.sets_below += sets;
        table.below = table.layer;
    }
    if (!table.stopped)
        read_root(&table, hooks->game, state);
    free(memory);
}
