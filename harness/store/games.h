// Reading and storing games.
#pragma once

#include "harness/play/record.h"
#include "harness/store/matches.h"

typedef bool GameVisitor(void *context, const GameRecord *record, Error *error);

// Visits the games numbered `first` to `last` of a match in order, as far as they are stored.
bool store_visit_games(Store *store, int64_t run, int match, uint64_t first, uint64_t last,
                       GameVisitor *visit, void *context, Error *error);

// The same games one by one, without the texts that counting does not need.
typedef struct GameCursor GameCursor;
GameCursor *games_begin(Store *store, const MatchRows *rows, uint64_t first, uint64_t last);
// With them, which last until the next game.
GameCursor *games_begin_whole(Store *store, const MatchRows *rows, uint64_t first, uint64_t last);
// NULL past the last, or after a failure, which games_end reports.
const GameRecord *games_next(GameCursor *cursor);
bool games_end(GameCursor *cursor, Error *error);

// The slots of a share from `first` on, but not `end`.
typedef struct {
    uint64_t first, end;
} Gap;

// Adds a Gap for each stretch of missing games from this slot on. The last one has no end.
bool store_find_gaps(Store *store, const MatchRows *rows, uint64_t slot, GArray *gaps,
                     Error *error);
bool store_count_games(Store *store, const MatchRows *rows, uint64_t *count, Error *error);
// It sorts on disk, so memory stays flat.
bool store_count_distinct(Store *store, const MatchRows *rows, uint64_t *count, Error *error);
// Gives the match the games that it lacks and that another pairing has, and adds to *count.
bool store_copy_games(Store *store, const MatchRows *rows, int64_t other, uint64_t *count,
                      Error *error);

// Games of one pairing. Each record may end after the game's seats.
typedef struct {
    const Game *game;
    int match;
    int64_t pairing;
    const GameRecord *const *records;
    size_t count;  // at least 1
    bool is_plain; // all of them are, which is quicker to store
} GameSpan;

static inline bool game_is_plain(const Game *game, const GameRecord *record) {
    return !game->has_scores && !game->has_points && record->termination == TERMINATION_NORMAL &&
           !record->course && !record->ending && !record->thoughts && !record->usage &&
           !record->facts;
}

// Quickest in the order of pairings and numbers. A stored game with the same number stays, unless
// `replace`; *added counts the others.
bool store_add_games(Store *store, const GameSpan *spans, size_t count, bool replace, size_t *added,
                     Error *error);
