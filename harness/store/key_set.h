// A set of hashes in memory, for matches small enough that SQLite need not count their repeats.
#pragma once

#include <stdint.h>

#include "engine/base/error.h"

enum { KEY_SET_WAITING = 8 };
enum { KEY_SET_MOST_KEYS = 1500000 }; // which take 16 MB

typedef struct {
    uint64_t *slots; // for free(); 0 is an empty slot
    uint64_t size;
    uint64_t waiting[KEY_SET_WAITING], offered; // for key_set_offer
} KeySet;

static inline bool key_set_init(KeySet *set, uint64_t most_keys, Error *error) {
    uint64_t size = most_keys * 4 / 3 + 1;
    *set = (KeySet){allocate(size, sizeof *set->slots, error), size};
    return set->slots != NULL;
}

static inline uint64_t key_set_first_slot(const KeySet *set, uint64_t key) {
    return (uint64_t)((__uint128_t)key * set->size >> 64);
}

// Whether the key is new.
static inline bool key_set_add(KeySet *set, uint64_t key) {
    key += key == 0;
    uint64_t slot = key_set_first_slot(set, key);
    while (set->slots[slot] && set->slots[slot] != key)
        slot = slot + 1 < set->size ? slot + 1 : 0;
    bool is_new = !set->slots[slot];
    set->slots[slot] = key;
    return is_new;
}

// Adds a key some calls later, when its slot has come from memory. Returns how many new keys that
// has added; key_set_flush returns the rest.
static inline uint64_t key_set_offer(KeySet *set, uint64_t key) {
    __builtin_prefetch(&set->slots[key_set_first_slot(set, key)], 1);
    uint64_t *place = &set->waiting[set->offered % KEY_SET_WAITING], earlier = *place;
    *place = key;
    return set->offered++ >= KEY_SET_WAITING && key_set_add(set, earlier);
}

static inline uint64_t key_set_flush(KeySet *set) {
    uint64_t added = 0;
    for (uint64_t i = 0; i < set->offered && i < KEY_SET_WAITING; i++)
        added += key_set_add(set, set->waiting[i]);
    return added;
}
