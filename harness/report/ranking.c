#include "harness/report/ranking.h"

#include <stdlib.h>

// Published rows have their own table, and a player is not rated by meeting itself.
static bool counts_for(const Result *result, const Game *game) {
    const Match *match = result->match;
    return match->game == game && !match->published.given &&
           (game->players > 2 || strcmp(match->players[0].label, match->players[1].label) != 0);
}

static const char *label_of(const Entry *entry, int player) {
    return entry->result->match->players[player].label;
}

// Numbers the players as they first appear. A match names the newcomer before those whom it is
// measured against, and so does a gauntlet as a whole; a round-robin lists them as they came.
static void number_players(Ranking *ranking, Entry *entries, int count) {
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    int players = ranking->game->players;
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        Tournament tournament = entry->result->tournament;
        bool goes_on = tournament == TOURNAMENT_GAUNTLET && entry + 1 < entries + count &&
                       entry[1].result->tournament == tournament &&
                       strcmp(label_of(entry, 0), label_of(entry + 1, 0)) == 0;
        for (int i = 0; i < players - goes_on; i++) {
            const char *label =
                label_of(entry, tournament == TOURNAMENT_NONE       ? players - 1 - i
                                : tournament == TOURNAMENT_GAUNTLET ? (i + 1) % players
                                                                    : i);
            if (!g_hash_table_contains(numbers, label))
                g_hash_table_insert(numbers, (char *)label, GINT_TO_POINTER(ranking->count++));
        }
    }
    for (Entry *entry = entries; entry < entries + count; entry++)
        for (int i = 0; i < players; i++)
            entry->players[i] = GPOINTER_TO_INT(g_hash_table_lookup(numbers, label_of(entry, i)));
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

static void add_to_standings(Ranking *ranking, const Entry *entry) {
    const Match *match = entry->result->match;
    const Tally *tally = entry->result->tally;
    for (int player = 0; player < tally->players; player++) {
        Standing *standing = &ranking->standings[entry->players[player]];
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
    ranking->games += tally->games;
    // The rounds of several seeds share their numbers, and so their stripes.
    uint64_t stripes = (uint64_t)tally->stripes.count;
    uint64_t rounds = tally->rounds < stripes ? tally->rounds : stripes;
    ranking->most_rounds = rounds > ranking->most_rounds ? rounds : ranking->most_rounds;
    for (int i = 0; i < match->swept_count; i++)
        if (match->swept[i].player != NOBODY)
            ranking->standings[entry->players[match->swept[i].player]].swept = true;
}

static bool rate(Ranking *ranking, const Entry *entries, int count, const char *anchor,
                 Error *error) {
    Meeting *meetings = allocate((size_t)count, sizeof *meetings, error);
    Rating *ratings = allocate((size_t)ranking->count, sizeof *ratings, error);
    bool *contends = allocate((size_t)ranking->count, sizeof *contends, error);
    Field field = {meetings, 0, ranking->count, contends};
    bool ok = meetings && ratings && contends;
    for (int i = 0; ok && i < ranking->count; i++) {
        const Standing *standing = &ranking->standings[i];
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
    for (int i = 0; ok && i < ranking->count; i++)
        if (sample_size(&ranking->standings[i].sample) > 0)
            ranking->standings[i].rating = ratings[i];
    ranking->anchored = field.anchor != NULL;
    free(meetings);
    free(ratings);
    free(contends);
    return ok;
}

// Three players have no fit to find their pools, so each takes the least number that it meets.
static void pool_trios(Ranking *ranking, const Entry *entries, int count) {
    for (int i = 0; i < ranking->count; i++)
        ranking->standings[i].rating.pool = standing_has_pool(&ranking->standings[i]) ? i : 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (const Entry *entry = entries; entry < entries + count; entry++)
            for (int i = 0; entry->result->tally->rounds && i < 3; i++) {
                int *own = &ranking->standings[entry->players[i]].rating.pool;
                int other = ranking->standings[entry->players[(i + 1) % 3]].rating.pool;
                changed |= other < *own;
                *own = MIN(*own, other);
            }
    }
}

static int descending(double a, double b) {
    return isnan(a) || isnan(b) ? !!isnan(a) - !!isnan(b) : (a < b - 1e-6) - (a > b + 1e-6);
}

static int by_strength(const void *left, const void *right) {
    const Standing *a = left, *b = right;
    int order = standing_has_pool(b) - standing_has_pool(a);
    order = order ? order : descending(a->rating.elo, b->rating.elo);
    if (standing_has_pool(a) && standing_has_pool(b) && a->rating.pool != b->rating.pool)
        order = a->rating.pool - b->rating.pool;
    order = order ? order : descending(a->score.value, b->score.value);
    return order ? order : strverscmp(a->label, b->label);
}

static void sort_standings(Ranking *ranking) {
    Standing *standings = ranking->standings;
    double parts = parts_of_a_point(ranking->game->players);
    for (Standing *own = standings; own < standings + ranking->count; own++)
        own->score = estimate_around(
            own->decided ? (double)own->parts / (parts * (double)own->decided) : NAN,
            score_likelihood(&own->sample, overlap_factor(&own->overlap)).interval);
    qsort(standings, (size_t)ranking->count, sizeof *standings, by_strength);
    // Players without a game leave gaps in the pools' numbers.
    for (int i = 0, last = NOBODY; i < ranking->count && standing_has_pool(&standings[i]); i++) {
        ranking->pool_count += standings[i].rating.pool != last;
        last = standings[i].rating.pool;
        standings[i].rating.pool = ranking->pool_count - 1;
    }
}

static bool fill(Ranking *ranking, Entry *entries, int count, const char *anchor, Error *error) {
    number_players(ranking, entries, count);
    if (!(ranking->standings = allocate((size_t)ranking->count, sizeof(Standing), error)))
        return false;
    int kept = drop_copies(entries, count);
    ranking->copies = count - kept;
    for (int i = 0; i < ranking->count; i++)
        ranking->standings[i] = (Standing){.arrival = i, .rating = {NAN, NAN}};
    for (int i = 0; i < kept; i++)
        add_to_standings(ranking, &entries[i]);
    ranking_choose_contenders(ranking);
    bool duel = ranking->game->players == 2;
    if (duel && !rate(ranking, entries, kept, anchor, error))
        return false;
    if (!duel)
        pool_trios(ranking, entries, kept);
    sort_standings(ranking);
    ranking_compare_contenders(ranking);
    return !duel || ranking_fill_cross_table(ranking, entries, kept, error);
}

bool ranking_fill(Ranking *ranking, const Result *results, int count, const char *anchor,
                  Error *error) {
    Entry *entries = allocate((size_t)count, sizeof *entries, error);
    if (!entries)
        return false;
    ranking->name = ranking->name ? ranking->name : ranking->game->spec;
    int entry_count = 0;
    for (int i = 0; i < count; i++)
        if (counts_for(&results[i], ranking->game))
            entries[entry_count++].result = &results[i];
    bool ok = entry_count == 0 || fill(ranking, entries, entry_count, anchor, error);
    free(entries);
    return ok;
}

void ranking_destroy(Ranking *ranking) {
    free(ranking->standings);
    free(ranking->head_to_heads);
}
