// The database. One Store belongs to one thread.
#pragma once

#include "harness/experiment/experiment.h"
#include "harness/store/share.h"

typedef struct Store Store;

// STORE_READ and STORE_WRITE need a database that exists. A foreign, damaged or newer one is
// refused and left as it is.
typedef enum { STORE_READ, STORE_WRITE, STORE_CREATE } StoreMode;

Store *store_open(const char *path, StoreMode mode, Error *error);
void store_close(Store *store);
const char *store_path(const Store *store);

// Reads the whole file, and fails if it is damaged.
bool store_check(Store *store, Error *error);

// Once *give_up is set, a wait for another process's lock soon ends.
void store_watch(Store *store, const atomic_bool *give_up);
// Call these around many writes. After the second, the database is one file again.
bool store_expect_writes(Store *store, Error *error);
void store_settle(Store *store);
// Fails if the file has been deleted, moved or replaced. Each transaction that writes checks it.
bool store_is_in_place(Store *store, Error *error);
// A transaction. store_end rolls back, and fails, unless `commit`; it may follow a failed begin.
bool store_begin(Store *store, Error *error);
bool store_end(Store *store, bool commit, Error *error);

// A stored run, with the experiment that it plays.
typedef struct {
    int64_t id;
    Experiment experiment;
    uint64_t identity;
    char version[32], build[32], started[32];
    Shard shard;
    bool merged, finished;
    uint64_t reused; // games that were stored before it began
    double seconds;  // on the wall clock, over all its processes
    int threads;     // of the last process
} Run;

// Run 0 is the latest.
bool store_load_run(Store *store, int64_t id, Run *run, Error *error);
void run_destroy(Run *run);

// One game. Its strings belong to whoever hands it out.
typedef struct {
    uint64_t number;
    Outcome outcome;
    int plies;
    const char *start; // NULL for the game's one fixed start
    const char *moves;
    Termination termination;
    int forfeiter;        // a seat, or NOBODY
    const char *reason;   // of a forfeit, with the end of the engine's log
    uint64_t fingerprint; // of the seating, the start and the moves
    bool randomised;      // a built-in player or a deal drew a random choice
    int64_t nanoseconds;
    int64_t think[MAX_PLAYERS]; // mean nanoseconds a move, by seat; 0 where not timed
    const char *ending;         // how a game without a forfeit ended, if not by the rules; or NULL
    const char *thoughts, *usage; // JSON: each move's search, and what the engines used; or NULL
} GameRecord;

extern const char *const termination_names[TERMINATION_KINDS];

typedef bool GameVisitor(void *context, const GameRecord *record, Error *error);

// Visits the games numbered `first` to `last` of a match in order, as far as they are stored.
bool store_visit_games(Store *store, int64_t run, int match, uint64_t first, uint64_t last,
                       GameVisitor *visit, void *context, Error *error);

// A match's place in the database: a range of its pairing's games, which other runs may share.
typedef struct {
    Store *store;
    const Match *match;
    int64_t base; // game n has the id base + n
    uint64_t last;
    Share share;
} MatchRows;

bool store_match_rows(Store *store, int64_t run, const Experiment *experiment, int match,
                      MatchRows *rows, Error *error);
bool match_rows_visit(const MatchRows *rows, uint64_t first, uint64_t last, GameVisitor *visit,
                      void *context, Error *error);
// Moves the end of the run's match. Games past it that no other run has are deleted.
// It needs a transaction.
bool match_rows_end_at(MatchRows *rows, int64_t run, uint64_t last, Error *error);

typedef struct {
    int match;  // an index, from 0, for the caller's use
    int64_t id; // MatchRows.base and its number
    const Game *rules;
    GameRecord record;
} NewGame;

// Within a transaction, and quickest in the order of the ids. A stored game with the same id stays,
// unless `replace`.
bool store_add_games(Store *store, const NewGame *const *games, size_t count, bool replace,
                     Error *error);

// The counts of each match of the run, for tallies_destroy.
Tally *store_tally_run(Store *store, const Run *run, Error *error);
void tallies_destroy(Tally *tallies, int count);
