#include "harness/results/ranking.h"

#include <math.h>

#include "harness/stats/significance.h"
#include "harness/support/figure.h"

// Numbers the players as they first appear. A match names the newcomer before those whom it is
// measured against, and so does a gauntlet as a whole; a round-robin lists them as they came.
static void number_players(Ranking *ranking, const GArray *field, Entry *entries, int count) {
    g_autofree int *numbers = g_new0(int, field->len);
    int players = ranking->game->players;
    ranking->standings = g_new(Standing, MIN(field->len, (guint)(count * players)));
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        const Plan *plan = entry->result->match.series->plan;
        bool goes_on = plan->tournament == TOURNAMENT_GAUNTLET && entry + 1 < entries + count &&
                       entry[1].result->match.series->plan->tournament == TOURNAMENT_GAUNTLET &&
                       entry->players[0] == entry[1].players[0];
        for (int i = 0; i < players - goes_on; i++) {
            int index = entry->players[plan->tournament == TOURNAMENT_NONE       ? players - 1 - i
                                       : plan->tournament == TOURNAMENT_GAUNTLET ? (i + 1) % players
                                                                                 : i];
            const Entrant *player = &g_array_index(field, Entrant, index);
            if (numbers[index])
                continue;
            ranking->standings[ranking->count] =
                (Standing){player->label,        player->spec,
                           .index = index,       .arrival = ranking->count,
                           .rating = {NAN, NAN}, .swept = player->swept.count > 0};
            numbers[index] = ++ranking->count;
        }
    }
    for (Entry *entry = entries; entry < entries + count; entry++)
        for (int i = 0; i < players; i++)
            entry->players[i] = numbers[entry->players[i]] - 1;
}

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

// Of all that decides a match's games, but for the game and the players.
static uint64_t setup_of(const Entry *entry) {
    const Series *series = entry->result->match.series;
    return hash_add(hash_add(series->book->in_order, (uint64_t)series->opening_plies),
                    series->rotate);
}

// 0 for matches that play the same games, as far as both go.
static int compare_setups(const Entry *a, const Entry *b) {
    int order = 0;
    for (int player = 0; !order && player < MAX_SEATS; player++)
        order = a->players[player] - b->players[player];
    return order ? order : compare_numbers(setup_of(a), setup_of(b));
}

static int by_setup_then_longest(const void *left, const void *right) {
    const Result *a = ((const Entry *)left)->result, *b = ((const Entry *)right)->result;
    int order = compare_setups(left, right);
    order = order ? order : compare_numbers(b->tally.games, a->tally.games);
    return order ? order : a->match.number - b->match.number;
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
    const Tally *tally = &entry->result->tally;
    for (int player = 0; player < tally->players; player++) {
        Standing *standing = &ranking->standings[entry->players[player]];
        Sample sample = tally_sample(tally, player);
        standing->games += tally->games;
        standing->decided += tally->games - tally->disputed;
        standing->parts += tally->by_player[player].parts;
        sample_pool(&standing->sample, &sample);
        overlap_add(&standing->overlap, &tally->stripes, player, 1);
        moments_pool(&standing->think, &tally->by_player[player].think);
    }
    ranking->games += tally->games;
    // The rounds of several seeds share their numbers, and so their stripes.
    uint64_t stripes = (uint64_t)tally->stripes.count;
    uint64_t rounds = tally->rounds < stripes ? tally->rounds : stripes;
    ranking->most_rounds = rounds > ranking->most_rounds ? rounds : ranking->most_rounds;
}

static bool rate(Ranking *ranking, const Entry *entries, int count, const char *anchor,
                 Error *error) {
    g_autofree Meeting *meetings = g_new(Meeting, count);
    g_autofree Rating *ratings = g_new(Rating, ranking->count);
    g_autofree bool *contends = g_new(bool, ranking->count);
    Field field = {meetings, 0, ranking->count, contends};
    for (int i = 0; i < ranking->count; i++) {
        const Standing *standing = &ranking->standings[i];
        contends[i] = standing->contends;
        if (anchor && strcmp(standing->label, anchor) == 0 && sample_size(&standing->sample))
            field.anchor = &standing->arrival;
    }
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        const Tally *tally = &entry->result->tally;
        Meeting meeting = tally_meeting(tally, 0, 1);
        meeting.a = (uint16_t)entry->players[0];
        meeting.b = (uint16_t)entry->players[1];
        meeting.seed = 1;
        if (tally->rounds)
            meetings[field.meeting_count++] = meeting;
    }
    bool ok = ratings_fit(&field, ratings, error);
    for (int i = 0; ok && i < ranking->count; i++)
        if (sample_size(&ranking->standings[i].sample) > 0)
            ranking->standings[i].rating = ratings[i];
    ranking->anchored = field.anchor != NULL;
    return ok;
}

