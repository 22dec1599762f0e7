#include "harness/plan/plan.h"

#include <inttypes.h>

// The second is cut down to whole rounds, which only seven players need.
enum { USUAL_GAMES = 100, USUAL_GAMES_OF_MORE = 120, USUAL_BUDGET_A_PLAYER = 200 };

#define ROWS_OF(Type) g_array_new(false, true, sizeof(Type))

Plan *plan_new(Plugins *plugins, PluginUse use_of_own) {
    Plan *plan = g_rc_box_new(Plan);
    *plan = (Plan){.seed = 1,
                   .variants = ROWS_OF(GameVariant),
                   .entrants = ROWS_OF(Entrant),
                   .series = ROWS_OF(Series),
                   .openings = ROWS_OF(char *),
                   .lineups = ROWS_OF(int),
                   .swept = ROWS_OF(Swept),
                   .ranges = ROWS_OF(TunedRange),
                   .plugin_files = ROWS_OF(PlanFile),
                   .files = ROWS_OF(PlanFile),
                   .chosen = ROWS_OF(Match),
                   .grants = ROWS_OF(Grant),
                   .last_grants = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                                        (GDestroyNotify)g_bytes_unref, NULL),
                   .plugins = plugins ? plugins : plugins_create(use_of_own),
                   .owns_plugins = !plugins,
                   .book_paths = g_ptr_array_new(),
                   .arena = g_ptr_array_new_with_free_func(g_free)};
    return plan;
}

Plan *plan_ref(Plan *plan) {
    return g_rc_box_acquire(plan);
}

static void clear(void *block) {
    Plan *plan = block;
    for (guint i = 0; i < plan->variants->len; i++)
        game_close(plan_variant(plan, (int)i)->game);
    GArray *tables[] = {plan->variants, plan->entrants, plan->series, plan->openings,
                        plan->lineups,  plan->swept,    plan->ranges, plan->plugin_files,
                        plan->files,    plan->chosen,   plan->grants};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        g_array_unref(tables[i]);
    g_hash_table_unref(plan->last_grants);
    if (plan->owns_plugins)
        plugins_destroy(plan->plugins);
    g_ptr_array_unref(plan->book_paths);
    g_ptr_array_unref(plan->arena);
}

void plan_unref(Plan *plan) {
    if (plan)
        g_rc_box_release_full(plan, clear);
}

void *plan_keep(Plan *plan, void *block) {
    if (block)
        g_ptr_array_add(plan->arena, block);
    return block;
}

int plan_add_variant(Plan *plan, const char *spec, Game *game) {
    const char *names[MAX_SEATS + 1] = {0};
    memcpy(names, game->seat_names, (size_t)game->players * sizeof *names);
    GameVariant variant = {plan_copy(plan, spec),
                           plan_copy(plan, game->spec),
                           plan_keep(plan, g_strjoinv("\n", (char **)names)),
                           game->has_scores,
                           game->has_random_start,
                           game->type->schema.plugin_content != 0,
                           .game = game};
    return (int)g_array_append_val(plan->variants, variant)->len - 1;
}

static const Game *game_of(const Plan *plan, const Series *series) {
    return plan_variant(plan, series->variant)->game;
}

// It stops growing once it is far past MAX_MATCHES.
static uint64_t combinations(int among, int chosen) {
    uint64_t count = among >= chosen;
    for (int i = 1; i <= chosen && count && count < UINT32_MAX; i++)
        count = count * (uint64_t)(among - chosen + i) / (uint64_t)i;
    return count;
}

uint64_t plan_count_matches(const Plan *plan, const Series *series) {
    int seats = game_of(plan, series)->players, fixed = plan->tournament == TOURNAMENT_GAUNTLET;
    return plan_chooses(plan)      ? 0
           : series->lineups.count ? (uint64_t)(series->lineups.count / seats)
                                   : combinations((int)plan->entrants->len - fixed, seats - fixed);
}

static Book *make_book(Plan *plan, const Series *series) {
    Book *book = plan_keep(plan, g_new0(Book, 1));
    if (series->openings.count == 0)
        return book;
    book->listed = &g_array_index(plan->openings, const char *, series->openings.first);
    book->count = (size_t)series->openings.count;
    book->order = plan_keep(plan, g_new(int, book->count));
    Rng rng = rng_stream(plan->seed, UINT64_MAX, 0); // no round has that number
    for (int i = 0; i < series->openings.count; i++) {
        int other = series->shuffled ? rng_below(&rng, i + 1) : i;
        book->order[i] = other < i ? book->order[other] : i;
        book->order[other] = i;
    }
    for (size_t i = 0; i < book->count; i++) {
        const char *opening = book_opening(book, i);
        book->in_order = hash_bytes(book->in_order, opening, strlen(opening));
        book->any_order += hash_bytes(0, opening, strlen(opening));
    }
    return book;
}

