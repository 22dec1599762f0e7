// The bounds proven so far, shared by all threads without locks. It starts small and doubles up to
// its limit, so that a short proof never touches much memory.
#pragma once

#include <stdatomic.h>

#include "strategies/solver/solver_hooks.h"

//     facts   63 ......... 38 | 37 .. 32 | 31 .. 16 | 15 .. 0
//             key.words[1]      effort     high       low
//     seal    key.words[0] ^ facts, so that an entry torn by two writers matches no key
typedef struct {
    _Atomic uint64_t seal, facts;
} MemoEntry;

enum { MEMO_WAYS = 4 }; // one cache line

typedef struct {
    MemoEntry (*buckets)[MEMO_WAYS];
    size_t most_buckets;
    _Atomic size_t bucket_count;
} Memo;

bool memo_init(Memo *memo, size_t bytes, Error *error);
void memo_destroy(Memo *memo);

static inline size_t memo_bytes(const Memo *memo) {
    return memo->bucket_count * sizeof *memo->buckets;
}

// Forgets everything, and gives the memory back until it is used again.
void memo_release(Memo *memo);
// Grows to suit so many positions. One thread may call it while others use the memo.
void memo_reserve(Memo *memo, uint64_t positions);

// Narrows the outlook's bounds by what is stored under its key.
void memo_recall(const Memo *memo, Outlook *outlook);
// Stores its bounds, which took `nodes` to prove. The cheapest entry makes room.
void memo_store(Memo *memo, const Outlook *outlook, uint64_t nodes);
