// One source, several compiled copies. The build compiles NAME.cpu.c for each CPU level, and
// NAME.bits.c for each CPU level and bitboard width. All copies give identical results.
//
//     BITS_DECLARE(const GameOps, isola_ops);         in a header
//     const GameOps VARIANT(isola_ops) = {...};       in the .bits.c file
//     &BITS_PICK(isola_ops, cells)                    anywhere
//
// Functions are declared likewise, through a typedef of their type.
#pragma once

#include <stdbool.h>

#define VARIANT_JOIN(name, suffix) name##_##suffix
#define VARIANT_EXPAND(name, suffix) VARIANT_JOIN(name, suffix)
#define VARIANT(name) VARIANT_EXPAND(name, VARIANT_SUFFIX)

enum { NARROW_CELLS = 64 };

// AVX2, BMI2 and POPCNT, unless the environment has WINRATE_CPU=portable. Too slow for a hot loop.
bool cpu_has_avx2(void);

#define CPU_DECLARE(type, name) extern type name##_portable, name##_avx2
#ifdef HAS_AVX2_VARIANTS
#define CPU_PICK(name) (*(cpu_has_avx2() ? &name##_avx2 : &name##_portable))
#else
#define CPU_PICK(name) name##_portable
#endif

#define BITS_DECLARE(type, name)      \
    CPU_DECLARE(type, name##_narrow); \
    CPU_DECLARE(type, name##_wide)
#define BITS_PICK(name, cells) \
    (*((cells) <= NARROW_CELLS ? &CPU_PICK(name##_narrow) : &CPU_PICK(name##_wide)))

#define ALWAYS_INLINE static inline __attribute__((always_inline))
