#include "harness/tuning/scheduler.h"

static bool begin(Scheduler *scheduler, Store *store, int64_t run, Error *error) {
    return tuning_search_load(&((TuningScheduler *)scheduler)->search, store, run, error);
}

static bool count(Scheduler *scheduler, int match, const GameRecord *record, Error *error) {
    (void)error;
    TuningSearch *search = &((TuningScheduler *)scheduler)->search;
    int checks = search->experiment->tuning->matches;
    if (match >= checks)
        tuning_search_count(search, match - checks, record);
    return true;
}

static bool decide(Scheduler *scheduler, GameQueue *queue, Error *error) {
    (void)error;
    TuningSearch *search = &((TuningScheduler *)scheduler)->search;
    tuning_search_advance(search);
    int matches = search->experiment->tuning->matches;
    for (int i = 0; i < matches; i++) {
        game_queue_allow(queue, matches + i,
                         tuning_search_games(search, i, tuner_rounds_decided(search->tuner)));
        if (tuning_search_is_over(search))
            game_queue_allow(queue, i, MAX_GAMES);
    }
    return true;
}

static char *player_spec(const Scheduler *scheduler, int match, uint64_t number, int player,
                         Error *error) {
    const TuningSearch *search = &((const TuningScheduler *)scheduler)->search;
    const Tuning *tuning = search->experiment->tuning;
    bool is_check = match < tuning->matches;
    if (player > 0 && (is_check || !tuning->self_play))
        return duplicate(search->experiment->matches[match].players[player].spec, error);
    if (is_check)
        return ranges_fill(&tuning->player, search->best, error);
    double values[2][MAX_TUNED];
    tuning_search_candidates(search, tuning_search_round(search, match - tuning->matches, number),
                             values);
    return ranges_fill(&tuning->player, values[player > 0], error);
}

static void status(const Scheduler *scheduler, char *text, size_t size) {
    const TuningSearch *search = &((const TuningScheduler *)scheduler)->search;
    const RangedSpec *player = &search->experiment->tuning->player;
    size_t length =
        (size_t)snprintf(text, size, "%s", tuning_search_is_over(search) ? "checking" : "best");
    for (int i = 0; i < player->count && length < size; i++)
        length += (size_t)snprintf(text + length, size - length, " %s=%.15g",
                                   player->places[i].name, search->best[i]);
}

bool tuning_scheduler_init(TuningScheduler *scheduler, const Experiment *experiment, Error *error) {
    scheduler->base = (Scheduler){.begin = begin,
                                  .count = count,
                                  .decide = decide,
                                  .player_spec = player_spec,
                                  .status = status};
    return tuning_search_init(&scheduler->search, experiment, error);
}
