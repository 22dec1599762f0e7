// One list over several games or boards, each with the same weight.
#pragma once

#include "harness/results/ranking.h"

// Fills a zeroed ranking, whose count stays 0 unless some players met on several of the games.
// Destroy it whatever this returns.
bool overall_fill(Ranking *overall, const Ranking *rankings, int count, Error *error);
// Those of any ranking, and whether two players change places between games beyond chance.
void overall_add_notes(const Ranking *overall, const Ranking *rankings, int count,
                       GPtrArray *notes);

// The player of that rank on one of the `count` games; NULL if it has no rating there.
static inline const Standing *overall_on(const Ranking *overall, int rank, int game, int count) {
    return overall->by_game[(ptrdiff_t)overall->standings[rank].arrival * count + game];
}