static bool lies_in(Rows rows, const GArray *table) {
    return rows.first >= 0 && rows.count >= 0 &&
           (guint)rows.first + (guint)rows.count <= table->len;
}

static bool rows_fit(const Plan *plan) {
    bool fit = plan->series->len > 0 && plan->entrants->len <= MAX_ENTRANTS;
    for (guint i = 0; fit && i < plan->lineups->len; i++)
        fit = (guint)g_array_index(plan->lineups, int, i) < plan->entrants->len;
    for (guint i = 0; fit && i < plan->entrants->len; i++)
        fit = lies_in(plan_entrant(plan, (int)i)->swept, plan->swept);
    for (guint i = 0; fit && i < plan->series->len; i++) {
        const Series *series = plan_series(plan, (int)i);
        fit = (guint)series->variant < plan->variants->len && lies_in(series->swept, plan->swept) &&
              lies_in(series->openings, plan->openings) && lies_in(series->lineups, plan->lineups);
    }
    return fit && (!plan->tuning.player ||
                   ranges_fit(plan->tuning.player, plan_range(plan, 0), (int)plan->ranges->len));
}

bool plan_link(Plan *plan) {
    if (!rows_fit(plan))
        return false;
    g_autoptr(GHashTable) books = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    plan->match_count = 0;
    for (guint i = 0; i < plan->series->len; i++) {
        Series *series = plan_series(plan, (int)i);
        uint64_t matches = plan_count_matches(plan, series);
        if ((matches == 0 && !plan_chooses(plan)) ||
            matches > (uint64_t)(MAX_MATCHES - plan->match_count))
            return false;
        char *key = g_strdup_printf("%d %d %d", series->openings.first, series->openings.count,
                                    series->shuffled);
        Book *book = g_hash_table_lookup(books, key);
        g_hash_table_insert(books, key, book = book ? book : make_book(plan, series));
        series->plan = plan;
        series->book = book;
        series->round_games = seating_orders(game_of(plan, series)->players, series->rotate);
        series->matches = (Rows){plan->match_count, (int)matches};
        plan->match_count += (int)matches;
    }
    return true;
}

// Deals the games of the check or of the search to its series, in whole rounds.
static void deal_tuning_games(Plan *plan, bool is_search, uint64_t games) {
    int count = plan_check_matches(plan);
    Series *series = plan_series(plan, is_search ? count : 0);
    uint64_t matches = (uint64_t)count;
    uint64_t size = (uint64_t)seating_orders(game_of(plan, series)->players, series->rotate);
    uint64_t rounds = MAX(games / size, matches);
    for (uint64_t i = 0; i < matches; i++) {
        series[i].games = (rounds + matches - 1 - i) / matches * size;
        series[i].seed_offset = is_search ? 2 * hash_add(0, i + 1) : 0;
    }
}

static bool finish_tuning(Plan *plan, const Overrides *overrides, Error *error) {
    if (overrides->precision > 0)
        return error_input(error, "--precision: a tuning plays a set number of games; leave the "
                                  "flag out, or raise check_games");
    if (overrides->games > MAX_TUNING_GAMES)
        return error_input(error, "--games: a tuning allows at most %d", MAX_TUNING_GAMES);
    plan->budget = overrides->games ? overrides->games : plan->budget;
    plan->check_games = overrides->check_games ? overrides->check_games
                        : plan->check_games    ? plan->check_games
                                               : (plan->budget + 9) / 10 * 2;
    deal_tuning_games(plan, false, plan->check_games);
    deal_tuning_games(plan, true, plan->budget);
    return true;
}

static bool finish_choosing(Plan *plan, const Overrides *overrides, Error *error) {
    Series *series = plan_series(plan, 0);
    uint64_t seats = (uint64_t)game_of(plan, series)->players, players = plan->entrants->len;
    uint64_t size = (uint64_t)seating_orders((int)seats, series->rotate);
    bool is_race = plan->tournament == TOURNAMENT_RACE;
    if (overrides->games || overrides->precision > 0)
        return error_input(error, "%s: a race or a league chooses each match's games; use --budget",
                           overrides->games ? "--games" : "--precision");
    series->games = MAX_GAMES;
    plan->budget = overrides->budget ? overrides->budget
                   : plan->budget    ? plan->budget
                                     : USUAL_BUDGET_A_PLAYER * players;
    uint64_t least = is_race ? (players + seats - 1) / seats * size : size;
    return plan->budget >= least ||
           error_input(error, "a budget of %" PRIu64 " games is too small; %s takes %" PRIu64,
                       plan->budget, is_race ? "a round for every player" : "one round", least);
}

