// Hex without the swap rule, written against the plug-in header alone. A move is a cell, and a
// cell's number is its bit. Red joins the bottom and top rows, and blue the outer columns.
#define WINRATE_LARGE
#include <winrate.h>

enum { RED, BLUE };
enum { MOST_WORDS = 6, LANES = 4 };

#define INLINE static inline __attribute__((always_inline))
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares its argument
#define EACH_WORD(word, words) _Pragma("GCC unroll 6") for (int word = 0; word < (words); word++)

// The same word of several boards.
typedef uint64_t Lanes __attribute__((vector_size(8 * LANES)));

typedef struct {
    int words;
    uint64_t all[MOST_WORDS];
    uint64_t edges[2][2][MOST_WORDS]; // the two that each seat must join, the lower one first
} Masks;

// A small board's state ends after the words that it needs.
typedef struct {
    WinrateState base;
    uint64_t stones[MOST_WORDS][2];
} Hex;

INLINE uint64_t bit_of(WinrateMove cell) {
    return UINT64_C(1) << cell % 64;
}

INLINE uint64_t empty_cells(const Masks *masks, const Hex *now, int word) {
    return masks->all[word] & ~(now->stones[word][RED] | now->stones[word][BLUE]);
}

// The winner of a full board stays the same when each cell takes the colour of most of a triangle:
// itself, and its neighbours to the right and above, with blue beyond the right edge and red beyond
// the top. Repeating that leaves the winner's colour on a1 (Schensted's reduction of the game Y).
// Returns a bit for each lane in which red wins, and spoils `red`.
INLINE int red_wins(const WinrateBoard *board, Lanes *red, int words) {
    const Masks *masks = board->tables;
    int columns = board->columns;
    for (int step = columns + board->rows - 2; step > 0; step--)
        EACH_WORD (word, words) {
            Lanes next = word + 1 < words ? red[word + 1] : (Lanes){0};
            Lanes right = (red[word] >> 1 | next << 63) & ~masks->edges[BLUE][1][word];
            Lanes above = red[word] >> columns | next << (64 - columns);
            above |= masks->edges[RED][1][word];
            red[word] = (red[word] & (right | above)) | (right & above);
        }
    Lanes wins = (red[0] & 1) << (Lanes){0, 1, 2, 3};
    return (int)(wins[0] | wins[1] | wins[2] | wins[3]);
}

// The lanes in which a seat's stones join its edges: it wins even if the other gets all the rest.
INLINE int joining_lanes(const WinrateBoard *board, const Lanes *own, int seat, int words) {
    const Masks *masks = board->tables;
    Lanes red[MOST_WORDS];
    EACH_WORD (word, words)
        red[word] = own[word] ^ (seat == RED ? 0 : masks->all[word]);
    return red_wins(board, red, words) ^ (seat == RED ? 0 : (1 << LANES) - 1);
}

INLINE bool has_joined(const WinrateBoard *board, const Hex *now, int seat, int words) {
    Lanes own[MOST_WORDS];
    EACH_WORD (word, words)
        own[word] = now->stones[word][seat] + (Lanes){0};
    return joining_lanes(board, own, seat, words);
}

INLINE void add_cells(WinrateMoves *list, uint64_t cells, int word) {
    WinrateMove *next = list->moves + list->count;
    list->count += __builtin_popcountll(cells);
    for (; cells; cells &= cells - 1)
        *next++ = (WinrateMove)(64 * word + __builtin_ctzll(cells));
}

static void moves(const WinrateBoard *board, const void *state, WinrateMoves *list) {
    const Masks *masks = board->tables;
    for (int word = 0; word < masks->words; word++)
        add_cells(list, empty_cells(masks, state, word), word);
}

static int count_moves(const WinrateBoard *board, const void *state, int seat) {
    (void)seat;
    return board->cells - ((const Hex *)state)->base.ply;
}

INLINE void place(const WinrateBoard *board, Hex *now, WinrateMove move, int words) {
    const Masks *masks = board->tables;
    int seat = now->base.to_move == BLUE;
    now->stones[move / 64][seat] |= bit_of(move);
    now->base.to_move ^= 1;
    uint64_t lower = 0, upper = 0;
    EACH_WORD (word, words) {
        lower |= now->stones[word][seat] & masks->edges[seat][0][word];
        upper |= now->stones[word][seat] & masks->edges[seat][1][word];
    }
    if (lower && upper && has_joined(board, now, seat, words))
        winrate_end(&now->base, seat);
}

