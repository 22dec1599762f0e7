// Drives an engine over UGI. Each new position follows an `isready`, and all before its `readyok`
// is dropped, so that a line sent unasked is never taken for an answer.
#include <inttypes.h>
#include <math.h>

#include "harness/engines/judge.h"
#include "harness/engines/ugi/ugi_text.h"
#include "strategies/live_game.h"

#define VIEW_QUERIES "query gameover\nquery p1turn\n"

enum { GO_TEXT = 192 };

typedef struct {
    Judge base;
    GPtrArray *listed; // its UgiOptions
} UgiClient;

static UgiClient *ugi_of(Client *client) {
    return (UgiClient *)client;
}

static char *receive(Client *client, const char *due, Error *error) {
    char *line = process_receive(&client->process, error);
    if (!line && error->kind == ERROR_INPUT)
        error_append(error, " when %s was due", due);
    return line;
}

// Skips lines up to one that starts with `keyword`, and returns its rest.
static char *await(Client *client, const char *keyword, Error *error) {
    bool wants_info = strcmp(keyword, "bestmove") == 0;
    char *line;
    while ((line = receive(client, keyword, error)) && !line_skip_word(&line, keyword))
        if (wants_info && line_skip_word(&line, "info"))
            ugi_info_read(line, &client->info, client->line);
    return line;
}

static void clear(Client *client) {
    g_clear_pointer(&ugi_of(client)->listed, g_ptr_array_unref);
}

static bool read_options(Client *client, Error *error) {
    clear(client);
    GPtrArray *listed = ugi_of(client)->listed = g_ptr_array_new_with_free_func(g_free);
    char *line;
    while ((line = receive(client, "ugiok", error)) && !line_skip_word(&line, "ugiok")) {
        if (client_is_baffled(client, line, error))
            return false;
        if (!line_skip_word(&line, "option"))
            continue;
        if (client->process.output.is_cut)
            return error_broken(error, "it lists an option in a line of over %d bytes",
                                LONGEST_LINE);
        ugi_options_add(listed, line);
    }
    return line;
}

// An option that the engine lists and the user has not set.
static const UgiOption *left_to_us(Client *client, const char *name) {
    const UgiOption *option = ugi_options_find(ugi_of(client)->listed, name);
    for (char **setting = client->settings.options; *setting; setting++)
        if (ugi_options_find(ugi_of(client)->listed, *setting) == option)
            return NULL;
    return option;
}

static bool send_options(Client *client, Error *error) {
    for (char **setting = client->settings.options; *setting; setting++) {
        const char *value;
        const UgiOption *option =
            ugi_options_check(ugi_of(client)->listed, *setting, &value, error);
        if (!option || !process_send(&client->process, error, "setoption name %s%s%s\n",
                                     option->name, *value ? " value " : "", value))
            return false;
    }
    return true;
}

static bool greet(Client *client, Error *error) {
    Process *process = &client->process;
    return process_send(process, error, "ugi\n") && read_options(client, error) &&
           (!game_has_rules(client->game) || !left_to_us(client, "Game") ||
            process_send(process, error, "setoption name Game value %s\n", client->game->spec)) &&
           send_options(client, error);
}

static bool send_seed(Client *client, Error *error) {
    const UgiOption *option = left_to_us(client, "Seed");
    if (!option)
        return true;
    double value = (double)(client->seed % INT32_MAX); // fits the integers of any language
    double low = fmax(option->min, 0), span = option->max - low + 1;
    if ((value < low || value > option->max) && span >= 1)
        value = low + fmod(value, span);
    return process_send(&client->process, error, "setoption name Seed value %.0f\n", value);
}

static bool synchronize(Client *client, const char *commands, Error *error) {
    return process_send(&client->process, error, "%sisready\n", commands) &&
           await(client, "readyok", error);
}

