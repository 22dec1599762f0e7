// One question, "is the root worth at least the target?", put to several threads. All search the
// same tree, and each puts off the moves that another is busy with.
#pragma once

#include "strategies/solver/memo.h"
#include "strategies/solver/solver.h"

enum { BUSY_SLOTS = 4096, CANDIDATE_ROOM = 1 << 20 };

typedef struct ProofSearch ProofSearch;

typedef struct {
    ProofSearch *search;
    RankedMove *candidates; // of the positions along one line; with no room left, it gives up
    uint64_t nodes, reported;
    char apart[64]; // from the next thread's cache lines
} ProofThread;

struct ProofSearch {
    SolverHooks *hooks;
    Memo memo;
    int thread_count;

    const State *root;
    int target;
    uint64_t node_limit;
    const Watcher *watcher;
    Solution *solution; // only the caller's thread touches it

    atomic_bool done; // answered, or given up
    bool has_answer;
    int bound; // a lower bound on the value if it reaches the target, and otherwise an upper one
    Move best; // makes sure of a lower bound

    _Atomic uint64_t busy[BUSY_SLOTS]; // the keys of positions that are being searched
    _Atomic uint64_t nodes;            // for this solution
    uint64_t earlier_nodes;
    ProofThread *threads;
};

// Narrows the search's solution by the answer. False if the watcher or the node limit came first.
bool prove_target(ProofSearch *search, int target);
