#include "harness/results/key_set.h"

#include <glib.h>

bool key_set_grow(KeySet *set, Error *error) {
    uint64_t *old = set->slots, old_size = set->size;
    uint64_t enough = (set->most + KEY_SET_WAITING + 1) * 4 / 3 + 1;
    uint64_t size = MAX(4 * old_size, 16);
    if (enough > old_size && enough < 2 * size)
        size = enough;
    uint64_t *slots = g_try_new0(uint64_t, size);
    if (!slots)
        return error_memory(error);
    set->slots = slots;
    set->size = size;
    set->count = 0;
    for (uint64_t i = 0; i < old_size; i++)
        if (old[i])
            key_set_add(set, old[i]);
    g_free(old);
    return true;
}

uint64_t key_set_count(KeySet *set) {
    for (uint64_t i = 0; i < set->offered && i < KEY_SET_WAITING; i++)
        key_set_add(set, set->waiting[i]);
    return set->count;
}
