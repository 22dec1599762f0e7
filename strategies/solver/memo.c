#include "strategies/solver/memo.h"

#include <sys/mman.h>

enum { FIRST_BUCKETS = 4096, EFFORT_SHIFT = 32, KEY_SHIFT = 38 };

#define LOAD(word) atomic_load_explicit(&(word), memory_order_relaxed)
#define STORE(word, value) atomic_store_explicit(&(word), value, memory_order_relaxed)

bool memo_init(Memo *memo, size_t bytes, Error *error) {
    size_t count = bytes / sizeof *memo->buckets + (bytes < sizeof *memo->buckets);
    int doublings = 0;
    for (; count > FIRST_BUCKETS; count /= 2)
        doublings++;
    *memo = (Memo){.most_buckets = count << doublings, .bucket_count = count};
    size_t size = memo->most_buckets * sizeof *memo->buckets;
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return error_memory(error);
    madvise(pages, size, MADV_HUGEPAGE); // only advice
    memo->buckets = pages;
    return true;
}

void memo_destroy(Memo *memo) {
    if (memo->buckets)
        munmap(memo->buckets, memo->most_buckets * sizeof *memo->buckets);
}

void memo_release(Memo *memo) {
    madvise(memo->buckets, memo_bytes(memo), MADV_DONTNEED);
}

static size_t bucket_of(uint64_t word, size_t count) {
    return (size_t)((__uint128_t)word * count >> 64);
}

static void write_entry(MemoEntry *entry, uint64_t word, uint64_t facts) {
    STORE(entry->seal, word ^ facts);
    STORE(entry->facts, facts);
}

// Bucket i splits into 2i and 2i + 1. Meanwhile other threads may miss or lose entries, no worse.
static void double_up(Memo *memo, size_t count) {
    for (size_t i = count; i-- > 0;)
        for (int way = 0; way < MEMO_WAYS; way++) {
            MemoEntry *entry = &memo->buckets[i][way];
            uint64_t facts = LOAD(entry->facts), word = LOAD(entry->seal) ^ facts;
            write_entry(entry, 0, 0);
            if (facts)
                write_entry(&memo->buckets[bucket_of(word, 2 * count)][way], word, facts);
        }
    STORE(memo->bucket_count, 2 * count);
}

void memo_reserve(Memo *memo, uint64_t positions) {
    size_t count = LOAD(memo->bucket_count);
    if (count < memo->most_buckets && positions > count * MEMO_WAYS)
        double_up(memo, count);
}

static MemoEntry *bucket_for(const Memo *memo, Key key) {
    return memo->buckets[bucket_of(key.words[0], LOAD(memo->bucket_count))];
}

static bool holds(const MemoEntry *entry, uint64_t facts, Key key) {
    return (LOAD(entry->seal) ^ facts) == key.words[0] && (facts ^ key.words[1]) >> KEY_SHIFT == 0;
}

void memo_recall(const Memo *memo, Outlook *outlook) {
    const MemoEntry *bucket = bucket_for(memo, outlook->key);
    for (int way = 0; way < MEMO_WAYS; way++) {
        uint64_t facts = LOAD(bucket[way].facts);
        if (holds(&bucket[way], facts, outlook->key)) {
            int low = (int16_t)facts, high = (int16_t)(facts >> 16);
            outlook->low = low > outlook->low ? low : outlook->low;
            outlook->high = high < outlook->high ? high : outlook->high;
            return;
        }
    }
}

void memo_store(Memo *memo, const Outlook *outlook, uint64_t nodes) {
    MemoEntry *bucket = bucket_for(memo, outlook->key), *victim = bucket;
    uint64_t least = UINT64_MAX, effort = 64 - (uint64_t)__builtin_clzll(nodes | 1);
    for (int way = 0; way < MEMO_WAYS; way++) {
        uint64_t facts = LOAD(bucket[way].facts), its_effort = facts >> EFFORT_SHIFT & 63;
        if (holds(&bucket[way], facts, outlook->key)) {
            victim = &bucket[way];
            effort = its_effort > effort ? its_effort : effort;
            break;
        }
        if (its_effort < least) {
            least = its_effort;
            victim = &bucket[way];
        }
    }
    write_entry(victim, outlook->key.words[0],
                outlook->key.words[1] >> KEY_SHIFT << KEY_SHIFT | effort << EFFORT_SHIFT |
                    (uint64_t)(uint16_t)outlook->high << 16 | (uint16_t)outlook->low);
}
