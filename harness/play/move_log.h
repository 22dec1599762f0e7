// A game's moves as words, with what each player thought. It needs no rules. A record has the
// thoughts as the JSON that the view move_log reads:
//     [[ply, seat, move, microseconds, score, depth, nodes, line], ...]
// Seats count from 1. An unknown score is null, depth and nodes are 0, and a line is ""; if all
// four are unknown they are left out.
#pragma once

#include <glib.h>

#include "harness/play/record.h"

typedef struct {
    const char *move;
    int seat; // NOBODY if the move was not noted; nothing below is known then
    double seconds;
    SearchInfo info;
    const char *line; // or NULL
} LoggedMove;

typedef struct {
    LoggedMove *moves; // by ply, from 0
    int count;
    char *words;
    struct cJSON *thoughts;
} MoveLog;

// Destroy the log whatever this returns.
bool move_log_read(MoveLog *log, const GameRecord *record, Error *error);
void move_log_destroy(MoveLog *log);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MoveLog, move_log_destroy)

// Adds move number `ply` to a game's thoughts, which start empty. Its texts must be printable.
void move_log_note(GString *thoughts, int ply, const LoggedMove *move);
