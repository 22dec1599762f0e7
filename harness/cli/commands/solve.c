#include <glib.h>
#include <inttypes.h>

#include "engine/base/clock.h"
#include "harness/cli/flags.h"
#include "harness/cli/plugin_flag.h"
#include "harness/cli/setup.h"
#include "harness/output/board.h"
#include "harness/output/moves.h"
#include "harness/support/interrupt.h"
#include "harness/support/progress.h"
#include "strategies/solver/solver.h"

static const Flag flag_memory = {{"memory", PARAM_INTEGER, "1024", 1, 1 << 24,
                                  .help = "the most memory for what is proven, in megabytes"},
                                 "MB"};
static const Flag flag_seconds = {
    {"seconds", PARAM_REAL, NULL, 0.001, 1e9, .help = "stop then, and say what is proven"}, "S"};

static const char *const outcome_names[] = {"loss", "draw", "win"};

// The index in outcome_names.
static int outcome_of(int value) {
    return (value > 0) + (value >= 0);
}

static bool is_bound(int value) {
    return ABS(value) < SOLVER_MOST;
}

// "draw or win, margin from 0 to 4"
static char *describe(const Game *game, const Solution *solution) {
    int low = outcome_of(solution->low), high = outcome_of(solution->high);
    const char *outcome = low == high       ? outcome_names[low]
                          : high - low == 2 ? "unknown"
                          : low == 0        ? "loss or draw"
                                            : "draw or win";
    bool has_low = is_bound(solution->low), has_high = is_bound(solution->high);
    if (!game->has_scores || (!has_low && !has_high))
        return g_strdup(outcome);
    if (!has_high)
        return g_strdup_printf("%s, margin at least %d", outcome, solution->low);
    if (!has_low)
        return g_strdup_printf("%s, margin at most %d", outcome, solution->high);
    if (solution->low == solution->high)
        return g_strdup_printf("%s, margin %d", outcome, solution->low);
    return g_strdup_printf("%s, margin from %d to %d", outcome, solution->low, solution->high);
}

typedef struct {
    const Game *game;
    const ParamValue *seconds;
    bool quiet;
    Progress progress;
} Watch;

static bool go_on(void *context, const Solution *so_far) {
    Watch *watch = context;
    double seconds = clock_seconds() - watch->progress.started;
    if (!watch->quiet && progress_is_due(&watch->progress)) {
        g_autofree char *known = describe(watch->game, so_far);
        g_autofree char *status =
            g_strdup_printf("%.0f s, %.1fM nodes; %s", seconds, (double)so_far->nodes / 1e6, known);
        progress_show(&watch->progress, so_far->progress, -1, status);
    }
    return !interrupt_signal() && !(watch->seconds->set && seconds >= watch->seconds->real);
}

static void write_bound(Json *json, const char *key, int value) {
    if (is_bound(value))
        json_integer(json, key, value);
    else
        json_null(json, key);
}

static void write_solution(const LiveGame *setup, const Solution *solution, double seconds) {
    const Game *game = setup->game;
    int low = outcome_of(solution->low), high = outcome_of(solution->high);
    char text[POSITION_TEXT];
    game->ops->format_position(game, &setup->state, text);
    Json json = {.out = stdout};
    json_object(&json, NULL);
    json_string(&json, "game", game->spec);
    json_string(&json, "position", text);
    seat_write_json(&json, "to_move", setup->state.to_move);
    json_boolean(&json, "solved", solution_is_exact(solution));
    json_string(&json, "outcome", low == high ? outcome_names[low] : NULL);
    if (game->has_scores && solution->low == solution->high)
        json_integer(&json, "margin", solution->low);
    else if (game->has_scores)
        json_null(&json, "margin");
    moves_write_json(&json, "best", game, &solution->best, solution_is_exact(solution));
    json_object(&json, "proven");
    json_string(&json, "min_outcome", outcome_names[low]);
    json_string(&json, "max_outcome", outcome_names[high]);
    if (game->has_scores) {
        write_bound(&json, "min_margin", solution->low);
        write_bound(&json, "max_margin", solution->high);
    }
    moves_write_json(&json, "moves", game, &solution->best, solution->has_best);
    json_end(&json);
    json_unsigned(&json, "nodes", solution->nodes);
    json_real(&json, "seconds", seconds);
    json_end(&json);
}

static void print_solution(const LiveGame *setup, const Solution *solution, double seconds) {
    const Game *game = setup->game;
    bool exact = solution_is_exact(solution);
    board_print(game, &setup->state, NULL, stdout);
    putchar('\n');
    board_print_status(game, &setup->state, stdout);
    g_autofree char *known = describe(game, solution);
    printf("%s for %s: %s\n", exact ? "Outcome" : "Not solved. Outcome so far",
           game->seat_names[setup->state.to_move], known);
    if (solution->has_best)
        moves_print(game, exact ? "Perfect move:" : "Sure of at least that:", &solution->best, 1,
                    stdout);
    printf("Nodes: %" PRIu64 " in %.3f s\n", solution->nodes, seconds);
}

static bool solve(Call *call, const LiveGame *setup, Error *error) {
    size_t memory = (size_t)call_value(call, &flag_memory)->integer << 20;
    if (game_is_over(&setup->state))
        return error_input(
            error,
            "the game is over, so there is nothing to solve; `winrate show` gives the result");
    Solver *solver = solver_create(setup->game, memory, call_threads(call), error);
    if (!solver)
        return false;
    interrupt_catch();
    Watch watch = {setup->game, call_value(call, &flag_seconds),
                   call_value(call, &flag_quiet)->integer, progress_begin()};
    Solution solution = solver_solve(solver, &setup->state, &(Watcher){go_on, &watch});
    double seconds = clock_seconds() - watch.progress.started;
    progress_clear(&watch.progress);
    solver_destroy(solver);
    if (!game_has_kept_limits(setup->game, error))
        return false;
    (call_format(call) == FORMAT_JSON ? write_solution : print_solution)(setup, &solution, seconds);
    if (solution_is_exact(&solution))
        return true;
    if (interrupt_signal())
        return error_interrupted(error);
    fputs("winrate: the time ran out before the proof was complete; raise --seconds", stderr);
    uint64_t megabytes = (solution.wanted_bytes >> 20) + 1;
    if (solution.wanted_bytes && (double)megabytes <= flag_memory.param.max)
        fprintf(stderr, ", or allow a far quicker table with --memory %" PRIu64, megabytes);
    fputc('\n', stderr);
    call->verdict = VERDICT_INCONCLUSIVE;
    return true;
}

static bool run(Call *call, Error *error) {
    LiveGame setup;
    if (!setup_open(&setup, call, RANDOM_START_REFUSED, error))
        return false;
    bool ok = solve(call, &setup, error);
    game_close(setup.game);
    return ok;
}

const Command solve_command = {
    .name = "solve",
    .usage = "GAME",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Prove the result with perfect play, and find a perfect move",
    .details = "The outcome and the margin are for the side to move. It takes any game for two "
               "players without chance. At the time limit it says what it has proven, and exits 3.",
    .examples = (const char *const[]){"winrate solve dujoku:size=6x6,colours=3",
                                      "winrate solve isola --position \"xxxx/Rx.x/xxxB/x.xx r\"",
                                      "winrate solve hip:size=6 --seconds 600 --memory 8000", NULL},
    .flags = {&flag_position, &flag_moves, &flag_seconds, &flag_memory, &flag_threads, &flag_quiet,
              &flag_format_plain, &flag_plugin},
    .run = run,
};
