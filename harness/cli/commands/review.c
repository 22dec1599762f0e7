#include "harness/review/review.h"

#include <inttypes.h>

#include "harness/cli/flags.h"
#include "harness/output/board.h"
#include "harness/output/document.h"
#include "harness/output/page.h"
#include "harness/support/interrupt.h"

enum { MOST_GAMES_ON_PAGE = 50, WORST_IN_PAGE_TEXT = 3 };

static const Flag flag_judge = {
    {"judge", PARAM_TEXT,
     .help = "who estimates where the solver cannot reach (default: a general search)"},
    "PLAYER"};
static const Flag flag_seconds = {{"seconds", PARAM_REAL, "0.05", 0, 1e6,
                                   .help = "the solver's time for each position; 0 for no solver"},
                                  "S"};
static const Flag flag_first_games = {
    {"games", PARAM_INTEGER, "100", 1, 100000, .help = "review the match's first N games"}, "N"};
static const Flag flag_worst = {
    {"worst", PARAM_INTEGER, "3", 0, 1e6, .help = "mistakes of a match to show on the board"}, "N"};
static const Flag flag_save = {
    {"save-openings", PARAM_FILE, .help = "write the position before each mistake there"},
    "FILE",
    &file_written};

static const char *const stage_names[STAGES] = {"opening", "middle", "end"};

typedef struct {
    Mistake at;
    uint64_t number;
    ReviewedMove verdict;
    State state;
    char position[POSITION_TEXT], move[MOVE_TEXT], better[MOVE_TEXT];
} MistakeText;

static MistakeText mistake_text(const Review *review, const GArray *mistakes, guint index) {
    const Game *game = review->match.game;
    Mistake at = g_array_index(mistakes, Mistake, index);
    MistakeText text = {at, at.game->number, *at.move,
                        reviewed_game_at(game, at.game, at.ply).state};
    game->ops->format_position(game, &text.state, text.position);
    game->ops->format_move(game, at.move->played, text.move);
    game->ops->format_move(game, at.move->better, text.better);
    return text;
}

// JSON has a row for each player, and people get one for each stage of a player.
static void describe_stage(Sink *sink, const char *player, Stage stage, const StageCounts *counts) {
    if (sink_is_json(sink))
        sink_object(sink, stage_names[stage], NULL);
    else
        sink_row(sink);
    sink_text(sink, NULL, "player", stage ? "" : player);
    sink_text(sink, NULL, "stage", stage_names[stage]);
    sink_count(sink, "moves", "moves", counts->moves);
    sink_count(sink, "mistakes", "mistakes", counts->mistakes);
    sink_cell(sink, "a move", COLUMN_NUMBER, "%s",
              figure_percent((double)counts->mistakes / (double)counts->moves, 1).text);
    sink_count(sink, "proven_moves", "proven\nmoves", counts->proven_moves);
    sink_count(sink, "proven_mistakes", "proven\nmistakes", counts->proven_mistakes);
    sink_end(sink);
}

static void describe_players(Sink *sink, const Review *review) {
    sink_table(sink, "by_player", NULL);
    for (int player = 0; player < review->match.game->players; player++) {
        const char *label = match_label(&review->match, player);
        sink_object(sink, NULL, NULL);
        sink_text(sink, "player", NULL, label);
        for (Stage stage = 0; stage < STAGES; stage++)
            describe_stage(sink, label, stage, &review->stages[player][stage]);
        sink_end(sink);
    }
    sink_end(sink);
}

static void describe_mistake(Sink *sink, const Review *review, MistakeText text) {
    bool is_proven = text.verdict.basis == MOVE_PROVEN;
    sink_count(sink, "number", NULL, text.number);
    sink_ordinal(sink, "ply", NULL, text.at.ply + 1);
    sink_text(sink, "player", NULL, match_label(&review->match, text.at.player));
    sink_text(sink, "position", NULL, text.position);
    sink_text(sink, "move", NULL, text.move);
    sink_text(sink, "better", NULL, text.better);
    sink_flag(sink, sink_key(sink, "proven", NULL), NULL, is_proven);
    sink_text(sink, sink_key(sink, NULL, "proven"), NULL, is_proven ? "true" : "false");
    sink_text(sink, "stage", NULL, stage_names[text.at.stage]);
    sink_real(sink, "chance_before", NULL, text.verdict.chance_before, NULL);
    sink_real(sink, "chance_after", NULL, text.verdict.chance_after, NULL);
    sink_end(sink);
}

