// Operations on the bits of one machine word.
#pragma once

#include <stdint.h>

#include "engine/base/variant.h"

#ifdef __BMI2__
// Out of line and cold, so that it takes no registers from a playout that never calls it.
#define WORD_FALLBACK static __attribute__((noinline, cold, const, unused))
#else
#define WORD_FALLBACK ALWAYS_INLINE
#endif

ALWAYS_INLINE int word_count(uint64_t word) {
    return __builtin_popcountll(word);
}

ALWAYS_INLINE int word_first(uint64_t word) {
    return __builtin_ctzll(word);
}

WORD_FALLBACK int word_select_by_sums(uint64_t word, int rank) {
    // Byte i of `sums` counts the set bits of bytes 0 to i; the bytes at most `rank` lie below
    // ours.
    const uint64_t ones = UINT64_MAX / 255, tops = ones << 7;
    uint64_t sums = word - (word >> 1 & 0x55 * ones);
    sums = (sums & 0x33 * ones) + (sums >> 2 & 0x33 * ones);
    sums = ((sums + (sums >> 4)) & 0x0f * ones) * ones;
    int skipped = word_first(~(((uint64_t)rank * ones | tops) - sums) & tops) - 7;
    rank -= (int)(sums << 8 >> skipped & 0xff);
    // The same again, with the bits of that byte spread over the bytes of a word.
    sums = ((word >> skipped & 0xff) * ones & UINT64_C(0x8040201008040201)) + 0x7f * ones;
    sums = (sums >> 7 & ones) * ones;
    return skipped + word_first(~(((uint64_t)rank * ones | tops) - sums) & tops) / 8;
}

// The position of the set bit that has `rank` set bits below it.
ALWAYS_INLINE int word_select(uint64_t word, int rank) {
#ifdef __BMI2__
    // AMD's Zen 1 and 2 run PDEP as microcode, in up to 300 cycles.
    if (__builtin_expect(!__builtin_cpu_is("amdfam17h"), 1))
        return word_first(__builtin_ia32_pdep_di(UINT64_C(1) << rank, word));
#endif
    return word_select_by_sums(word, rank);
}
