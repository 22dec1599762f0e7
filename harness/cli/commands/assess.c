#include <inttypes.h>
#include <math.h>

#include "harness/assess/assessment.h"
#include "harness/cli/flags.h"
#include "harness/output/document.h"
#include "harness/results/phrases.h"
#include "harness/support/interrupt.h"

static const Flag flag_player = {
    {"player", PARAM_TEXT, "mcts:playouts=1024", .help = "the thinker: any built-in player"},
    "PLAYER"};
static const Flag flag_doublings = {
    {"doublings", PARAM_INTEGER, "4", 0, MAX_DOUBLINGS,
     .help = "how many doublings of playouts, nodes or ms lead up to the thinker's"},
    "N"};
static const Flag flag_report = {
    {"report", PARAM_INTEGER, NULL, 1, 1e15, .help = "print a stored assessment, and play nothing"},
    "RUN"};

// JSON nests a variant's figures, CSV has a row for each, and people get a table for each topic.
typedef struct {
    Sink sink;
    const Assessment *assessment;
    const Variant *variant;
    Figure match; // the one that the figures are from, as CSV names it
    uint64_t games;
} Writer;

static Figure show_share(Estimate share) {
    return figure_printf("%s (%s)", figure_percent(share.value, 1).text,
                         figure_percent_range(share.interval.low, share.interval.high, 0).text);
}

static void put(Writer *self, const char *key, const char *heading, Estimate estimate,
                Figure (*show)(Estimate)) {
    static const char *const keys[] = {"value", "low", "high"};
    const double numbers[] = {estimate.value, estimate.interval.low, estimate.interval.high};
    Sink *sink = &self->sink;
    if (sink->format != FORMAT_CSV) {
        sink_estimate(sink, key, heading, estimate, show);
        return;
    }
    sink_row(sink);
    sink_text(sink, "game", NULL, self->variant->game->spec);
    sink_text(sink, "match", NULL, self->match.text);
    sink_text(sink, "measure", NULL, key);
    sink_count(sink, "games", NULL, self->games);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        sink_value(sink, keys[i], NULL,
                   isfinite(numbers[i]) ? figure_printf("%.6g", numbers[i]).text : NULL);
    sink_end(sink);
}

// These two open levels that only JSON has, and end_level closes them.
static void begin_list(Writer *self, const char *key) {
    if (sink_is_json(&self->sink))
        sink_list(&self->sink, key);
}

static void begin_match(Writer *self, const char *key, Figure name, uint64_t games) {
    self->match = name;
    self->games = games;
    if (sink_is_json(&self->sink)) {
        sink_object(&self->sink, key, NULL);
        sink_count(&self->sink, "games", NULL, games);
    }
}

static void end_level(Writer *self) {
    if (sink_is_json(&self->sink))
        sink_end(&self->sink);
}

static void describe_balance(Writer *self, const Play *play) {
    Sink *sink = &self->sink;
    begin_list(self, "seat_wins");
    for (int seat = 0; seat < self->variant->game->players; seat++)
        put(self, sink_key(sink, NULL, figure_printf("seat_%d_wins", seat + 1).text),
            figure_printf("Seat %d wins", seat + 1).text, play->seat_wins[seat], show_share);
    end_level(self);
    put(self, "draws", "Draws", play->draws, show_share);
    sink_ordinal(sink, sink_key(sink, "favours", NULL), NULL, play->favoured + 1);
    sink_cell(sink, "Favours", COLUMN_TEXT, "%s",
              play->favoured == NOBODY ? "unclear"
                                       : figure_printf("seat %d", play->favoured + 1).text);
}

static void describe_length(Writer *self, const char *group, const Play *play) {
    put(self, "plies", figure_printf("%s\nplies", group).text, play->plies, phrase_mean);
    put(self, "branching", figure_printf("%s\nbranching", group).text, play->branching,
        phrase_mean);
}

static void describe_play(Writer *self, const char *key, const Play *play) {
    begin_match(self, key, figure_printf("%s", key), play->games);
    describe_balance(self, play);
    describe_length(self, "", play);
    end_level(self);
}

