#include "harness/report/rating_sources.h"

#include <stdlib.h>

#include "harness/report/result.h"
#include "harness/store/pairings.h"

static uint64_t hash_setup(const Pairing *pairing, const Match *match, uint64_t openings) {
    uint64_t hash = hash_add(pairing->rules, openings);
    for (int player = 0; player < match->game->players; player++)
        hash = hash_add(hash, pairing->players[player]);
    return hash_add(hash_add(hash, match->rotate), (uint64_t)match->opening_plies);
}

// A tuning's search has other players in each round, so it rates nobody.
static bool add_sources(Sources *sources, Store *store, const Run *run, RatedPlayers *players,
                        RatedPlayers *rules, Error *error) {
    Pairing *pairings = store_load_pairings(store, run, error);
    bool ok = pairings != NULL;
    uint64_t openings = 0;
    for (int i = 0; ok && i < run->experiment.match_count; i++) {
        const Match *match = &run->experiment.matches[i];
        if (i == 0 || match->openings != match[-1].openings)
            openings = hash_openings(match);
        if (pairings[i].varies)
            continue;
        Source *source = &sources->items[sources->count];
        *source = (Source){run,
                           i,
                           sources->count++,
                           0,
                           pairings[i].identity,
                           hash_setup(&pairings[i], match, openings)};
        ok = (source->rules = rated_players_find(
                  rules, pairings[i].rules, (Entrant){(char *)match->game->spec}, run->id, error));
        for (int player = 0; ok && player < match->game->players; player++)
            ok =
                (source->players[player] = rated_players_find(
                     players, pairings[i].players[player], match->players[player], run->id, error));
    }
    free(pairings);
    return ok;
}

static int by_setup(const void *left, const void *right) {
    const Source *a = left, *b = right;
    if (a->first != b->first)
        return a->first - b->first;
    return a->setup != b->setup ? (a->setup > b->setup) * 2 - 1 : a->order - b->order;
}

// Brings the matches of each setup together, with the setups in the order of their first ones.
static void group_sources(Sources *sources) {
    Source *items = sources->items;
    qsort(items, (size_t)sources->count, sizeof *items, by_setup);
    for (int i = 0; i < sources->count; i++)
        items[i].first =
            i && items[i].setup == items[i - 1].setup ? items[i - 1].first : items[i].order;
    qsort(items, (size_t)sources->count, sizeof *items, by_setup);
}

bool sources_gather(Sources *sources, Store *store, const Run *runs, int run_count,
                    RatedPlayers *players, RatedPlayers *rules, Error *error) {
    size_t matches = 1;
    for (int i = 0; i < run_count; i++)
        matches += (size_t)runs[i].experiment.match_count;
    if (!(sources->items = allocate(matches, sizeof(Source), error)))
        return false;
    for (int i = 0; i < run_count; i++)
        if (!add_sources(sources, store, &runs[i], players, rules, error))
            return false;
    group_sources(sources);
    return rated_players_label(players, error) && rated_players_label(rules, error);
}

const char *sources_find_anchor(const Sources *sources, const RatedPlayers *players,
                                const char *wanted, Error *error) {
    for (const RatedPlayer *player = players->latest; player; player = player->next)
        if (strcmp(player->label, wanted) == 0)
            return player->label;
    const char *found = NULL;
    for (const Source *source = sources->items; source < sources->items + sources->count; source++)
        for (int player = 0; player < source_match(source)->game->players; player++) {
            const char *label = source->players[player]->label;
            if (strcmp(source_match(source)->players[player].label, wanted) != 0)
                continue;
            if (found && found != label) {
                error_input(error,
                            "--anchor: several players were called \"%.100s\"; name one as the "
                            "list does, such as \"%.150s\" or \"%.150s\"",
                            wanted, found, label);
                return NULL;
            }
            found = label;
        }
    if (!found)
        error_input(error, "--anchor: nobody is called \"%.100s\"; leave it out to see the players",
                    wanted);
    return found;
}
