// What a reader must know to trust a ranking's table.
#pragma once

#include "harness/output/note_list.h"
#include "harness/results/ranking.h"

bool ranking_add_notes(const Ranking *ranking, NoteList *notes, Error *error);
