// A player's rating in a pool of a game is its overall one, less the pool's mean, plus how the game
// suits it, plus luck. Least squares give the mean of its ratings where everybody played every
// game.
#include "harness/results/overall.h"

#include <math.h>

#include "harness/stats/fit.h"
#include "harness/stats/significance.h"

// How much the games differ for a player is drawn toward the field's by so many imagined games.
enum { IMAGINED_GAMES = 4 };

typedef struct {
    int games;
    double noise, squares; // summed over them: the variance by luck, and the squares of its misses
    double deviation;      // of a contrast
    Overlap luck;          // each game's scaled to its margin
    double margins;
} Row;

typedef struct {
    double elo, margin; // as if its error were independent of the others'
} Cell;

typedef struct {
    Ranking *overall;
    GArray *links; // a Meeting of a player and a pool for each rating
    GArray *cells;
    Row *rows;
    Fit fit;
    double *vector, freedom, squares;
    double sharing; // the correlation of a player's luck on two games, which share their seed
} Table;

// Ratings around a mean vary less than independent ones with the same differences.
static double own_margin(const Ranking *ranking, const Standing *own) {
    int size = 0;
    for (int i = 0; i < ranking->count && !ranking->anchored; i++)
        size +=
            ranking->standings[i].is_rated && ranking->standings[i].rating.pool == own->rating.pool;
    return own->rating.margin * (size > 1 ? sqrt(size / (size - 1.0)) : 1);
}

static void add_rating(Table *table, int player, int pool, const Standing *own, double margin) {
    Standing *all = &table->overall->standings[player];
    Row *row = &table->rows[player];
    double share = 1.0 / ++row->games, length = sqrt(overlap_together(&own->rating.luck));
    // The games share their luck, so their bounds are averaged too: that errs on the wide side.
    all->score.value += share * (own->score.value - all->score.value);
    all->score.interval.low += share * (own->score.interval.low - all->score.interval.low);
    all->score.interval.high += share * (own->score.interval.high - all->score.interval.high);
    all->games += own->games;
    all->rating.padded |= own->rating.padded;
    moments_pool(&all->think, &own->think);
    row->noise += margin * margin / (Z_95 * Z_95);
    row->luck.squares += length > 1e-9 ? margin * margin : 0;
    row->margins += length > 1e-9 ? margin : 0;
    for (int stripe = 0; length > 1e-9 && stripe < STRIPES; stripe++)
        row->luck.sums[stripe] += own->rating.luck.sums[stripe] * margin / length;
    Meeting link = {(uint16_t)player, (uint16_t)pool, .won = {1}, {1}};
    g_array_append_val(table->links, link);
    g_array_append_vals(table->cells, &(Cell){own->rating.elo, margin}, 1);
}

// Numbers the players as they first appear.
static void gather(Ranking *overall, const Ranking *rankings, int count) {
    g_autofree int *numbers = g_new0(int, MAX_RATED_PLAYERS + 1);
    g_autoptr(GArray) standings = g_array_new(false, false, sizeof(Standing));
    g_autoptr(GPtrArray) by_game = g_ptr_array_new();
    for (int game = 0; game < count; game++) {
        const Ranking *ranking = &rankings[game];
        g_autofree Standing **arrivals = g_new(Standing *, ranking->count);
        for (int i = 0; i < ranking->count; i++)
            arrivals[ranking->standings[i].arrival] = &ranking->standings[i];
        for (int i = 0; i < ranking->count; i++) {
            Standing *own = arrivals[i];
            if (!own->is_rated)
                continue;
            if (!numbers[own->index]) {
                Standing all = {own->label,      own->spec,           own->other_labels,
                                own->index,      (int)standings->len, .swept = own->swept,
                                .is_rated = true};
                numbers[own->index] = (int)g_array_append_val(standings, all)->len;
                g_ptr_array_set_size(by_game, (int)standings->len * count);
            }
            by_game->pdata[(numbers[own->index] - 1) * count + game] = own;
            g_array_index(standings, Standing, numbers[own->index] - 1).is_anchor |= own->is_anchor;
        }
    }
    overall->count = (int)standings->len;
    overall->standings = g_array_steal(standings, NULL);
    overall->by_game = (const Standing **)g_ptr_array_steal(by_game, NULL);
}

static void find_strengths(Table *table) {
    Fit *fit = &table->fit;
    const Cell *cells = &g_array_index(table->cells, Cell, 0);
    for (int i = 0; i < fit->meeting_count; i++) {
        laplacian_add(&fit->graph, fit->meetings[i].a, fit->meetings[i].b, 1);
        fit->strengths[fit->meetings[i].a] += cells[i].elo;
        fit->strengths[fit->meetings[i].b] -= cells[i].elo;
    }
    laplacian_factor(&fit->graph);
    laplacian_solve(&fit->graph, fit->strengths);
    table->freedom = fit->meeting_count;
    for (int i = 0; i < fit->graph.count; i++)
        table->freedom -= fit->graph.order[i].pivot > 0;
    for (int i = 0; i < fit->meeting_count; i++) {
        const Meeting *link = &fit->meetings[i];
        double miss = cells[i].elo - fit->strengths[link->a] + fit->strengths[link->b];
        table->rows[link->a].squares += miss * miss;
        table->squares += miss * miss;
    }
    double products = 0, pairs = 0, stripes = 0;
    for (const Row *row = table->rows; row < table->rows + fit->players; row++) {
        products += overlap_together(&row->luck) - row->luck.squares;
        pairs += row->margins * row->margins - row->luck.squares;
        for (int stripe = 1; row->games > 1 && stripe < STRIPES; stripe++)
            stripes += row->luck.sums[stripe] != 0;
    }
    table->sharing =
        pairs > 1e-9 ? (stripes * CLAMP(products / pairs, 0, 1) + 1) / (stripes + 1) : 1;
}