// The order of moves cannot change the winner, so this deals out all the empty cells: by the toss
// of a coin each, and then by handing random ones over until the shares are right.
INLINE void fill(const WinrateBoard *board, Hex *now, WinrateRandom *random, int words) {
    WinrateRandom stream = *random;
    int seat = now->base.to_move == BLUE, surplus = -(board->cells - now->base.ply + 1) / 2;
    uint64_t empty[MOST_WORDS], share[MOST_WORDS];
    EACH_WORD (word, words) {
        empty[word] = empty_cells(board->tables, now, word);
        share[word] = empty[word] & winrate_random_bits(&stream);
        surplus += __builtin_popcountll(share[word]);
    }
    int richer = surplus < 0 ? !seat : seat;
    EACH_WORD (word, words)
        share[word] ^= surplus < 0 ? empty[word] : 0;
    for (surplus = __builtin_abs(surplus); surplus;) {
        WinrateMove cell = (WinrateMove)winrate_random(&stream, board->cells);
        surplus -= (int)(share[cell / 64] >> cell % 64 & 1);
        share[cell / 64] &= ~bit_of(cell);
    }
    EACH_WORD (word, words) {
        now->stones[word][richer] |= share[word];
        now->stones[word][!richer] |= empty[word] ^ share[word];
    }
    *random = stream;
    winrate_end(&now->base, has_joined(board, now, RED, words) ? RED : BLUE);
}

// Swaps a random one of the first `count` moves to the end of those.
INLINE WinrateMove draw_last(WinrateMove *cells, int count, WinrateRandom *random) {
    int index = winrate_random(random, count);
    WinrateMove cell = cells[index];
    cells[index] = cells[count - 1];
    return cells[count - 1] = cell;
}

// Fills the board, and takes back moves in a random order as long as the winner's chain stands.
INLINE void fill_and_tell(const WinrateBoard *board, Hex *now, WinrateRandom *random,
                          WinrateMoves *by_seat, int words) {
    uint64_t empty[MOST_WORDS];
    EACH_WORD (word, words)
        empty[word] = empty_cells(board->tables, now, word);
    int first = now->base.to_move == BLUE;
    fill(board, now, random, words);
    int winner = now->base.winner == BLUE;
    Lanes own[MOST_WORDS];
    EACH_WORD (word, words) {
        own[word] = now->stones[word][winner] + (Lanes){0};
        for (int seat = RED; seat <= BLUE; seat++)
            add_cells(&by_seat[seat], now->stones[word][seat] & empty[word], word);
    }
    WinrateMoves *won = &by_seat[winner], *lost = &by_seat[!winner];
    for (int spare = LANES; spare == LANES; won->count -= spare) {
        for (int lane = 0; lane < LANES && lane < won->count; lane++) {
            WinrateMove cell = draw_last(won->moves, won->count - lane, random);
            own[cell / 64] &= ~(bit_of(cell) & (Lanes)((Lanes){0, 1, 2, 3} >= (uint64_t)lane));
        }
        spare = __builtin_ctz(~(unsigned)joining_lanes(board, own, winner, words));
        EACH_WORD (word, words)
            own[word] = own[word][LANES - 1] + (Lanes){0};
    }
    while (lost->count > won->count - (winner == first))
        draw_last(lost->moves, lost->count--, random);
}

// A copy of the above for each width, so that its loops unroll.
#define BY_WIDTH(function, board, ...)                                                \
    (((const Masks *)(board)->tables)->words == 2   ? function(board, __VA_ARGS__, 2) \
     : ((const Masks *)(board)->tables)->words == 4 ? function(board, __VA_ARGS__, 4) \
                                                    : function(board, __VA_ARGS__, MOST_WORDS))

static void play(const WinrateBoard *board, void *state, WinrateMove move) {
    BY_WIDTH(place, board, state, move);
}

static void playout(const WinrateBoard *board, void *state, WinrateRandom *random) {
    BY_WIDTH(fill, board, state, random);
}

static void telling_playout(const WinrateBoard *board, void *state, WinrateRandom *random,
                            WinrateMoves *by_seat) {
    BY_WIDTH(fill_and_tell, board, state, random, by_seat);
}

static int piece(const WinrateBoard *board, const void *state, int cell) {
    (void)board;
    const uint64_t *stones = ((const Hex *)state)->stones[cell / 64];
    return (int)((stones[RED] >> cell % 64 & 1) + 2 * (stones[BLUE] >> cell % 64 & 1));
}