// An engine may put off the work that its options cause until `isready`.
static bool announce(Client *client, bool is_new, Error *error) {
    bool is_changed = client->has_new_settings;
    client->has_new_settings = false;
    return (is_new || !is_changed || send_options(client, error)) && send_seed(client, error) &&
           (!(is_new || is_changed) || synchronize(client, "", error)) &&
           synchronize(client, "uginewgame\n", error);
}

static long whole_ms(double seconds, long least) {
    return lround(fmax((double)least, 1000 * seconds));
}

static void format_limits(const Client *client, char *text) {
    const ClientSettings *settings = &client->settings;
    *text = '\0';
    if (settings->time.game > 0) {
        GameClock clocks[2];
        for (int seat = 0; seat < 2; seat++) {
            clocks[seat] = client_clock(client, seat);
            if (clocks[seat].control.game == 0) // UGI has no way to say that a seat has no clock
                clocks[seat] = client_clock(client, client->seat);
        }
        text +=
            sprintf(text, " p1time %ld p2time %ld p1inc %ld p2inc %ld", whole_ms(clocks[0].left, 1),
                    whole_ms(clocks[1].left, 1), whole_ms(clocks[0].control.increment, 0),
                    whole_ms(clocks[1].control.increment, 0));
    }
    if (settings->time.move > 0)
        text += sprintf(text, " movetime %ld", whole_ms(settings->time.move, 1));
    if (settings->depth)
        text += sprintf(text, " depth %d", settings->depth);
    if (settings->nodes)
        sprintf(text, " nodes %" PRIu64, settings->nodes);
}

static char *search(Client *client, const char *position, bool is_known, Error *error) {
    Process *process = &client->process;
    char limits[GO_TEXT];
    format_limits(client, limits);
    process_discard(process, false);
    client_begin_search(client);
    bool asked =
        is_known ? process_send(process, error, "go%s\n", limits)
                 : process_send(process, error, "isready\nposition %s\ngo%s\n", position, limits) &&
                       await(client, "readyok", error);
    char *rest = asked ? await(client, "bestmove", error) : NULL;
    if (rest)
        return line_word(&rest);
    if (error->kind == ERROR_INPUT)
        error_append(error, ", after \"go%s\"", limits);
    if (error->kind == ERROR_INPUT && !*limits)
        error_append(error, "; most engines need a search limit, so set depth, nodes, ms or clock");
    return NULL;
}

static bool is_usual_start(const Game *game, const State *state) {
    if (game->has_random_start)
        return false;
    State usual;
    game->ops->start(game, &usual, &(Rng){0});
    return memcmp(&usual, state, game->state_size) == 0;
}

static const char *ask(Client *client, const Turn *turn, Error *error) {
    const Game *game = client->game;
    char position[POSITION_TEXT + LINE_TEXT + sizeof "fen  moves "];
    stpcpy(position, "startpos");
    if (!is_usual_start(game, turn->start))
        game->ops->format_position(game, turn->start, stpcpy(position, "fen "));
    if (turn->line->count)
        line_format(game, turn->line, stpcpy(strchr(position, '\0'), " moves "));
    return search(client, position, false, error);
}

static bool check(const Game *game, const Spec *engine, Error *error) {
    static const char *const names[] = {"depth", "nodes", "ms", "clock"};
    int limits = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        limits += engine->values[spec_index(engine, names[i])].set;
    return game_has_rules(game) || !game->type->protocol || limits == 1 ||
           error_input(error,
                       "the game ugi needs one search limit for each engine, and found %d; "
                       "set one of depth, nodes, ms and clock",
                       limits);
}

static const char *const truths[] = {"false", "true", NULL};

static int find_answer(const char *word, const char *const *answers) {
    for (int i = 0; answers[i]; i++)
        if (strcasecmp(word, answers[i]) == 0)
            return i;
    return JUDGE_UNSURE;
}

