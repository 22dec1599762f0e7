#include "strategies/alphabeta/transpositions.h"

#include <limits.h>

#define CHECK_MASK ((UINT64_C(1) << 48) - 1)

void transpositions_init(Transpositions *table, void *memory, size_t bytes) {
    size_t padding = -(uintptr_t)memory % BUCKET_BYTES;
    *table = (Transpositions){.entries = (Entry *)((char *)memory + padding),
                              .bucket_count = bytes / BUCKET_BYTES - 1,
                              .search = 1,
                              .first_search = 1};
}

void transpositions_begin_game(Transpositions *table) {
    if (table->search > UINT16_MAX - 2 * MAX_PLIES) {
        memset(table->entries, 0, table->bucket_count * BUCKET_BYTES);
        table->search = 0;
    }
    table->first_search = ++table->search;
}

void transpositions_begin_search(Transpositions *table) {
    table->search += table->search < UINT16_MAX;
}

static Entry *bucket_of(const Transpositions *table, uint64_t hash) {
    return table->entries +
           (size_t)((__uint128_t)hash * table->bucket_count >> 64) * BUCKET_ENTRIES;
}

const Entry *transpositions_find(const Transpositions *table, uint64_t hash) {
    const Entry *bucket = bucket_of(table, hash);
    for (const Entry *entry = bucket; entry < bucket + BUCKET_ENTRIES; entry++)
        if (entry->check == (hash & CHECK_MASK) && entry->search >= table->first_search)
            return entry;
    return NULL;
}

// It replaces the same position, or else an empty entry, or else an old or shallow one.
void transpositions_store(Transpositions *table, uint64_t hash, Entry entry) {
    Entry *bucket = bucket_of(table, hash), *victim = bucket;
    int least = INT_MAX;
    for (Entry *old = bucket; old < bucket + BUCKET_ENTRIES; old++) {
        // A bucket fills from the front, so the position cannot lie behind an empty entry.
        if (old->search < table->first_search || old->check == (hash & CHECK_MASK)) {
            victim = old;
            break;
        }
        int worth = old->depth - 4 * (table->search - old->search);
        if (worth < least) {
            least = worth;
            victim = old;
        }
    }
    entry.check = hash & CHECK_MASK;
    entry.search = table->search;
    *victim = entry;
}
