// A set of cells, for .bits.c files: one word up to 64 cells and four words beyond.
// & | ^ ~ work on both; test a set with bits_any, never with `if (set)` or ==.
//
//     6 7 8      cell = (layer * rows + row) * columns + column,
//     3 4 5      so a1 is bit 0 and there is no padding
//     0 1 2
#pragma once

#include "engine/base/rng.h"
#include "engine/base/word.h"

#ifdef BITS_WIDE
enum { BITS_WORDS = 4 };
typedef uint64_t Bits __attribute__((vector_size(32), aligned(8)));
#define BITS_WORD(bits, index) ((bits)[index])
#define BITS_NONE ((Bits){0})
#else
enum { BITS_WORDS = 1 };
typedef uint64_t Bits;
#define BITS_WORD(bits, index) (*((void)(index), &(bits)))
#define BITS_NONE ((Bits)0)
#endif

enum { BITS_CELLS = 64 * BITS_WORDS };

ALWAYS_INLINE Bits bits_cell(int cell) {
#ifdef BITS_WIDE
    return (Bits)((Bits){0, 1, 2, 3} == (uint64_t)cell / 64) & (UINT64_C(1) << (cell & 63));
#else
    return UINT64_C(1) << cell;
#endif
}

ALWAYS_INLINE bool bits_has(Bits bits, int cell) {
    return BITS_WORD(bits, cell >> 6) >> (cell & 63) & 1;
}

ALWAYS_INLINE bool bits_any(Bits bits) {
    uint64_t any = 0;
    for (int i = 0; i < BITS_WORDS; i++)
        any |= BITS_WORD(bits, i);
    return any != 0;
}

ALWAYS_INLINE int bits_count(Bits bits) {
    int count = 0;
    for (int i = 0; i < BITS_WORDS; i++)
        count += word_count(BITS_WORD(bits, i));
    return count;
}

ALWAYS_INLINE uint64_t bits_hash(uint64_t hash, Bits bits) {
    for (int i = 0; i < BITS_WORDS; i++)
        hash = hash_add(hash, BITS_WORD(bits, i));
    return hash;
}

// The lowest cell of a set that is not empty.
ALWAYS_INLINE int bits_first(Bits bits) {
    int i = 0;
    while (i < BITS_WORDS - 1 && !BITS_WORD(bits, i))
        i++;
    return 64 * i + word_first(BITS_WORD(bits, i));
}

// Removes and returns the lowest cell: `while (bits_any(rest)) use(bits_pop(&rest));`
ALWAYS_INLINE int bits_pop(Bits *bits) {
    int cell = bits_first(*bits);
#if defined(BITS_WIDE) && defined(__AVX2__) && __GNUC__ < 14
    // The comparison is -1 in the cell's word. GCC 14 to 16 crash when they vectorise this.
    *bits &= *bits + (Bits)((Bits){0, 1, 2, 3} == (uint64_t)cell / 64);
#else
    BITS_WORD(*bits, cell >> 6) &= BITS_WORD(*bits, cell >> 6) - 1;
#endif
    return cell;
}

// The cell that has `rank` cells of the set below it.
ALWAYS_INLINE int bits_select(Bits bits, int rank) {
    int i = 0;
    for (; i < BITS_WORDS - 1 && rank >= word_count(BITS_WORD(bits, i)); i++)
        rank -= word_count(BITS_WORD(bits, i));
    return 64 * i + word_select(BITS_WORD(bits, i), rank);
}

ALWAYS_INLINE int bits_random(Bits bits, Rng *rng) {
    return bits_select(bits, rng_below(rng, bits_count(bits)));
}

// Every cell moved to a number higher, or lower, by a `distance` of 1 to 63.
ALWAYS_INLINE Bits bits_up(Bits bits, int distance) {
#ifdef BITS_WIDE
    return bits << distance | (Bits){0, bits[0], bits[1], bits[2]} >> (64 - distance);
#else
    return bits << distance;
#endif
}

ALWAYS_INLINE Bits bits_down(Bits bits, int distance) {
#ifdef BITS_WIDE
    return bits >> distance | (Bits){bits[1], bits[2], bits[3], 0} << (64 - distance);
#else
    return bits >> distance;
#endif
}
