#include "harness/report/rating_list.h"

#include <stdlib.h>

#include "harness/format/figure.h"
#include "harness/report/ranking_notes.h"
#include "harness/report/rating_sources.h"
#include "harness/store/tally_union.h"

static bool count_setups(RatingList *list, const Sources *sources, Store *store, int *ends,
                         Error *error) {
    UnionPart *parts = allocate((size_t)sources->count, sizeof *parts, error);
    bool ok = parts != NULL;
    for (int i = 0; ok && i < sources->count; i++) {
        const Source *source = &sources->items[i];
        list->setup_count += source->first == source->order;
        ends[list->setup_count - 1] = i + 1;
        parts[i].pairing = source->identity;
        ok = store_match_rows(store, source->run->id, &source->run->experiment, source->index + 1,
                              &parts[i].rows, error);
    }
    ok = ok && (list->tallies = store_tally_unions(store, parts, ends, list->setup_count, error));
    free(parts);
    return ok;
}

// Each setup becomes a plain match between the list's players, on the first game with its rules.
static bool describe_setups(RatingList *list, const Sources *sources, const int *ends,
                            Error *error) {
    size_t count = (size_t)list->setup_count;
    bool ok = (list->matches = allocate(count, sizeof(Match), error)) &&
              (list->results = allocate(count, sizeof(Result), error)) &&
              (list->rankings = allocate(count, sizeof(Ranking), error));
    for (int i = 0; ok && i < list->setup_count; i++) {
        const Source *source = &sources->items[i ? ends[i - 1] : 0];
        int ranking = 0;
        while (ranking < list->ranking_count &&
               list->rankings[ranking].name != source->rules->label)
            ranking++;
        if (ranking == list->ranking_count)
            list->rankings[list->ranking_count++] =
                (Ranking){source_match(source)->game, source->rules->label};
        Match *match = &list->matches[i];
        match->game = list->rankings[ranking].game;
        for (int player = 0; player < match->game->players; player++)
            match->players[player] =
                (Entrant){source->players[player]->label, source->players[player]->entrant.spec};
        list->results[i] = (Result){i + 1, match, &list->tallies[i], .setup = source->setup,
                                    .tournament = source->run->experiment.tournament};
    }
    return ok;
}

static bool note_doubts(RatingList *list, Error *error) {
    uint64_t repeats = 0, forfeits = 0;
    for (const Tally *own = list->tallies; own < list->tallies + list->setup_count; own++) {
        repeats += own->repeats * (uint64_t)own->round_games;
        forfeits += tally_forfeits(own);
    }
    Text text;
    if (!text_begin(&text, error))
        return false;
    if (forfeits)
        fprintf(text.out, "%s ended in a forfeit, which counts as a loss, or in a dispute.%s",
                figure_counted(forfeits, "game").text, repeats ? " " : "");
    if (repeats)
        fprintf(text.out, "%s only repeated earlier ones, and made no margin narrower.",
                figure_counted(repeats, "game").text);
    return note_list_add(&list->notes, &text, error);
}

static bool refuse_empty(Error *error) {
    return error_input(error, "these runs hold no game between different players; play a match "
                              "first, or name other runs");
}

static void add_other_labels(Ranking *ranking, const RatedPlayers *players) {
    for (const RatedPlayer *player = players->latest; player; player = player->next)
        for (int i = 0; player->other_labels->len && i < ranking->count; i++)
            if (ranking->standings[i].label == player->label)
                ranking->standings[i].other_labels =
                    (const char *const *)player->other_labels->data;
}

static bool rate(RatingList *list, Error *error) {
    bool anchored = false;
    for (int i = 0; i < list->ranking_count; i++) {
        Ranking *ranking = &list->rankings[i];
        if (!ranking_fill(ranking, list->results, list->setup_count, list->anchor, error) ||
            !ranking_add_notes(ranking, &list->notes, error))
            return false;
        add_other_labels(ranking, &list->players);
        list->games += ranking->games;
        anchored |= ranking->anchored;
    }
    if (list->games == 0)
        return refuse_empty(error);
    return (anchored || !list->anchor ||
            error_input(error,
                        "--anchor: \"%.100s\" has no rating; that takes a whole round "
                        "of a game for two, against another player",
                        list->anchor)) &&
           note_doubts(list, error);
}

bool rating_list_build(RatingList *list, Store *store, const int64_t *runs, int run_count,
                       const char *anchor, Error *error) {
    *list = (RatingList){allocate((size_t)run_count, sizeof(Run), error)};
    for (; list->runs && list->run_count < run_count; list->run_count++) {
        Run *run = &list->runs[list->run_count];
        if (!store_load_run(store, runs[list->run_count], run, error))
            return false;
    }
    Sources sources = {0};
    int *ends = NULL;
    bool ok = list->runs &&
              sources_gather(&sources, store, list->runs, run_count, &list->players, &list->rules,
                             error) &&
              (sources.count > 0 || refuse_empty(error)) &&
              (!anchor ||
               (list->anchor = sources_find_anchor(&sources, &list->players, anchor, error))) &&
              (ends = allocate((size_t)sources.count, sizeof *ends, error)) &&
              count_setups(list, &sources, store, ends, error) &&
              describe_setups(list, &sources, ends, error) && rate(list, error);
    free(sources.items);
    free(ends);
    return ok;
}

void rating_list_destroy(RatingList *list) {
    for (int i = 0; i < list->ranking_count; i++)
        ranking_destroy(&list->rankings[i]);
    for (int i = 0; i < list->run_count; i++)
        run_destroy(&list->runs[i]);
    tallies_destroy(list->tallies, list->setup_count);
    rated_players_destroy(&list->players);
    rated_players_destroy(&list->rules);
    note_list_destroy(&list->notes);
    free(list->runs);
    free(list->matches);
    free(list->results);
    free(list->rankings);
}
