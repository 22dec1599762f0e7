// A stored game's moves as words, with what each player thought. It needs no rules.
#pragma once

#include "harness/play/record.h"
#include "harness/support/json.h"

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

// The noted moves, with the columns of the view move_log.
void move_log_write_json(const MoveLog *log, Json *json, const char *key);
// One move's time, score, depth, nodes and line.
void move_log_print_thought(const LoggedMove *move, FILE *out);
// The seats' scores through the game; nothing if there are none.
void move_log_print_graph(const MoveLog *log, int players, FILE *out);
