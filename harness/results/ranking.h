// All the matches on one game, taken together: standings, ratings and the cross-table.
#pragma once

#include "harness/results/standings.h"

// Of a ranking that has its game and its name. `field` holds Entrants, and `matches` Entries, which
// it uses up; no game is in two of them. `anchor` is the label to hold at 0, or NULL. Destroy the
// ranking whatever this returns.
bool ranking_fill(Ranking *ranking, const GArray *field, GArray *matches, const char *anchor,
                  Error *error);
void ranking_destroy(Ranking *ranking);

// Adds a sentence to a list of them that frees its own.
#define note_add(notes, ...) g_ptr_array_add(notes, g_strdup_printf(__VA_ARGS__))
// What a reader must know to trust the ranking.
void ranking_add_notes(const Ranking *ranking, GPtrArray *notes);