static void held(const WinrateBoard *board, const void *state, int seat, uint64_t *cells) {
    for (int word = 0; 64 * word < board->cells; word++)
        cells[word] = ((const Hex *)state)->stones[word][seat];
}

static const char *load(const WinrateBoard *board, void *state, const uint8_t *pieces) {
    Hex *now = state;
    for (int cell = 0; cell < board->cells; cell++)
        if (pieces[cell]) {
            now->stones[cell / 64][pieces[cell] - 1] |= bit_of((WinrateMove)cell);
            now->base.ply++;
        }
    for (int seat = RED; seat <= BLUE; seat++)
        if (BY_WIDTH(has_joined, board, now, seat))
            winrate_end(&now->base, seat);
    return NULL;
}

// Sets `near` to the seat's lower edge and the neighbours of `cells`, which has a blank word on
// either side.
INLINE void find_near(const WinrateBoard *board, const uint64_t *cells, int seat, uint64_t *near,
                      int words) {
    const Masks *masks = board->tables;
    int up = board->columns;
    EACH_WORD (word, words) {
        uint64_t low = cells[word - 1], here = cells[word], high = cells[word + 1];
        uint64_t eastward = here << 1 | low >> 63 | here >> (up - 1) | high << (65 - up);
        uint64_t westward = here >> 1 | high << 63 | here << (up - 1) | low >> (65 - up);
        near[word] = (eastward & ~masks->edges[BLUE][0][word]) |
                     (westward & ~masks->edges[BLUE][1][word]) | here << up | low >> (64 - up) |
                     here >> up | high << (64 - up) | masks->edges[seat][0][word];
    }
}

// Spreads from the lower edge: freely over the seat's stones, and then one step over empty cells.
INLINE int count_missing(const WinrateBoard *board, const Hex *now, int seat, int words) {
    const Masks *masks = board->tables;
    uint64_t room[MOST_WORDS + 2] = {0}, *reached = room + 1, near[MOST_WORDS];
    int missing = 0;
    for (uint64_t arrived = 0; !arrived;) {
        uint64_t gained = 0;
        find_near(board, reached, seat, near, words);
        EACH_WORD (word, words)
            gained |= near[word] & now->stones[word][seat] & ~reached[word];
        missing += !gained;
        EACH_WORD (word, words) {
            reached[word] |=
                near[word] & (gained ? now->stones[word][seat] : empty_cells(masks, now, word));
            arrived |= reached[word] & masks->edges[seat][1][word];
        }
    }
    return missing;
}

static double term(const WinrateBoard *board, const void *state, int seat, int index) {
    (void)index;
    return BY_WIDTH(count_missing, board, state, seat);
}

static const char *setup(WinrateBoard *board, WinrateRules *rules, void *tables) {
    Masks *masks = tables;
    masks->words = (board->cells + 127) / 128 * 2;
    rules->state_size = offsetof(Hex, stones) + (size_t)masks->words * sizeof(uint64_t[2]);
    for (int cell = 0; cell < board->cells; cell++) {
        int column = cell % board->columns, row = cell / board->columns;
        uint64_t bit = bit_of((WinrateMove)cell);
        masks->all[cell / 64] |= bit;
        masks->edges[RED][0][cell / 64] |= row == 0 ? bit : 0;
        masks->edges[RED][1][cell / 64] |= row == board->rows - 1 ? bit : 0;
        masks->edges[BLUE][0][cell / 64] |= column == 0 ? bit : 0;
        masks->edges[BLUE][1][cell / 64] |= column == board->columns - 1 ? bit : 0;
    }
    return NULL;
}

static const WinrateGame game = {
    .name = "hex",
    .summary = "join your two edges of the board with a chain of stones",
    .columns = 11,
    .rows = 11,
    .min_side = 2,
    .max_side = WINRATE_MAX_SIDE,
    .seat_names = {"red", "blue"},
    .hex_board = true,
    .rules = {sizeof(Hex), moves, play, piece, .load = load, .term = term,
              .count_moves = count_moves, .playout = playout, .telling_playout = telling_playout,
              .held = held},
    .terms = {{"missing", "the fewest further stones that would join the side's edges", -0.3}},
    .setup = setup,
    .tables_size = sizeof(Masks),
};

const WinratePlugin winrate_plugin = {.version = 1, .games = {&game}};