static Figure phrase_cost(const ReviewedMove *move) {
    if (move->basis == MOVE_PROVEN)
        return figure_printf("Proven: it turned %s into %s.",
                             move->chance_before == 1 ? "a win" : "at least a draw",
                             move->chance_after == 0 ? "a loss" : "at best a draw");
    return figure_printf("Estimated: the judge's chances fell from about %.0f%% to %.0f%%.",
                         100 * move->chance_before, 100 * move->chance_after);
}

static void show_mistake(Sink *sink, const Match *match, MistakeText text) {
    g_autofree char *board =
        board_draw(match->game, &text.state, NULL,
                   sink->format == FORMAT_TEXT && board_is_coloured(sink->out));
    document_paragraph(sink, "Game %" PRIu64 ", ply %d: %s (%s) played %s, and %s was better. %s",
                       text.number, text.at.ply + 1, match_label(match, text.at.player),
                       match->game->seat_names[text.verdict.seat], text.move, text.better,
                       phrase_cost(&text.verdict).text);
    document_code(sink, NULL, "%sPosition: %s\n", board, text.position);
}

// People get the boards of the worst `shown` mistakes, and programs a row for every one.
static void describe_review(Sink *sink, const Review *review, guint shown) {
    guint count = review->mistakes->len;
    uint64_t first = review_game(review, 0)->number,
             last = review_game(review, review->games->len - 1)->number;
    Figure games = first == last ? figure_printf("game %" PRIu64, first)
                                 : figure_printf("games %" PRIu64 " to %" PRIu64, first, last);
    document_title(sink, "Review of run %" PRId64 ", match %d, on %s", review->run,
                   review->match.number, review->match.game->spec);
    document_paragraph(
        sink,
        "%s in %s. What the solver did not prove is an estimate by %s. Each stage is "
        "a third of a game's plies.",
        figure_counted(count, "mistake").text, games.text, review->options.judge);
    sink_object(sink, NULL, NULL);
    sink_ordinal(sink, "run", NULL, review->run);
    sink_ordinal(sink, "match", NULL, review->match.number);
    sink_text(sink, "game", NULL, review->match.game->spec);
    sink_text(sink, "judge", NULL, review->options.judge);
    sink_count(sink, "games", NULL, review->games->len);
    if (sink->format != FORMAT_CSV)
        describe_players(sink, review);
    sink_table(sink, "mistakes", NULL);
    sink_headings(sink);
    describe_mistake(sink, review, (MistakeText){0});
    for (guint i = 0; i < count; i++) {
        sink_row(sink);
        describe_mistake(sink, review, mistake_text(review, review->mistakes, i));
    }
    sink_end(sink);
    sink_end(sink);
    if (shown && count)
        document_heading(sink, shown < count ? "The worst" : "The mistakes");
    for (guint i = 0; i < MIN(shown, count); i++) // all of them read best in the order of play
        show_mistake(sink, &review->match,
                     mistake_text(review, shown < count ? review->worst : review->mistakes, i));
}

static void describe_for_page(Sink *sink, const void *review) {
    describe_review(sink, review, WORST_IN_PAGE_TEXT);
}

// It has the games with the worst mistakes; the first game, if there are none.
static bool write_page(const Review *review, Error *error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) games = g_array_new(false, false, sizeof(PageGame));
    for (guint i = 0; i < MAX(review->worst->len, 1) && games->len < MOST_GAMES_ON_PAGE; i++) {
        const ReviewedGame *game = review->worst->len
                                       ? g_array_index(review->worst, Mistake, i).game
                                       : review_game(review, 0);
        if (g_hash_table_add(seen, (void *)game))
            g_array_append_vals(games, &(PageGame){&review->match, game->number}, 1);
    }
    Page page = {"Review", review, describe_for_page, review->store, review->run, games};
    return page_write(&page, FORMAT_HTML, stdout, error);
}

