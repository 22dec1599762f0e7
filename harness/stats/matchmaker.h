// Who should play next in a race or a league. It keeps a rough belief about each player's strength,
// and uses only + - * / and sqrt, so a seed gives the same choices on every machine.
#pragma once

#include <stdbool.h>

#include "engine/base/rng.h"

// The comparisons of two players: how many independent games they are worth, and a's points.
typedef struct {
    int a, b;
    double games, points;
} Duel;

// Strengths are natural log-odds.
typedef struct {
    double strength, precision;
    double odds, surplus, draw; // its working values
    bool has_played;
} Belief;

// Zero the beliefs to start. The players from `active` on are retired: they only inform the others.
typedef struct {
    Belief *beliefs;
    int players, active, seats;
    bool is_race;
    double variance;         // of the field's strengths
    double matchup_variance; // of what a pair's results add to that
} Matchmaker;

// Games come in batches, and a batch is chosen from all but the one before it, so that the workers
// have games while the last ones of a batch end. This is the size of one, in rounds.
uint64_t matchmaker_batch_rounds(uint64_t budget_rounds, int round_games);
// How many of a batch's rounds one lineup gets at a time.
uint64_t matchmaker_lineup_rounds(const Matchmaker *matchmaker, uint64_t batch_rounds);
enum { MOST_CHOSEN_LINEUPS = 1 << 16 }; // in a run

// What a game is worth to each two of its seats, whose comparisons are not independent.
static inline double matchmaker_game_weight(int seats) {
    return 3.0 / (seats + 1);
}

// From all the duels so far. It goes on from the last beliefs; `settles` takes them all the way.
void matchmaker_learn(Matchmaker *matchmaker, const Duel *duels, int count, bool settles);
// Fills `lineup` with players in ascending order.
void matchmaker_choose(Matchmaker *matchmaker, Rng *rng, uint16_t *lineup);
// Counts games that are not yet learned from, so that the next choices go elsewhere.
void matchmaker_expect(Matchmaker *matchmaker, const uint16_t *lineup, double games);
// The first `count` players by strength.
void matchmaker_leaders(Matchmaker *matchmaker, int count, uint16_t *leaders);
