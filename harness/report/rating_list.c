#include "harness/report/rating_list.h"

#include <stdlib.h>

#include "harness/format/figure.h"
#include "harness/report/league_notes.h"
#include "harness/store/pairings.h"
#include "harness/store/tally_union.h"

// One match of one run.
typedef struct {
    const Run *run;
    int index, order;
    int first; // the order of the earliest match of its pairing
    uint64_t identity;
    const RatedPlayer *rules, *players[MAX_PLAYERS];
} Source;

typedef struct {
    Source *items;
    int count;
} Sources;

static const Match *match_of(const Source *source) {
    return &source->run->experiment.matches[source->index];
}

// A tuning's search has other players in each round, so it rates nobody.
static bool add_sources(RatingList *list, Sources *sources, Store *store, const Run *run,
                        Error *error) {
    Pairing *pairings = store_load_pairings(store, run, error);
    bool ok = pairings != NULL;
    for (int i = 0; ok && i < run->experiment.match_count; i++) {
        if (pairings[i].varies)
            continue;
        Source *source = &sources->items[sources->count];
        *source = (Source){run, i, sources->count++, 0, pairings[i].identity};
        const Match *match = match_of(source);
        ok = (source->rules =
                  rated_players_find(&list->rules, pairings[i].rules,
                                     (Entrant){(char *)match->game->spec}, run->id, error));
        for (int player = 0; ok && player < match->game->players; player++)
            ok = (source->players[player] =
                      rated_players_find(&list->players, pairings[i].players[player],
                                         match->players[player], run->id, error));
    }
    free(pairings);
    return ok;
}

static int by_pairing(const void *left, const void *right) {
    const Source *a = left, *b = right;
    if (a->first != b->first)
        return a->first - b->first;
    return a->identity != b->identity ? (a->identity > b->identity) * 2 - 1 : a->order - b->order;
}

// Brings the matches of each pairing together, with the pairings in the order of their first ones.
static void group_sources(Sources *sources) {
    Source *items = sources->items;
    qsort(items, (size_t)sources->count, sizeof *items, by_pairing);
    for (int i = 0; i < sources->count; i++)
        items[i].first =
            i && items[i].identity == items[i - 1].identity ? items[i - 1].first : items[i].order;
    qsort(items, (size_t)sources->count, sizeof *items, by_pairing);
}

static bool count_pairings(RatingList *list, const Sources *sources, Store *store, int *ends,
                           Error *error) {
    MatchRows *rows = allocate((size_t)sources->count + 1, sizeof *rows, error);
    bool ok = rows != NULL;
    for (int i = 0; ok && i < sources->count; i++) {
        const Source *source = &sources->items[i];
        list->pairing_count += source->first == source->order;
        ends[list->pairing_count - 1] = i + 1;
        ok = store_match_rows(store, source->run->id, &source->run->experiment, source->index + 1,
                              &rows[i], error);
    }
    ok = ok && (list->tallies = store_tally_unions(store, rows, ends, list->pairing_count, error));
    free(rows);
    return ok;
}

// Each pairing becomes a plain match between the list's players, on the first game with its rules.
static bool describe_pairings(RatingList *list, const Sources *sources, const int *ends,
                              Error *error) {
    size_t count = (size_t)list->pairing_count;
    bool ok = (list->matches = allocate(count, sizeof(Match), error)) &&
              (list->results = allocate(count, sizeof(Result), error)) &&
              (list->leagues = allocate(count, sizeof(League), error));
    for (int i = 0; ok && i < list->pairing_count; i++) {
        const Source *source = &sources->items[i ? ends[i - 1] : 0];
        int league = 0;
        while (league < list->league_count && list->leagues[league].name != source->rules->label)
            league++;
        if (league == list->league_count)
            list->leagues[list->league_count++] =
                (League){match_of(source)->game, source->rules->label};
        Match *match = &list->matches[i];
        match->game = list->leagues[league].game;
        for (int player = 0; player < match->game->players; player++)
            match->players[player] =
                (Entrant){source->players[player]->label, source->players[player]->entrant.spec};
        list->results[i] = (Result){i + 1, match, &list->tallies[i], .setup = source->identity};
    }
    return ok;
}

static bool find_anchor(RatingList *list, const Sources *sources, const char *wanted,
                        Error *error) {
    for (const RatedPlayer *player = list->players.latest; player; player = player->next)
        if (strcmp(player->label, wanted) == 0) {
            list->anchor = player->label;
            return true;
        }
    for (const Source *source = sources->items; source < sources->items + sources->count; source++)
        for (int player = 0; player < match_of(source)->game->players; player++) {
            const char *label = source->players[player]->label;
            if (strcmp(match_of(source)->players[player].label, wanted) != 0)
                continue;
            if (list->anchor && list->anchor != label)
                return error_input(error,
                                   "--anchor: several players were called \"%.100s\"; name one as "
                                   "the list does, such as \"%.150s\" or \"%.150s\"",
                                   wanted, list->anchor, label);
            list->anchor = label;
        }
    return list->anchor ||
           error_input(error,
                       "--anchor: nobody is called \"%.100s\"; leave it out to see the players",
                       wanted);
}

static bool note_doubts(RatingList *list, Error *error) {
    uint64_t repeats = 0, forfeits = 0;
    for (const Tally *own = list->tallies; own < list->tallies + list->pairing_count; own++) {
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

static bool rate(RatingList *list, Error *error) {
    bool anchored = false;
    for (int i = 0; i < list->league_count; i++) {
        League *league = &list->leagues[i];
        if (!league_fill(league, list->results, list->pairing_count, list->anchor, error) ||
            !league_add_notes(league, &list->notes, error))
            return false;
        list->games += league->games;
        anchored |= league->anchored;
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
    size_t matches = 0;
    for (; list->runs && list->run_count < run_count; list->run_count++) {
        Run *run = &list->runs[list->run_count];
        if (!store_load_run(store, runs[list->run_count], run, error))
            return false;
        matches += (size_t)run->experiment.match_count;
    }
    Sources sources = {allocate(matches, sizeof(Source), error)};
    int *ends = allocate(matches, sizeof *ends, error);
    bool ok = list->runs && sources.items && ends;
    for (int i = 0; ok && i < run_count; i++)
        ok = add_sources(list, &sources, store, &list->runs[i], error);
    if (ok && sources.count == 0)
        ok = refuse_empty(error);
    if (ok)
        group_sources(&sources);
    ok = ok && rated_players_label(&list->players, error) &&
         rated_players_label(&list->rules, error) &&
         (!anchor || find_anchor(list, &sources, anchor, error)) &&
         count_pairings(list, &sources, store, ends, error) &&
         describe_pairings(list, &sources, ends, error) && rate(list, error);
    free(sources.items);
    free(ends);
    return ok;
}

void rating_list_destroy(RatingList *list) {
    for (int i = 0; i < list->league_count; i++)
        league_destroy(&list->leagues[i]);
    for (int i = 0; i < list->run_count; i++)
        run_destroy(&list->runs[i]);
    tallies_destroy(list->tallies, list->pairing_count);
    rated_players_destroy(&list->players);
    rated_players_destroy(&list->rules);
    note_list_destroy(&list->notes);
    free(list->runs);
    free(list->matches);
    free(list->results);
    free(list->leagues);
}
