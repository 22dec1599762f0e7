#include "harness/stats/matchmaker.h"

#include <glib.h>
#include <math.h>

enum { BATCHES = 64, LEAST_BATCH_GAMES = 32, LEAST_LINEUPS = 16 };
enum { SWEEPS = 10, SETTLING_SWEEPS = 300 };

// The field's spread is learned, starting from 170 Elo. A floor of 35 Elo keeps early luck from
// making all look equal.
#define FIRST_VARIANCE 1.0
#define LEAST_VARIANCE 0.04
// A belief leaves out the doubt about the opponents, so a race draws from a wider one.
#define WIDENING 1.3
// A pair's results may stray from what their strengths say. Pairs count as if by 40 Elo.
#define USUAL_MATCHUP_VARIANCE 0.05

uint64_t matchmaker_batch_rounds(uint64_t budget_rounds, int round_games) {
    return MAX((budget_rounds + BATCHES - 1) / BATCHES,
               (uint64_t)((LEAST_BATCH_GAMES + round_games - 1) / round_games));
}

// A change of players has a cost, so a league's batch has only enough lineups for everybody to
// play.
uint64_t matchmaker_lineup_rounds(const Matchmaker *matchmaker, uint64_t batch_rounds) {
    uint64_t lineups = (uint64_t)MAX(matchmaker->active / matchmaker->seats, LEAST_LINEUPS);
    return MAX(batch_rounds * BATCHES / (MOST_CHOSEN_LINEUPS / 2) + 1,
               matchmaker->is_race ? 1 : batch_rounds / lineups);
}

static double odds_of(double strength) {
    double small = CLAMP(strength, -60, 60) / 256, odds = (2 + small) / (2 - small);
    for (int i = 0; i < 8; i++)
        odds *= odds;
    return odds;
}

static double chance_of(const Belief *own, const Belief *other) {
    return own->odds / (own->odds + other->odds);
}

// One damped Newton step for each player, with the others held still. Where matchups stray, a
// pair's games count for less the more there are.
static void sweep(Matchmaker *self, const Duel *duels, int count) {
    Belief *beliefs = self->beliefs, *end = beliefs + self->players;
    double mean = 0;
    for (const Belief *own = beliefs; own < end; own++)
        mean += own->strength / self->players;
    for (Belief *own = beliefs; own < end; own++) {
        own->strength -= mean;
        own->odds = odds_of(own->strength);
        own->precision = 1 / self->variance;
        own->has_played = false;
        own->surplus = -own->strength / self->variance;
    }
    double excess = 0, exposure = 0;
    for (const Duel *duel = duels; duel < duels + count; duel++) {
        Belief *a = &beliefs[duel->a], *b = &beliefs[duel->b];
        double chance = chance_of(a, b), surplus = duel->points - duel->games * chance;
        double information = duel->games * chance * (1 - chance);
        double share = 1 / (1 + information * self->matchup_variance);
        a->surplus += share * surplus;
        b->surplus -= share * surplus;
        a->precision += share * information;
        b->precision += share * information;
        a->has_played = b->has_played = true;
        double weight = 1 / (1 + information * USUAL_MATCHUP_VARIANCE);
        weight *= weight;
        excess += weight * (surplus * surplus - information);
        exposure += weight * information * information;
    }
    self->matchup_variance = excess > 0 ? excess / exposure : 0;
    double squares = FIRST_VARIANCE;
    for (Belief *own = beliefs; own < end; own++) {
        own->strength += CLAMP(0.7 * own->surplus / own->precision, -1, 1);
        squares += own->strength * own->strength + 1 / own->precision;
    }
    self->variance = MAX(squares / (self->players + 1), LEAST_VARIANCE);
}

void matchmaker_learn(Matchmaker *matchmaker, const Duel *duels, int count, bool settles) {
    matchmaker->variance = matchmaker->variance > 0 ? matchmaker->variance : FIRST_VARIANCE;
    for (int left = settles ? SETTLING_SWEEPS : SWEEPS; left > 0; left--)
        sweep(matchmaker, duels, count);
}

