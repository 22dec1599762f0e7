#include "harness/report/result.h"

uint64_t hash_openings(const Match *match) {
    uint64_t sum = 0;
    for (size_t i = 0; i < match->opening_count; i++)
        sum += hash_bytes(0, match->openings[i], strlen(match->openings[i]));
    return sum;
}

Result result_of(const Experiment *experiment, int index, const Tally *tally,
                 const Result *previous) {
    const Match *match = &experiment->matches[index];
    bool shared = previous && previous->match->openings == match->openings &&
                  previous->match->opening_plies == match->opening_plies;
    uint64_t openings =
        shared ? previous->openings : hash_openings(match) + (uint64_t)match->opening_plies;
    uint64_t setup = hash_add(openings, experiment->seed + match->seed_offset);
    setup = hash_add(hash_add(setup, match->rotate), match->shuffled);
    if (match->opening_count)
        setup = hash_bytes(setup, match->openings[0], strlen(match->openings[0]));
    return (Result){.number = index + 1,
                    .match = match,
                    .tally = tally,
                    .setup = setup,
                    .tournament = experiment->tournament,
                    .openings = openings,
                    .repeats = tally->repeats * (uint64_t)tally->round_games,
                    .forfeits = tally_forfeits(tally)};
}

Estimate result_elo(const Result *result) {
    Sample sample = tally_sample(result->tally, 0);
    return result->tally->players == 2 ? sample_elo(&sample) : (Estimate){NAN, {NAN, NAN}};
}

double result_superiority(const Result *result) {
    Sample sample = tally_sample(result->tally, 0);
    return result->tally->players == 2 ? sample_superiority(&sample) : NAN;
}
