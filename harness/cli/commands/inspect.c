// The commands that look at one position: show, perft and analyze.
#include <inttypes.h>
#include <math.h>

#include "engine/base/clock.h"
#include "harness/cli/flags.h"
#include "harness/cli/position.h"
#include "harness/support/interrupt.h"

static bool show(Call *call, Error *error) {
    LiveGame live;
    g_autoptr(Game) game = position_open(&live, call, RANDOM_START_FROM_SEED, error);
    if (!game)
        return false;
    Move legal[MAX_MOVES];
    int count = game->ops->moves(game, &live.state, legal);
    game->ops->format_position(game, &live.state, (char[POSITION_TEXT]){0}); // it has a limit too
    if (!game_has_kept_limits(game, error))
        return false;
    GameResult result = result_of_state(game, &live.state);
    Sink sink = {call_format(call), stdout};
    sink_object(&sink, NULL, NULL);
    describe_board(&sink, &live, NULL);
    describe_position(&sink, &live, "Position");
    describe_moves(&sink, "legal", figure_printf("Legal moves (%d):", count).text, game, legal,
                   count);
    sink_flag(&sink, "over", NULL, game_is_over(&live.state));
    describe_result(&sink, game, &result, game_is_over(&live.state));
    sink_end(&sink);
    return true;
}

const Command show_command = {
    .name = "show",
    .usage = "GAME",
    .summary = "Show a position: the board, the legal moves and the result",
    .examples =
        (const char *const[]){
            "winrate show isola:size=5x5 --moves \"b3d3 d2a4\"",
            "winrate show isola --position \"xxxxx/xxxxx/xRx.B/xxxxx/xxxxx b\" --format json",
            NULL},
    .flags = {&flag_position, &flag_moves, &flag_seed, &flag_format_plain, &flag_plugin},
    .run = show,
};

static const Param param_depth = {"DEPTH", PARAM_INTEGER, NULL, 0, 512};
static const Flag flag_divide = {
    {"divide", PARAM_BOOLEAN, .help = "also give the count after each first move"}};

static uint64_t divide(Sink *sink, const Game *game, const State *state, int depth) {
    Move moves[MAX_MOVES];
    uint64_t total = 0;
    sink_object(sink, "moves", NULL);
    for (int i = 0, count = game->ops->moves(game, state, moves); i < count; i++) {
        State next = *state;
        game->ops->play(game, &next, moves[i]);
        uint64_t sequences = game_perft(game, &next, depth - 1);
        char text[MOVE_TEXT];
        game->ops->format_move(game, moves[i], text);
        sink_count(sink, text, NULL, sequences);
        document_plain(sink, "%s %" PRIu64 "\n", text, sequences);
        total += sequences;
    }
    sink_end(sink);
    return total;
}

static bool perft(Call *call, Error *error) {
    ParamValue depth;
    LiveGame live;
    if (!call_argument(call, 1, &param_depth, &depth, error))
        return false;
    g_autoptr(Game) game = position_open(&live, call, RANDOM_START_REFUSED, error);
    if (!game)
        return false;
    g_auto(Sink) sink = {call_format(call), stdout};
    sink_object(&sink, NULL, NULL);
    sink_text(&sink, "game", NULL, game->spec);
    sink_count(&sink, "depth", NULL, (uint64_t)depth.integer);
    uint64_t count = depth.integer > 0 && call_value(call, &flag_divide)->given
                         ? divide(&sink, game, &live.state, (int)depth.integer)
                         : game_perft(game, &live.state, (int)depth.integer);
    if (!game_has_kept_limits(game, error))
        return false;
    sink_count(&sink, "count", NULL, count);
    document_plain(&sink, "%" PRIu64 "\n", count);
    sink_end(&sink);
    return true;
}

const Command perft_command = {
    .name = "perft",
    .usage = "GAME DEPTH",
    .summary = "Count the move sequences of exactly DEPTH plies",
    .details = "The last line is the count alone.",
    .examples = (const char *const[]){"winrate perft isola:size=5x5 3",
                                      "winrate perft hip:size=3 4 --divide", NULL},
    .flags = {&flag_position, &flag_moves, &flag_divide, &flag_format_plain, &flag_plugin},
    .run = perft,
};

static bool analyze_by_choosing(Player *player, Turn turn, Analysis *analysis, Error *error) {
    SearchInfo info = {.line = &analysis->line};
    turn.info = &info;
    if (player->ops->choose(player, &turn, analysis->best, error) != TERMINATION_NORMAL) {
        error->kind = ERROR_BROKEN;
        return false;
    }
    analysis->best_count = 1;
    analysis->value = info.score;
    analysis->depth = info.depth;
    analysis->nodes = info.nodes;
    analysis->kind = info.has_score ? VALUE_NUMBER : VALUE_NONE;
    if (info.has_score && score_is_mate(info.score)) {
        analysis->kind = info.score > 0 ? VALUE_WIN : VALUE_LOSS;
        snprintf(analysis->note, sizeof analysis->note, "it reports mate in %.0f",
                 MATE_SCORE - fabs(info.score));
    }
    return true;
}