// The sum of four uniform numbers, which is normal enough.
static double draw_normal(Rng *rng) {
    uint64_t bits = rng_next(rng), sum = 0;
    for (; bits; bits >>= 16)
        sum += bits & 0xffff;
    return ((double)sum / 0xffff - 2) * 1.732;
}

// Those with the highest draws, best first.
static void take_highest(Matchmaker *self, int count, uint16_t *taken) {
    for (int i = 0; i < count; i++) {
        taken[i] = 0;
        for (int player = 1; player < self->active; player++)
            if (self->beliefs[player].draw > self->beliefs[taken[i]].draw)
                taken[i] = (uint16_t)player;
        self->beliefs[taken[i]].draw = -INFINITY;
    }
}

// Thompson's sampling: those who are best in one draw from the beliefs. Everybody plays once first.
static void draw_race(Matchmaker *self, Rng *rng) {
    for (Belief *own = self->beliefs; own < self->beliefs + self->active; own++)
        own->draw = own->strength + WIDENING * draw_normal(rng) / sqrt(own->precision) +
                    (own->has_played ? 0 : 1000);
}

// The least known player, whose doubt counts for more near the top, meets near equals. Always the
// nearest would leave the top and the bottom of the list only loosely linked.
static void draw_league(Matchmaker *self, Rng *rng) {
    uint16_t leader, neediest;
    matchmaker_leaders(self, 1, &leader);
    for (Belief *own = self->beliefs; own < self->beliefs + self->active; own++)
        own->draw = (1 + 4 * chance_of(own, &self->beliefs[leader])) / own->precision *
                    (1 + 0.01 * rng_unit(rng));
    take_highest(self, 1, &neediest);
    const Belief *first = &self->beliefs[neediest];
    for (Belief *own = self->beliefs; own < self->beliefs + self->active; own++) {
        double chance = chance_of(own, first), information = chance * (1 - chance);
        own->draw = own == first ? INFINITY : information * information / (1 - rng_unit(rng));
    }
}

// Where styles matter, more games against the same few say little of how a player does against the
// field. So the better it is known, the more often it meets anybody at all.
void matchmaker_choose(Matchmaker *matchmaker, Rng *rng, uint16_t *lineup) {
    (matchmaker->is_race ? draw_race : draw_league)(matchmaker, rng);
    take_highest(matchmaker, matchmaker->seats, lineup);
    double odds = 3 * matchmaker->matchup_variance * matchmaker->beliefs[*lineup].precision;
    if (rng_unit(rng) * (1 + odds) > 1) {
        for (int player = 0; player < matchmaker->active; player++)
            matchmaker->beliefs[player].draw = player == *lineup ? 1 : rng_unit(rng);
        take_highest(matchmaker, matchmaker->seats, lineup);
    }
    for (int player = 0, seat = 0; seat < matchmaker->seats; player++)
        if (matchmaker->beliefs[player].draw == -INFINITY)
            lineup[seat++] = (uint16_t)player;
}

void matchmaker_expect(Matchmaker *matchmaker, const uint16_t *lineup, double games) {
    int seats = matchmaker->seats;
    for (int i = 0; i < seats * seats; i++) {
        Belief *own = &matchmaker->beliefs[lineup[i / seats]];
        double chance = chance_of(own, &matchmaker->beliefs[lineup[i % seats]]);
        own->has_played = true;
        if (i / seats != i % seats)
            own->precision += games * matchmaker_game_weight(seats) * chance * (1 - chance);
    }
}

void matchmaker_leaders(Matchmaker *matchmaker, int count, uint16_t *leaders) {
    for (Belief *own = matchmaker->beliefs; own < matchmaker->beliefs + matchmaker->active; own++)
        own->draw = own->strength;
    take_highest(matchmaker, count, leaders);
}