static bool finish_series(Plan *plan, Series *series, const Overrides *overrides, Error *error) {
    if (overrides->precision > 0) {
        series->precision = overrides->precision;
        series->games = 0;
    }
    if (overrides->games)
        series->games = overrides->games;
    int seats = game_of(plan, series)->players;
    if (!series->games && !series->has_sprt && series->precision == 0)
        series->games = seats == 2 ? USUAL_GAMES : USUAL_GAMES_OF_MORE / seats * seats;
    return !series->has_sprt || series->precision == 0 ||
           error_input(error, "--precision: an SPRT and a precision each decide when a match "
                              "ends; keep one");
}

bool plan_finish(Plan *plan, const Overrides *overrides, Error *error) {
    plan->seed = overrides->has_seed ? overrides->seed : plan->seed;
    plan->is_reusable = !plan_chooses(plan);
    bool ok = plan_chooses(plan) ? finish_choosing(plan, overrides, error)
              : overrides->budget
                  ? error_input(error, "--budget is for a race or a league; use --games")
                  : !plan->tuning.player || finish_tuning(plan, overrides, error);
    for (guint i = 0; ok && plan->is_reusable && !plan->tuning.player && i < plan->series->len; i++)
        ok = finish_series(plan, plan_series(plan, (int)i), overrides, error);
    return ok &&
           (plan_link(plan) || error_input(error, "too many matches; allowed: %d", MAX_MATCHES));
}

// The meetings are the combinations of players in lexical order, and `left` of them remain from
// this one on. So each seat's player is the last one from whom so many combinations remain.
static void choose_meeting(Match *match, int entrants, int first_seat, uint64_t left) {
    for (int seat = first_seat, low = first_seat; seat < match->game->players; seat++, low++) {
        int chosen = match->game->players - seat;
        for (int high = entrants - chosen; low < high;) {
            int middle = (low + high + 1) / 2;
            if (combinations(entrants - middle, chosen) >= left)
                low = middle;
            else
                high = middle - 1;
        }
        match->players[seat] = (uint16_t)low;
        left -= combinations(entrants - low - 1, chosen);
    }
}

static int compare_with_series(const void *index, const void *series) {
    Rows matches = ((const Series *)series)->matches;
    int offset = *(const int *)index - matches.first;
    return offset < 0 ? -1 : offset >= matches.count;
}

void plan_grant(Plan *plan, int batch, const uint16_t *players, uint64_t games) {
    Series *series = plan_series(plan, 0);
    Match match = {series, game_of(plan, series), plan->match_count + 1};
    memcpy(match.players, players, (size_t)match.game->players * sizeof *players);
    GBytes *lineup = g_bytes_new(match.players, sizeof match.players);
    guint last = GPOINTER_TO_UINT(g_hash_table_lookup(plan->last_grants, lineup));
    Grant grant = {batch, match.number, .total = plan_granted(plan) + games};
    if (last && grant.total <= plan_search_games(plan)) {
        grant.match = plan_grant_at(plan, last - 1)->match;
        grant.first = plan_grant_at(plan, last - 1)->end;
    } else {
        series->matches.count = plan->match_count =
            (int)g_array_append_val(plan->chosen, match)->len;
    }
    grant.end = grant.first + games;
    g_array_append_val(plan->grants, grant);
    g_hash_table_insert(plan->last_grants, lineup, GUINT_TO_POINTER(plan->grants->len));
}

Match plan_match(const Plan *plan, int number) {
    if (plan_chooses(plan))
        return g_array_index(plan->chosen, Match, number - 1);
    const Series *series = bsearch(&(int){number - 1}, plan->series->data, plan->series->len,
                                   sizeof *series, compare_with_series);
    Match match = {series, game_of(plan, series), number};
    int index = number - 1 - series->matches.first, seats = match.game->players;
    for (int i = 0; series->lineups.count && i < seats; i++)
        match.players[i] =
            (uint16_t)g_array_index(plan->lineups, int, series->lineups.first + index * seats + i);
    if (series->lineups.count == 0)
        choose_meeting(&match, (int)plan->entrants->len, plan->tournament == TOURNAMENT_GAUNTLET,
                       (uint64_t)(series->matches.count - index));
    return match;
}

const Swept *match_swept(const Match *match, int player, int index) {
    Rows rows = player == NOBODY ? match->series->swept : match_player(match, player)->swept;
    return index < rows.count
               ? &g_array_index(match->series->plan->swept, Swept, rows.first + index)
               : NULL;
}