// More than two players have no fit to find their pools, so each takes the least number that it
// meets.
static void find_pools(Ranking *ranking, const Entry *entries, int count) {
    for (int i = 0; i < ranking->count; i++)
        ranking->standings[i].rating.pool = standing_has_pool(&ranking->standings[i]) ? i : 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (const Entry *entry = entries; entry < entries + count; entry++)
            for (int i = 0; entry->result->tally.rounds && i < ranking->game->players; i++) {
                int *own = &ranking->standings[entry->players[i]].rating.pool;
                int other = ranking->standings[entry->players[(i + 1) % ranking->game->players]]
                                .rating.pool;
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

// A sweep asks which of its own players is best, however strong their opponent is.
static void choose_contenders(Ranking *ranking) {
    int swept = 0;
    for (int i = 0; i < ranking->count; i++)
        swept += ranking->standings[i].swept;
    for (Standing *own = ranking->standings; own < ranking->standings + ranking->count; own++) {
        own->contends = sample_size(&own->sample) > 0 && (own->swept || swept < 2);
        ranking->contenders += own->contends;
    }
}

// More than two players have no ratings. They share a point, so two scores may move in opposite
// directions: their margins add.
static double standard_errors_behind(const Standing *leader, const Standing *other) {
    double margin = leader->score.value - leader->score.interval.low + other->score.interval.high -
                    other->score.value;
    return Z_95 * (leader->score.value - other->score.value) / margin;
}

// Nobody leads players whom no chain of games links.
static void dismiss_strangers(Ranking *ranking) {
    const Standing *last = NULL;
    for (Standing *own = ranking->standings; own < ranking->standings + ranking->count; own++) {
        if (own->contends && last && last->rating.pool != own->rating.pool)
            ranking->contenders = 0;
        last = own->contends ? own : last;
    }
    for (int i = 0; ranking->contenders == 0 && i < ranking->count; i++)
        ranking->standings[i].contends = false;
}

static void compare_contenders(Ranking *ranking) {
    dismiss_strangers(ranking);
    const Standing *leader = NULL;
    for (Standing *own = ranking->standings; own < ranking->standings + ranking->count; own++) {
        if (!own->contends)
            continue;
        leader = leader ? leader : own;
        double behind =
            ranking->game->players == 2 ? own->rating.behind : standard_errors_behind(leader, own);
        own->may_be_best = !significance_is_behind(behind, ranking->contenders);
    }
}

static int by_players(const void *left, const void *right) {
    const HeadToHead *a = left, *b = right;
    return a->a != b->a ? a->a - b->a : a->b - b->b;
}

static HeadToHead between(int a, int b) {
    return (HeadToHead){a < b ? a : b, a < b ? b : a};
}

const HeadToHead *ranking_head_to_head(const Ranking *ranking, int a, int b) {
    HeadToHead wanted = between(a, b);
    return bsearch(&wanted, ranking->head_to_heads, (size_t)ranking->head_to_head_count,
                   sizeof wanted, by_players);
}

static int by_opponents(const void *left, const void *right) {
    const int *a = ((const Entry *)left)->players, *b = ((const Entry *)right)->players;
    HeadToHead first = between(a[0], a[1]), second = between(b[0], b[1]);
    return by_players(&first, &second);
}

// Two players may meet in several matches, which share some of their luck.
static HeadToHead add_up(const Entry *entries, int count) {
    HeadToHead met = between(entries->players[0], entries->players[1]);
    Sample pool = {0};
    Overlap overlap = {0};
    double half_points = 0, decided = 0;
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        const Tally *tally = &entry->result->tally;
        int side = entry->players[1] == met.a;
        Sample sample = tally_sample(tally, side);
        sample_pool(&pool, &sample);
        overlap_add(&overlap, &tally->stripes, side, 1);
        met.games += tally->games;
        decided += (double)(tally->games - tally->disputed);
        half_points += (double)tally->by_player[side].parts;
    }
    if (count > 1)
        sample_discount(&pool, overlap_factor(&overlap));
    met.score = estimate_around(decided > 0 ? half_points / (2 * decided) : NAN,
                                sample_score(&pool).interval);
    return met;
}

static void fill_cross_table(Ranking *ranking, Entry *entries, int count) {
    g_autofree int *ranks = g_new(int, ranking->count);
    for (int rank = 0; rank < ranking->count; rank++)
        ranks[ranking->standings[rank].arrival] = rank;
    for (int i = 0; i < count; i++)
        for (int side = 0; side < 2; side++)
            entries[i].players[side] = ranks[entries[i].players[side]];
    qsort(entries, (size_t)count, sizeof *entries, by_opponents);
    ranking->head_to_heads = g_new(HeadToHead, count);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && by_opponents(&entries[first], &entries[end]) == 0)
            end++;
        HeadToHead met = add_up(&entries[first], end - first);
        if (!isnan(met.score.value))
            ranking->head_to_heads[ranking->head_to_head_count++] = met;
    }
}

