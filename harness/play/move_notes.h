// What a record says of the players' searches and of the engines' use of the machine, as the JSON
// that the views move_log and engine_log read.
#pragma once

#include "engine/base/text.h"
#include "harness/play/rules.h"

// Start from a zeroed one.
typedef struct {
    Text text;
    int count;
    char *thoughts; // of the last game that was finished
    char usage[MAX_SEATS * 128];
} MoveNotes;

// Notes the move that `seat` has just made.
bool move_notes_add(MoveNotes *notes, const Play *play, int seat, Error *error);
// Sets the record's thoughts and usage, which last until the notes are cleared. The players have
// ended their game.
bool move_notes_finish(MoveNotes *notes, const Play *play, const GameClock *clocks, Error *error);
void move_notes_clear(MoveNotes *notes);
