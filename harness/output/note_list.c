#include "harness/output/note_list.h"

#include <stdlib.h>

bool note_list_add(NoteList *notes, Text *text, Error *error) {
    char *note = text_finish(text, error);
    if (!note)
        return false;
    char **items =
        *note ? reallocarray(notes->items, (size_t)notes->count + 1, sizeof *items) : NULL;
    if (items) {
        items[notes->count++] = note;
        notes->items = items;
        return true;
    }
    bool was_empty = !*note;
    free(note);
    return was_empty || error_memory(error);
}

void note_list_destroy(NoteList *notes) {
    for (int i = 0; i < notes->count; i++)
        free(notes->items[i]);
    free(notes->items);
}
