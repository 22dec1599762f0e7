#include "harness/results/ranking.h"

#include <math.h>

#include "harness/results/cross_table.h"
#include "harness/results/scaling.h"
#include "harness/support/figure.h"

// Numbers the players as they first appear. A match names the newcomer before those whom it is
// measured against, and so does a gauntlet as a whole; a round-robin lists them as they came.
static void number_players(Ranking *ranking, const GArray *field, Entry *entries, int count) {
    g_autofree int *numbers = g_new0(int, field->len);
    int players = ranking->game->players;
    ranking->standings = g_new0(Standing, MIN(field->len, (guint)(count * players)));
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
            ranking->standings[ranking->count] = (Standing){player->label,
                                                            player->spec,
                                                            .index = index,
                                                            .arrival = ranking->count,
                                                            .rating = {NAN, NAN},
                                                            .swept = player->swept.count > 0,
                                                            .is_retired = player->is_retired};
            numbers[index] = ++ranking->count;
        }
    }
    for (Entry *entry = entries; entry < entries + count; entry++)
        for (int i = 0; i < players; i++)
            entry->players[i] = (uint16_t)(numbers[entry->players[i]] - 1);
}

static int by_seed(const void *left, const void *right) {
    uint64_t a = match_seed(&((const Entry *)left)->result->match);
    uint64_t b = match_seed(&((const Entry *)right)->result->match);
    return (a > b) - (a < b);
}

static void add_to_standings(Ranking *ranking, const Entry *entry) {
    const Tally *tally = &entry->result->tally;
    for (int player = 0; player < tally->players; player++) {
        Standing *standing = &ranking->standings[entry->players[player]];
        standing->games += tally->games;
        standing->raced +=
            entry->result->match.series->plan->tournament == TOURNAMENT_RACE ? tally->games : 0;
        standing->decided += tally->games - tally->disputed;
        standing->parts += tally->by_player[player].parts;
        moments_pool(&standing->think, &tally->by_player[player].think);
        if (tally->rounds == tally->repeats)
            continue;
        Sample sample = tally_sample(tally, player);
        sample_pool(&standing->sample, &sample);
        overlap_add(&standing->overlap, &tally->stripes, player, 1);
        standing->is_rated = true;
    }
    ranking->games += tally->games;
    ranking->rotates |= tally->rounds && tally->round_games > 1;
}

// An SPRT tests the first player against the second. Their comparisons with any other have a
// correlation of a third with that one, and so lean too.
static void add_meetings(Field *field, Meeting *meetings, const Entry *entry, int seed) {
    const Tally *tally = &entry->result->tally;
    const Series *series = entry->result->match.series;
    SprtLean lean = {0, 1};
    if (series->has_sprt && tally->judged && tally->rounds > tally->repeats) {
        Sample sample = tally_ahead(tally, 0, 1);
        lean = sprt_lean(&series->sprt, &sample);
    }
    for (int b = 1; b < tally->players; b++)
        for (int a = 0; a < b; a++) {
            Meeting own = tally_meeting(tally, a, b);
            double share = b == 1 ? 1 : ((a == 0) - (a == 1)) / 3.0;
            double most = fmin(meeting_won(&own), meeting_lost(&own)) / 2;
            own.a = entry->players[a];
            own.b = entry->players[b];
            own.seed = (uint16_t)(1 + seed % UINT16_MAX);
            own.crowding *= plan_chooses(series->plan) ? CHOSEN_VARIANCE : 1;
            own.lean = (float)CLAMP(share * lean.correction * sqrtf(own.spread), -most, most);
            own.doubt = (float)(fabs(share) * (lean.variance - 1));
            if (own.a != own.b && meeting_games(&own) > 0)
                meetings[field->meeting_count++] = own;
        }
}

static bool rate(Ranking *ranking, const Entry *entries, int count, const char *anchor,
                 Error *error) {
    size_t seats = (size_t)ranking->game->players;
    g_autofree Meeting *meetings = g_try_new(Meeting, (size_t)count * seats * (seats - 1) / 2);
    g_autofree Rating *ratings = g_new(Rating, ranking->count);
    g_autofree bool *contends = g_new(bool, ranking->count);
    g_autofree double *raced = g_new(double, ranking->count);
    if (!meetings)
        return error_memory(error);
    scaling_find(ranking);
    Field field = {meetings, 0, ranking->count, contends, .first_seat = &ranking->first_seat};
    field.leads = (Lead *)ranking->gains->data;
    field.lead_count = (int)ranking->gains->len;
    for (int i = 0; i < ranking->count; i++) {
        Standing *standing = &ranking->standings[i];
        contends[i] = standing->contends;
        raced[i] = (double)standing->raced / (double)MAX(standing->games, 1);
        field.raced = standing->raced ? raced : field.raced;
        standing->is_anchor = standing->is_rated && g_strcmp0(standing->label, anchor) == 0;
        if (standing->is_anchor)
            field.anchor = &standing->arrival;
    }
    for (int i = 0, seed = 0; i < count; i++) {
        seed += i > 0 && by_seed(&entries[i - 1], &entries[i]) != 0;
        add_meetings(&field, meetings, &entries[i], seed);
    }
    if (field.meeting_count && !ratings_fit(&field, ratings, error))
        return false;
    for (int i = 0; i < ranking->count; i++)
        if (ranking->standings[i].is_rated)
            ranking->standings[i].rating = ratings[i];
    ranking->anchored = field.anchor != NULL;
    return true;
}

