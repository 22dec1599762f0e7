#include "harness/stats/score.h"

#include <math.h>

#include "harness/stats/likelihood.h"

Interval score_wilson_around(double rate, double games) {
    double prior = Z_95 * Z_95 / games, centre = (rate + prior / 2) / (1 + prior);
    double margin = sqrt(prior * (rate * (1 - rate) + prior / 4)) / (1 + prior);
    return (Interval){rate <= 0 ? 0 : centre - margin, rate >= 1 ? 1 : centre + margin};
}

static Estimate wilson(uint64_t wins, uint64_t games, double weight) {
    if (games == 0)
        return (Estimate){NAN, {0, 1}};
    double rate = (double)wins / (double)games;
    return (Estimate){rate, score_wilson_around(rate, (double)games * weight)};
}

Estimate score_wilson(uint64_t wins, uint64_t games) {
    return wilson(wins, games, 1);
}

// The last score on the way from the mean to `outside` that the likelihood ratio test accepts. The
// test's z is nearly linear in the score, which suits Newton's method; halving is the fallback.
static double find_bound(const Observed *observed, double outside) {
    double inside, variance, fitted[MAX_SCORE_STEPS];
    likelihood_moments(observed->steps, observed->shares, &inside, &variance);
    double score = inside + copysign(Z_95 * sqrt(variance / observed->total), outside - inside);
    for (int attempt = 0; attempt < 100 && fabs(outside - inside) > 1e-15; attempt++) {
        if (!(score > fmin(inside, outside) && score < fmax(inside, outside)))
            score = (inside + outside) / 2;
        double slope = observed->total * likelihood_fit_score(observed, score, fitted);
        double z = sqrt(fmax(0, 2 * likelihood_ratio(observed, observed->shares, fitted)));
        *(z <= Z_95 ? &inside : &outside) = score;
        score += (z - Z_95) * z / slope;
        if (fabs(z - Z_95) < 1e-5)
            break;
    }
    return score > 0 && score < 1 ? score : inside;
}

Estimate score_likelihood(const Sample *sample, double overlap) {
    uint64_t size = sample_size(sample), parts = 0;
    if (size == 0)
        return (Estimate){NAN, {0, 1}};
    for (int i = 0; i < sample->steps; i++)
        parts += sample->counts[i] * (uint64_t)i;
    Observed observed = likelihood_observe(sample);
    observed.total /= overlap;
    Interval interval = {sample->counts[0] == size ? 0 : find_bound(&observed, 0),
                         sample->counts[sample->steps - 1] == size ? 1 : find_bound(&observed, 1)};
    return estimate_around((double)parts / ((double)size * (sample->steps - 1)), interval);
}

Estimate sample_score(const Sample *sample) {
    if (sample_is_binary(sample))
        return wilson(sample->counts[sample->steps - 1], sample_size(sample),
                      sample_weight(sample));
    return score_likelihood(sample, 1);
}

double sample_superiority(const Sample *sample) {
    if (sample_size(sample) == 0)
        return NAN;
    Observed observed = likelihood_observe(sample);
    double mean, variance;
    likelihood_moments(observed.steps, observed.shares, &mean, &variance);
    return erfc((0.5 - mean) / sqrt(2 * variance / observed.total)) / 2;
}

double elo_from_score(double score) {
    return score <= 0 ? -INFINITY : score >= 1 ? INFINITY : -400 * log10(1 / score - 1);
}

double elo_to_score(double elo) {
    return 1 / (1 + exp(-elo * M_LN10 / 400));
}

Estimate sample_elo(const Sample *sample) {
    Estimate score = sample_score(sample);
    Observed observed = likelihood_observe(sample);
    double mean, variance;
    likelihood_moments(observed.steps, observed.shares, &mean, &variance);
    // The counts that stand in for zeros must not move a clean sweep or an exact tie.
    bool mixed = score.value > 0 && score.value < 1 && score.value != 0.5;
    return estimate_around(
        elo_from_score(mixed ? mean : score.value),
        (Interval){elo_from_score(score.interval.low), elo_from_score(score.interval.high)});
}

// Exact for the first few, then by its series in 1/freedom.
double student_95(uint64_t freedom) {
    static const double first[] = {12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912};
    if (freedom <= COUNT_OF(first))
        return first[freedom - 1];
    double inverse = 1 / (double)freedom;
    return Z_95 + inverse * (2.372271 + inverse * (2.822499 + inverse * (2.55585 + inverse * 1.6)));
}

Estimate moments_mean(const Moments *moments) {
    double count = (double)moments->count, mean = count > 0 ? moments->sum / count : NAN;
    if (moments->count < 2)
        return (Estimate){mean, {-INFINITY, INFINITY}};
    double variance = fmax(0, moments->squares - mean * moments->sum) / (count - 1);
    double margin = student_95(moments->count - 1) * sqrt(variance / count);
    // Equal values show no spread, yet a rare 0 may be unseen: as with a clean sweep's score.
    if (variance <= 1e-12 * mean * mean)
        margin = -fabs(mean) * expm1(-Z_95 * Z_95 / (2 * count));
    return (Estimate){mean, {mean - margin, mean + margin}};
}

Estimate estimate_not_negative(Estimate estimate) {
    if (isfinite(estimate.interval.low))
        estimate.interval.low = fmax(0, estimate.interval.low);
    return estimate;
}

Estimate estimate_around(double value, Interval interval) {
    return (Estimate){value, {fmin(interval.low, value), fmax(interval.high, value)}};
}

Estimate estimate_difference(Estimate after, Estimate before) {
    double value = after.value - before.value;
    return (Estimate){
        value,
        {value - hypot(after.value - after.interval.low, before.interval.high - before.value),
         value + hypot(after.interval.high - after.value, before.value - before.interval.low)}};
}

Verdict interval_at_least(Interval interval, double least) {
    return interval.low >= least   ? VERDICT_PASS
           : interval.high < least ? VERDICT_FAIL
                                   : VERDICT_INCONCLUSIVE;
}

Verdict interval_at_most(Interval interval, double most) {
    return interval_at_least((Interval){-interval.high, -interval.low}, -most);
}
