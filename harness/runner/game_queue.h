// The games that a run, or one shard of it, still has to play, and who plays which. The workers and
// the writer use it at the same time. A match is an index, from 0.
#pragma once

#include "harness/experiment/pairing.h"
#include "harness/store/store.h"

typedef struct GameQueue GameQueue;

// Nothing is allowed at first.
GameQueue *game_queue_load(Store *store, int64_t run, const Experiment *experiment, int workers,
                           Error *error);
void game_queue_destroy(GameQueue *queue);

// Lets the match play its games numbered up to `games`, as far as its limit goes.
void game_queue_allow(GameQueue *queue, int match, uint64_t games);
// Ends the match at this game. Later ones are abandoned or deleted; it needs a transaction.
bool game_queue_stop(GameQueue *queue, int match, uint64_t games, Error *error);
// Abandons every game in progress, and hands out no more.
void game_queue_close(GameQueue *queue);

// Games of one match, with consecutive numbers.
typedef struct {
    int match;
    uint64_t first, count;
    const atomic_bool *abandoned;
} GameRange;

typedef enum { NEXT_PLAY, NEXT_WAIT, NEXT_END } Next;

// Gives a worker up to `most` more games of its last match, or one game of another. NEXT_WAIT means
// that none is allowed yet; with `wait`, it waits instead.
Next game_queue_next(GameQueue *queue, int worker, uint64_t most, bool wait, GameRange *range);

const MatchRows *game_queue_rows(const GameQueue *queue, int match);
// The games of a match that were stored when the queue was loaded.
uint64_t game_queue_stored(const GameQueue *queue, int match);
// Its games in all, as far as its limit or its stop; MAX_GAMES if it has neither.
uint64_t game_queue_total(const GameQueue *queue, int match);
// For a whole run: sets owes[i] if a missing game falls to shard i + 1 of `shards`, as dealt.
void game_queue_mark_shards(const GameQueue *queue, const Pairing *pairings, int shards,
                            bool *owes);
