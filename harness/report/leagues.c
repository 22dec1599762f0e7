// Standings, ratings and the cross-table: one league for each game.
#include <stdlib.h>

#include "harness/report/model.h"

// Published rows have their own table, and a player is not rated by meeting itself.
static bool counts_for(const Result *result, const Game *game) {
    const Match *match = result->match;
    return match->game == game && !match->published.given &&
           (game->players > 2 || strcmp(match->players[0].label, match->players[1].label) != 0);
}

// Adds the player if need be; there is room for that.
static int find_player(League *league, const char *label) {
    for (int i = 0; i < league->count; i++)
        if (strcmp(league->standings[i].label, label) == 0)
            return i;
    league->standings[league->count] = (Standing){.label = label, .rating = {NAN, NAN}};
    return league->count++;
}

static void add_to_standing(Standing *standing, const Result *result, int player) {
    const Tally *tally = result->tally;
    Sample sample = result_sample(result, player);
    standing->games += tally->games;
    standing->wins += tally->wins[player];
    standing->draws += tally->draws;
    sample_pool(&standing->sample, &sample);
    overlap_add(&standing->overlap, tally->stripes, player, 1);
    standing->think.sum += tally->think[player].sum;
    standing->think.squares += tally->think[player].squares;
    standing->think.count += tally->think[player].count;
}

static bool rate(League *league, const Meeting *meetings, int meeting_count, Error *error) {
    Rating *ratings = allocate((size_t)league->count, sizeof *ratings, error);
    bool fitted = ratings && ratings_fit(meetings, meeting_count, ratings, league->count, error);
    for (int i = 0; fitted && i < league->count; i++)
        if (sample_size(&league->standings[i].sample) > 0)
            league->standings[i].rating = ratings[i];
    free(ratings);
    return fitted;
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
    for (Standing *own = standings; own < standings + league->count; own++)
        own->score =
            (Estimate){report_score(own->games, own->wins, own->draws),
                       score_likelihood(&own->sample, overlap_factor(&own->overlap)).interval};
    qsort(standings, (size_t)league->count, sizeof *standings, by_strength);
    // Players without a game leave gaps in the pools' numbers.
    for (int i = 0, last = NOBODY; i < league->count && !isnan(standings[i].rating.elo); i++) {
        league->pool_count += standings[i].rating.pool != last;
        last = standings[i].rating.pool;
        standings[i].rating.pool = league->pool_count - 1;
    }
}

static int by_players(const void *left, const void *right) {
    const Crossing *a = left, *b = right;
    return a->a != b->a ? a->a - b->a : a->b - b->b;
}

const Crossing *league_crossing(const League *league, int a, int b) {
    Crossing wanted = {a < b ? a : b, a < b ? b : a};
    return bsearch(&wanted, league->crossings, (size_t)league->crossing_count, sizeof wanted,
                   by_players);
}

static void merge_crossings(League *league, int count) {
    Crossing *crossings = league->crossings;
    qsort(crossings, (size_t)count, sizeof *crossings, by_players);
    for (int i = 0; i < count;) {
        Crossing sum = crossings[i];
        while (++i < count && by_players(&sum, &crossings[i]) == 0) {
            Sample pool = {0};
            sample_pool(&pool, &sum.sample);
            sample_pool(&pool, &crossings[i].sample);
            sum.sample = pool;
            sum.games += crossings[i].games;
            sum.wins += crossings[i].wins;
            sum.draws += crossings[i].draws;
        }
        sum.score = report_estimate(sum.games, sum.wins, sum.draws, &sum.sample);
        crossings[league->crossing_count++] = sum;
    }
}

static void cross(League *league, const Report *report) {
    int count = 0;
    for (int i = 0; i < report->result_count; i++) {
        const Result *result = &report->results[i];
        const Tally *tally = result->tally;
        if (!counts_for(result, league->game) || tally->games == 0)
            continue;
        int ranks[2] = {find_player(league, result->match->players[0].label),
                        find_player(league, result->match->players[1].label)};
        int better = ranks[1] < ranks[0];
        league->crossings[count++] =
            (Crossing){ranks[better],       ranks[!better], tally->games,
                       tally->wins[better], tally->draws,   result_sample(result, better)};
    }
    merge_crossings(league, count);
}

static bool fill(League *league, const Report *report, Error *error) {
    size_t matches = 1;
    for (int i = 0; i < report->result_count; i++)
        matches += counts_for(&report->results[i], league->game);
    league->standings = allocate(MAX_PLAYERS * matches, sizeof(Standing), error);
    league->crossings = allocate(matches, sizeof(Crossing), error);
    Meeting *meetings = allocate(matches, sizeof *meetings, error);
    bool filled = league->standings && league->crossings && meetings;
    bool duel = league->game->players == 2;
    int meeting_count = 0;
    for (int i = 0; filled && i < report->result_count; i++) {
        const Result *result = &report->results[i];
        if (!counts_for(result, league->game))
            continue;
        int players[MAX_PLAYERS] = {0};
        for (int player = 0; player < league->game->players; player++) {
            players[player] = find_player(league, result->match->players[player].label);
            add_to_standing(&league->standings[players[player]], result, player);
        }
        if (sample_size(&result->tally->sample) > 0)
            meetings[meeting_count++] =
                (Meeting){players[0], players[1], result->tally->sample, result->tally->stripes};
    }
    filled =
        filled && (!duel || meeting_count == 0 || rate(league, meetings, meeting_count, error));
    free(meetings);
    if (filled)
        sort_standings(league);
    if (filled && duel)
        cross(league, report);
    return filled;
}

static bool is_first_on_its_game(const Report *report, int index) {
    for (int i = index - 1; i >= 0; i--)
        if (report->results[i].match->game == report->results[index].match->game)
            return false;
    return true;
}

// A list of matches makes a league too, if it has more players than one match and is no gate.
bool report_rank(Report *report, Error *error) {
    bool tournament = report->run.experiment.tournament != TOURNAMENT_NONE;
    if (!tournament && report->verdict != VERDICT_NONE)
        return true;
    if (!(report->leagues = allocate((size_t)report->result_count, sizeof(League), error)))
        return false;
    for (int i = 0; i < report->result_count; i++) {
        if (!is_first_on_its_game(report, i))
            continue;
        League *league = &report->leagues[report->league_count++];
        *league = (League){report->results[i].match->game};
        if (!fill(league, report, error))
            return false;
        if (league->count <= (tournament ? 0 : league->game->players)) {
            free(league->standings);
            free(league->crossings);
            report->league_count--;
        }
    }
    return true;
}
