#include "engine/base/variant.h"

#include <stdlib.h>
#include <string.h>

bool cpu_has_avx2(void) {
#ifdef HAS_AVX2_VARIANTS
    const char *wanted = getenv("WINRATE_CPU");
    if (wanted && strcmp(wanted, "portable") == 0)
        return false;
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}
