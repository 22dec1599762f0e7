// Serves a player over UGI. It thinks on a thread of its own, so that the server goes on listening.
// A bad command is answered with `info string`, and serving goes on.
#include <inttypes.h>
#include <math.h>
#include <poll.h>

#include "engine/base/clock.h"
#include "harness/engines/ugi/ugi_text.h"
#include "harness/serve/server.h"
#include "harness/support/version.h"

static bool set_position(Session *self, char *rest, Error *error) {
    LiveGame *live = &self->live;
    const char *kind = line_word(&rest), *position = line_until(&rest, "moves");
    session_finish_search(self, false);
    self->is_lost = true;
    if (!self->game)
        return error_input(error, "the option Game was refused; set another");
    if (strcmp(kind, "startpos") == 0 && !*position) {
        if (self->resized && !session_load_game(self, self->game, NULL, error))
            return false;
        Rng rng = rng_stream(self->service->seed, 0, 0);
        live_game_start(live, live->game, &rng);
    } else if (strcmp(kind, "fen") != 0) {
        return error_input(error, "write startpos or fen POSITION, and then any moves M M ...");
    } else if (!live_game_start_at(live, live->game, position, error) &&
               !(session_load_game(self, self->game, position, error) &&
                 live_game_start_at(live, live->game, position, error))) {
        return false;
    }
    self->is_lost = !live_game_play_text(live, rest, error);
    return !self->is_lost;
}

static bool new_game(Session *self, G_GNUC_UNUSED char *rest, Error *error) {
    session_new_game(self);
    return set_position(self, (char[]){"startpos"}, error);
}

static bool set_game(Session *self, const char *game, Error *error) {
    self->is_lost = true;
    g_free(self->game);
    self->game = session_load_game(self, game, NULL, error) ? g_strdup(game) : NULL;
    return self->game && new_game(self, NULL, error);
}

static bool set_option(Session *self, char *rest, Error *error) {
    line_until(&rest, "name");
    const char *name = line_until(&rest, "value");
    if (strcasecmp(name, "Game") == 0)
        return set_game(self, rest, error);
    return strcasecmp(name, "Seed") != 0 || session_seed(self, rest, error);
}

static bool read_limits(char *rest, int seat, Limits *limits, Error *error) {
    // A clock that has run out may be negative, and a limit of 0 would read as no limit.
    static const Param number = {"number", PARAM_REAL, NULL, -1e15, 1e15};
    static const char *const times[] = {"p1time", "p2time"}, *const gains[] = {"p1inc", "p2inc"};
    const char *const names[] = {"depth", "nodes", "movetime", times[seat], gains[seat]};
    double found[COUNT_OF(names)] = {0};
    bool infinite = false;
    while (*rest) {
        const char *word = line_word(&rest);
        infinite |= strcmp(word, "infinite") == 0;
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (strcmp(word, names[i]) == 0) {
                ParamValue value = {0};
                if (!param_parse(&number, line_word(&rest), &value, error))
                    return error_at(error, "%s", word);
                found[i] = fmax(value.real, names[i] != gains[seat]);
            }
    }
    *limits = (Limits){.depth = (int)fmin(found[0], MAX_PLIES),
                       .nodes = (uint64_t)found[1],
                       .move_ms = found[2],
                       .clock_ms = found[3],
                       .increment_ms = found[4],
                       .infinite = infinite};
    return true;
}

static bool check_position(const Session *self, Error *error) {
    return !self->is_lost || error_input(error, "the last position was refused; set another");
}

static void think(Session *self) {
    FILE *output = self->service->output;
    SearchInfo info = {.line = &(Line){.count = 0}};
    double started = clock_seconds();
    char text[MOVE_TEXT];
    session_search(self, &info, text);
    while (self->limits.infinite && !atomic_load(&self->stop))
        poll(NULL, 0, 5);
    flockfile(output); // the server may be answering isready
    ugi_info_print(self->searched.game, &info, clock_seconds() - started, output);
    fprintf(output, "bestmove %s\n", text);
    fflush(output);
    funlockfile(output);
}

static bool go(Session *self, char *rest, Error *error) {
    int seat = (int)self->live.state.to_move;
    session_finish_search(self, false);
    if (!check_position(self, error))
        return false;
    if (seat == NOBODY)
        return error_input(error, "the game is over");
    return read_limits(rest, seat, &self->limits, error) && session_begin_turn(self, error) &&
           session_start_search(self, think, error);
}

static bool query(Session *self, char *rest, Error *error) {
    static const char *const results[] = {"draw", "p1win", "p2win"}, *const truths[] = {"false",
                                                                                        "true"};
    if (!check_position(self, error))
        return false;
    const Game *game = self->live.game;
    const State *state = &self->live.state;
    bool is_over = game_is_over(state);
    const char *response;
    if (strcmp(rest, "p1turn") == 0)
        response = truths[state->to_move == 0];
    else if (strcmp(rest, "gameover") == 0)
        response = truths[is_over];
    else if (strcmp(rest, "result") == 0)
        response = is_over ? results[game->ops->outcome(game, state).winner + 1] : "none";
    else if (g_str_has_prefix(rest, "islegal ") && line_skip_word(&rest, "islegal"))
        response = truths[!is_over && game_parse_move(game, state, rest, &(Move){0}, error)];
    else
        return error_input(
            error, "found \"%.40s\"; allowed: p1turn, gameover, result, islegal MOVE", rest);
    fprintf(self->service->output, "response %s\n", response);
    return true;
}

static void introduce(const Session *self) {
    const Service *service = self->service;
    fprintf(service->output,
            "id name winrate %s %.*s\nid author the winrate project\n"
            "option name Game type string default %s\n"
            "option name Seed type string default %" PRIu64 "\nugiok\n",
            winrate_version, (int)strcspn(service->player, "\r\n"), service->player,
            self->live.game->spec, service->seed);
}

static bool check_length(Session *self, Error *error) {
    self->is_lost |= self->input.is_cut;
    return !self->input.is_cut || error_input(error, "the line is over %d bytes", LONGEST_LINE);
}

static bool obey(Session *self, char *rest, Error *error) {
    static const struct {
        const char *name;
        bool (*run)(Session *self, char *rest, Error *error);
        const char *refusal; // where the client waits for an answer
    } commands[] = {{"position", set_position, ""},
                    {"go", go, "bestmove none\n"},
                    {"uginewgame", new_game, ""},
                    {"setoption", set_option, ""},
                    {"query", query, "response none\n"}};
    FILE *output = self->service->output;
    const char *word = line_word(&rest);
    self->has_quit = strcmp(word, "quit") == 0;
    if (strcmp(word, "ugi") == 0)
        introduce(self);
    else if (strcmp(word, "isready") == 0)
        fputs("readyok\n", output);
    else if (strcmp(word, "stop") == 0 || self->has_quit)
        session_finish_search(self, true);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(word, commands[i].name) == 0 &&
            !(check_length(self, error) && commands[i].run(self, rest, error))) {
            fprintf(self->service->log, "%s: %s\n", word, error->message);
            fprintf(output, "info string %s: %s\n%s", word, error->message, commands[i].refusal);
        }
    return true;
}

const Server ugi_server = {"ugi", sizeof(Session), obey};
