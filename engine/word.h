// Operations on the bits of one machine word.
#pragma once

#include <stdint.h>

#include "engine/variant.h"

#ifdef __BMI2__
#include <immintrin.h>
#endif

ALWAYS_INLINE int word_count(uint64_t word) {
    return __builtin_popcountll(word);
}

ALWAYS_INLINE int word_first(uint64_t word) {
    return __builtin_ctzll(word);
}

// The position of the set bit that has `rank` set bits below it.
ALWAYS_INLINE int word_select(uint64_t word, int rank) {
#ifdef __BMI2__
    return word_first(_pdep_u64(UINT64_C(1) << rank, word));
#else
    while (rank-- > 0)
        word &= word - 1;
    return word_first(word);
#endif
}