static void describe_upsets(Writer *self) {
    const Variant *variant = self->variant;
    begin_match(self, "against_random", (Figure){"against_random"}, variant->games_against_random);
    put(self, "random_wins", "Random beats the thinker", variant->random_wins, show_share);
    put(self, "draws", "Random draws", variant->random_draws, show_share);
    end_level(self);
}

static void describe_ladder(Writer *self) {
    Sink *sink = &self->sink;
    begin_list(self, "doublings");
    for (int rung = 0; rung < self->assessment->doublings; rung++) {
        const Effort *from = &self->assessment->efforts[rung], *to = from + 1;
        const Gain *gain = &self->variant->gains[rung];
        begin_match(self, NULL, figure_printf("doubling_to_%.15g", to->amount), gain->games);
        sink_real(sink, sink_key(sink, "from", NULL), NULL, from->amount, NULL);
        sink_real(sink, sink_key(sink, "to", NULL), NULL, to->amount, NULL);
        put(self, "score", NULL, gain->score, NULL);
        put(self, "elo",
            figure_printf("%.15g to %.15g %s", from->amount, to->amount, to->unit).text, gain->elo,
            phrase_elo);
        end_level(self);
    }
    end_level(self);
}

static void describe_pooled_gain(Writer *self) {
    const Gain *gain = &self->variant->pooled_gain;
    if (self->sink.format != FORMAT_CSV) {
        put(self, "elo_per_doubling", "Elo a doubling", gain->elo, phrase_elo);
    } else if (self->assessment->doublings) {
        begin_match(self, NULL, (Figure){"all_doublings"}, gain->games);
        put(self, "score", NULL, gain->score, NULL);
        put(self, "elo", NULL, gain->elo, NULL);
    }
}

typedef enum { THINKING_BALANCE, RANDOM_BALANCE, LENGTH, SKILL, LADDER, EVERYTHING } Topic;

static void describe_variant(Writer *self, Topic topic) {
    const Variant *variant = self->variant;
    if (topic == EVERYTHING) {
        describe_play(self, "thinking_play", &variant->thinking);
        describe_play(self, "random_play", &variant->random);
    } else if (topic == LENGTH) {
        describe_length(self, "Thinking", &variant->thinking);
        describe_length(self, "Random", &variant->random);
    } else if (topic < LENGTH) {
        describe_balance(self, topic == RANDOM_BALANCE ? &variant->random : &variant->thinking);
    }
    if (topic == EVERYTHING || topic == SKILL)
        describe_upsets(self);
    if (topic == EVERYTHING || topic == LADDER)
        describe_ladder(self);
    if (topic == EVERYTHING || topic == SKILL)
        describe_pooled_gain(self);
}

static void describe_variants(Writer *self, Topic topic) {
    static const char *const titles[EVERYTHING + 1] = {
        "Balance among thinkers", "Balance in random play", "Length and choice", "Reward for skill",
        "Elo gained by each doubling of search"};
    Sink *sink = &self->sink;
    sink_table(sink, "variants", titles[topic]);
    for (int i = 0; i < self->assessment->variant_count; i++) {
        self->variant = &self->assessment->variants[i];
        if (sink->format == FORMAT_CSV)
            sink_object(sink, NULL, NULL);
        else
            sink_row(sink);
        sink_text(sink, sink_key(sink, "game", NULL), "Game", self->variant->game->spec);
        describe_variant(self, topic);
        sink_end(sink);
    }
    sink_end(sink);
}

static void print_introduction(Sink *sink, const Assessment *assessment) {
    const Run *run = &assessment->run;
    int plies = plan_series(run->plan, 0)->opening_plies;
    document_paragraph(
        sink, "Run %" PRId64 ": %s a match, seed %" PRIu64 ", 95%% intervals. The thinker is %s.",
        run->id, figure_counted(assessment->variants->thinking.games, "game").text, run->plan->seed,
        assessment->thinker);
    if (plies)
        document_paragraph(sink, "Each game opens with %d random %s.", plies,
                           plies == 1 ? "ply" : "plies");
    if (assessment->repeats)
        document_paragraph(sink,
                           "The intervals leave out %s that the thinker only repeated; raise "
                           "--opening-plies to vary them.",
                           figure_counted(assessment->repeats, "game").text);
}

