#include <inttypes.h>
#include <time.h>

#include "harness/cli/flags.h"
#include "harness/config/config.h"
#include "harness/output/sink.h"
#include "harness/play/arbiter.h"
#include "strategies/bench_suite.h"

static const Flag flag_seconds = {
    {"seconds", PARAM_REAL, "0.1", 0, 3600, .help = "CPU time for each row"}, "S"};

// However quick the machine is, this much of each row goes into the signature.
enum { PLAYOUTS_A_STEP = 256, SIGNED_STEPS = 2 };

typedef struct {
    Sink sink;
    double seconds;
    Plugins *plugins;
    uint64_t signature;
} Bench;

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static Figure show_rate(double rate) {
    return figure_printf("%.*f", rate < 100, rate);
}

static void add_row(Sink *sink, const Game *game, const char *work, double rate) {
    sink_row(sink);
    sink_text(sink, "game", "game", game->spec);
    sink_text(sink, "work", "work", work);
    sink_real(sink, "games_per_second", "games a second", rate, show_rate);
    sink_end(sink);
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
    add_row(&bench->sink, game, "random playouts",
            (double)steps * PLAYOUTS_A_STEP / (cpu_seconds() - started));
}

static bool time_games(Bench *bench, const Game *game, const char *player, Error *error) {
    static const atomic_bool never = false;
    const char *lineup[MAX_SEATS];
    for (int seat = 0; seat < game->players; seat++)
        lineup[seat] = player;
    g_autoptr(cJSON) config = config_new("bench");
    config_add_match(config, game->spec, lineup, game->players);
    key_set(config, KEY_SEATS, "fixed");
    key_set(config, KEY_OPENING_PLIES, "2");
    g_autoptr(Plan) plan = plan_from_config(config, bench->plugins, &(Overrides){0}, error);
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
    add_row(&bench->sink, game, player, (double)games / (cpu_seconds() - started));
    arbiter_destroy(&arbiter);
    return ok;
}

static bool can_play(const Catalog *players, const Game *game, const char *player) {
    Error refusal;
    Spec spec;
    bool plays = spec_parse(&spec, players, player, &refusal) &&
                 player_check(players, game, &spec, &refusal);
    spec_destroy(&spec);
    return plays && bench_has_row(game, player);
}

static bool run(Call *call, Error *error) {
    g_autoptr(GPtrArray) games = g_ptr_array_new_with_free_func((GDestroyNotify)game_close);
    for (const char *const *spec = call->argument_count ? call->arguments : bench_games; *spec;
         spec++) {
        Game *game = game_open_from(&call->plugins->games, *spec, NULL, error);
        if (!game)
            return false;
        g_ptr_array_add(games, game);
    }
    Bench bench = {{call_format(call), stdout, .csv_as_shown = true},
                   call_value(call, &flag_seconds)->real,
                   call->plugins};
    Sink *sink = &bench.sink;
    bool ok = true;
    sink_object(sink, NULL, NULL);
    sink_table(sink, "rows", NULL);
    for (guint i = 0; ok && i < games->len; i++) {
        time_playouts(&bench, games->pdata[i]);
        for (const char *const *player = bench_players; ok && *player; player++)
            if (can_play(&call->plugins->players, games->pdata[i], *player))
                ok = time_games(&bench, games->pdata[i], *player, error);
    }
    sink_end(sink);
    Figure signature = figure_printf("%016" PRIx64, bench.signature);
    sink_text(sink, "signature", "Signature", ok ? signature.text : NULL);
    sink_end(sink);
    if (ok && sink->format == FORMAT_CSV)
        fprintf(stderr, "\nSignature: %s\n", signature.text);
    return ok;
}

const Command bench_command = {
    .name = "bench",
    .usage = "[GAME...]",
    .summary = "Measure the hot paths on one core, and sign the games played",
    .details = "Rates are by CPU time, without storage. The signature is the same on every machine "
               "and for any --seconds; it changes only when a game or a player does.",
    .examples = (const char *const[]){"winrate bench",
                                      "winrate bench isola:size=12x10 --seconds 0.5", NULL},
    .flags = {&flag_seconds, &flag_format_table, &flag_plugin},
    .run = run,
};
