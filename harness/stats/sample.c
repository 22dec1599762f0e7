#include "harness/stats/sample.h"

uint64_t sample_size(const Sample *sample) {
    uint64_t size = 0;
    for (int i = 0; i < sample->steps; i++)
        size += sample->counts[i];
    return size;
}

double sample_weight(const Sample *sample) {
    if (sample->dependence == 0)
        return 1;
    double size = (double)sample_size(sample);
    return size / (size + sample->dependence);
}

void sample_discount(Sample *sample, double factor) {
    double size = (double)sample_size(sample);
    sample->dependence = sample->dependence * factor + size * (factor - 1);
}

bool sample_is_binary(const Sample *sample) {
    int last = sample->steps - 1;
    return (last == 2 || last == 6) && // one game, of two players or of three
           sample->counts[0] + sample->counts[last] == sample_size(sample);
}

static void add_to_finer(Sample *finer, const Sample *sample) {
    for (int i = 0; i < sample->steps; i++)
        finer->counts[i * (finer->steps - 1) / (sample->steps - 1)] += sample->counts[i];
    finer->dependence += sample->dependence;
}

void sample_pool(Sample *pool, const Sample *sample) {
    if (pool->steps < sample->steps) {
        Sample coarser = *pool;
        *pool = (Sample){.steps = sample->steps};
        add_to_finer(pool, &coarser);
    }
    add_to_finer(pool, sample);
}