static bool print(const Call *call, const Ledger *ledger, Error *error) {
    g_auto(Assessment) assessment = {0};
    if (!assessment_measure(&assessment, ledger, error))
        return false;
    Writer writer = {{call_format(call), stdout}, &assessment};
    Sink *sink = &writer.sink;
    print_introduction(sink, &assessment);
    sink_object(sink, NULL, NULL);
    sink_ordinal(sink, "run", NULL, assessment.run.id);
    sink_text(sink, "player", NULL, assessment.thinker);
    sink_text(sink, "doubled", NULL, assessment.efforts->unit);
    sink_count(sink, "repeated_games", NULL, assessment.repeats);
    for (Topic topic = 0; topic <= EVERYTHING; topic++)
        if (sink_is_for_people(sink) == (topic != EVERYTHING) &&
            (topic != LADDER || assessment.doublings))
            describe_variants(&writer, topic);
    sink_end(sink);
    return true;
}

static bool play(const Call *call, Error *error) {
    AssessRequest request = {.plugins = call->plugins,
                             .games = call->arguments,
                             .game_count = call->argument_count,
                             .thinker = player_unlabelled(call_value(call, &flag_player)->text),
                             .doublings = (int)call_value(call, &flag_doublings)->integer,
                             .opening_plies = (int)call_value(call, &flag_opening_plies)->integer};
    g_autoptr(Plan) plan =
        call_overrides(call, &request.overrides, error) ? assess_plan(&request, error) : NULL;
    RunOptions options = call_run_options(call);
    g_autoptr(Store) store = plan && runner_check(plan, &options, error)
                                 ? call_open_store(call, STORE_CREATE, error)
                                 : NULL;
    g_autoptr(Ledger) ledger =
        store ? runner_play(store, plan, &options, &(int64_t){0}, error) : NULL;
    interrupt_release();
    return ledger && print(call, ledger, error);
}

static bool run(Call *call, Error *error) {
    static const Flag *const playing[] = {&flag_player, &flag_doublings, &flag_opening_plies,
                                          &flag_games,  &flag_seed,      &flag_fresh,
                                          &flag_resume};
    const ParamValue *stored = call_value(call, &flag_report);
    if (!stored->given)
        return call->argument_count ? play(call, error)
                                    : error_input(error, "assess needs a GAME, or --report RUN");
    if (call->argument_count)
        return error_input(error, "--report plays nothing; leave out the GAME");
    for (size_t i = 0; i < COUNT_OF(playing); i++)
        if (call_value(call, playing[i])->given)
            return error_input(error, "--report plays nothing; leave out --%s",
                               playing[i]->param.name);
    g_autoptr(Store) store = call_open_store(call, STORE_READ, error);
    g_autoptr(Ledger) ledger =
        store ? ledger_read(store, stored->integer, call->plugins, error) : NULL;
    return ledger && print(call, ledger, error);
}

const Command assess_command = {
    .name = "assess",
    .usage = "[GAME...]",
    .summary = "Is it a good game: balance, draws, length, reward for skill",
    .details = "Plays random players and a thinking one against themselves and each other, and the "
               "thinker against itself with half the search. Several games are shown side by side, "
               "and values joined by / give every combination. The games are stored as an "
               "ordinary run, with 240 in each match unless --games says otherwise.",
    .examples = (const char *const[]){"winrate assess dujoku",
                                      "winrate assess dujoku:size=5/6,reach=queen/rook --games 60",
                                      "winrate assess isola hip --player alphabeta:nodes=4096",
                                      "winrate assess --report 3 --format md", NULL},
    .flags = {&flag_player, &flag_doublings, &flag_opening_plies, &flag_games, &flag_seed,
              &flag_report, &flag_db, &flag_threads, &flag_fresh, &flag_resume, &flag_quiet,
              &flag_format_table, &flag_plugin},
    .run = run,
};
