#include <math.h>

#include "harness/cli/flags.h"
#include "harness/output/document.h"
#include "harness/output/report.h"
#include "harness/training/training.h"

enum { DEFAULT_MINUTES = 10 };
enum { CELLS_PER_GENERATION = 72000 }; // games on a larger board are longer, so there are fewer

static const FileUse training_files = {
    .written = true,
    .companions = (const char *const[]){".training/checkpoint", ".training/winrate.partial", NULL}};
static const Flag flag_out = {
    {"out", PARAM_FILE, .required = true, .help = "the weights file to write"},
    "FILE",
    &training_files};
static const Flag flag_minutes = {
    {"minutes", PARAM_REAL, NULL, 0.001, 1e7,
     .help = "stop after this long in all; 10 if there is no other limit"},
    "M"};
static const Flag flag_generations = {
    {"generations", PARAM_INTEGER, NULL, 1, 1e6, .help = "stop after this many in all"}, "N"};
static const Flag flag_selfplay_games = {
    {"games", PARAM_INTEGER, NULL, 1, 1e8,
     .help = "self-play games a generation; by default 72,000 / the board's cells"},
    "N"};
static const Flag flag_playouts = {
    {"playouts", PARAM_INTEGER, "200", 2, MAX_SELFPLAY_PLAYOUTS,
     .help = "playouts a move, in self-play and in the rating matches"},
    "N"};
static const Flag flag_width = {{"width", PARAM_INTEGER, "192", WIDTH_STEP, MAX_WIDTH,
                                 .help = "units in each layer; a multiple of 64"},
                                "N"};
static const Flag flag_layers = {
    {"layers", PARAM_INTEGER, "4", 1, MAX_LAYERS, .help = "residual layers"}, "N"};
static const Flag flag_opponent = {
    {"opponent", PARAM_TEXT, "mcts:playouts=1000", .help = "who each generation is rated against"},
    "PLAYER"};
static const Flag flag_rating_games = {
    {"rating-games", PARAM_INTEGER, "100", 2, 1e6, .help = "games in each rating match"}, "N"};
static const Flag flag_start_again = {
    {"fresh", PARAM_BOOLEAN, .help = "start again, replacing the weights and the checkpoint"}};

static int integer_of(const Call *call, const Flag *flag) {
    return (int)call_value(call, flag)->integer;
}

static bool read_options(const Call *call, const Game *game, TrainingOptions *options,
                         Error *error) {
    *options = (TrainingOptions){
        .game = game,
        .plugins = call->plugins,
        .out = call_value(call, &flag_out)->text,
        .database = call_value(call, &flag_db)->text,
        .learner = {.width = integer_of(call, &flag_width),
                    .layers = integer_of(call, &flag_layers),
                    .playouts = integer_of(call, &flag_playouts),
                    .threads = call_threads(call)},
        .games = integer_of(call, &flag_selfplay_games),
        .opponent = call_value(call, &flag_opponent)->text,
        .rating_games = integer_of(call, &flag_rating_games),
        .seconds = 60 * call_value(call, &flag_minutes)->real,
        .generations = integer_of(call, &flag_generations),
        .fresh = integer_of(call, &flag_start_again),
        .quiet = integer_of(call, &flag_quiet),
    };
    if (!options->games)
        options->games = CELLS_PER_GENERATION / MAX(game->cells, 1);
    if (options->seconds == 0 && !options->generations)
        options->seconds = 60 * DEFAULT_MINUTES;
    if (!game_is_pure_duel(game))
        return error_input(error,
                           "cannot learn %s: training needs two players, no chance and no secrets",
                           game->spec);
    if (!network_fits(game))
        return error_input(
            error,
            "cannot learn %s: it needs a board, and `features` on 1 or more `feature_planes`, "
            "with at most %d inputs and %d slots for moves",
            game->spec, MAX_INPUTS, MAX_SLOTS);
    if (options->learner.width % WIDTH_STEP)
        return error_input(error, "--width: found %d; allowed: a multiple of %d up to %d",
                           options->learner.width, WIDTH_STEP, MAX_WIDTH);
    return call_seed(call, &options->learner.seed, error);
}

static void describe_training(Sink *sink, const TrainingOptions *options, const Generation *last,
                              const GArray *generations) {
    document_plain(sink, "%s: %s, %s, %s\n", options->game->spec,
                   figure_counted((uint64_t)last->generation, "generation").text,
                   figure_counted(last->games, "game").text, figure_seconds(last->seconds).text);
    if (isnan(last->score))
        document_plain(sink, "score    none: --minutes left no time for a rating game\n");
    else
        document_plain(sink, "score    %s (%s) against %s\n", figure_percent(last->score, 1).text,
                       figure_percent_range(last->score_low, last->score_high, 1).text,
                       options->opponent);
    document_plain(sink, "weights  %s\ncurve    in the HTML report of run %lld\n", options->out,
                   (long long)last->run);
    sink_object(sink, NULL, NULL);
    sink_text(sink, "game", NULL, options->game->spec);
    sink_text(sink, "weights", NULL, options->out);
    sink_text(sink, "opponent", NULL, options->opponent);
    sink_ordinal(sink, "run", NULL, last->run);
    if (sink_is_json(sink))
        generations_write(sink, generations);
    sink_end(sink);
}

static bool run(Call *call, Error *error) {
    TrainingOptions options;
    Generation last;
    g_autoptr(Game) game = call_open_game(call, NULL, error);
    if (!game || !read_options(call, game, &options, error))
        return false;
    g_autoptr(Store) store = training_run(&options, &last, error);
    g_autoptr(GArray) generations = g_array_new(false, false, sizeof(Generation));
    if (!store || !store_load_generations(store, last.run, generations, error))
        return false;
    describe_training(&(Sink){call_format(call), stdout}, &options, &last, generations);
    return true;
}

const Command train_command = {
    .name = "train",
    .usage = "GAME --out FILE",
    .summary = "Learn a game by self-play",
    .details = "Makes the weights for the alphazero player. Each generation plays itself, learns "
               "from those games, and is rated in a match that is stored like any other run. The "
               "same command resumes from the checkpoint in FILE.training, and a higher limit "
               "trains on.",
    .examples =
        (const char *const[]){"winrate train dujoku --out dujoku.weights --minutes 20",
                              "winrate train hip:size=5 --out hip.weights --generations 10", NULL},
    .flags = {&flag_out, &flag_minutes, &flag_generations, &flag_selfplay_games, &flag_playouts,
              &flag_width, &flag_layers, &flag_opponent, &flag_rating_games, &flag_seed,
              &flag_threads, &flag_db, &flag_start_again, &flag_format_plain, &flag_quiet,
              &flag_plugin},
    .run = run,
};
