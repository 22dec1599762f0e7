#include "harness/stats/meeting.h"

#include "harness/stats/likelihood.h"

Meeting meeting_of(int a, int b, const Sample *sample, const Stripes *stripes) {
    double size = (double)sample_size(sample), weight = sample_weight(sample), shares[5];
    Meeting meeting = {a, b, (sample->steps - 1) / 2, size * weight, weight, .stripes = stripes};
    for (int i = 0; i < sample->steps; i++)
        shares[i] = (double)sample->counts[i] / size;
    likelihood_moments(sample->steps, shares, &meeting.score, &meeting.variance);
    return meeting;
}
