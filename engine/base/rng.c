#include "engine/base/rng.h"

#include <endian.h>
#include <string.h>

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length) {
    const unsigned char *next = bytes;
    hash = hash_add(hash, length);
    uint64_t word;
    for (; length >= sizeof word; length -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = hash_add(hash, le64toh(word));
    }
    word = 0;
    if (length)
        memcpy(&word, next, length);
    return hash_add(hash, le64toh(word));
}
