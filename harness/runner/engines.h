#pragma once

#include "harness/experiment/experiment.h"
#include "harness/protocol/players.h"

// Whether this player is an outside program.
static inline bool entrant_is_engine(const Entrant *entrant) {
    size_t length = strlen("engine");
    return strncmp(entrant->spec, "engine", length) == 0 && entrant->spec[length] == ':';
}

static inline int most_engines_in_a_match(const Experiment *experiment) {
    int most = 0;
    for (int i = 0; i < experiment->match_count; i++) {
        const Match *match = &experiment->matches[i];
        int engines = 0;
        for (int player = 0; player < match->game->players; player++)
            engines += entrant_is_engine(&match->players[player]);
        most = engines > most ? engines : most;
    }
    return most;
}
