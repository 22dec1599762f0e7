#include "harness/store/import.h"

#include <cJSON.h>
#include <inttypes.h>
#include <math.h>

#include "harness/config/opening_line.h"
#include "harness/config/tuning.h"
#include "harness/plan/seating.h"
#include "harness/plan/tables.h"
#include "harness/store/games.h"
#include "harness/store/runs.h"
#include "harness/tuning/search.h"

typedef struct {
    Store *store;
    int64_t run;
    Plan *plan;
    const cJSON *root;
    Rows openings;      // those at the top of the config
    GHashTable *labels; // each player's JSON node, whose `valueint` is its index
    Error *error;
} Import;

#define FOR_EACH(item, list) \
    for (cJSON * (item) = (list) ? (list)->child : NULL; (item); (item) = (item)->next)

static cJSON *get(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static double number(const cJSON *object, const char *key) {
    return cJSON_IsNumber(get(object, key)) ? get(object, key)->valuedouble : 0;
}

static const char *text(const Import *import, const cJSON *node) {
    return plan_copy(import->plan, cJSON_IsString(node) ? node->valuestring : "");
}

static bool says(const cJSON *object, const char *key, const char *value) {
    return g_strcmp0(cJSON_GetStringValue(get(object, key)), value) == 0;
}

static int find_variant(const Import *import, const cJSON *node) {
    Plan *plan = import->plan;
    const char *spec = cJSON_IsString(node) ? node->valuestring : "";
    for (guint i = 0; i < plan->variants->len; i++)
        if (strcmp(plan_variant(plan, (int)i)->spec, spec) == 0)
            return (int)i;
    const cJSON *facts = get(get(import->root, "plugin_games"), spec);
    g_autoptr(GString) seats = g_string_new(NULL);
    FOR_EACH(name, get(facts, "seats"))
    g_string_append_printf(seats, "%s%s", seats->len ? "\n" : "", text(import, name));
    GameVariant variant = {text(import, node),
                           text(import, facts ? get(facts, "spec") : node),
                           plan_copy(plan, seats->str),
                           cJSON_IsTrue(get(facts, "scores")),
                           cJSON_IsTrue(get(facts, "random_start")),
                           facts != NULL};
    return (int)g_array_append_val(plan->variants, variant)->len - 1;
}

static int find_player(const Import *import, const char *label) {
    const cJSON *node = g_hash_table_lookup(import->labels, label ? label : "");
    return node ? node->valueint : MAX_ENTRANTS; // which plan_link refuses
}

static Rows add_openings(const Import *import, const cJSON *list) {
    Rows rows = {(int)import->plan->openings->len, cJSON_GetArraySize(list)};
    FOR_EACH(item, list)
    g_array_append_vals(import->plan->openings, &(const char *){text(import, item)}, 1);
    return rows;
}

// The swept values of a player, counted from 1, or of the game for 0.
static Rows add_swept(const Import *import, const cJSON *list, int player) {
    Rows rows = {(int)import->plan->swept->len};
    FOR_EACH(item, list) {
        if ((int)number(item, "player") != player)
            continue;
        Swept swept = {text(import, get(item, "owner")), text(import, get(item, "parameter")),
                       text(import, get(item, "value"))};
        g_array_append_val(import->plan->swept, swept);
        rows.count++;
    }
    return rows;
}

static Expect read_expect(const Import *import, const cJSON *node) {
    const char *signature = text(import, get(node, "signature")), *colon = strchr(signature, ':');
    return (Expect){get(node, "min_score"),
                    get(node, "max_score"),
                    get(node, "min_points"),
                    *signature,
                    get(node, "max_forfeits"),
                    number(node, "min_score"),
                    number(node, "max_score"),
                    number(node, "min_points"),
                    strtoull(colon ? colon + 1 : signature, NULL, 16),
                    colon ? plan_keep(import->plan, g_strndup(signature, colon - signature)) : NULL,
                    (uint64_t)number(node, "max_forfeits")};
}

static Series read_series(const Import *import, const cJSON *node, const cJSON *game) {
    const cJSON *published = get(node, "published"), *sprt = get(node, "sprt");
    const cJSON *own = node == import->root ? NULL : get(node, "openings");
    double score = number(published, "score"), games = number(published, "games");
    return (Series){.variant = find_variant(import, game),
                    .swept = add_swept(import, get(node, "swept"), 0),
                    .openings = own ? add_openings(import, own) : import->openings,
                    .lineups.first = (int)import->plan->lineups->len,
                    .games = (uint64_t)number(node, "games_per_match"),
                    .rotate = !says(node, "seats", "fixed"),
                    .shuffled = says(node, "openings_order", "shuffled"),
                    .opening_plies = (int)number(node, "opening_plies"),
                    .published = {published,
                                  get(published, "score")   ? PUBLISHED_SCORE
                                  : get(published, "draws") ? PUBLISHED_WINS_AND_DRAWS
                                                            : PUBLISHED_WINS,
                                  (uint64_t)(number(published, "wins") + round(score * games)),
                                  (uint64_t)number(published, "draws"), (uint64_t)games, score,
                                  number(published, "seconds")},
                    .expect = read_expect(import, get(node, "expect")),
                    .has_sprt = sprt,
                    .sprt = {number(sprt, "elo0"), number(sprt, "elo1"), number(sprt, "alpha"),
                             number(sprt, "beta"), says(sprt, "model", "normalized")},
                    .precision = number(node, "precision")};
}

static void add_seat(const Import *import, Series *series, const char *label) {
    g_array_append_vals(import->plan->lineups, &(int){find_player(import, label)}, 1);
    series->lineups.count++;
}

static void add_match(const Import *import, const cJSON *match) {
    Series series = read_series(import, match, get(match, "game"));
    FOR_EACH(label, get(match, "players")) {
        add_seat(import, &series, label->valuestring);
        guint player = (guint)find_player(import, label->valuestring);
        if (player < import->plan->entrants->len &&
            !plan_entrant(import->plan, (int)player)->swept.count)
            plan_entrant(import->plan, (int)player)->swept =
                add_swept(import, get(match, "swept"), series.lineups.count);
    }
    g_array_append_val(import->plan->series, series);
}

// A tuning on several boards stored its openings as moves.
static void play_out_openings(Plan *plan, Series *series, const Game *game) {
    Rows lines = series->openings;
    series->openings.first = (int)plan->openings->len;
    for (int i = lines.first; i < lines.first + lines.count; i++) {
        const char *line = g_array_index(plan->openings, const char *, i);
        char position[POSITION_TEXT];
        LiveGame live;
        Error unused;
        if (game_has_rules(game) && !game->ops->parse_position(game, line, &live.state, &unused) &&
            opening_line_read(game, line, &live, &unused)) {
            game->ops->format_position(game, &live.state, position);
            line = plan_copy(plan, position);
        }
        g_array_append_val(plan->openings, line);
    }
}

static void add_tuning_series(const Import *import, const cJSON *opponents, bool is_search) {
    FOR_EACH(node, get(import->root, "game")) {
        Series series = read_series(import, import->root, node);
        const Game *game = plan_variant(import->plan, series.variant)->game;
        play_out_openings(import->plan, &series, game);
        series.expect = is_search ? (Expect){0} : series.expect;
        for (int i = 0; i < MAX(1, cJSON_GetArraySize(opponents)); i++) {
            const char *other = import->plan->tuning.self_play
                                    ? (is_search ? "rival" : "start")
                                    : cJSON_GetArrayItem(opponents, i)->valuestring;
            series.lineups = (Rows){(int)import->plan->lineups->len};
            for (int seat = 0; seat < game->players; seat++)
                add_seat(import, &series, seat ? other : is_search ? "candidate" : "best");
            g_array_append_val(import->plan->series, series);
        }
    }
}

static bool add_tuning(const Import *import, const cJSON *tune) {
    Plan *plan = import->plan;
    const char *player = text(import, get(tune, "player"));
    if (!tuning_find_ranges(plan, player, true, import->error))
        return false;
    for (int i = 0; i < (int)plan->ranges->len; i++)
        plan_range(plan, i)->start = number(get(tune, "start"), plan_range(plan, i)->name);
    plan->tuning = (Tuning){NULL, cJSON_GetArraySize(get(tune, "opponents")) == 0};
    plan->budget = (uint64_t)number(tune, "games");
    plan->check_games = (uint64_t)number(tune, "check_games");
    tuning_set_player(plan, player);
    add_tuning_series(import, get(tune, "opponents"), false);
    add_tuning_series(import, get(tune, "opponents"), true);
    return true;
}

static bool read_config(Import *import, const char *config, const cJSON *files) {
    Plan *plan = import->plan;
    const cJSON *root = import->root;
    const char *seed = strstr(config, "\"seed\": "); // cJSON would round it
    const char *kind = get(root, "tournament") ? "tournament" : "expanded_from";
    plan->name = text(import, get(root, "name"));
    plan->description = plan_copy(plan, cJSON_GetStringValue(get(root, "description")));
    plan->seed = seed ? strtoull(strchr(seed, ' '), NULL, 10) : 1;
    plan->tournament = says(root, kind, "gauntlet") ? TOURNAMENT_GAUNTLET
                       : get(root, kind)            ? TOURNAMENT_ROUND_ROBIN
                                                    : TOURNAMENT_NONE;
    import->openings = add_openings(import, get(root, "openings"));
    FOR_EACH(path, get(root, "plugins"))
    g_array_append_vals(plan->plugin_files, &(PlanFile){text(import, path)}, 1);
    FOR_EACH(file, files) {
        PlanFile row = {plan_copy(plan, file->string), strtoull(text(import, file), NULL, 16)};
        g_array_append_val(plan->files, row);
    }
    FOR_EACH(player, get(root, "players")) {
        player->valueint = (int)plan->entrants->len;
        Entrant entrant = {plan_copy(plan, player->string), text(import, player),
                           add_swept(import, get(root, "swept"), player->valueint + 1)};
        g_array_append_val(plan->entrants, entrant);
        g_hash_table_insert(import->labels, player->string ? player->string : "", player);
    }
    FOR_EACH(match, get(root, "matches"))
    add_match(import, match);
    FOR_EACH(game, get(root, "game")) {
        Series series = read_series(import, root, game);
        if (!get(root, "tune"))
            g_array_append_val(plan->series, series);
    }
    return plan_open_games(plan, NULL, import->error) &&
           (!get(root, "tune") || add_tuning(import, get(root, "tune"))) &&
           plan_finish(plan, &(Overrides){0}, import->error);
}

// Format 1 kept no hash of each file, so a player with files is no other run's.
static uint64_t guess_identity(const Catalog *catalog, const char *text, uint64_t run_identity) {
    Spec spec;
    Error unused;
    bool has_files = !spec_parse(&spec, catalog, text, &unused);
    for (int i = 0; !has_files && i < spec.schema->param_count; i++)
        has_files = spec.schema->params[i].type >= PARAM_FILE && spec.values[i].set;
    g_autofree char *brief = has_files ? NULL : spec_format(&spec, SPEC_SHORT, &unused);
    spec_destroy(&spec);
    return brief ? hash_bytes(0, brief, strlen(brief))
                 : hash_bytes(run_identity, text, strlen(text));
}

// Format 1 also kept no limits, and its SPRTs may have stopped where ours go on.
static bool complete_format_1(const Import *import, const Match *match, uint64_t run_identity) {
    Plan *plan = import->plan;
    GameVariant *variant = plan_variant(plan, match->series->variant);
    plan->is_reusable = false;
    variant->identity = guess_identity(&plan->plugins->match_games, variant->spec, run_identity);
    for (int i = 0; i < match->game->players; i++)
        plan_entrant(plan, match->players[i])->identity =
            guess_identity(&plan->plugins->players, match_player(match, i)->spec, run_identity);
    return sql_run(
        import->store,
        "UPDATE matches SET last = iif(?3 AND (SELECT finished AND NOT shard_count FROM runs "
        "WHERE id = ?1), ifnull((SELECT max(id) - (pairing << 40) FROM games WHERE id "
        "BETWEEN pairing << 40 AND (pairing << 40) + last), ?4), ?4) "
        "WHERE run = ?1 AND lane = 0 AND match = ?2",
        SQL_VALUES(SQL_INTEGER(import->run), SQL_INTEGER(match->number),
                   SQL_INTEGER(match->series->has_sprt), SQL_INTEGER(series_limit(match->series))),
        import->error);
}

static bool read_identities(const Import *import, uint64_t run_identity) {
    Plan *plan = import->plan;
    Query query = query_begin(
        import->store,
        "SELECT match, rules, player_1, player_2, player_3 FROM winrate_old_matches "
        "JOIN winrate_old_pairings ON id = pairing WHERE run = ? AND match BETWEEN 1 AND ?",
        SQL_VALUES(SQL_INTEGER(import->run), SQL_INTEGER(plan->match_count)));
    bool ok = true;
    while (ok && query_next(&query)) {
        Match match = plan_match(plan, (int)query_integer(&query, 0));
        plan_variant(plan, match.series->variant)->identity = (uint64_t)query_integer(&query, 1);
        for (int i = 0; i < match.game->players; i++)
            plan_entrant(plan, match.players[i])->identity = (uint64_t)query_integer(&query, 2 + i);
        ok = query_integer(&query, 1) || complete_format_1(import, &match, run_identity);
    }
    return query_end(&query, import->error) && ok;
}

// Those tunings were steered by a half point for each game without a sole winner.
static bool score_old_round(const void *context, int number, uint64_t round, double *score) {
    const Import *import = context;
    Match match = plan_match(import->plan, number);
    uint64_t size = (uint64_t)match.series->round_games, count = 0;
    MatchRows rows;
    if (!store_match_rows(import->store, import->run, number, &rows, import->error))
        return false;
    GameCursor *games = games_begin(import->store, &rows, round * size + 1, (round + 1) * size);
    *score = 0;
    for (const GameRecord *record; (record = games_next(games)); count++)
        *score += record->result.winner == NOBODY                                      ? 0.5
                  : seating_player(&match, record->number, record->result.winner) == 0 ? 1
                  : match.game->players == 2                                           ? 0
                                                                                       : 0.25;
    *score /= (double)size;
    return games_end(games, import->error) && count == size;
}

// Those searches had equal batches that depended on the budget, and neither a scout nor any doubt.
static void begin_old_windows(Tuner *tuner) {
    uint64_t rounds = tuner->setup.rounds, batches = CLAMP(rounds / 8, 1, 128);
    for (int i = 0; i < tuner->setup.count; i++)
        for (uint64_t batch = 0; batch < batches + WINDOW_DELAY; batch++) {
            const TunedRange *range = &tuner->setup.ranges[i];
            Window *window = &tuner->climbs[i].windows[batch];
            uint64_t end = MIN(rounds * (batch + 1) / batches, rounds);
            *window = (Window){(double)end, .grain = USUAL_GRAIN, .best = range->start,
                               .widest = 0.25, .weight = 1};
            window_place(window, range, position_of_start(range), 1);
        }
}

static void decide_as_of_old(Tuner *tuner) {
    Evidence old = {tuner->evidence.batches, tuner->evidence.variance, .centre_gain = 0.75,
                    .reach_gain = 2.5, .inertia = 6};
    old.wanted_bend =
        3.5 *
        sqrt(old.variance / sqrt(fmax((double)tuner->scored, 1) * (double)tuner->setup.rounds));
    for (int i = 0; i < tuner->setup.count; i++) {
        const TunedRange *range = &tuner->setup.ranges[i];
        Window *windows = tuner->climbs[i].windows,
               *next = &windows[old.batches + WINDOW_DELAY - 1];
        window_advance(range, windows, &old);
        double best = position_value(range, window_best(range, windows, &old));
        if (tuner->squares > 0 && best != range->start)
            next->best = range_round(range, best, USUAL_GRAIN);
        next->matters = window_effect(windows, &old) > 9.21;
    }
}

static bool add_decisions(const Import *import) {
    g_autoptr(TuningSearch) search = tuning_search_new(import->plan);
    g_autoptr(GArray) scores = g_array_new(false, false, sizeof(double));
    Tuner *tuner = search->tuner;
    begin_old_windows(tuner);
    *import->error->message = '\0';
    while (tuning_search_scores(search, tuner->evidence.batches, score_old_round, import, scores)) {
        tuner_observe(tuner, (double *)scores->data);
        decide_as_of_old(tuner);
    }
    bool ok = !*import->error->message;
    double numbers[MAX_TUNED * STORED_NUMBERS];
    for (int step = 0; ok && step < tuner->evidence.batches + WINDOW_DELAY; step++)
        ok = store_add_decision(import->store, import->run, step, numbers,
                                tuning_search_step(search, step, numbers), import->error);
    return ok;
}

static bool import_run(const Query *query, Error *error) {
    const char *config = query_text(query, 2);
    g_autoptr(cJSON) root = cJSON_Parse(config);
    g_autoptr(cJSON) files = cJSON_Parse(query_text(query, 3));
    g_autoptr(Plan) plan = plan_new(NULL, PLUGINS_NAMED);
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    Import import = {query->store, query_integer(query, 0), plan,
                     root,         .labels = labels,        .error = error};
    if (!root)
        return sql_fail(query->store, SQLITE_CORRUPT, error);
    return (read_config(&import, config, files) ||
            error_at(error, "%s: run %" PRId64, import.store->path, import.run)) &&
           read_identities(&import, (uint64_t)query_integer(query, 1)) &&
           store_add_plan(import.store, import.run, plan, error) &&
           (!plan->tuning.player || add_decisions(&import));
}

bool import_old_runs(Store *store, Error *error) {
    Query query =
        query_begin(store, "SELECT id, identity, config, files FROM winrate_old_runs", NULL);
    bool ok = true;
    while (ok && query_next(&query))
        ok = import_run(&query, error);
    return query_end(&query, error) && ok &&
           sql_script(store,
                      "DROP TABLE winrate_old_games; DROP TABLE winrate_old_matches; "
                      "DROP TABLE winrate_old_pairings; DROP TABLE winrate_old_runs",
                      error);
}
