// The players of a config, and their labels.
#pragma once

#include "harness/config/sweep.h"

#define LIST_OF_PLAYERS "a list of players, such as [\"mobility\", \"random\"]"

// A player that the config names. It joins the plan with its first match.
typedef struct {
    Entrant entrant;
    const char *key;          // its key under `players`, which a sweep's players share; or NULL
    const Swept *point;       // as sweep_point gives it
    const cJSON *declaration; // NULL if only matches name it
    int joined;               // 1 + its index in the plan, or 0
    // The last game that it was found able to play, and whether from openings.
    const Game *checked;
    bool checked_openings;
} Member;

// Reads the config's `players`.
bool roster_declare(const Reader *reader, const cJSON *players);
// Adds the Members that a declared name, a spec or an object stands for to `found`.
bool roster_find(const Reader *reader, const cJSON *node, GPtrArray *found);
// Adds a player with a full spec, or finds it again; `node` gets the blame.
Member *roster_add(const Reader *reader, const cJSON *node, Member member);
// Finishes a player's spec, and spells it in full; the plan keeps that. NULL if it will not do.
const char *roster_finish_spec(const Reader *reader, Spec *spec);

// Refuses an empty name, and one that would break a line of a report.
bool roster_check_name(const Reader *reader, const cJSON *node, const char *name);
// Whether a player can play the game. The caller names the place of an error.
bool roster_check(const Reader *reader, Member *member, const Game *game, bool has_openings);
