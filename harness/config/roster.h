// The players of an experiment, and their labels.
#pragma once

#include "harness/config/reader.h"

// Whom one entry of a match's `players` stands for: one member, or all those of a sweep.
typedef struct {
    Member *members[MAX_ENTRANTS];
    int count;
} Candidates;

// Reads the config's `players`.
bool roster_declare(const Reader *reader, const cJSON *players);
// Reads a declared name, a spec or an object.
bool roster_find(const Reader *reader, const cJSON *node, Candidates *candidates);
// Adds a player that no config declares; `node` gets the blame. The spec is a full one.
Member *roster_add(const Reader *reader, const cJSON *node, const char *label, const char *spec);
// Refuses an empty name, and one that would break a line of a report.
bool roster_check_name(const Reader *reader, const cJSON *node, const char *name);

// Whether a player can play the game, with the openings of the series.
bool roster_check_player(const Catalog *players, const char *player, const Game *game,
                         const Series *series, Error *error);