bool ranking_fill(Ranking *ranking, const GArray *field, GArray *matches, const char *anchor,
                  Error *error) {
    Entry *entries = &g_array_index(matches, Entry, 0);
    int count = 0, seats = ranking->game->players;
    for (guint i = 0; i < matches->len; i++) // a player is not rated by meeting itself
        if (memcmp(entries[i].players, entries[i].players + 1,
                   (size_t)(seats - 1) * sizeof(uint16_t)) != 0)
            entries[count++] = entries[i];
    ranking->first_seat = (Rating){NAN, NAN};
    if (count == 0)
        return true;
    number_players(ranking, field, entries, count);
    for (int i = 1; i < count; i++)
        if (by_seed(&entries[i - 1], &entries[i]) > 0) // seldom, and sorting takes memory
            g_array_sort(g_array_set_size(matches, (guint)count), by_seed);
    for (int i = 0; i < count; i++)
        add_to_standings(ranking, &entries[i]);
    standings_choose_contenders(ranking);
    if (!rate(ranking, entries, count, anchor, error))
        return false;
    for (Standing *own = ranking->standings; own < ranking->standings + ranking->count; own++)
        own->score = estimate_around(
            own->decided ? (double)own->parts / (parts_of_a_point(seats) * (double)own->decided)
                         : NAN,
            score_likelihood(&own->sample,
                             fmax(overlap_factor(&own->overlap), own->rating.unseen_overlap))
                .interval);
    standings_order(ranking);
    cross_table_fill(ranking, entries, count);
    return true;
}

void ranking_destroy(Ranking *ranking) {
    g_free(ranking->standings);
    g_free(ranking->head_to_heads);
    g_free(ranking->by_game);
    g_clear_pointer(&ranking->steps, g_array_unref);
    g_clear_pointer(&ranking->gains, g_array_unref);
    g_clear_pointer(&ranking->cycles, g_ptr_array_unref);
}

enum { MAX_LISTED = 8, UNKNOWN_SEAT_MARGIN = 450 };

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

static void note_leader(const Ranking *ranking, const char *where, GPtrArray *notes) {
    int rank = standings_leader(ranking);
    const Standing *leader = &ranking->standings[rank];
    for (int other = rank + 1; other < ranking->count; other++)
        if (ranking->standings[other].contends && cross_table_beats(ranking, other, rank)) {
            note_add(notes, "%s, %s has the highest rating, but %s beats it beyond chance.", where,
                     leader->label, ranking->standings[other].label);
            return;
        }
    g_autofree char *rivals = list_players(ranking, leader + 1, may_be_best);
    note_add(notes,
             "%s, %s leads the %d %splayers%s%s. The best of many %s better than it is, since "
             "luck helps to pick it%s.",
             where, leader->label, ranking->contenders,
             ranking->contenders < ranking->count && leader->swept ? "swept " : "",
             *rivals ? ", but the games cannot tell it from " : " beyond chance", rivals,
             *rivals ? "looks" : "can still look",
             leader->raced ? "" : ": for a fair figure, play it again with another --seed");
}

static void note_cycles(const Ranking *ranking, const char *where, GPtrArray *notes) {
    for (guint i = 0; ranking->cycles && i < MIN(ranking->cycles->len, MAX_LISTED); i++) {
        const GArray *cycle = ranking->cycles->pdata[i];
        g_autoptr(GString) text = g_string_new(NULL);
        for (guint step = 0; step <= cycle->len; step++)
            g_string_append_printf(
                text, "%s%s",
                step > 1 ? ", which beats "
                : step   ? " beats "
                         : "",
                ranking->standings[g_array_index(cycle, int, step % cycle->len)].label);
        note_add(notes, "%s, there is a cycle beyond chance, which no rating can show: %s.", where,
                 text->str);
    }
}

void ranking_add_notes(const Ranking *ranking, GPtrArray *notes) {
    g_autofree char *where =
        ranking->game ? g_strdup_printf("On %s", ranking->name) : g_strdup("Overall");
    if (ranking->count > 2 && ranking->contenders > 1)
        note_leader(ranking, where, notes);
    note_cycles(ranking, where, notes);
    if (!ranking->rotates && ranking->first_seat.margin > UNKNOWN_SEAT_MARGIN)
        note_add(notes,
                 "%s, the fixed seats cannot tell strength from the first seat's advantage, "
                 "which widens the margins; games with rotating seats would.",
                 where);
    uint64_t retired = 0;
    for (int i = 0; i < ranking->retired; i++)
        retired += ranking->standings[ranking->count + i].is_rated;
    if (retired)
        note_add(notes, "The ratings also rest on the games of %s, whom `winrate ratings` lists.",
                 figure_counted(retired, "retired player").text);
    g_autofree char *unbounded = list_players(ranking, ranking->standings, is_padded);
    if (*unbounded && ranking->game)
        note_add(notes,
                 "%s, no finite rating fits %s: alone or as a group, they won or lost every "
                 "game against the rest. One drawn game was added to those results, so the true "
                 "gaps may be far wider.",
                 where, unbounded);
    if (ranking->pool_count > 1)
        note_add(notes,
                 "%s, the players form %d pools that never met. Each pool %shas a mean rating "
                 "of 0, and ratings from different pools cannot be compared.",
                 where, ranking->pool_count, ranking->anchored ? "but the anchor's " : "");
}
