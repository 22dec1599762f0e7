#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "engine/base/clock.h"
#include "harness/cli/flags.h"
#include "harness/cli/plugin_flag.h"
#include "harness/cli/setup.h"
#include "harness/output/board.h"
#include "harness/output/moves.h"
#include "harness/support/interrupt.h"

static const char *const value_names[] = {
    [VALUE_WIN] = "win", [VALUE_DRAW] = "draw", [VALUE_LOSS] = "loss"};

typedef struct {
    Analysis analysis;
    double seconds;
} Thought;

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

static bool think(Player *player, LiveGame *setup, uint64_t seed, Thought *thought, Error *error) {
    int seat = (unsigned char)setup->state.to_move;
    Rng rng = rng_stream(seed, 0, 1);
    LiveGame seen;
    live_game_deal(setup, &rng);
    live_game_view(setup, seat, &seen);
    interrupt_catch();
    if (!player_begin(player, seat, seed, interrupt_flag(), error))
        return false;
    Turn turn = live_game_turn(&seen, &rng, interrupt_flag());
    Analysis *analysis = &thought->analysis;
    double started = clock_seconds();
    bool ok = true;
    if (player->ops->analyze) {
        player->ops->analyze(player, &turn, analysis);
    } else {
        ok = analyze_by_choosing(player, turn, analysis, error);
    }
    thought->seconds = clock_seconds() - started;
    player_end(player);
    return turn_is_stopped(&turn) ? error_interrupted(error) : ok;
}

// As rows from the top, like a position.
static void write_map(Json *json, const Game *game, const float *values) {
    json_array(json, "rows");
    for (int layer = 0; layer < game->layers; layer++)
        for (int row = game->rows - 1; row >= 0; row--) {
            json_array(json, NULL);
            for (int column = 0; column < game->columns; column++)
                json_real(json, NULL, values[(layer * game->rows + row) * game->columns + column]);
            json_end(json);
        }
    json_end(json);
}

static void write_thought(const LiveGame *setup, const Thought *thought) {
    const Game *game = setup->game;
    const Analysis *analysis = &thought->analysis;
    char position[POSITION_TEXT];
    game->ops->format_position(game, &setup->state, position);
    Json json = {.out = stdout};
    json_object(&json, NULL);
    json_string(&json, "position", position);
    seat_write_json(&json, "to_move", setup->state.to_move);
    if (analysis->kind == VALUE_NUMBER)
        json_real(&json, "value", analysis->value);
    else
        json_string(&json, "value", value_names[analysis->kind]);
    moves_write_json(&json, "best", game, analysis->best, analysis->best_count);
    moves_write_json(&json, "line", game, analysis->line.moves, analysis->line.count);
    json_integer(&json, "depth", analysis->depth);
    json_unsigned(&json, "nodes", analysis->nodes);
    json_real(&json, "seconds", thought->seconds);
    json_real(&json, "nodes_per_second", (double)analysis->nodes / thought->seconds);
    json_string(&json, "note", *analysis->note ? analysis->note : NULL);
    if (analysis->term_count) {
        json_object(&json, "terms");
        for (int i = 0; i < analysis->term_count; i++)
            json_real(&json, analysis->terms[i].name, analysis->terms[i].value);
        json_end(&json);
        json_real(&json, "formula", analysis->formula_value);
    }
    json_array(&json, "maps");
    for (int i = 0; i < analysis->map_count; i++) {
        json_object(&json, NULL);
        json_string(&json, "title", analysis->maps[i].title);
        write_map(&json, game, analysis->maps[i].values);
        json_end(&json);
    }
    json_end(&json);
    json_end(&json);
}

// Each opp term stands beside its own term.
static void print_terms(const Analysis *analysis) {
    puts("Terms in this position:");
    for (int i = 0; i < analysis->term_count; i++) {
        const TermValue *term = &analysis->terms[i];
        printf("  %-16s", term->name);
        if (i + 1 < analysis->term_count && strncmp(term[1].name, "opp", 3) == 0)
            printf(" %-10g", term->value + 0.0);
        else
            printf(" %g\n", term->value + 0.0);
    }
    printf("Formula in this position: %g\n", analysis->formula_value + 0.0);
}

static void print_thought(const LiveGame *setup, const Thought *thought) {
    const Game *game = setup->game;
    const Analysis *analysis = &thought->analysis;
    board_print(game, &setup->state, NULL, stdout);
    for (int i = 0; i < analysis->map_count; i++) {
        printf("\n%s\n", analysis->maps[i].title);
        board_print(game, &setup->state, analysis->maps[i].values, stdout);
    }
    putchar('\n');
    board_print_status(game, &setup->state, stdout);
    if (analysis->term_count)
        print_terms(analysis);
    if (analysis->kind == VALUE_NUMBER)
        printf("Value: %g\n", analysis->value + 0.0);
    else if (analysis->kind != VALUE_NONE)
        printf("Value: %s\n", value_names[analysis->kind]);
    char label[32];
    snprintf(label, sizeof label, "Best moves (%d):", analysis->best_count);
    moves_print(game, label, analysis->best, analysis->best_count, stdout);
    if (analysis->line.count)
        moves_print(game, "Line:", analysis->line.moves, analysis->line.count, stdout);
    if (analysis->depth)
        printf("Depth: %d\n", analysis->depth);
    if (analysis->nodes)
        printf("Nodes: %" PRIu64 " in %.3f s, %.0f a second\n", analysis->nodes, thought->seconds,
               (double)analysis->nodes / thought->seconds);
    if (*analysis->note)
        printf("%s\n", analysis->note);
}

static bool analyze(const Call *call, LiveGame *setup, Error *error) {
    uint64_t seed;
    if (!call_seed(call, &seed, error))
        return false;
    if (game_is_over(&setup->state))
        return error_input(
            error,
            "the game is over, so there is no move to choose; `winrate show` gives the result");
    Player *player = player_open(&call->plugins->players, setup->game, call->arguments[1], error);
    Thought *thought = player ? allocate(1, sizeof *thought, error) : NULL;
    bool ok = thought && think(player, setup, seed, thought, error) &&
              game_has_kept_limits(setup->game, error);
    if (ok)
        (call_format(call) == FORMAT_JSON ? write_thought : print_thought)(setup, thought);
    free(thought);
    player_close(player);
    return ok;
}

static bool run(Call *call, Error *error) {
    LiveGame setup;
    if (!setup_open(&setup, call, RANDOM_START_FROM_SEED, error))
        return false;
    bool ok = analyze(call, &setup, error);
    game_close(setup.game);
    return ok;
}

const Command analyze_command = {
    .name = "analyze",
    .usage = "GAME PLAYER",
    .min_arguments = 2,
    .max_arguments = 2,
    .summary = "Show a player's value and best moves in a position",
    .details = "The value is for the side to move. The best moves are all that the player would "
               "choose among. For a player with a formula, it also shows each term's value.",
    .examples =
        (const char *const[]){"winrate analyze isola mobility:depth=5 --moves b4f3",
                              "winrate analyze hip danger-map:level=2 --moves \"a1 d4 a3 e5 c1\"",
                              NULL},
    .flags = {&flag_position, &flag_moves, &flag_seed, &flag_format_plain, &flag_plugin},
    .run = run,
};
