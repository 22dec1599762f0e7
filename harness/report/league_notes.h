// What a reader must know to trust a league's table.
#pragma once

#include "harness/report/league.h"
#include "harness/report/note_list.h"

bool league_add_notes(const League *league, NoteList *notes, Error *error);