// The position before each mistake, the worst first and each once.
static bool save_openings(const Review *review, const char *path, Error *error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FILE *out = output_open(path, error);
    for (guint i = 0; out && i < review->worst->len; i++) {
        MistakeText text = mistake_text(review, review->worst, i);
        LiveGame live = reviewed_game_at(review->match.game, text.at.game, text.at.ply);
        char opening[POSITION_TEXT + LINE_TEXT];
        if (g_hash_table_add(seen, g_strdup(live_game_as_opening(&live, opening))))
            fprintf(out, "%s # game %" PRIu64 ", ply %d: %s, not %s\n", opening, text.number,
                    text.at.ply + 1, text.better, text.move);
    }
    return (out && output_close(out, path, true, error)) || error_at(error, "--save-openings");
}

static bool read_options(const Call *call, const Match *match, ReviewOptions *options,
                         Error *error) {
    const Game *game = match->game;
    const char *judge = call_value(call, &flag_judge)->text,
               *path = call_value(call, &flag_save)->text;
    *options = (ReviewOptions){.players = &call->plugins->players,
                               .judge = judge ? judge : usual_judge(game),
                               .seconds = call_value(call, &flag_seconds)->real,
                               .first = 1,
                               .last = (uint64_t)call_value(call, &flag_first_games)->integer,
                               .threads = call_threads(call),
                               .quiet = call_value(call, &flag_quiet)->given};
    if (!game_has_rules(game))
        return error_input(error, "a review needs the rules of %s; %s", game->spec,
                           game_is_unloaded(game)
                               ? "add --plugin with its file"
                               : "`winrate replay` shows what the engines thought");
    if (path && !output_check(path, error))
        return error_at(error, "--save-openings");
    if (call->argument_count == 3) {
        if (call_value(call, &flag_first_games)->given)
            return error_input(error, "--games is for a whole match; leave it or NUMBER out");
        if (!call_game_number(call, match, &options->first, error))
            return false;
        options->last = options->first;
    }
    return call_seed(call, &options->seed, error);
}

static bool review_run(const Call *call, Store *store, const Run *run, Error *error) {
    g_auto(Review) review = {store, run->id};
    if (!call_match(call, run, &review.match, error) ||
        !read_options(call, &review.match, &review.options, error))
        return false;
    interrupt_catch();
    bool ok = review_match(&review, error);
    interrupt_release();
    const ParamValue *worst = call_value(call, &flag_worst);
    guint shown = call->argument_count == 3 && !worst->given ? G_MAXUINT : (guint)worst->integer;
    if (ok && call_format(call) == FORMAT_HTML)
        ok = write_page(&review, error);
    else if (ok)
        describe_review(&(Sink){call_format(call), stdout}, &review, shown);
    const char *path = call_value(call, &flag_save)->text;
    return ok && (!path || save_openings(&review, path, error));
}

static bool run(Call *call, Error *error) {
    return call_on_run(call, review_run, error);
}

const Command review_command = {
    .name = "review",
    .usage = "RUN MATCH [NUMBER]",
    .summary = "Find the moves that threw stored games away",
    .details = "A mistake is proven by the solver where it reaches in the time given, and is "
               "otherwise estimated by the judge. The html format marks them in the game viewer.",
    .examples = (const char *const[]){"winrate review 1 1 --games 4",
                                      "winrate review 1 1 7 --judge mcts:playouts=500", NULL},
    .flags = {&flag_judge, &flag_seconds, &flag_first_games, &flag_worst, &flag_save, &flag_seed,
              &flag_threads, &flag_db, &flag_quiet, &flag_format_report, &flag_plugin},
    .run = run,
};
