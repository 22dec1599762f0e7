// Fisher's test needs independent games that are won or lost. Each count is therefore divided by a
// design effect (after Rao and Scott): how much more its rate varies than that of such games.
#include "harness/results/reproduction.h"

#include <math.h>

#include "harness/stats/significance.h"

// A source does not say how its pairs fell, but if the players are the same, ours tell. One round
// won and one lost are added, so that a sample that shows little leans to the worst case.
static double effect_on_score(const Tally *tally) {
    Sample sample = tally_sample(tally, 0);
    double weight = sample_weight(&sample), rounds = 2, sum = 1, squares = 1;
    for (int i = 0; i < sample.steps; i++) {
        double count = weight * (double)sample.counts[i], score = (double)i / (sample.steps - 1);
        rounds += count;
        sum += count * score;
        squares += count * score * score;
    }
    double mean = sum / rounds, binary = mean * (1 - mean);
    double of_rounds = tally->round_games * (squares / rounds - mean * mean);
    // Pairs may also vary less than single games, but that is not granted to the source.
    double of_games = binary - weight * (double)tally->draws / tally->round_games / rounds / 4;
    return fmax(fmax(of_rounds, of_games) / binary, 0.01); // nor does a count grow without bound
}

// A count halfway between two goes towards the other sample, so that both players get the same p.
static uint64_t whole_count(double rate, uint64_t games, double other_rate) {
    return (uint64_t)llround(rate * (double)games + copysign(1e-6, other_rate - rate));
}

// `count` of our games against a published `rate`.
static double compare(const Tally *tally, double count, double rate, uint64_t games,
                      double effect) {
    double decided = (double)(tally->games - tally->disputed), our_rate = count / fmax(1, decided);
    uint64_t ours = (uint64_t)llround(decided * tally_weight(tally) / effect);
    uint64_t theirs = (uint64_t)llround((double)games / effect);
    return significance_fisher(whole_count(rate, theirs, our_rate), theirs,
                               whole_count(our_rate, ours, rate), ours);
}

// Half of the score's last decimal, and at most half a percent: JSON keeps no zeros at the end.
static double rounding_of(double score) {
    double scale = 100;
    while (scale < 1e9 && fabs(score * scale - round(score * scale)) > 1e-6)
        scale *= 10;
    return 0.5 / scale;
}

Reproduction reproduction_test(const Published *published, const Tally *tally) {
    double games = (double)published->games, wins = (double)tally->by_player[0].wins;
    // How wins or draws alone fall in pairs is not counted, so those get the worst case.
    double worst = tally->round_games;
    if (published->kind == PUBLISHED_WINS) {
        double rate = (double)published->wins / games;
        double effect = tally->draws ? worst : effect_on_score(tally);
        return (Reproduction){tally->draws ? tally_share(tally, tally->by_player[0].wins)
                                           : tally_score(tally, 0),
                              {rate, score_wilson_around(rate, games / effect)},
                              compare(tally, wins, rate, published->games, effect)};
    }
    double effect = effect_on_score(tally), draws = (double)published->draws;
    Estimate ours = tally_score(tally, 0);
    bool rounded = published->kind == PUBLISHED_SCORE;
    double score = rounded ? published->score : ((double)published->wins + draws / 2) / games;
    double slack = rounded ? rounding_of(score) : 0;
    double least = fmax(0, score - slack), most = fmin(1, score + slack);
    double nearest = fmin(fmax(ours.value, least), most);
    double p = compare(tally, wins + (double)tally->draws / 2, nearest, published->games, effect);
    // A score hides how many games were drawn. The two tests share the row's chance of an alarm.
    if (published->kind == PUBLISHED_WINS_AND_DRAWS && (published->draws || tally->draws))
        p = fmin(1, 2 * fmin(p, compare(tally, (double)tally->draws, draws / games,
                                        published->games, worst)));
    Interval range = {score_wilson_around(least, games / effect).low,
                      score_wilson_around(most, games / effect).high};
    return (Reproduction){ours, {score, range}, p};
}
