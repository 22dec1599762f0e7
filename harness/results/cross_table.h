// What each two players of a ranking scored against each other, and the cycles in that.
#pragma once

#include "harness/results/standings.h"

// Of a ranking that is rated and in order. The entries' players are their arrivals. Whoever beats
// the leader, or is in a cycle with it, may be the best too.
void cross_table_fill(Ranking *ranking, const Entry *entries, int count);
// NULL where the two have not met. Either order finds the same one.
const HeadToHead *cross_table_find(const Ranking *ranking, int a, int b);
// Whether the first beats the second beyond chance.
bool cross_table_beats(const Ranking *ranking, int a, int b);
