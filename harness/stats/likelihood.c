#include "harness/stats/likelihood.h"

#include <math.h>

Observed likelihood_observe(const Sample *sample) {
    Observed observed = {.steps = sample->steps};
    double weight = sample_weight(sample);
    for (int i = 0; i < sample->steps; i++) {
        observed.shares[i] = fmax(weight * (double)sample->counts[i], 0.001);
        observed.total += observed.shares[i];
    }
    for (int i = 0; i < sample->steps; i++)
        observed.shares[i] /= observed.total;
    return observed;
}

void likelihood_moments(int steps, const double *shares, double *mean, double *variance) {
    *mean = *variance = 0;
    for (int i = 0; i < steps; i++)
        *mean += shares[i] * likelihood_step_score(steps, i);
    for (int i = 0; i < steps; i++) {
        double distance = likelihood_step_score(steps, i) - *mean;
        *variance += shares[i] * distance * distance;
    }
}

// The root of f(x) = sum of p g / (1 + x g), which falls from a pole at -1/most to one at -1/least.
// It often lies next to a pole, so Newton's method runs on f with both poles multiplied away.
static double find_multiplier(const Observed *observed, const double *gaps, double least,
                              double most, double guess) {
    double low = -1 / most, high = -1 / least;
    double x = guess > low && guess < high ? guess : 0;
    for (int attempt = 0; attempt < 200; attempt++) {
        double value = 0, slope = 0;
        for (int i = 0; i < observed->steps; i++) {
            double term = gaps[i] / (1 + x * gaps[i]);
            value += observed->shares[i] * term;
            slope -= observed->shares[i] * term * term;
        }
        double left = most / (1 + x * most), right = least / (1 + x * least);
        double step = -value / (slope + value * (left + right));
        // Convergence is quadratic: after a step this small, the next would be lost in rounding.
        if (fabs(step) * (left - right) < 1e-7 || x + step == x)
            return x + step;
        *(value > 0 ? &low : &high) = x;
        double next = x + step, far = value > 0 ? high : low;
        if (!(next > low && next < high))
            next = far + (x - far) / 8;
        if (next == far || next == x || 1 + next * most <= 0 || 1 + next * least <= 0)
            break;
        x = next;
    }
    return x;
}

bool likelihood_fit(const Observed *observed, const double *gaps, double *multiplier,
                    double *fitted) {
    int least = 0, most = 0;
    for (int i = 1; i < observed->steps; i++) {
        least = gaps[i] < gaps[least] ? i : least;
        most = gaps[i] > gaps[most] ? i : most;
    }
    if (!(gaps[least] < 0 && gaps[most] > 0))
        return false;
    double x = *multiplier = find_multiplier(observed, gaps, gaps[least], gaps[most], *multiplier);
    // Next to a pole 1 + x g has few digits left, so that share is what the others leave.
    int pole = x > 0 ? least : most;
    double rest = 1;
    for (int i = 0; i < observed->steps; i++) {
        fitted[i] = observed->shares[i] / (1 + x * gaps[i]);
        rest -= i == pole ? 0 : fitted[i];
    }
    if (1 + x * gaps[pole] < 1e-6)
        fitted[pole] = fmax(rest, observed->shares[pole]);
    return true;
}

double likelihood_fit_score(const Observed *observed, double score, double *fitted) {
    double gaps[MAX_SCORE_STEPS] = {0}, multiplier = 0;
    for (int i = 0; i < observed->steps; i++) {
        gaps[i] = likelihood_step_score(observed->steps, i) - score;
        fitted[i] = observed->shares[i];
    }
    likelihood_fit(observed, gaps, &multiplier, fitted);
    return multiplier;
}

double likelihood_ratio(const Observed *observed, const double *above, const double *below) {
    double sum = 0;
    for (int i = 0; i < observed->steps; i++)
        sum += observed->shares[i] * log(above[i] / below[i]);
    return observed->total * sum;
}