static bool think(Player *player, LiveGame *live, uint64_t seed, Analysis *analysis,
                  double *seconds, Error *error) {
    int seat = (unsigned char)live->state.to_move;
    Rng rng = rng_stream(seed, 0, 1);
    LiveGame seen;
    live_game_deal(live, &rng);
    live_game_view(live, seat, &seen);
    interrupt_catch();
    if (!player_begin(player, seat, seed, interrupt_flag(), error))
        return false;
    Turn turn = live_game_turn(&seen, &rng, interrupt_flag());
    double started = clock_seconds();
    if (player->ops->analyze)
        player->ops->analyze(player, &turn, analysis);
    bool ok = player->ops->analyze || analyze_by_choosing(player, turn, analysis, error);
    *seconds = clock_seconds() - started;
    player_end(player);
    return turn_is_stopped(&turn) ? error_interrupted(error)
                                  : ok && game_has_kept_limits(live->game, error);
}

// Its rows are from the top, like a position's.
static void describe_map(Sink *sink, const LiveGame *live, const char *title, const float *values) {
    const Game *game = live->game;
    document_plain(sink, "%s\n", title);
    describe_board(sink, live, values);
    sink_object(sink, NULL, NULL);
    sink_text(sink, "title", NULL, title);
    sink_list(sink, "rows");
    for (int layer = 0; layer < game->layers; layer++)
        for (int row = game->rows - 1; row >= 0; row--) {
            const float *cells = values + (layer * game->rows + row) * game->columns;
            sink_list(sink, NULL);
            for (int column = 0; column < game->columns; column++)
                sink_real(sink, NULL, NULL, cells[column], NULL);
            sink_end(sink);
        }
    sink_end(sink);
    sink_end(sink);
}

// Each opp term stands beside its own term.
static void describe_terms(Sink *sink, const Analysis *analysis) {
    document_plain(sink, "Terms in this position:\n");
    sink_object(sink, "terms", NULL);
    for (int i = 0; i < analysis->term_count; i++) {
        const TermValue *term = &analysis->terms[i];
        bool is_paired = i + 1 < analysis->term_count && g_str_has_prefix(term[1].name, "opp");
        sink_real(sink, term->name, NULL, term->value, NULL);
        document_plain(sink, is_paired ? "  %-16s %-10g" : "  %-16s %g\n", term->name,
                       term->value + 0.0);
    }
    sink_end(sink);
    sink_real(sink, "formula", NULL, analysis->formula_value, NULL);
    document_plain(sink, "Formula in this position: %g\n", analysis->formula_value + 0.0);
}

static void describe_analysis(Sink *sink, const LiveGame *live, const Analysis *analysis,
                              double seconds) {
    static const char *const values[] = {
        [VALUE_WIN] = "win", [VALUE_DRAW] = "draw", [VALUE_LOSS] = "loss"};
    double speed = (double)analysis->nodes / seconds;
    sink_object(sink, NULL, NULL);
    describe_board(sink, live, NULL);
    sink_list(sink, "maps");
    for (int i = 0; i < analysis->map_count; i++)
        describe_map(sink, live, analysis->maps[i].title, analysis->maps[i].values);
    sink_end(sink);
    describe_position(sink, live, NULL);
    if (analysis->term_count)
        describe_terms(sink, analysis);
    if (analysis->kind == VALUE_NUMBER)
        sink_real(sink, "value", "Value", analysis->value, NULL);
    else
        sink_text(sink, "value", "Value", values[analysis->kind]);
    describe_moves(sink, "best", figure_printf("Best moves (%d):", analysis->best_count).text,
                   live->game, analysis->best, analysis->best_count);
    describe_moves(sink, "line", "Line:", live->game, analysis->line.moves, analysis->line.count);
    sink_count(sink, "depth", analysis->depth ? "Depth" : NULL, (uint64_t)analysis->depth);
    sink_count(sink, "nodes", NULL, analysis->nodes);
    sink_real(sink, "seconds", NULL, seconds, NULL);
    sink_real(sink, "nodes_per_second", NULL, speed, NULL);
    if (analysis->nodes)
        document_plain(sink, "Nodes: %" PRIu64 " in %.3f s, %.0f a second\n", analysis->nodes,
                       seconds, speed);
    sink_text(sink, "note", NULL, *analysis->note ? analysis->note : NULL);
    if (*analysis->note)
        document_plain(sink, "%s\n", analysis->note);
    sink_end(sink);
}

static bool analyze(Call *call, Error *error) {
    LiveGame live;
    uint64_t seed;
    double seconds;
    g_autoptr(Game) game = position_open(&live, call, RANDOM_START_FROM_SEED, error);
    if (!game || !call_seed(call, &seed, error))
        return false;
    live_game_roll(&live, &(Rng){seed});
    if (game_is_over(&live.state))
        return error_input(
            error,
            "the game is over, so there is no move to choose; `winrate show` gives the result");
    g_autoptr(Player) player =
        player_open(&call->plugins->players, game, call->arguments[1], error);
    Analysis analysis = {0};
    if (!player || !think(player, &live, seed, &analysis, &seconds, error))
        return false;
    describe_analysis(&(Sink){call_format(call), stdout}, &live, &analysis, seconds);
    return true;
}

const Command analyze_command = {
    .name = "analyze",
    .usage = "GAME PLAYER",
    .summary = "Show a player's value and best moves in a position",
    .details = "The value is for the side to move. The best moves are all that the player would "
               "choose among. For a player with a formula, it also shows each term's value.",
    .examples =
        (const char *const[]){"winrate analyze isola mobility:depth=5 --moves b4f3",
                              "winrate analyze hip danger-map:level=2 --moves \"a1 d4 a3 e5 c1\"",
                              NULL},
    .flags = {&flag_position, &flag_moves, &flag_seed, &flag_format_plain, &flag_plugin},
    .run = analyze,
};
