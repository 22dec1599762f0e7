#include "harness/support/seed.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

bool seed_parse(const char *text, uint64_t *seed, Error *error) {
    char *end;
    errno = 0;
    *seed = strtoull(text, &end, 10);
    return (isdigit((unsigned char)*text) && !*end && !errno) ||
           error_input(error, "found \"%.200s\"; allowed: a whole number from 0 to %" PRIu64, text,
                       UINT64_MAX);
}
