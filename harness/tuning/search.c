// The search's rounds are dealt to its matches in turn.
#include "harness/tuning/search.h"

#include <math.h>
#include <stdlib.h>

#include "harness/experiment/seating.h"
#include "harness/stats/tally.h"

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

// The tuner wants equal players to score 1/2, so among three a share of 0 counts as this much.
static double least_score(int players) {
    return players == 2 ? 0 : 0.25;
}

// The first player's share of the point, on the tuner's scale: eighths, which add up exactly in any
// order.
static double first_score(const TuningSearch *search, const Match *match,
                          const GameRecord *record) {
    if (search->no_winner_is_half && record->outcome.winner == NOBODY)
        return 0.5;
    int players = match->game->players, parts[MAX_PLAYERS] = {0}, seat = 0;
    double least = least_score(players);
    // A dispute earns nothing, which steers away from values that cause one. Between candidates
    // that says nothing of either, and NAN leaves the round out.
    if (record->termination != TERMINATION_NORMAL && record->forfeiter == NOBODY)
        return search->experiment->tuning->self_play ? NAN : least;
    split_point(players, &record->outcome, record->forfeiter, parts);
    while (seating_player(match, record->number, seat) != 0)
        seat++;
    return least + (1 - least) * parts[seat] / parts_of_a_point(players);
}

double tuning_search_share(const TuningSearch *search, double score, int candidate) {
    int players = search->no_winner_is_half ? 2 : search->experiment->matches->game->players;
    double least = least_score(players), share = (score - least) / (1 - least);
    return candidate == 0 ? share : (1 - share) / (players - 1);
}

void tuning_search_count(TuningSearch *search, int match, const GameRecord *record) {
    if (is_check(search, match))
        return;
    uint64_t round = round_of(search, match, record->number);
    int batch = tuner_batch_of(search->tuner, round);
    search->scores[batch % WINDOW_DELAY][round - tuner_batch_start(search->tuner, batch)] +=
        first_score(search, &search->experiment->matches[match], record);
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
