// The sentences that a reader must know to trust the figures.
#pragma once

#include "engine/base/text.h"

// Start from all zeros.
typedef struct {
    char **items;
    int count;
} NoteList;

// Finishes the text, and keeps it unless it is empty.
bool note_list_add(NoteList *notes, Text *text, Error *error);
void note_list_destroy(NoteList *notes);
