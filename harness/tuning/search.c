// The search's rounds are dealt to its matches in turn.
#include "harness/tuning/search.h"

#include <stdlib.h>

#include "harness/experiment/seating.h"

static void find_best(TuningSearch *search) {
    const RangedSpec *player = &search->experiment->tuning->player;
    tuner_best(search->tuner, search->best);
    for (int i = 0; i < player->count; i++)
        if (search->best[i] != player->ranges[i].start)
            search->best[i] = ranges_round(&player->ranges[i], search->best[i]);
}

bool tuning_search_init(TuningSearch *search, const Experiment *experiment, Error *error) {
    const Tuning *tuning = experiment->tuning;
    *search = (TuningSearch){experiment,
                             .round_games = (uint64_t)seating_round_games(experiment->matches)};
    TunerSetup setup = {tuning->player.ranges, tuning->player.count, 0,
                        experiment->seed,      tuning->self_play,    tuning->matches};
    for (int i = 0; i < tuning->matches; i++)
        setup.rounds += experiment->matches[tuning->matches + i].games / search->round_games;
    if (!(search->tuner = tuner_create(&setup, error)))
        return false;
    find_best(search);
    for (int i = 0; i < WINDOW_DELAY; i++)
        if (!(search->scores[i] =
                  allocate(tuner_batch_start(search->tuner, 1) + 1, sizeof(double), error)))
            return false;
    return true;
}

void tuning_search_destroy(TuningSearch *search) {
    tuner_destroy(search->tuner);
    for (int i = 0; i < WINDOW_DELAY; i++)
        free(search->scores[i]);
}

static bool is_check(const TuningSearch *search, int match) {
    return match < search->experiment->tuning->matches;
}

// How many of a match's games lie within the search's first rounds.
static uint64_t games_within(const TuningSearch *search, int match, uint64_t rounds) {
    uint64_t matches = (uint64_t)search->experiment->tuning->matches;
    uint64_t place = (uint64_t)match - matches;
    return (rounds + matches - 1 - place) / matches * search->round_games;
}

static uint64_t round_of(const TuningSearch *search, int match, uint64_t number) {
    uint64_t matches = (uint64_t)search->experiment->tuning->matches;
    uint64_t place = (uint64_t)match - matches;
    return (number - 1) / search->round_games * matches + place;
}

uint64_t tuning_search_decided(const TuningSearch *search, int match) {
    if (is_check(search, match))
        return tuning_search_is_over(search) ? MAX_GAMES : 0;
    return games_within(search, match, tuner_rounds_decided(search->tuner));
}

bool tuning_search_values(const TuningSearch *search, int match, uint64_t number, int player,
                          double values[MAX_TUNED]) {
    const Tuning *tuning = search->experiment->tuning;
    const TunedRange *ranges = tuning->player.ranges;
    if (player > 0 && !tuning->self_play)
        return false;
    if (is_check(search, match)) {
        for (int i = 0; i < tuning->player.count; i++)
            values[i] = player == 0 ? search->best[i] : ranges[i].start;
        return true;
    }
    double candidates[2][MAX_TUNED];
    tuner_candidates(search->tuner, round_of(search, match, number), candidates[0], candidates[1]);
    for (int i = 0; i < tuning->player.count; i++)
        values[i] = ranges_round(&ranges[i], candidates[player > 0][i]);
    return true;
}

// Quarters add up exactly, in any order. One of two other players takes only half as much away by
// winning, so that equal players score 1/2 on average.
static double first_score(const Match *match, const GameRecord *record) {
    int winner = record->outcome.winner;
    return winner == NOBODY                                     ? 0.5
           : seating_player(match, record->number, winner) == 0 ? 1
           : match->game->players == 2                          ? 0
                                                                : 0.25;
}

void tuning_search_count(TuningSearch *search, int match, const GameRecord *record) {
    if (is_check(search, match))
        return;
    uint64_t round = round_of(search, match, record->number);
    int batch = tuner_batch_of(search->tuner, round);
    search->scores[batch % WINDOW_DELAY][round - tuner_batch_start(search->tuner, batch)] +=
        first_score(&search->experiment->matches[match], record);
    search->counted[batch % WINDOW_DELAY]++;
    search->games++;
    search->forfeits += record->termination != TERMINATION_NORMAL;
}

bool tuning_search_is_over(const TuningSearch *search) {
    return tuner_batches_learnt(search->tuner) == tuner_batches(search->tuner);
}

void tuning_search_advance(TuningSearch *search) {
    while (!tuning_search_is_over(search)) {
        int batch = tuner_batches_learnt(search->tuner);
        uint64_t rounds =
            tuner_batch_start(search->tuner, batch + 1) - tuner_batch_start(search->tuner, batch);
        if (search->counted[batch % WINDOW_DELAY] < rounds * search->round_games)
            return;
        double *scores = search->scores[batch % WINDOW_DELAY];
        for (uint64_t i = 0; i < rounds; i++)
            scores[i] /= (double)search->round_games;
        tuner_learn(search->tuner, scores);
        find_best(search);
        if (search->observe)
            search->observe(search->context, search, scores);
        memset(scores, 0, rounds * sizeof *scores);
        search->counted[batch % WINDOW_DELAY] = 0;
    }
}

typedef struct {
    TuningSearch *search;
    int match;
} Loading;

static bool count_stored(void *context, const GameRecord *record, Error *error) {
    (void)error;
    const Loading *loading = context;
    tuning_search_count(loading->search, loading->match, record);
    return true;
}

bool tuning_search_load(TuningSearch *search, Store *store, int64_t run, Error *error) {
    const Tuner *tuner = search->tuner;
    int matches = search->experiment->tuning->matches;
    for (int batch = 0; tuner_batch_start(tuner, batch) < tuner_rounds_decided(tuner); batch++) {
        for (int match = matches; match < 2 * matches; match++) {
            uint64_t before = games_within(search, match, tuner_batch_start(tuner, batch));
            uint64_t last = games_within(search, match, tuner_batch_start(tuner, batch + 1));
            if (last > before && !store_visit_games(store, run, match + 1, before + 1, last,
                                                    count_stored, &(Loading){search, match}, error))
                return false;
        }
        tuning_search_advance(search);
    }
    return true;
}
