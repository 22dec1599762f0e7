#include "harness/tuning/scheduler.h"

static bool begin(Scheduler *scheduler, Store *store, int64_t run, Error *error) {
    return tuning_search_load(&((TuningScheduler *)scheduler)->search, store, run, error);
}

static bool count(Scheduler *scheduler, int match, const GameRecord *record, Error *error) {
    (void)error;
    tuning_search_count(&((TuningScheduler *)scheduler)->search, match, record);
    return true;
}

static bool decide(Scheduler *scheduler, GameQueue *queue, Error *error) {
    (void)error;
    TuningSearch *search = &((TuningScheduler *)scheduler)->search;
    tuning_search_advance(search);
    for (int match = 0; match < search->experiment->match_count; match++)
        game_queue_allow(queue, match, tuning_search_decided(search, match));
    return true;
}

static char *player_spec(const Scheduler *scheduler, int match, uint64_t number, int player,
                         Error *error) {
    const TuningSearch *search = &((const TuningScheduler *)scheduler)->search;
    double values[MAX_TUNED];
    return tuning_search_values(search, match, number, player, values)
               ? ranges_fill(&search->experiment->tuning->player, values, error)
               : duplicate(search->experiment->matches[match].players[player].spec, error);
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