static Rating lead_over(Table *table, int player, int other) {
    const Fit *fit = &table->fit;
    double *levers = memset(table->vector, 0, (size_t)fit->graph.count * sizeof *levers);
    fit_contrast(fit, player, other, levers);
    double elo = 0, luck = 0, suiting = 0;
    for (int i = 0; i < fit->players; i++)
        elo += levers[i] * fit->strengths[i];
    laplacian_solve(&fit->graph, levers);
    for (int i = 0; i < fit->meeting_count; i++) {
        Row *row = &table->rows[fit->meetings[i].a];
        double lever = levers[fit->meetings[i].a] - levers[fit->meetings[i].b];
        double margin = lever * g_array_index(table->cells, Cell, i).margin;
        double seen = (row->squares + IMAGINED_GAMES * table->squares / table->freedom) /
                      (table->freedom * row->games / fit->meeting_count + IMAGINED_GAMES);
        luck += (1 - table->sharing) * margin * margin;
        row->deviation += margin;
        suiting += lever * lever * fmax(0, seen - (1 - table->sharing) * row->noise / row->games);
    }
    for (Row *row = table->rows; row < table->rows + fit->players; row++) {
        luck += table->sharing * row->deviation * row->deviation;
        row->deviation = 0;
    }
    return (Rating){elo, sqrt(luck + suiting * pow(student_95((uint64_t)table->freedom), 2))};
}

static void rate_all(Table *table) {
    Ranking *overall = table->overall;
    Standing *standings = overall->standings;
    const int *pool = table->fit.pools.pool;
    int anchor = NOBODY, leader = NOBODY;
    for (int i = 0; i < overall->count; i++)
        anchor = standings[i].is_anchor ? i : anchor;
    for (int i = 0; i < overall->count; i++) {
        Rating own =
            lead_over(table, i, anchor != NOBODY && pool[anchor] == pool[i] ? anchor : NOBODY);
        standings[i].rating = (Rating){own.elo, own.margin, pool[i], standings[i].rating.padded};
    }
    overall->anchored = anchor != NOBODY;
    standings_choose_contenders(overall);
    for (int i = 0; i < overall->count; i++)
        if (standings[i].contends &&
            (leader == NOBODY || standings[i].rating.elo > standings[leader].rating.elo))
            leader = i;
    for (int i = 0; leader != NOBODY && i < overall->count; i++)
        if (i != leader && pool[i] == pool[leader]) {
            Rating lead = lead_over(table, leader, i);
            standings[i].rating.is_behind =
                significance_is_behind(Z_95 * lead.elo / lead.margin, overall->contenders);
        }
    standings_order(overall);
}

bool overall_fill(Ranking *overall, const Ranking *rankings, int count, Error *error) {
    if (count < 2)
        return true;
    overall->name = "overall";
    gather(overall, rankings, count);
    g_autoptr(GArray) links = g_array_new(false, false, sizeof(Meeting));
    g_autoptr(GArray) cells = g_array_new(false, false, sizeof(Cell));
    g_autofree Row *rows = g_new0(Row, overall->count);
    Table table = {overall, links, cells, rows};
    int nodes = overall->count;
    for (int game = 0; game < count; nodes += rankings[game++].pool_count)
        for (int player = 0; player < overall->count; player++) {
            const Standing *own = overall_on(overall, player, game, count);
            if (own)
                add_rating(&table, player, nodes + own->rating.pool, own,
                           own_margin(&rankings[game], own));
        }
    if (nodes > MAX_RATED_PLAYERS)
        return error_memory(error);
    const Meeting *meetings = &g_array_index(links, Meeting, 0);
    table.vector = g_new(double, nodes + 1);
    table.fit =
        (Fit){meetings, (int)links->len, overall->count,
              pools_find(meetings, (int)links->len, nodes), .strengths = g_new0(double, nodes)};
    bool ok = laplacian_init(&table.fit.graph, nodes, meetings, (int)links->len, error);
    if (ok)
        find_strengths(&table);
    if (table.freedom > 0)
        rate_all(&table);
    else
        overall->count = 0;
    fit_destroy(&table.fit);
    g_free(table.vector);
    return ok;
}

// In standard errors, at the least; 0 unless both are in one pool.
static double lead_on(const Standing *a, const Standing *b) {
    return a && b && a->rating.pool == b->rating.pool
               ? Z_95 * (a->rating.elo - b->rating.elo) / (a->rating.margin + b->rating.margin)
               : 0;
}

void overall_add_notes(const Ranking *overall, const Ranking *rankings, int count,
                       GPtrArray *notes) {
    ranking_add_notes(overall, notes);
    for (int b = 1; b < overall->count; b++)
        for (int a = 0; a < b; a++) {
            double leads[2] = {0};
            int games[2] = {0};
            for (int game = 0; game < count; game++) {
                double lead = lead_on(overall_on(overall, a, game, count),
                                      overall_on(overall, b, game, count));
                if (fabs(lead) > leads[lead < 0]) {
                    leads[lead < 0] = fabs(lead);
                    games[lead < 0] = game;
                }
            }
            if (!significance_is_behind(fmin(leads[0], leads[1]), overall->count * count))
                continue;
            note_add(notes,
                     "The order differs between games beyond chance: %s is ahead of %s on %s, but "
                     "behind on %s.",
                     overall->standings[a].label, overall->standings[b].label,
                     rankings[games[0]].name, rankings[games[1]].name);
            return;
        }
}