bool ranking_fill(Ranking *ranking, const GArray *field, GArray *matches, const char *anchor,
                  Error *error) {
    bool duel = ranking->game->players == 2;
    Entry *entries = &g_array_index(matches, Entry, 0);
    int count = 0;
    for (guint i = 0; i < matches->len; i++) // a player is not rated by meeting itself
        if (!duel || entries[i].players[0] != entries[i].players[1])
            entries[count++] = entries[i];
    if (count == 0)
        return true;
    number_players(ranking, field, entries, count);
    int kept = drop_copies(entries, count);
    ranking->copies = count - kept;
    for (int i = 0; i < kept; i++)
        add_to_standings(ranking, &entries[i]);
    choose_contenders(ranking);
    if (!duel)
        find_pools(ranking, entries, kept);
    else if (!rate(ranking, entries, kept, anchor, error))
        return false;
    sort_standings(ranking);
    compare_contenders(ranking);
    if (duel)
        fill_cross_table(ranking, entries, kept);
    return true;
}

void ranking_destroy(Ranking *ranking) {
    g_free(ranking->standings);
    g_free(ranking->head_to_heads);
}

enum { MAX_LISTED = 8, LEAST_ROUNDS_FOR_OVERLAP = 5 };

// The labels of those from `first` on who pass the test; empty if nobody does.
static char *list_players(const Ranking *ranking, const Standing *first,
                          bool (*test)(const Standing *)) {
    GString *list = g_string_new(NULL);
    int count = 0;
    for (const Standing *own = first; own < ranking->standings + ranking->count; own++)
        if (test(own) && count++ < MAX_LISTED)
            g_string_append_printf(list, "%s%s", count > 1 ? ", " : "", own->label);
    if (count > MAX_LISTED)
        g_string_append_printf(list, " and %d more", count - MAX_LISTED);
    return g_string_free(list, false);
}

static bool may_be_best(const Standing *standing) {
    return standing->may_be_best;
}

static bool is_padded(const Standing *standing) {
    return standing->rating.padded;
}

static void note_leader(const Ranking *ranking, GPtrArray *notes) {
    const Standing *leader = ranking->standings;
    while (!leader->contends)
        leader++;
    g_autofree char *rivals = list_players(ranking, leader + 1, may_be_best);
    note_add(notes,
             "On %s, %s leads the %d %splayers%s%s. The best of many %s better than it is, since "
             "luck helps to pick it: for a fair figure, play it again with another --seed.",
             ranking->name, leader->label, ranking->contenders,
             ranking->contenders < ranking->count && leader->swept ? "swept " : "",
             *rivals ? ", but the games cannot tell it from " : " beyond chance", rivals,
             *rivals ? "looks" : "can still look");
}

void ranking_add_notes(const Ranking *ranking, GPtrArray *notes) {
    if (ranking->count == 0)
        return;
    if (ranking->count > ranking->game->players && ranking->most_rounds > 0 &&
        ranking->most_rounds < LEAST_ROUNDS_FOR_OVERLAP)
        note_add(notes,
                 "On %s, no match has more than %s. All matches get the same openings and random "
                 "numbers, and so few rounds cannot show how much luck they share: among similar "
                 "players, the order and the margins may be far too sure.",
                 ranking->name, figure_counted(ranking->most_rounds, "round").text);
    if (ranking->count > 2 && ranking->contenders > 1)
        note_leader(ranking, notes);
    g_autofree char *unbounded = list_players(ranking, ranking->standings, is_padded);
    if (*unbounded)
        note_add(notes,
                 "On %s, no finite rating fits %s: alone or as a group, they won or lost every "
                 "game against the rest. One drawn game was added to those results, so the true "
                 "gaps may be far wider.",
                 ranking->name, unbounded);
    if (ranking->pool_count > 1 && ranking->game->players > 2)
        note_add(
            notes,
            "On %s, the players form %d pools that never met, whose scores cannot be compared.",
            ranking->name, ranking->pool_count);
    else if (ranking->pool_count > 1)
        note_add(notes,
                 "On %s, the players form %d pools that never met. Each pool %shas a mean rating "
                 "of 0, and ratings from different pools cannot be compared.",
                 ranking->name, ranking->pool_count, ranking->anchored ? "but the anchor's " : "");
    if (ranking->copies)
        note_add(notes,
                 "On %s, the standings and the cross-table leave out %s whose players, seats and "
                 "openings another match has too.",
                 ranking->name, figure_counted((uint64_t)ranking->copies, "match").text);
}
