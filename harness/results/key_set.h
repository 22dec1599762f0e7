// A set of hashes. A key is added some calls after it is offered, when its slot has come from
// memory.
#pragma once

#include <stdint.h>

#include "engine/base/error.h"

enum { KEY_SET_WAITING = 8 };

// Start from a zeroed one, with `most` set.
typedef struct {
    uint64_t most;   // it grows no further than these keys need
    uint64_t *slots; // for g_free; 0 is an empty slot
    uint64_t size, count;
    uint64_t waiting[KEY_SET_WAITING], offered;
} KeySet;

bool key_set_grow(KeySet *set, Error *error);

static inline uint64_t key_set_first_slot(const KeySet *set, uint64_t key) {
    return (uint64_t)((__uint128_t)key * set->size >> 64);
}

// Call it before adding or offering a key.
static inline bool key_set_make_room(KeySet *set, Error *error) {
    return (set->count + KEY_SET_WAITING + 1) * 4 <= set->size * 3 || key_set_grow(set, error);
}

// Where a key other than 0 is, or would go.
static inline uint64_t key_set_find(const KeySet *set, uint64_t key) {
    uint64_t slot = key_set_first_slot(set, key);
    while (set->slots[slot] && set->slots[slot] != key)
        slot = slot + 1 < set->size ? slot + 1 : 0;
    return slot;
}

static inline bool key_set_has(const KeySet *set, uint64_t key) {
    return set->size && set->slots[key_set_find(set, key + (key == 0))];
}

// Adds the key at once, and tells whether it is new.
static inline bool key_set_add(KeySet *set, uint64_t key) {
    key += key == 0;
    uint64_t slot = key_set_find(set, key);
    bool is_new = !set->slots[slot];
    set->slots[slot] = key;
    set->count += is_new;
    return is_new;
}

static inline void key_set_offer(KeySet *set, uint64_t key) {
    __builtin_prefetch(&set->slots[key_set_first_slot(set, key)], 1);
    uint64_t *place = &set->waiting[set->offered % KEY_SET_WAITING], earlier = *place;
    *place = key;
    if (set->offered++ >= KEY_SET_WAITING)
        key_set_add(set, earlier);
}

// How many distinct keys were offered.
uint64_t key_set_count(KeySet *set);
