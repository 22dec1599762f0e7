#include <inttypes.h>
#include <math.h>

#include "engine/base/clock.h"
#include "harness/cli/flags.h"
#include "harness/cli/position.h"
#include "harness/support/interrupt.h"
#include "harness/support/progress.h"
#include "strategies/solver/solver.h"

static const Flag flag_memory = {{"memory", PARAM_INTEGER, "1024", 1, 1 << 24,
                                  .help = "the most memory for what is proven, in megabytes"},
                                 "MB"};
static const Flag flag_seconds = {
    {"seconds", PARAM_REAL, NULL, 0.001, 1e9, .help = "stop then, and say what is proven"}, "S"};

static const char *outcome_of(int value) {
    return value > 0 ? "win" : value < 0 ? "loss" : "draw";
}

static double bound_of(int value) {
    return ABS(value) < SOLVER_MOST ? (double)value : NAN;
}

// "draw or win, margin from 0 to 4"
static Figure phrase_solution(const Game *game, const Solution *solution) {
    int low = solution->low, high = solution->high;
    const char *outcome = low > 0 || high < 0 || low == high ? outcome_of(low)
                          : low == 0                         ? "draw or win"
                          : high == 0                        ? "loss or draw"
                                                             : "unknown";
    bool has_low = !isnan(bound_of(low)), has_high = !isnan(bound_of(high));
    if (!game->has_scores || (!has_low && !has_high))
        return figure_printf("%s", outcome);
    if (!has_high)
        return figure_printf("%s, margin at least %d", outcome, low);
    if (!has_low)
        return figure_printf("%s, margin at most %d", outcome, high);
    if (low == high)
        return figure_printf("%s, margin %d", outcome, low);
    return figure_printf("%s, margin from %d to %d", outcome, low, high);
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
    if (!watch->quiet && progress_is_due(&watch->progress))
        progress_show(&watch->progress, so_far->progress, -1,
                      figure_printf("%.0f s, %.1fM nodes; %s", seconds, (double)so_far->nodes / 1e6,
                                    phrase_solution(watch->game, so_far).text)
                          .text,
                      "");
    return !interrupt_signal() && !(watch->seconds->set && seconds >= watch->seconds->real);
}

static void describe_solution(Sink *sink, const LiveGame *live, const Solution *solution,
                              double seconds) {
    const Game *game = live->game;
    const char *low = outcome_of(solution->low), *high = outcome_of(solution->high);
    bool is_exact = solution_is_exact(solution);
    sink_object(sink, NULL, NULL);
    describe_board(sink, live, NULL);
    describe_position(sink, live, NULL);
    document_plain(sink, "%s for %s: %s\n", is_exact ? "Outcome" : "Not solved. Outcome so far",
                   game->seat_names[live->state.to_move], phrase_solution(game, solution).text);
    sink_flag(sink, "solved", NULL, is_exact);
    sink_text(sink, "outcome", NULL, g_str_equal(low, high) ? low : NULL);
    if (game->has_scores)
        sink_real(sink, "margin", NULL,
                  solution->low == solution->high ? (double)solution->low : NAN, NULL);
    describe_moves(sink, "best", "Perfect move:", game, &solution->best, is_exact);
    sink_object(sink, "proven", NULL);
    sink_text(sink, "min_outcome", NULL, low);
    sink_text(sink, "max_outcome", NULL, high);
    if (game->has_scores) {
        sink_real(sink, "min_margin", NULL, bound_of(solution->low), NULL);
        sink_real(sink, "max_margin", NULL, bound_of(solution->high), NULL);
    }
    describe_moves(sink, "moves", is_exact ? NULL : "Sure of at least that:", game, &solution->best,
                   solution->has_best);
    sink_end(sink);
    sink_count(sink, "nodes", NULL, solution->nodes);
    sink_real(sink, "seconds", NULL, seconds, NULL);
    document_plain(sink, "Nodes: %" PRIu64 " in %.3f s\n", solution->nodes, seconds);
    sink_end(sink);
}

static bool solve(Call *call, Error *error) {
    LiveGame live;
    g_autoptr(Game) game = position_open(&live, call, RANDOM_START_REFUSED, error);
    if (!game)
        return false;
    size_t memory = (size_t)call_value(call, &flag_memory)->integer << 20;
    if (game_is_over(&live.state))
        return error_input(
            error,
            "the game is over, so there is nothing to solve; `winrate show` gives the result");
    Solver *solver = solver_create(game, memory, call_threads(call), error);
    if (!solver)
        return false;
    interrupt_catch();
    Watch watch = {game, call_value(call, &flag_seconds), call_value(call, &flag_quiet)->integer,
                   progress_begin()};
    Solution solution = solver_solve(solver, &live.state, &(Watcher){go_on, &watch});
    double seconds = clock_seconds() - watch.progress.started;
    progress_clear(&watch.progress);
    solver_destroy(solver);
    if (!game_has_kept_limits(game, error))
        return false;
    describe_solution(&(Sink){call_format(call), stdout}, &live, &solution, seconds);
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

const Command solve_command = {
    .name = "solve",
    .usage = "GAME",
    .summary = "Prove the result with perfect play, and find a perfect move",
    .details = "The outcome and the margin are for the side to move. It takes any game for two "
               "players without chance. At the time limit it says what it has proven, and exits 3.",
    .examples = (const char *const[]){"winrate solve dujoku:size=6x6,colours=3",
                                      "winrate solve isola --position \"xxxx/Rx.x/xxxB/x.xx r\"",
                                      "winrate solve hip:size=6 --seconds 600 --memory 8000", NULL},
    .flags = {&flag_position, &flag_moves, &flag_seconds, &flag_memory, &flag_threads, &flag_quiet,
              &flag_format_plain, &flag_plugin},
    .run = solve,
};
