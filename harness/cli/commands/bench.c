#include <inttypes.h>
#include <limits.h>
#include <time.h>

#include "harness/cli/flags.h"
#include "harness/cli/plugin_flag.h"
#include "harness/config/experiment.h"
#include "harness/output/table.h"
#include "harness/play/arbiter.h"
#include "harness/support/json.h"

static const Flag flag_seconds = {
    {"seconds", PARAM_REAL, "0.1", 0, 3600, .help = "CPU time for each row"}, "S"};

// Each plays itself, on the games that it knows.
static const char *const players[] = {"mobility:depth=1",   "mobility:depth=3",
                                      "danger-map:level=2", "tiles",
                                      "mcts:playouts=100",  "alphabeta:nodes=1000"};

// However quick the machine is, this much of each row goes into the signature.
enum { PLAYOUTS_A_STEP = 256, SIGNED_STEPS = 2 };

typedef struct {
    double seconds;
    Json *json; // or NULL, for the table
    Table table;
    uint64_t signature;
    Plugins *plugins;
} Bench;

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void add_row(Bench *bench, const Game *game, const char *work, double rate) {
    if (bench->json) {
        json_object(bench->json, NULL);
        json_string(bench->json, "game", game->spec);
        json_string(bench->json, "work", work);
        json_real(bench->json, "games_per_second", rate);
        json_end(bench->json);
    } else {
        table_cell(&bench->table, "%s", game->spec);
        table_cell(&bench->table, "%s", work);
        table_cell(&bench->table, "%.*f", rate < 100, rate);
    }
}

static void time_playouts(Bench *bench, const Game *game) {
    Rng rng = rng_stream(1, 0, 0);
    State start;
    game->ops->start(game, &start, &rng);
    double started = cpu_seconds();
    uint64_t steps = 0;
    for (; steps < SIGNED_STEPS || cpu_seconds() - started < bench->seconds; steps++)
        for (int i = 0; i < PLAYOUTS_A_STEP; i++) {
            int winner = game_playout(game, &start, &rng).winner;
            if (steps < SIGNED_STEPS)
                bench->signature = hash_add(bench->signature, (uint64_t)winner);
        }
    add_row(bench, game, "random playouts",
            (double)steps * PLAYOUTS_A_STEP / (cpu_seconds() - started));
}

static bool time_games(Bench *bench, const Game *game, const char *player, Error *error) {
    static const atomic_bool never = false;
    const char *lineup[] = {player, player, player};
    MatchRequest request = {game->spec, lineup, game->players, true, .opening_plies = 2};
    g_autoptr(Plan) plan = plan_from_match(&request, bench->plugins, &(Overrides){0}, error);
    if (!plan)
        return false;
    Match match = plan_match(plan, 1);
    Arbiter arbiter = {0};
    double started = cpu_seconds();
    uint64_t games = 0;
    bool ok = true;
    // The clock is slow to read beside a quick game, so the games come in ever larger steps.
    while (ok && (games < SIGNED_STEPS || cpu_seconds() - started < bench->seconds))
        for (uint64_t end = games + 1 + games / 8; ok && games < end;) {
            GameRecord record;
            ok =
                arbiter_play(&arbiter, &(GameOrder){&match, ++games, NULL, &never}, &record, error);
            if (ok && games <= SIGNED_STEPS)
                bench->signature = hash_add(bench->signature, record.fingerprint);
        }
    add_row(bench, game, player, (double)games / (cpu_seconds() - started));
    arbiter_destroy(&arbiter);
    return ok;
}

static bool can_play(const Bench *bench, const Game *game, const char *player) {
    const char *name = game->type->schema.name;
    if (strstr(player, "mobility") &&
        (strcmp(name, "squares") == 0 || strcmp(name, "triples") == 0))
        return false; // no pinned signature has these rows
    Error refusal;
    Spec spec;
    if (!spec_parse(&spec, &bench->plugins->players, player, &refusal))
        return false;
    bool plays = player_check(&bench->plugins->players, game, &spec, &refusal);
    spec_destroy(&spec);
    return plays;
}

// Without arguments. The list is fixed, since users pin the signature.
static const char *const usual_games[] = {"isola",   "hip",    "squares", "trianon",
                                          "triples", "dujoku", "box"};

// With no bench, this only checks the games' specs.
static bool time_all(const Call *call, Bench *bench, Error *error) {
    bool ok = true;
    int count = call->argument_count ? call->argument_count : (int)COUNT_OF(usual_games);
    for (int i = 0; ok && i < count; i++) {
        Game *game =
            game_open_from(&call->plugins->games,
                           (call->argument_count ? call->arguments : usual_games)[i], NULL, error);
        ok = game != NULL;
        if (ok && bench)
            time_playouts(bench, game);
        for (size_t j = 0; ok && bench && j < COUNT_OF(players); j++)
            ok = !can_play(bench, game, players[j]) || time_games(bench, game, players[j], error);
        game_close(game);
    }
    return ok;
}

static bool run(Call *call, Error *error) {
    if (!time_all(call, NULL, error))
        return false;
    Format format = call_format(call);
    Json json = {.out = stdout};
    Bench bench = {call_value(call, &flag_seconds)->real, format == FORMAT_JSON ? &json : NULL,
                   .plugins = call->plugins};
    if (bench.json) {
        json_object(&json, NULL);
        json_array(&json, "rows");
    } else {
        table_column(&bench.table, "game", COLUMN_TEXT);
        table_column(&bench.table, "work", COLUMN_TEXT);
        table_column(&bench.table, "games a second", COLUMN_NUMBER);
    }
    bool ok = time_all(call, &bench, error);
    char signature[20];
    snprintf(signature, sizeof signature, "%016" PRIx64, bench.signature);
    if (bench.json) {
        json_end(&json);
        json_string(&json, "signature", ok ? signature : NULL);
        json_end(&json);
        return ok;
    }
    ok = table_finish(&bench.table, format, stdout, error) && ok;
    if (ok)
        fprintf(format == FORMAT_CSV ? stderr : stdout, "\nSignature: %s\n", signature);
    return ok;
}

const Command bench_command = {
    .name = "bench",
    .usage = "[GAME...]",
    .max_arguments = INT_MAX,
    .summary = "Measure the hot paths on one core, and sign the games played",
    .details = "Rates are by CPU time, without storage. The signature is the same on every machine "
               "and for any --seconds; it changes only when a game or a player does.",
    .examples = (const char *const[]){"winrate bench",
                                      "winrate bench isola:size=12x10 --seconds 0.5", NULL},
    .flags = {&flag_seconds, &flag_format_table, &flag_plugin},
    .run = run,
};