static int read_response(Client *client, const char *query, const char *const *answers,
                         Error *error) {
    for (char *line; (line = process_receive(&client->process, error));) {
        bool is_response = line_skip_word(&line, "response"); // some engines leave it out
        int answer = find_answer(line, answers);
        judge_of(client)->is_fit |= answer >= 0;
        if (answer >= 0)
            return answer;
        if (is_response) {
            process_fault(&client->process, TERMINATION_ILLEGAL, error,
                          "answered \"%.40s\" to \"query %s\"", line, query);
            return JUDGE_FAILED;
        }
    }
    if (error->kind == ERROR_INPUT)
        error_append(error, " when the response to \"query %s\" was due", query);
    return JUDGE_FAILED;
}

static Process *begin_question(Client *client) {
    process_discard(&client->process, false);
    process_allow(&client->process, client->timeout);
    return &client->process;
}

static bool ask_views(Client *client, const char *position, size_t earlier, Error *error) {
    return process_send(begin_question(client), error,
                        "isready\n%s%.*s%sposition %s\n" VIEW_QUERIES, earlier ? "position " : "",
                        (int)earlier, position, earlier ? "\n" VIEW_QUERIES : "", position) &&
           await(client, "readyok", error);
}

static bool read_view(Client *client, View *view, Error *error) {
    int is_over = read_response(client, "gameover", truths, error);
    int is_first = is_over < 0 ? JUDGE_FAILED : read_response(client, "p1turn", truths, error);
    *view = (View){is_over > 0, is_first == 0};
    return is_first >= 0;
}

// The `readyok` that follows shows at once that no answer is coming.
static int ask_legality(Client *client, const char *position, const char *move, View *view,
                        Error *error) {
    Judge *engine = judge_of(client);
    int is_legal = JUDGE_UNSURE;
    if (engine->islegal == ISLEGAL_UNKNOWN)
        return JUDGE_UNSURE;
    if (!process_send(begin_question(client), error,
                      "isready\nposition %s\n" VIEW_QUERIES "query islegal %s\nisready\n", position,
                      move) ||
        !await(client, "readyok", error) || !read_view(client, view, error))
        return JUDGE_FAILED;
    for (char *line; (line = process_receive(&client->process, error));) {
        line_skip_word(&line, "response");
        if (line_skip_word(&line, "readyok")) {
            engine->islegal = is_legal >= 0 ? ISLEGAL_ANSWERED : engine->islegal;
            engine->has_allowed_move[view->mover] |= is_legal == true;
            if (!is_legal)
                error_input(error, "answers \"false\" to \"query islegal %s\"", move);
            return is_legal;
        }
        int answer = find_answer(line, truths);
        is_legal = answer >= 0 ? answer : is_legal;
    }
    if (error->kind == ERROR_INPUT)
        error_append(error, " after \"query islegal %s\"", move);
    return JUDGE_FAILED;
}

static bool ask_result(Client *client, FinalResult *result, Error *error) {
    static const char *const results[] = {"p1win", "p2win", "draw", "none", NULL};
    int said = process_send(begin_question(client), error, "query result\n")
                   ? read_response(client, "result", results, error)
                   : JUDGE_FAILED;
    if (said < 0)
        return false;
    *result = (FinalResult){(const int[]){0, 1, NOBODY, JUDGE_UNSURE}[said]};
    g_strlcpy(result->text, results[said], sizeof result->text);
    return true;
}

const Protocol ugi_protocol = {
    .name = "ugi",
    .suits = game_is_pure_duel,
    .needs = "two players and no chance",
    .margin = 1,
    .grace = 5,
    .takes_openings = true,
    .check = check,
    .client_size = sizeof(UgiClient),
    .greet = greet,
    .announce = announce,
    .ask = ask,
    .queries =
        &(const Queries){"query result",
                         "the game ugi needs answers to the queries gameover, p1turn and result",
                         search, ask_views, read_view, ask_legality, ask_result},
    .farewell = "quit",
    .farewell_in_search = "stop\nquit",
    .clear = clear,
};
