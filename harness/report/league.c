#include "harness/report/league.h"

#include <search.h>
#include <stdlib.h>

// Published rows have their own table, and a player is not rated by meeting itself.
static bool counts_for(const Result *result, const Game *game) {
    const Match *match = result->match;
    return match->game == game && !match->published.given &&
           (game->players > 2 || strcmp(match->players[0].label, match->players[1].label) != 0);
}

// Numbers the players as they first appear. The table's data is the first entry's place for each.
static bool number_players(League *league, Entry *entries, int count, Error *error) {
    struct hsearch_data table = {0};
    bool ok = hcreate_r(2 * (size_t)count * MAX_PLAYERS + 1, &table);
    for (int i = 0; ok && i < count; i++)
        for (int player = 0; ok && player < league->game->players; player++) {
            int *own = &entries[i].players[player];
            ENTRY wanted = {entries[i].result->match->players[player].label, own}, *found;
            ok = hsearch_r(wanted, ENTER, &found, &table);
            if (ok)
                *own = found->data == own ? league->count++ : *(int *)found->data;
        }
    hdestroy_r(&table);
    return ok || error_memory(error);
}

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

// 0 for matches that play the same games, as far as both go.
static int compare_setups(const Entry *a, const Entry *b) {
    int order = 0;
    for (int player = 0; !order && player < MAX_PLAYERS; player++)
        order = a->players[player] - b->players[player];
    return order ? order : compare_numbers(a->result->setup, b->result->setup);
}

static int by_setup_then_longest(const void *left, const void *right) {
    const Result *a = ((const Entry *)left)->result, *b = ((const Entry *)right)->result;
    int order = compare_setups(left, right);
    order = order ? order : compare_numbers(b->tally->games, a->tally->games);
    return order ? order : a->number - b->number;
}

static int drop_copies(Entry *entries, int count) {
    qsort(entries, (size_t)count, sizeof *entries, by_setup_then_longest);
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (kept == 0 || compare_setups(&entries[kept - 1], &entries[i]) != 0)
            entries[kept++] = entries[i];
    return kept;
}

static void add_to_standings(League *league, const Entry *entry) {
    const Match *match = entry->result->match;
    const Tally *tally = entry->result->tally;
    for (int player = 0; player < tally->players; player++) {
        Standing *standing = &league->standings[entry->players[player]];
        Sample sample = tally_sample(tally, player);
        standing->label = match->players[player].label;
        standing->spec = match->players[player].spec;
        standing->games += tally->games;
        standing->decided += tally->games - tally->disputed;
        standing->parts += tally->parts[player];
        sample_pool(&standing->sample, &sample);
        overlap_add(&standing->overlap, &tally->stripes, player, 1);
        moments_pool(&standing->think, &tally->think[player]);
    }
    league->games += tally->games;
    // The rounds of several seeds share their numbers, and so their stripes.
    uint64_t stripes = (uint64_t)tally->stripes.count;
    uint64_t rounds = tally->rounds < stripes ? tally->rounds : stripes;
    league->most_rounds = rounds > league->most_rounds ? rounds : league->most_rounds;
    for (int i = 0; i < match->swept_count; i++)
        if (match->swept[i].player != NOBODY)
            league->standings[entry->players[match->swept[i].player]].swept = true;
}

static bool rate(League *league, const Entry *entries, int count, const char *anchor,
                 Error *error) {
    Meeting *meetings = allocate((size_t)count, sizeof *meetings, error);
    Rating *ratings = allocate((size_t)league->count, sizeof *ratings, error);
    bool *contends = allocate((size_t)league->count, sizeof *contends, error);
    Field field = {meetings, 0, league->count, contends};
    bool ok = meetings && ratings && contends;
    for (int i = 0; ok && i < league->count; i++) {
        const Standing *standing = &league->standings[i];
        contends[i] = standing->contends;
        if (anchor && strcmp(standing->label, anchor) == 0 && sample_size(&standing->sample))
            field.anchor = &standing->arrival;
    }
    for (const Entry *entry = entries; ok && entry < entries + count; entry++) {
        const Tally *tally = entry->result->tally;
        Sample sample = tally_sample(tally, 0);
        if (tally->rounds)
            meetings[field.meeting_count++] =
                meeting_of(entry->players[0], entry->players[1], &sample, &tally->stripes);
    }
    ok = ok && ratings_fit(&field, ratings, error);
    for (int i = 0; ok && i < league->count; i++)
        if (sample_size(&league->standings[i].sample) > 0)
            league->standings[i].rating = ratings[i];
    league->anchored = field.anchor != NULL;
    free(meetings);
    free(ratings);
    free(contends);
    return ok;
}

static int descending(double a, double b) {
    return isnan(a) || isnan(b) ? !!isnan(a) - !!isnan(b) : (a < b - 1e-6) - (a > b + 1e-6);
}

static int by_strength(const void *left, const void *right) {
    const Standing *a = left, *b = right;
    int order = descending(a->rating.elo, b->rating.elo);
    if (!isnan(a->rating.elo) && !isnan(b->rating.elo) && a->rating.pool != b->rating.pool)
        order = a->rating.pool - b->rating.pool;
    order = order ? order : descending(a->score.value, b->score.value);
    return order ? order : strverscmp(a->label, b->label);
}

static void sort_standings(League *league) {
    Standing *standings = league->standings;
    double parts = parts_of_a_point(league->game->players);
    for (Standing *own = standings; own < standings + league->count; own++)
        own->score = estimate_around(
            own->decided ? (double)own->parts / (parts * (double)own->decided) : NAN,
            score_likelihood(&own->sample, overlap_factor(&own->overlap)).interval);
    qsort(standings, (size_t)league->count, sizeof *standings, by_strength);
    // Players without a game leave gaps in the pools' numbers.
    for (int i = 0, last = NOBODY; i < league->count && !isnan(standings[i].rating.elo); i++) {
        league->pool_count += standings[i].rating.pool != last;
        last = standings[i].rating.pool;
        standings[i].rating.pool = league->pool_count - 1;
    }
}

static bool fill(League *league, Entry *entries, int count, const char *anchor, Error *error) {
    if (!number_players(league, entries, count, error) ||
        !(league->standings = allocate((size_t)league->count, sizeof(Standing), error)))
        return false;
    int kept = drop_copies(entries, count);
    league->copies = count - kept;
    for (int i = 0; i < league->count; i++)
        league->standings[i] = (Standing){.arrival = i, .rating = {NAN, NAN}};
    for (int i = 0; i < kept; i++)
        add_to_standings(league, &entries[i]);
    league_choose_contenders(league);
    bool duel = league->game->players == 2;
    if (duel && !rate(league, entries, kept, anchor, error))
        return false;
    sort_standings(league);
    league_compare_contenders(league);
    return !duel || league_cross(league, entries, kept, error);
}

bool league_fill(League *league, const Result *results, int count, const char *anchor,
                 Error *error) {
    Entry *entries = allocate((size_t)count, sizeof *entries, error);
    if (!entries)
        return false;
    league->name = league->name ? league->name : league->game->spec;
    int entry_count = 0;
    for (int i = 0; i < count; i++)
        if (counts_for(&results[i], league->game))
            entries[entry_count++].result = &results[i];
    bool ok = entry_count == 0 || fill(league, entries, entry_count, anchor, error);
    free(entries);
    return ok;
}

void league_destroy(League *league) {
    free(league->standings);
    free(league->crossings);
}
