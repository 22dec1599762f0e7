// Plays one game after another on one thread, and keeps its players between games. It owns the
// clocks and the cap on plies, and leaves the rest to the rules.
#pragma once

#include "harness/play/rules.h"

#define GAME_LOG_PATTERN "run*-match*-game*.log"

// Start from a zeroed one, with the first two fields set.
typedef struct {
    bool records_moves; // of built-in players too
    History *history;   // of the run; only a referee needs it
    FILE *transcript;   // for the conversations of the next game
    int match;          // the number of the last one
    const Game *game;
    const Rules *rules;
    void *kept;                 // by the rules
    Player *players[MAX_SEATS]; // in the match's order
    char *specs[MAX_SEATS];
    bool has_engines;
    GameClock clocks[MAX_SEATS]; // by seat
    uint64_t games;              // played of this match
    int64_t last_nanoseconds;
    GString *thoughts, *usage; // of the last game
    Error reason;
} Arbiter;

typedef struct {
    const Match *match;
    uint64_t number;
    // In place of those of the match's players; or NULL. An engine whose options change from one
    // such game to the next is not restarted.
    char *const *specs;
    const atomic_bool *stop;
} GameOrder;

// Fails as interrupted once *order->stop is set. The record's strings last until the next game.
bool arbiter_play(Arbiter *arbiter, const GameOrder *order, GameRecord *record, Error *error);
// The same, with the game's story, its conversations and the programs' standard error in `out`.
bool game_log_play(FILE *out, Arbiter *arbiter, const GameOrder *order, GameRecord *record,
                   Error *error);
// The same, into a new file, for --logs. That of a game that was abandoned is removed again.
bool game_log_play_into(const char *folder, int64_t run, Arbiter *arbiter, const GameOrder *order,
                        GameRecord *record, Error *error);
void arbiter_destroy(Arbiter *arbiter);

uint64_t arbiter_fingerprint(const Match *match, const GameRecord *record);
