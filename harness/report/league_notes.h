// What a reader must know to trust a league's table.
#pragma once

#include "harness/report/league.h"

enum { LEAGUE_NOTES = 4 };

// Prints one of the league's notes, or nothing where it has nothing to say.
void league_print_note(const League *league, int index, FILE *out);
